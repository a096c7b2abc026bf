"""Tools that come before and after a detector."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Callable

from qgis.core import QgsProcessingParameterMapLayer, QgsProcessingParameterRasterDestination

from ...engine.messages import ToolError, tr
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.inputs import VectorInput
from ..framework.run import Run
from . import layer as detections

if TYPE_CHECKING:
    import numpy as np

    from ...engine.tiles import Window


def score_input() -> list[p.Parameter]:
    return [
        p.raster("INPUT", tr("Scores"), tr("Any raster in which higher means more anomalous.")),
        *p.advanced(p.band()),
        p.area(),
    ]


class ExtractDetections(Tool):
    NAME, GROUP = "extractdetections", "results"

    def displayName(self) -> str:
        return tr("Extract detections")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this to turn any score raster into ranked points or outlines.\n"
            "Peaks that no deep valley parts are one object. An outline lies at half of its peak's height."
        )

    def declare(self) -> list[p.Parameter]:
        shapes = {"points": tr("Points"), "outlines": tr("Outlines")}
        return [
            *score_input(),
            p.choice("GEOMETRY", tr("Geometry"), tr("One for each object."), shapes),
            *detections.selection_parameters(),
            p.feature_output(
                "OUTPUT", tr("Detections"), tr("Ranked objects with their size and shape."), p.SHAPES, optional=False
            ),
        ]

    def figures(self) -> dict[str, str]:
        return {"DETECTION_COUNT": tr("Number of detections")}

    def work(self, run: Run) -> None:
        from ...engine.detect.objects import score_plane

        raster = run.raster(run.job.part(0, 0.5), bands=[run["BAND"]], as_stored=True)
        found = detections.finder(run, raster)(score_plane(raster.image, run.job.silent()), job=run.job.part(0.5, 1))
        detections.write(run, "OUTPUT", raster, found, outlines=run["GEOMETRY"] == "outlines", described=False)


class Evaluate(Tool):
    NAME, GROUP, NEEDS = "evaluate", "results", ("numba", "cv2", "scipy")

    def displayName(self) -> str:
        return tr("Evaluate scores")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this to measure how well a score raster finds known targets.\n"
            "AUC and average precision count pixels. The detection rate counts objects: a target is found by a "
            "detection within 3 pixels of it. GSNR and BSF compare the original image with the residual."
        )

    def declare(self) -> list[p.Parameter]:
        truth = QgsProcessingParameterMapLayer("TRUTH", tr("Known targets"))
        return [
            *score_input(),
            p.helped(truth, tr("Points, lines or polygons, or a raster that is not 0 on targets. Any CRS.")),
            *p.advanced(
                p.integer(
                    "FALSE_ALARMS",
                    tr("False alarms"),
                    tr("How many are allowed for the detection rate."),
                    default=5,
                    maximum=500,
                ),
                p.raster("IMAGE", tr("Original image"), tr("Its first band gives GSNR and BSF."), optional=True),
                p.raster(
                    "RESIDUAL", tr("Residual"), tr("For GSNR and BSF. Unset, the scores stand for it."), optional=True
                ),
            ),
            p.file_output("OUTPUT", tr("Report"), tr("The figures and curves."), "html", shown=True),
        ]

    def figures(self) -> dict[str, str]:
        return {
            "AUC": tr("Area under the ROC curve"),
            "AVERAGE_PRECISION": tr("Average precision"),
            "DETECTION_RATE": tr("Share of targets found"),
            "GSNR": tr("Gain in signal-to-noise ratio"),
            "BSF": tr("Background suppression factor"),
        }

    def work(self, run: Run) -> None:
        from ...engine.detect.evaluation import evaluate, report, suppression
        from ...engine.raster.masks import Overlay, burner

        raster = run.raster(run.job.part(0, 0.2), bands=[run["BAND"]], as_stored=True)
        grid = raster.grid.part(raster.window)

        def overlay(name: str, band: int = 1) -> Callable[[Window], np.ndarray]:
            other = Overlay(run.raster_input(name).source, raster.grid, band)
            return lambda window: other.read(window.moved(*raster.window[:2]))

        if isinstance(run.inputs["TRUTH"], VectorInput):
            truth = burner(grid, run.shapes("TRUTH", run.raster_input("INPUT").crs))
        else:
            truth = overlay("TRUTH")
        result = evaluate(raster.image, truth, run.job.part(0.2, 0.9))
        gains = None
        if run.given("IMAGE"):
            residual = overlay("RESIDUAL") if run.given("RESIDUAL") else overlay("INPUT", run["BAND"])
            gains = suppression(overlay("IMAGE"), residual, truth, raster.image.shape, run.job.part(0.9, 1))
        figures = (
            result.auc,
            result.average_precision,
            result.detection_rate(run["FALSE_ALARMS"]),
            *(gains or [math.nan] * 2),
        )
        run.results.update(
            {name: value if math.isfinite(value) else None for name, value in zip(self.figures(), figures)}
        )
        if "OUTPUT" in run.files:
            run.write_text("OUTPUT", report(result, run.input_name(), gains))


class StackBands(Tool):
    NAME, GROUP = "stackbands", "results"

    def displayName(self) -> str:
        return tr("Open a satellite product")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this first for a Landsat or Sentinel-2 download, which has one file for each band.\n"
            "It joins all bands on the finest grid in a small VRT file that every tool reads. "
            "To leave out clouds, give that file as the exclusion mask too."
        )

    def declare(self) -> list[p.Parameter]:
        return [
            p.file_or_folder(
                "INPUT", tr("Product"), tr("The .zip, .tar or .tar.gz, the unpacked folder, or any one file in it.")
            ),
            p.helped(
                _VrtDestination("OUTPUT", tr("Stacked bands")), tr("Refers to the product's files, so keep them.")
            ),
        ]

    def work(self, run: Run) -> None:
        from ...engine.raster.products import stack_product

        if not run.files["OUTPUT"].lower().endswith(".vrt"):
            raise ToolError(tr("The output must be a .vrt file."))
        run.job.on_note(", ".join(stack_product(run["INPUT"], run.files["OUTPUT"], run.staging)))


class _VrtDestination(QgsProcessingParameterRasterDestination):
    def clone(self) -> _VrtDestination:
        return p.helped(_VrtDestination(self.name(), self.description()), self.help())

    def defaultFileExtension(self) -> str:
        return "vrt"

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return ["vrt"]

    def supportedOutputRasterLayerFormatAndExtensions(self) -> list[tuple[str, str]]:
        return [("VRT", "vrt")]

    def isSupportedOutputValue(self, *_: object) -> tuple[bool, str]:
        return True, ""
