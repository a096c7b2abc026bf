"""A known material."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...engine.messages import tr
from ..framework import parameters as p
from ..framework.run import Run
from .base import Detector

if TYPE_CHECKING:
    from ...engine.detect.result import DetectionResult
    from ...engine.scene import Raster


class FindSpectrum(Detector):
    NAME, GROUP = "findspectrum", "search"

    def displayName(self) -> str:
        return tr("Find a known material")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this when you have the target's spectrum, or can point at some of it in the image.\n"
            "A perfect match scores 1. Reflectance may run to 1, 100 or 10,000 in the spectrum and in the image."
        )

    def own_parameters(self) -> list[p.Parameter]:
        methods = {"ace": tr("Adaptive coherence (ACE)"), "mf": tr("Matched filter"), "sam": tr("Spectral angle")}
        file = tr("A CSV file with a value for each band, or with wavelengths and values; or an ENVI library (.sli).")
        examples = tr("In place of a spectrum: points or polygons on the material.")
        return [
            p.file("SPECTRUM", tr("Spectrum"), file, optional=True),
            p.features("EXAMPLES", tr("Examples"), examples, p.SHAPES, optional=True),
            *p.advanced(
                p.choice(
                    "METHOD", tr("Method"), tr("ACE also finds a target that fills only a part of a pixel."), methods
                ),
                p.string("SPECTRUM_NAME", tr("Name in the library"), tr("Unset, any of the file's spectra is sought.")),
            ),
        ]

    def detect(self, run: Run, raster: Raster, **common: Any) -> DetectionResult:
        from ...api.targets import find_spectrum

        settings, path = run.settings, run.settings.path("SPECTRUM")
        if path:
            run.outputs.staging.protect([path, Path(path).with_suffix(".hdr"), Path(path).with_suffix(".sli")])
        examples = run.inputs.on_grid("EXAMPLES", raster) if settings.given("EXAMPLES") else None
        own: dict[str, Any] = {"method": settings.choice("METHOD"), "name": settings.string("SPECTRUM_NAME")}
        return find_spectrum(raster, path or None, examples=examples, **own, **common)
