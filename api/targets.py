"""Detectors that are given more than the image: a material's spectrum, or an earlier image."""

from __future__ import annotations

import os
from functools import partial
from typing import Any

from ..engine.change import changes, registration
from ..engine.detect import thresholds
from ..engine.detect.result import DetectionResult, Selection
from ..engine.job import Job
from ..engine.messages import ToolError, tr
from ..engine.spectra import match
from ..engine.spectra.bands import fit_to_scene
from ..engine.spectra.library import Library, read_library
from .inputs import as_scene, reader


def find_spectrum(
    image: Any,
    spectrum: Any = None,
    *,
    examples: Any = None,
    method: str = "ace",
    name: str = "",
    channel_axis: int | None = None,
    job: Job = Job(),
    **selection: Any,
) -> DetectionResult:
    """Find a known material.

    Parameters
    ----------
    spectrum : array_like or path, optional
        A value for each band, or a row of them for each of several spectra; or a CSV file or an ENVI library, which
        is resampled if it has wavelengths. Reflectance may run to 1, 100 or 10,000, whatever the image's does.
    examples : array_like or path, optional
        In place of `spectrum`: not 0 on pixels of the material.
    method : {"ace", "mf", "sam"}
        The adaptive coherence estimator, the matched filter, or 1 less the spectral angle in right angles. A perfect
        match scores 1.
    name : str
        Of one spectrum in a file. Unset, each pixel gets its best score over all of them.
    image, channel_axis, job, **selection
        As in `find_anomalies`.

    Returns
    -------
    DetectionResult

    References
    ----------
    Kraut and Scharf (1999), The CFAR adaptive subspace detector is a scale-invariant GLRT.
    """
    if (spectrum is None) == (examples is None):
        raise ToolError(tr("Give either a spectrum or examples."))
    wanted, scene = Selection(**selection), as_scene(image, channel_axis, job.silent())
    if examples is not None:
        own, spectra = scene.image, match.mean_of(scene.image, reader(examples, scene), job.silent())[None]
    else:
        known = read_library(spectrum, name) if isinstance(spectrum, (str, os.PathLike)) else Library.of(spectrum)
        own, spectra = fit_to_scene(known, scene, job)
    return DetectionResult(scene, match.match(own, spectra, method, job), wanted, thresholds.bounded_threshold, job)


def find_changes(
    image: Any, before: Any, *, channel_axis: int | None = None, job: Job = Job(), **selection: Any
) -> DetectionResult:
    """Find what appeared or vanished between two images of one place, despite other light and misregistration.

    Parameters
    ----------
    before : array_like, path or Raster
        The other image, on any grid and with any bands. Unless both are georeferenced, their content aligns them.
    image, channel_axis, job, **selection
        As in `find_anomalies`.

    Returns
    -------
    DetectionResult
        On the grid of `image`, and NaN where `before` shows nothing. Each detection's "change" is "appeared" or
        "vanished", and so the layer "change" is positive or negative.
    """
    wanted, scene = Selection(**selection), as_scene(image, channel_axis, job.silent())
    reading = registration.reading_for(before, scene) if isinstance(before, (str, os.PathLike)) else {}
    earlier = as_scene(before, channel_axis, job.silent(), **reading)
    scores, change = changes.find_changes(scene.image, earlier.image, registration.locator(scene, earlier), job)
    scene, scores, change = changes.overlap_of(scene, scores, change, job.silent())
    labeller = partial(changes.label_changes, change)
    return DetectionResult(scene, scores, wanted, changes.THRESHOLD, job, {"change": lambda: change}, annotate=labeller)
