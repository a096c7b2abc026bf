"""Scoring any labelling of a raster or a table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsProcessingParameterMapLayer

from ...engine.cluster.indices import index_labels
from ...engine.messages import ToolError, tr
from ..framework import outputs
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from ..framework.tables import Features
from . import classes

if TYPE_CHECKING:
    from ...engine.cluster.agreement import Validity


class ClusterValidity(Tool):
    NAME, GROUP = "clustervalidity", "rasterclusters"

    def displayName(self) -> str:
        return tr("Cluster validity")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this to report a map's accuracy and areas, or to compare labellings from any tool.\n"
            "Known classes give a confusion matrix, overall accuracy, kappa and each class's figures. The other "
            "indices use a sample of the raw values; without memberships, those of fuzzy c-means stand in."
        )

    def declare(self) -> list[p.Parameter]:
        truth = QgsProcessingParameterMapLayer("TRUTH", tr("Known classes"), optional=True)
        return [
            p.image(),
            p.raster("LABELS", tr("Clusters"), tr("A cluster's number in each pixel.")),
            p.helped(truth, tr("Points or polygons with a class, or a raster in which 0 and nodata are unknown.")),
            classes.class_field("TRUTH"),
            *p.pixel_choice(),
            *p.advanced(
                p.raster("MEMBERSHIPS", tr("Memberships"), tr("One band or field for each cluster."), optional=True)
            ),
            *self._shared(),
        ]

    def _shared(self) -> list[p.Parameter]:
        codes = tr("Otherwise a cluster stands for the class of its name, or else for the one that it meets most.")
        matrix = tr("A row for each mapped class and a column for each known one, with the class's figures.")
        return [
            *p.advanced(p.boolean("SAME_CODES", tr("The labels are the classes' own codes"), codes)),
            p.file_output("OUTPUT", tr("Report"), tr("All indices."), "html", shown=True),
            p.feature_output("MATRIX", tr("Confusion matrix"), matrix, p.TABLE),
        ]

    def figures(self) -> dict[str, str]:
        return index_labels()

    def indices(self, run: Run) -> Validity:
        from ...api.inputs import reader
        from ...api.metrics import cluster_validity

        raster, memberships = run.inputs.open_raster(run.job.part(0, 0.4), around_islands=False), []
        if source := run.inputs.source("MEMBERSHIPS"):
            memberships = [
                reader(source, raster, band + 1) for band in range(run.inputs.raster("MEMBERSHIPS").band_count)
            ]
        truth, names = classes.known_classes(run, "TRUTH", raster)
        known = {"truth": truth, "class_names": names, "same_codes": run.settings.boolean("SAME_CODES")}
        return cluster_validity(
            raster, run.inputs.source("LABELS"), memberships=memberships, job=run.job.part(0.4, 1), **known
        )

    def work(self, run: Run) -> None:
        from ...engine.cluster.report import validity_report

        found = self.indices(run)
        run.figures.update({name: found.get(name) for name in index_labels()})
        if "OUTPUT" in run.outputs.files:
            run.outputs.write_text("OUTPUT", validity_report(found, run.inputs.name()))
        if run.outputs.wanted("MATRIX"):
            _write_matrix(run, found)


def _write_matrix(run: Run, found: Validity) -> None:
    if (accuracy := found.accuracy) is None:
        raise ToolError(tr("A confusion matrix needs known classes."))
    figures = {"users": accuracy.users, "producers": accuracy.producers, "f1": accuracy.f1}
    columns = {name: values.tolist() for name, values in figures.items()}
    if found.hectares:
        columns["hectares"] = accuracy.class_hectares(found.hectares)
    fields = outputs.make_fields({"class": str, **dict.fromkeys(columns, float)})
    for name in accuracy.classes:
        fields = outputs.make_fields({f"is_{name}": int}, fields)
    rows = (
        (None, [name, *(None if value != value else value for value in own), *counts])
        for name, counts, *own in zip(accuracy.classes, accuracy.matrix.tolist(), *columns.values())
    )
    outputs.write_features(run, "MATRIX", fields, rows)


class ClusterValidityTable(ClusterValidity):
    NAME, GROUP = "clustervaliditytable", "tableclusters"

    def displayName(self) -> str:
        return tr("{tool} for tables", tool=super().displayName())

    def declare(self) -> list[p.Parameter]:
        return [
            p.table(),
            p.numeric_fields(),
            p.fields(
                "LABELS", tr("Clusters"), tr("The field that holds each row's cluster."), many=False, optional=False
            ),
            p.fields("TRUTH", tr("Known classes"), tr("Empty cells are unknown."), many=False),
            *p.advanced(p.fields("MEMBERSHIPS", tr("Memberships"), tr("One band or field for each cluster."))),
            *self._shared(),
        ]

    def indices(self, run: Run) -> Validity:
        import numpy as np

        from ...api.metrics import cluster_validity

        table = Features(run).table
        labels, truth, shares = (run.settings.fields(name) for name in ("LABELS", "TRUTH", "MEMBERSHIPS"))
        return cluster_validity(
            table.matrix(run.settings.fields("FIELDS"), run.job, without={*labels, *truth, *shares})[1],
            table.cells(labels[0]),
            memberships=np.stack([table.numbers(name) for name in shares], axis=1) if shares else None,
            truth=table.cells(truth[0]) if truth else None,
            same_codes=run.settings.boolean("SAME_CODES"),
        )
