"""Two tools for each clustering method: one for rasters and one for tables."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, ClassVar

from ...engine.cluster.methods import METHODS
from ...engine.messages import tr
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from ..framework.tables import Features
from . import classes, methods, results

if TYPE_CHECKING:
    from ...engine.cluster import Fit


class _Clusterer(Tool):
    METHOD: ClassVar[str]

    def figures(self) -> dict[str, str]:
        figures = {
            "CLUSTER_COUNT": tr("Number of clusters"),
            "ITERATIONS": tr("Iterations"),
            "SECONDS": tr("Seconds of fitting"),
        }
        if METHODS[self.METHOD].reduces_features:
            figures["KEPT_COUNT"] = tr("Kept features")
        if METHODS[self.METHOD].tendency_only:
            figures.update(SILHOUETTE=tr("Silhouette"), HAS_CLUSTERS=tr("1 if there are clusters, otherwise 0"))
        return figures

    def _declare(self, *, raster: bool) -> list[p.Parameter]:
        method = METHODS[self.METHOD]
        return [
            *methods.parameters(method, raster=raster),
            *classes.naming_parameters(raster=raster),
            *results.labels(raster=raster, optional=method.tendency_only, interval=method.interval_valued),
            *results.findings(method),
        ]


def _report_effort(run: Run, fit: Fit, began: float) -> None:
    run.figures.update(ITERATIONS=fit.model.partition.iterations, SECONDS=round(time.perf_counter() - began, 4))
    run.job.on_note(tr("Fitted in {ITERATIONS} iterations and {SECONDS:.3f} s.", **run.figures))


def _wants_gpu(run: Run) -> bool:
    return run.settings.has("GPU") and run.settings.boolean("GPU")


class _RasterClusterer(_Clusterer):
    GROUP = "rasterclusters"

    def displayName(self) -> str:
        return methods.wording(self.METHOD).title

    def shortHelpString(self) -> str:
        return (
            methods.wording(self.METHOD).help
            + "\n"
            + tr("It is fitted on a sample of the pixels, then labels them all.")
        )

    def declare(self) -> list[p.Parameter]:
        return [p.image(), *p.pixel_choice(), *self._declare(raster=True)]

    def work(self, run: Run) -> None:
        from ...engine.cluster import fit_image

        raster = run.inputs.open_raster(run.job.part(0, 0.3), around_islands=False)
        settings, began = methods.settings(run, self.METHOD), time.perf_counter()
        fit = fit_image(
            raster.image,
            settings,
            bands=raster.numbers,
            band_count=raster.band_count,
            gpu=_wants_gpu(run),
            job=run.job.part(0.3, 0.6),
        )
        _report_effort(run, fit, began)
        fit.model = classes.named(run, fit.model, raster)
        results.write_raster(run, raster, fit.model, fit, run.job.part(0.6, 1))
        results.write_findings(run, fit)


class _TableClusterer(_Clusterer):
    GROUP, NEEDS = "tableclusters", ("numba", "scipy")

    def displayName(self) -> str:
        return tr("{tool} for tables", tool=methods.wording(self.METHOD).title)

    def shortHelpString(self) -> str:
        return (
            methods.wording(self.METHOD).help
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

        features = Features(run)
        names, values = features.table.matrix(run.settings.fields("FIELDS"), run.job)
        began = time.perf_counter()
        fit = fit_table(
            values,
            methods.settings(run, self.METHOD),
            names=names,
            gpu=_wants_gpu(run),
            job=run.job.part(0.1, 0.9),
        )
        _report_effort(run, fit, began)
        fit.model = classes.named(run, fit.model)
        results.write_table(run, features, values, fit.model, fit)
        results.write_findings(run, fit)


CLUSTERERS: list[type[Tool]] = [
    type(method + suffix, (kind,), {"NAME": method + suffix, "METHOD": method})
    for kind, suffix in ((_RasterClusterer, ""), (_TableClusterer, "table"))
    for method in METHODS
]
