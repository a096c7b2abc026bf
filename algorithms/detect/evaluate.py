"""Measuring scores against known targets."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from qgis.core import QgsProcessingParameterMapLayer

from ...engine.messages import tr
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from ..framework.styles import shape_of
from ..framework.tables import Features
from .extract import score_input

if TYPE_CHECKING:
    from ...engine.scene import Raster


class Evaluate(Tool):
    NAME, GROUP = "evaluate", "results"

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
        hint = tr(
            "Points, lines or polygons, or a raster that is not 0 on targets, in any CRS. "
            "Or a table of boxes in pixels: xmin, ymin, xmax, ymax, and an image's name if it lists several."
        )
        return [
            *score_input(),
            p.helped(truth, hint),
            *p.advanced(
                p.integer(
                    "FALSE_ALARMS",
                    tr("False alarms"),
                    tr("How many are allowed for the detection rate."),
                    default=5,
                    maximum=500,
                ),
                p.string("IMAGE_NAME", tr("Image in the table of boxes"), tr("Unset, it follows from the scores.")),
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
        from ...api.metrics import evaluate
        from ...engine.detect.evaluation import report

        raster = run.inputs.open_raster(run.job.part(0, 0.2), bands=[run.settings.band()], as_stored=True)
        result = evaluate(
            raster,
            _truth(run, raster),
            image=run.inputs.source("IMAGE"),
            residual=run.inputs.source("RESIDUAL"),
            job=run.job.part(0.2, 1),
        )
        rate = result.detection_rate(run.settings.integer("FALSE_ALARMS"))
        figures = result.auc, result.average_precision, rate, result.gsnr, result.bsf
        run.figures.update(zip(self.figures(), figures))
        run.outputs.write_text("OUTPUT", report(result, run.inputs.name(), run.settings.integer("FALSE_ALARMS")))


def _truth(run: Run, raster: Raster) -> Any:
    from ...engine.detect.boxes import box_reader, boxes_of
    from ...engine.raster.read import peek

    if not run.inputs.is_vector("TRUTH") or shape_of(run.inputs.vector("TRUTH").geometry_type):
        return run.inputs.on_grid("TRUTH", raster)
    original = run.inputs.source("IMAGE") or peek(raster.source).metadata.get("IMAGE_NAME") or raster.source
    boxes = boxes_of(Features(run, "TRUTH").table, run.settings.string("IMAGE_NAME") or original)
    return box_reader(boxes, raster.window)
