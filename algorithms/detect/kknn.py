"""Small infrared targets."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ...engine.messages import tr
from ..framework import parameters as p
from ..framework.run import Run
from .base import Detector, polarity

if TYPE_CHECKING:
    from ...engine.detect.result import DetectionResult
    from ...engine.scene import Raster


class Kknn(Detector):
    NAME = "kknn"

    def displayName(self) -> str:
        return tr("Small infrared targets (Kk-NN)")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this for targets of up to 20 pixels against sky, cloud or sea in an infrared frame.\n"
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
        kernels = {
            "gaussian": tr("Gaussian"),
            "exponential": tr("Exponential"),
            "epanechnikov": tr("Epanechnikov"),
            "cauchy": "Cauchy",
        }
        window = tr("Odd side of the published methods' window. 0 takes 5, spread out for a larger target.")
        return [
            polarity(tr("Compared with their background.")),
            *p.advanced(
                p.choice("METHOD", tr("Method"), tr("All but guard rings are published baselines."), methods),
                p.integer(
                    "K", tr("Neighbours"), tr("0 takes 1 on each ring, or 7 in a window."), default=0, maximum=100
                ),
                p.number(
                    "SIGMA",
                    tr("Kernel width"),
                    tr("For Kk-NN as published, in 255ths of the image's range."),
                    default=50,
                    minimum=0.01,
                ),
                p.choice("KERNEL", tr("Kernel"), tr("For Kk-NN as published."), kernels),
                p.integer("WINDOW", tr("Window (pixels)"), window, default=0, maximum=31),
            ),
            p.raster_output("BACKGROUND", tr("Predicted background"), tr("In the image's units.")),
            p.raster_output("RESIDUAL", tr("Residual"), tr("The image less its predicted background.")),
        ]

    def detect(self, run: Run, raster: Raster, **common: Any) -> DetectionResult:
        from ...api.detectors import kknn

        options = {
            name.lower(): run.settings.plain_value(name)
            for name in ("METHOD", "K", "SIGMA", "KERNEL", "WINDOW", "POLARITY")
        }
        return kknn(raster, **{**options, **common})
