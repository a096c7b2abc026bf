"""Tools that work with a saved cluster model."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.messages import ToolError, tr
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from ..framework.tables import Features
from . import classes, results

if TYPE_CHECKING:
    from ...engine.cluster import Model


def _model_parameter(name: str = "MODEL") -> p.Parameter:
    return p.file(name, tr("Cluster model"), tr("The JSON file that a clustering tool saved."))


def _load_model(run: Run, name: str = "MODEL", *, raster: bool | None = None) -> Model:
    from ...engine.cluster import Model

    run.outputs.staging.protect([run.settings.path(name)])
    model = Model.load(run.settings.path(name))
    if raster is not None and bool(model.bands) != raster:
        raise ToolError(tr("A model fitted on a raster labels only rasters, and one fitted on a table only tables."))
    return model


class ApplyClusters(Tool):
    NAME, GROUP = "applyclusters", "rasterclusters"

    def displayName(self) -> str:
        return tr("Apply a cluster model")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this to give other data the classes of an earlier run.\n"
            "They must have the same bands or fields, in the same units."
        )

    def declare(self) -> list[p.Parameter]:
        choices = [parameter for parameter in p.pixel_choice() if parameter.name() != "BANDS"]
        return [
            p.image(),
            _model_parameter(),
            *choices,
            *classes.naming_parameters(raster=True),
            *results.labels(raster=True, interval=True),
            results.report(),
        ]

    def figures(self) -> dict[str, str]:
        return {"CLUSTER_COUNT": tr("Number of clusters"), "MISFIT": tr("1 if the model may not fit, otherwise 0")}

    def work(self, run: Run) -> None:
        model = _load_model(run, raster=True)
        from ...engine.raster.read import peek

        count = peek(run.inputs.raster("INPUT").source).band_count
        if count != model.band_count:
            raise ToolError(
                tr(
                    "The model is for a raster of {wanted} bands, and this has {count}.",
                    wanted=model.band_count,
                    count=count,
                )
            )
        raster = run.inputs.open_raster(run.job.part(0, 0.4), bands=model.bands, keep_bands=True, around_islands=False)
        model.check_image(raster.image)
        model = classes.named(run, model, raster)
        results.write_raster(run, raster, model, None, run.job.part(0.4, 1))


class ApplyClustersTable(ApplyClusters):
    NAME, GROUP = "applyclusterstable", "tableclusters"

    def displayName(self) -> str:
        return tr("{tool} for tables", tool=super().displayName())

    def declare(self) -> list[p.Parameter]:
        return [
            p.table(),
            _model_parameter(),
            *classes.naming_parameters(raster=False),
            *results.labels(raster=False),
            results.report(),
        ]

    def work(self, run: Run) -> None:
        model, features = _load_model(run, raster=False), Features(run)
        values = features.table.matrix(model.features, run.job)[1]
        model.check_units(values.T)
        results.write_table(run, features, values, classes.named(run, model), None)


class EditClusters(Tool):
    NAME, GROUP = "editclusters", "rasterclusters"

    def displayName(self) -> str:
        return tr("Merge and name clusters")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this to turn the clusters of a saved model into named classes.\n"
            "Then apply the new model to get the map."
        )

    def declare(self) -> list[p.Parameter]:
        return [
            _model_parameter("INPUT"),
            p.string("MERGE", tr("Merge"), tr("Groups of cluster numbers, as in: 1+4, 2+5+6")),
            p.string("NAMES", tr("Names"), tr("By the numbers before merging, as in: 1=Forest; 2=Water"), lines=True),
            p.file_output(
                "OUTPUT", tr("Cluster model"), tr("For labelling other data in the same way."), "json", optional=False
            ),
        ]

    def figures(self) -> dict[str, str]:
        return {"CLUSTER_COUNT": tr("Number of clusters")}

    def work(self, run: Run) -> None:
        groups = run.settings.entries("MERGE", "[,;\n]", r"\d+(\s*\+\s*\d+)+", "1+4, 2+5+6")
        merge = [[int(number) for number in group[0].split("+")] for group in groups]
        model = _load_model(run, "INPUT").edited(merge, classes.typed_names(run))
        run.outputs.write_text("OUTPUT", model.to_json())
        run.figures["CLUSTER_COUNT"] = model.count
