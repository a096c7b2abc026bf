"""The default detector."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ...engine.messages import tr
from ..framework import parameters as p
from ..framework.run import Run
from .base import Detector, polarity
from .layer import colours_parameter

if TYPE_CHECKING:
    from ...engine.detect.result import DetectionResult
    from ...engine.scene import Raster


class FindAnomalies(Detector):
    NAME, GROUP, NEEDS = "findanomalies", "search", ("numba", "cv2", "scipy", "PIL")

    def displayName(self) -> str:
        return tr("Find anomalies")

    def shortHelpString(self) -> str:
        return tr(
            "Start here: finds what does not belong in a colour, thermal, multispectral or hyperspectral image.\n"
            "A place scores high if it is unlike its surroundings and rare in the scene, at any size from 1 to about "
            "150 pixels. Ordinary ground scores near 1, and 5 is a clear anomaly. Review the detections in rank order."
        )

    def own_parameters(self) -> list[p.Parameter]:
        hint = tr("For grey images and cubes. This side is favoured; the other is still searched.")
        return [colours_parameter(), *p.advanced(polarity(hint))]

    def detect(self, run: Run, raster: Raster, **common: Any) -> DetectionResult:
        from ...api.detectors import find_anomalies

        settings = run.settings
        own: dict[str, Any] = {"polarity": settings.choice("POLARITY"), "colours": settings.string("COLOURS")}
        return find_anomalies(raster, thermal=not settings.given("BANDS"), **own, **common)
