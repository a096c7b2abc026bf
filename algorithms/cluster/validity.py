"""Scoring any labelling of a raster or a table."""

from __future__ import annotations

from ...engine.messages import tr
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from ..framework.tables import Features


def index_labels() -> dict[str, str]:
    return {
        "PC": tr("Partition coefficient (higher is better)"),
        "PE": tr("Partition entropy (lower is better)"),
        "MSE": tr("Mean squared error (lower is better)"),
        "IQI": tr("Image quality index (higher is better)"),
        "DUNN": tr("Dunn index (higher is better)"),
        "DAVIES_BOULDIN": tr("Davies-Bouldin index (lower is better)"),
        "XIE_BENI": tr("Xie-Beni index (lower is better)"),
        "SILHOUETTE": tr("Silhouette (higher is better)"),
        "PRECISION": tr("Precision"),
        "RECALL": tr("Recall"),
        "ARI": tr("Adjusted Rand index"),
    }


class ClusterValidity(Tool):
    NAME, GROUP, NEEDS = "clustervalidity", "rasterclusters", ("numba", "cv2", "scipy")

    def displayName(self) -> str:
        return tr("Cluster validity")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this to compare labellings of the same data, from any tool.\n"
            "Indices use a sample of the raw values. Without memberships, those of fuzzy c-means stand in. "
            "Precision, recall and the adjusted Rand index need known classes."
        )

    def declare(self) -> list[p.Parameter]:
        return [
            p.image(),
            p.raster("LABELS", tr("Clusters"), tr("A cluster's number in each pixel.")),
            p.raster("TRUTH", tr("Known classes"), tr("0 and nodata are unknown."), optional=True),
            *p.pixel_choice(),
            *p.advanced(
                p.raster("MEMBERSHIPS", tr("Memberships"), tr("One band or field for each cluster."), optional=True)
            ),
            self._report(),
        ]

    def _report(self) -> p.Parameter:
        return p.file_output("OUTPUT", tr("Report"), tr("All indices."), "html", shown=True)

    def figures(self) -> dict[str, str]:
        return index_labels()

    def indices(self, run: Run) -> dict[str, float]:
        from ...api.metrics import cluster_validity, reader

        raster, memberships = run.inputs.open_raster(run.job.part(0, 0.4), around_islands=False), []
        if source := run.inputs.source("MEMBERSHIPS"):
            memberships = [
                reader(source, raster, band + 1) for band in range(run.inputs.raster("MEMBERSHIPS").band_count)
            ]
        labels, truth = run.inputs.source("LABELS"), run.inputs.source("TRUTH")
        return cluster_validity(raster, labels, memberships=memberships, truth=truth, job=run.job.part(0.4, 1))

    def work(self, run: Run) -> None:
        from ...engine.reports import html

        found, labels = self.indices(run), index_labels()
        run.figures.update({name: found.get(name) for name in labels})
        if "OUTPUT" in run.outputs.files:
            table = html.table((labels[name], value) for name, value in found.items())
            run.outputs.write_text("OUTPUT", html.page(tr("Evaluation of {name}", name=run.inputs.name()), table))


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
            self._report(),
        ]

    def indices(self, run: Run) -> dict[str, float]:
        import numpy as np

        from ...api.metrics import cluster_validity

        table = Features(run).table
        labels, truth, shares = (run.settings.fields(name) for name in ("LABELS", "TRUTH", "MEMBERSHIPS"))
        return cluster_validity(
            table.matrix(run.settings.fields("FIELDS"), run.job, without={*labels, *truth, *shares})[1],
            table.cells(labels[0]),
            memberships=np.stack([table.numbers(name) for name in shares], axis=1) if shares else None,
            truth=table.cells(truth[0]) if truth else None,
        )
