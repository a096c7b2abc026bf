"""The default detector, RX and Kk-NN."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.messages import tr
from ..framework import outputs
from ..framework import parameters as p
from ..framework.run import Run
from .base import Detector

if TYPE_CHECKING:
    from ...engine.job import Job
    from ...engine.numerics.planes import Plane
    from ...engine.raster import Raster


def polarity(hint: str) -> p.Parameter:
    return p.choice(
        "POLARITY", tr("Targets are"), hint, {"bright": tr("Bright"), "dark": tr("Dark"), "both": tr("Bright or dark")}
    )


class FindAnomalies(Detector):
    NAME, GROUP = "findanomalies", "search"

    def displayName(self) -> str:
        return tr("Find anomalies")

    def shortHelpString(self) -> str:
        return tr(
            "Start here: finds what does not belong in a colour, thermal, multispectral or hyperspectral image.\n"
            "A place scores high if it is unlike its surroundings and rare in the scene, at any size from 1 to about "
            "150 pixels. Ordinary ground scores near 1, and 5 is a clear anomaly. Review the detections in rank order."
        )

    def own_parameters(self) -> list[p.Parameter]:
        return p.advanced(polarity(tr("For grey images only. This side is favoured; the other is still searched.")))

    def score(self, run: Run, raster: Raster, job: Job) -> tuple[Plane, float | None]:
        from ...engine.detect.default import THRESHOLD, find_anomalies

        return find_anomalies(
            raster.image, target_size=run["TARGET_SIZE"], polarity=run["POLARITY"], job=job
        ), THRESHOLD


class Rx(Detector):
    NAME = "rx"

    def displayName(self) -> str:
        return tr("Reed-Xiaoli detector (RX)")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this as the usual baseline to compare with.\n"
            "The score is the squared Mahalanobis distance from the mean of the scene, or of a window."
        )

    def own_parameters(self) -> list[p.Parameter]:
        hint = tr("0 is global RX. Otherwise the mean comes from a window of this side, less its centre.")
        return [p.integer("WINDOW", tr("Window (pixels)"), hint, default=0)]

    def score(self, run: Run, raster: Raster, job: Job) -> tuple[Plane, float | None]:
        from ...engine.detect.rx import rx

        return rx(raster.image, window=run["WINDOW"], target_size=run["TARGET_SIZE"], job=job), None


class Kknn(Detector):
    NAME = "kknn"

    def displayName(self) -> str:
        return tr("Small infrared targets (Kk-NN)")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this for targets of a few pixels against sky, cloud or sea in an infrared frame.\n"
            "Each pixel's background is predicted from its most alike neighbours; what is left holds the targets. "
            "The default takes them from guard rings and divides by the local clutter. That is our variant of Kk-NN."
        )

    def own_parameters(self) -> list[p.Parameter]:
        methods = {
            "rings": tr("Guard rings"),
            "kknn": tr("Kk-NN as published"),
            "knn": tr("k-NN mean"),
            "maxmedian": tr("Max-median"),
            "tophat": tr("Top-hat"),
        }
        return [
            polarity(tr("Compared with their background.")),
            *p.advanced(
                p.choice("METHOD", tr("Method"), tr("All but guard rings are published baselines."), methods),
                p.integer(
                    "K", tr("Neighbours"), tr("0 takes 3 on each ring, or 7 in a window."), default=0, maximum=24
                ),
                p.number(
                    "SIGMA",
                    tr("Kernel width"),
                    tr("For Kk-NN as published, in 255ths of the image's range."),
                    default=50,
                    minimum=0.01,
                ),
            ),
            p.raster_output("BACKGROUND", tr("Predicted background"), tr("In the image's units.")),
            p.raster_output("RESIDUAL", tr("Residual"), tr("The image less its predicted background.")),
        ]

    def score(self, run: Run, raster: Raster, job: Job) -> tuple[Plane, float | None]:
        from ...engine.detect.kknn import THRESHOLD, background, kknn

        options = {name.lower(): run[name] for name in ("METHOD", "K", "SIGMA", "POLARITY", "TARGET_SIZE")}
        result = kknn(raster.image, **options, job=job)
        place = raster.grid, raster.window
        outputs.write_raster(run, "RESIDUAL", result.residual, *place, [])
        if "BACKGROUND" in run.files:
            outputs.write_raster(run, "BACKGROUND", background(raster.image, result.residual, job.silent()), *place, [])
        return result.scores, THRESHOLD if run["METHOD"] == "rings" else None
