"""What all detectors share: an image in; scores, ranked points and a mask out."""

from __future__ import annotations

import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...engine.messages import tr
from ..framework import outputs, styles
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from ..review import layer as review
from . import layer

if TYPE_CHECKING:
    from ...engine.detect.result import DetectionResult
    from ...engine.scene import Raster

MASK_NODATA = 255
COLOURED_PERCENTILES = (99, 99.9)  # of the scores, between which the map's ramp runs


def polarity(hint: str) -> p.Parameter:
    sides = {"bright": tr("Bright"), "dark": tr("Dark"), "both": tr("Bright or dark")}
    return p.choice("POLARITY", tr("Targets are"), hint, sides)


class Detector(Tool):
    """A subclass gives `displayName`, `shortHelpString`, `own_parameters` and `detect`."""

    GROUP = "detectors"

    def own_parameters(self) -> list[p.Parameter]:
        """A raster output among them receives the result's layer of the same name."""
        raise NotImplementedError

    def detect(self, run: Run, raster: Raster, **common: Any) -> DetectionResult:
        """Call a function of the Python API, passing on `common`."""
        raise NotImplementedError

    def declare(self) -> list[p.Parameter]:
        own = self.own_parameters()
        return [
            p.image(),
            *p.pixel_choice(),
            *(parameter for parameter in own if not parameter.isDestination()),
            *layer.selection_parameters(),
            p.raster_output("OUTPUT", tr("Anomaly scores"), tr("Higher is more anomalous."), optional=False),
            p.feature_output(
                "DETECTIONS", tr("Detections"), tr("One ranked point for each object."), p.POINTS, shown=True
            ),
            p.raster_output("MASK", tr("Anomaly mask"), tr("1 where the score reaches the threshold, otherwise 0.")),
            *(parameter for parameter in own if parameter.isDestination()),
            review.page_parameter(shown=False),
        ]

    def figures(self) -> dict[str, str]:
        return {
            "DETECTION_COUNT": tr("Number of detections"),
            "THRESHOLD_USED": tr("Threshold of the mask"),
            "SECONDS": tr("Seconds of scoring"),
        }

    def work(self, run: Run) -> None:
        import numpy as np

        from ...engine.raster.write import driver_for

        driver_for(run.outputs.files["OUTPUT"], np.float32)
        raster = run.inputs.open_raster(run.job.part(0, 0.2))
        began = time.perf_counter()
        result = self.detect(run, raster, job=run.job.part(0.2, 0.9), **layer.selection(run, raster))
        run.figures.update(SECONDS=round(time.perf_counter() - began, 4), THRESHOLD_USED=result.threshold)
        for name, compute in result.window_layers.items():
            if name.upper() in run.outputs.files:
                outputs.write_raster(run, name.upper(), compute(), raster.grid, result.scene.window, None)

        def mask(block: np.ndarray) -> np.ndarray:
            return np.where(np.isnan(block), np.uint8(MASK_NODATA), block >= np.float32(result.threshold))

        ramp = styles.scores(*np.percentile(result.sample, COLOURED_PERCENTILES).tolist(), see_through=True)
        legend = styles.classes([(styles.RAMP[-1], tr("Anomalous"))])
        place = result.window_scores, raster.grid, result.scene.window
        metadata = {
            **run.settings.summary(),
            "IMAGE_NAME": Path(raster.source).name if Path(raster.source).is_file() else "",
        }
        writers = (
            outputs.raster_writer(run, "OUTPUT", *place, ramp, metadata=metadata, job=run.job.part(0.9, 0.99)),
            outputs.raster_writer(run, "MASK", *place, legend, nodata=MASK_NODATA, convert=mask),
        )
        with outputs.writing_beside(*writers) as finish_writing:
            if run.outputs.wanted("DETECTIONS") or run.outputs.wanted("REPORT"):
                if "DETECTIONS" not in run.outputs.files:  # a database has no staging, so it waits for the files
                    finish_writing()
                layer.write(run, "DETECTIONS", raster, result)
        run.job.on_progress(1)
