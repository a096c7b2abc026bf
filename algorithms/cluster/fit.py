"""Clustering tools, and those that work with a saved model."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from ...engine.messages import ToolError, tr
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from ..framework.tables import Table
from . import methods as cluster_methods
from . import results as cluster_outputs

if TYPE_CHECKING:
    from ...engine.cluster import Model

LARGEST_MODEL = 100 << 20


class _Clusterer(Tool):
    METHOD: ClassVar[str]

    def figures(self) -> dict[str, str]:
        figures = {"CLUSTER_COUNT": tr("Number of clusters")}
        if self.METHOD.startswith("fr"):
            figures["KEPT_COUNT"] = tr("Kept features")
        if self.METHOD == "sact":
            figures.update(SILHOUETTE=tr("Silhouette"), HAS_CLUSTERS=tr("1 if there are clusters, otherwise 0"))
        return figures

    def _declare(self, *, raster: bool) -> list[p.Parameter]:
        return [
            *cluster_methods.parameters(self.METHOD, raster=raster),
            *cluster_outputs.labels(raster=raster, optional=self.METHOD == "sact", interval=self.METHOD == "ivfcoc"),
            *cluster_outputs.findings(self.METHOD),
        ]


def _wants_gpu(run: Run) -> bool:
    return run.has("GPU") and run["GPU"]


class _RasterClusterer(_Clusterer):
    GROUP = "rasterclusters"

    def displayName(self) -> str:
        return cluster_methods.wording(self.METHOD).title

    def shortHelpString(self) -> str:
        return (
            cluster_methods.wording(self.METHOD).help
            + "\n"
            + tr("It is fitted on a sample of the pixels, then labels them all.")
        )

    def declare(self) -> list[p.Parameter]:
        return [p.image(), *p.pixel_choice(), *self._declare(raster=True)]

    def work(self, run: Run) -> None:
        from ...engine.cluster import fit_image

        raster = run.raster(run.job.part(0, 0.3), around_islands=False)
        settings = cluster_methods.settings(run, self.METHOD)
        fit = fit_image(
            raster.image,
            settings,
            bands=raster.numbers,
            band_count=raster.band_count,
            gpu=_wants_gpu(run),
            job=run.job.part(0.3, 0.6),
        )
        cluster_outputs.write_raster(run, raster, fit.model, fit, run.job.part(0.6, 1))
        cluster_outputs.write_findings(run, fit)


class _TableClusterer(_Clusterer):
    GROUP, NEEDS = "tableclusters", ("numba",)

    def displayName(self) -> str:
        return tr("{tool} for tables", tool=cluster_methods.wording(self.METHOD).title)

    def shortHelpString(self) -> str:
        return (
            cluster_methods.wording(self.METHOD).help
            + "\n"
            + tr(
                "Numbers stored as text count as numbers. A row with missing values joins the cluster nearest in the "
                "fields that it has; a row with none gets no cluster."
            )
        )

    def declare(self) -> list[p.Parameter]:
        return [p.table(), p.numeric_fields(), *self._declare(raster=False)]

    def work(self, run: Run) -> None:
        from ...engine.cluster import fit_table

        table = Table(run)
        names, values = table.matrix(run["FIELDS"])
        fit = fit_table(
            values,
            cluster_methods.settings(run, self.METHOD),
            names=names,
            gpu=_wants_gpu(run),
            job=run.job.part(0.1, 0.9),
        )
        cluster_outputs.write_table(run, table, values, fit.model, fit)
        cluster_outputs.write_findings(run, fit)


CLUSTERERS: list[type[Tool]] = [
    type(method + suffix, (kind,), {"NAME": method + suffix, "METHOD": method})
    for kind, suffix in ((_RasterClusterer, ""), (_TableClusterer, "table"))
    for method in cluster_methods.NAMES
]


def _model_parameter(name: str = "MODEL") -> p.Parameter:
    return p.file(name, tr("Cluster model"), tr("The JSON file that a clustering tool saved."))


def _load_model(run: Run, name: str = "MODEL", *, raster: bool | None = None) -> Model:
    from ...engine.cluster import Model

    run.staging.protect([run[name]])
    with Path(run[name]).open("rb") as file:
        model = Model.from_json(file.read(LARGEST_MODEL))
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
            *cluster_outputs.labels(raster=True, interval=True),
            cluster_outputs.report(),
        ]

    def figures(self) -> dict[str, str]:
        return {"CLUSTER_COUNT": tr("Number of clusters")}

    def work(self, run: Run) -> None:
        model = _load_model(run, raster=True)
        from ...engine.raster.read import peek

        count = peek(run.raster_input("INPUT").source).band_count
        if count != model.band_count:
            raise ToolError(
                tr(
                    "The model is for a raster of {wanted} bands, and this has {count}.",
                    wanted=model.band_count,
                    count=count,
                )
            )
        raster = run.raster(run.job.part(0, 0.4), bands=model.bands, keep_bands=True, around_islands=False)
        model.match_bands(raster.image)
        cluster_outputs.write_raster(run, raster, model, None, run.job.part(0.4, 1))


class ApplyClustersTable(ApplyClusters):
    NAME, GROUP = "applyclusterstable", "tableclusters"

    def displayName(self) -> str:
        return tr("{tool} for tables", tool=super().displayName())

    def declare(self) -> list[p.Parameter]:
        return [p.table(), _model_parameter(), *cluster_outputs.labels(raster=False), cluster_outputs.report()]

    def work(self, run: Run) -> None:
        model, table = _load_model(run, raster=False), Table(run)
        values = table.matrix(model.features)[1]
        model.check_units(values.T)
        cluster_outputs.write_table(run, table, values, model, None)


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
        groups = _entries(run["MERGE"], "[,;\n]", r"\d+(\s*\+\s*\d+)+", "1+4, 2+5+6")
        names = [
            entry.split("=", 1)
            for entry in _entries(run["NAMES"], r"[,;\n](?=\s*\d+\s*=|\s*$)", r"\d+\s*=.+", "1=Forest; 2=Water")
        ]
        merge = [[int(number) for number in group.split("+")] for group in groups]
        model = _load_model(run, "INPUT").edited(merge, {int(number): name.strip() for number, name in names})
        run.write_text("OUTPUT", model.to_json())
        run.results["CLUSTER_COUNT"] = model.count


def _entries(text: str, separator: str, form: str, example: str) -> list[str]:
    entries = [entry.strip() for entry in re.split(separator, text) if entry.strip()]
    for entry in entries:
        if not re.fullmatch(form, entry):
            raise ToolError(
                tr("Cannot understand {entry}. Write it like this: {example}", entry=repr(entry), example=example)
            )
    return entries
