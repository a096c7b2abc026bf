"""The Reed-Xiaoli detector."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ...engine.messages import tr
from ..framework import parameters as p
from ..framework.run import Run
from .base import Detector

if TYPE_CHECKING:
    from ...engine.detect.result import DetectionResult
    from ...engine.scene import Raster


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

    def detect(self, run: Run, raster: Raster, **common: Any) -> DetectionResult:
        from ...api.detectors import rx

        return rx(raster, window=run.settings.integer("WINDOW"), **common)
