"""What all detectors share: an image in; scores, ranked points and a mask out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ...engine.messages import tr
from ..framework import outputs, styles
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from . import layer as detections

if TYPE_CHECKING:
    from ...engine.job import Job
    from ...engine.numerics.planes import Plane
    from ...engine.raster import Raster

MASK_NODATA = 255


class Detector(Tool):
    GROUP = "detectors"

    def own_parameters(self) -> list[p.Parameter]:
        raise NotImplementedError

    def score(self, run: Run, raster: Raster, job: Job) -> tuple[Plane, float | None]:
        """Scores, and their automatic threshold if it is the same for every scene."""
        raise NotImplementedError

    def threshold(self, sample: Any, count: int) -> float:
        """The automatic threshold of a scene of `count` pixels, from a sample of its scores."""
        from ...engine.detect.objects import automatic_threshold

        return automatic_threshold(sample, count)

    def declare(self) -> list[p.Parameter]:
        own = self.own_parameters()
        return [
            p.image(),
            *p.pixel_choice(),
            *(parameter for parameter in own if not parameter.isDestination()),
            *detections.selection_parameters(),
            p.raster_output("OUTPUT", tr("Anomaly scores"), tr("Higher is more anomalous."), optional=False),
            p.feature_output(
                "DETECTIONS", tr("Detections"), tr("One ranked point for each object."), p.POINTS, shown=True
            ),
            p.raster_output("MASK", tr("Anomaly mask"), tr("1 where the score reaches the threshold, otherwise 0.")),
            *(parameter for parameter in own if parameter.isDestination()),
        ]

    def figures(self) -> dict[str, str]:
        return {"DETECTION_COUNT": tr("Number of detections"), "THRESHOLD_USED": tr("Threshold of the mask")}

    def work(self, run: Run) -> None:
        import numpy as np

        from ...engine.detect.describe import describe
        from ...engine.numerics.planes import gather
        from ...engine.raster.write import driver_for

        driver_for(run.files["OUTPUT"], np.float32)
        raster = run.raster(run.job.part(0, 0.2))
        find = detections.finder(run, raster)
        scores, threshold = self.score(run, raster, run.job.part(0.2, 0.9))
        sample = gather(scores, *raster.image.positions)
        if run["THRESHOLD"] is not None:
            threshold = run["THRESHOLD"]
        elif threshold is None:
            threshold = self.threshold(sample, raster.image.count)
        run.results["THRESHOLD_USED"] = threshold

        def mask(block: np.ndarray) -> np.ndarray:
            return np.where(np.isnan(block), np.uint8(MASK_NODATA), block >= np.float32(threshold))

        low, high = np.percentile(sample, [99, 99.99]).tolist()
        place = scores, raster.grid, raster.window
        ramp, legend = styles.scores(low, max(high, threshold)), styles.classes([(styles.RAMP[-1], tr("Anomalous"))])
        writers = (
            outputs.raster_writer(run, "OUTPUT", *place, ramp, job=run.job.part(0.9, 0.99)),
            outputs.raster_writer(run, "MASK", *place, legend, nodata=MASK_NODATA, convert=mask),
        )
        with outputs.writing_beside(*writers) as finish_writing:
            if run.destination("DETECTIONS"):
                found = find(scores, job=run.job.silent())
                describe(raster.image, found, run.job.silent())
                if "DETECTIONS" not in run.files:  # a database has no staging, so it waits for the files
                    finish_writing()
                detections.write(run, "DETECTIONS", raster, found)
        run.job.on_progress(1)
