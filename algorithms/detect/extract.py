"""Ranked objects from any raster of scores."""

from __future__ import annotations

from ...engine.messages import tr
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from . import layer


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
            *layer.selection_parameters(),
            p.feature_output(
                "OUTPUT", tr("Detections"), tr("Ranked objects with their size and shape."), p.SHAPES, optional=False
            ),
        ]

    def figures(self) -> dict[str, str]:
        return {"DETECTION_COUNT": tr("Number of detections")}

    def work(self, run: Run) -> None:
        from ...api.detectors import extract_detections

        raster = run.inputs.open_raster(run.job.part(0, 0.5), bands=[run.settings.band()], as_stored=True)
        result = extract_detections(raster, job=run.job.part(0.5, 1), **layer.selection(run, raster))
        layer.write(run, "OUTPUT", raster, result, outlines=run.settings.choice("GEOMETRY") == "outlines")
