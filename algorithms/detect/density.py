"""The KDE family."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from ...engine.messages import tr
from ..framework import parameters as p
from ..framework.run import Run
from .base import Detector

if TYPE_CHECKING:
    from ...engine.detect.result import DetectionResult
    from ...engine.scene import Raster


class Kde(Detector):
    NAME = "kde"
    GPU: ClassVar[bool | None] = None  # None leaves the choice to the user

    def displayName(self) -> str:
        return tr("Rare values (KDE)")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this when the target's colour or spectrum is rare in the scene, whatever surrounds it.\n"
            "The score is -ln of the kernel density of all valid pixels at the pixel's value."
        )

    def own_parameters(self) -> list[p.Parameter]:
        kernels = {
            "hypercube": tr("Hypercube"),
            "triangular": tr("Triangular"),
            "epanechnikov": tr("Epanechnikov"),
            "quartic": tr("Quartic"),
            "triweight": tr("Triweight"),
            "cosine": tr("Cosine"),
            "gaussian": tr("Gaussian"),
        }
        gpu = p.gpu(tr("It pays with a given bandwidth, on floats or on more than three bands."))
        return p.advanced(
            p.choice(
                "KERNEL",
                tr("Kernel"),
                tr("The hypercube counts pixels within half a bandwidth in every band."),
                kernels,
            ),
            p.number(
                "BANDWIDTH",
                tr("Bandwidth"),
                tr("In the image's raw units, for the exact density. 0 is automatic."),
                default=0,
                maximum=1e30,
            ),
            p.integer(
                "SAMPLE",
                tr("Reference sample"),
                tr("Estimate the density from this many pixels where the exact sum would be slow. 0 takes all."),
                default=0,
                maximum=200_000,
            ),
            *([gpu] if self.GPU is None else []),
        )

    def options(self, run: Run) -> dict[str, Any]:
        options = {name.lower(): run.settings.plain_value(name) for name in ("KERNEL", "BANDWIDTH", "SAMPLE")}
        return {**options, "gpu": run.settings.boolean("GPU") if self.GPU is None else self.GPU}

    def detect(self, run: Run, raster: Raster, **common: Any) -> DetectionResult:
        from ...api.detectors import kde

        return kde(raster, **self.options(run), **common)


class Ikde(Kde):
    NAME = "ikde"
    ONE_THREAD: ClassVar[bool] = False

    def displayName(self) -> str:
        return tr("Rare values near keypoints (IKDE)")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this over KDE when noise or wide rare areas, such as a shore, raise false alarms.\n"
            "The blurred image is scored by KDE in windows around SIFT keypoints. Other pixels get the lowest score."
        )

    def own_parameters(self) -> list[p.Parameter]:
        hint = tr("Side of the square around a keypoint. 0 takes twice the target size, or else the keypoint's scale.")
        return super().own_parameters() + p.advanced(
            p.number(
                "SIGMA",
                tr("Blur (pixels)"),
                tr("Of the Gaussian. Unset, it is 1, or 0 for 20 bands or more."),
                default=None,
                maximum=30,
            ),
            p.integer("WINDOW", tr("Window (pixels)"), hint, default=0, maximum=1000),
        )

    def detect(self, run: Run, raster: Raster, **common: Any) -> DetectionResult:
        from ...api.detectors import ikde

        if self.ONE_THREAD:
            common["job"] = common["job"].serial()
        return ikde(
            raster,
            sigma=run.settings.optional_number("SIGMA"),
            window=run.settings.integer("WINDOW"),
            **self.options(run),
            **common,
        )


class GpKdt(Ikde):
    NAME, GPU, ONE_THREAD = "gpkdt", False, True

    def displayName(self) -> str:
        return tr("IKDE on one thread (GP-KDT)")

    def shortHelpString(self) -> str:
        return tr("Choose this to get IKDE's result while the other cores stay free.")


class GpMc(Ikde):
    NAME, GPU = "gpmc", False

    def displayName(self) -> str:
        return tr("IKDE on all cores (GP-MC)")

    def shortHelpString(self) -> str:
        return tr("Choose this to get IKDE's result on all cores. It is the IKDE tool under its published name.")


class GpPc(Ikde):
    NAME, GPU = "gppc", True

    def displayName(self) -> str:
        return tr("IKDE on the GPU (GP-PC)")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this for IKDE with a given bandwidth on many bands, if you have an NVIDIA GPU and CuPy.\n"
            "Without one, or where a histogram gives the answer at once, the same result comes from the processor."
        )
