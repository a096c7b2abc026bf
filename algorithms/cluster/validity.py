"""Scoring any labelling of a raster or a table."""

from __future__ import annotations

import math

from ...engine.messages import tr
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from ..framework.tables import Table

SAMPLE_VALUES = 1 << 21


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
        import numpy as np

        from ...engine.cluster.validity import external_indices, internal_indices, pair_counts
        from ...engine.raster.masks import Overlay
        from ...engine.tiles import strips

        raster = run.raster(run.job.part(0, 0.4), around_islands=False)
        image, layers = raster.image, [Overlay(run.raster_input("LABELS").source, raster.grid, literal=True)]
        if memberships := run.given("MEMBERSHIPS"):
            shares = run.raster_input("MEMBERSHIPS")
            layers += [Overlay(shares.source, raster.grid, band + 1) for band in range(shares.band_count)]
        truth = Overlay(run.raster_input("TRUTH").source, raster.grid) if run.given("TRUTH") else None
        rows, columns = image.draw(min(100_000, SAMPLE_VALUES // image.bands))
        picked, pairs = np.empty((len(layers), len(rows))), []
        for strip in run.job.part(0.4, 0.9).each(strips(image.shape)):
            place, here = strip.moved(*raster.window[:2]), (strip.top <= rows) & (rows < strip.bottom)
            for index, layer in reversed(list(enumerate(layers))):
                values = layer.read(place)
                picked[index, here] = values[rows[here] - strip.top, columns[here]]
            if truth is not None:
                classes = np.nan_to_num(truth.read(place))
                known = image.valid(strip) & (classes != 0) & ~np.isnan(values)
                pairs.append(pair_counts(values[known], classes[known]))
        known = ~np.isnan(picked).any(axis=0)
        found = internal_indices(
            image.at(rows, columns)[:, known], picked[0, known], picked[1:, known] if memberships else None
        )
        return {**found, **(external_indices(*np.hstack(pairs)) if pairs else {})}

    def work(self, run: Run) -> None:
        from ...engine.reports import html

        found, labels = self.indices(run), index_labels()
        run.results.update({name: found[name] if math.isfinite(found.get(name, math.nan)) else None for name in labels})
        if "OUTPUT" in run.files:
            table = html.table((labels[name], value) for name, value in found.items())
            run.write_text("OUTPUT", html.page(tr("Evaluation of {name}", name=run.input_name()), table))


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

        from ...engine.cluster.validity import external_indices, internal_indices
        from ...engine.tables.columns import codes

        table = Table(run)
        own = {*run["LABELS"], *run["TRUTH"], *run["MEMBERSHIPS"]}
        values = table.matrix(run["FIELDS"], without=own)[1]
        labels = codes(table.cells(run["LABELS"][0]))
        rows = np.flatnonzero((labels >= 0) & ~np.isnan(values).any(axis=1))
        rows = rows[:: 1 + len(rows) // 100_000]
        memberships = (
            np.stack([table.numbers(name)[rows] for name in run["MEMBERSHIPS"]]) if run["MEMBERSHIPS"] else None
        )
        found = internal_indices(values[rows].T, labels[rows], memberships)
        for name in run["TRUTH"]:
            classes = codes(table.cells(name))
            known = (classes >= 0) & (labels >= 0)
            found.update(external_indices(labels[known], classes[known]))
        return found
