"""Bringing known spectra to an image's bands and units."""

from __future__ import annotations

import numpy as np

from ..image import Image
from ..job import Job
from ..messages import ToolError, tr
from ..scene import Raster, Scene
from .library import Library

FWHM_PER_SIGMA = 2.355
EDGE = 10  # nanometres by which a band may lie beyond a spectrum's range
MOST_FRACTION, MOST_PERCENT = 1.5, 120  # of reflectance that runs to 1, and to 100
NEAR, PLAUSIBLE = 3, 30  # ratios of a spectrum's peak to the scene's: surely, and perhaps, in one unit


def fit_to_scene(library: Library, scene: Scene, job: Job) -> tuple[Image, np.ndarray]:
    """The bands of the image that the spectra cover, and the spectra in them, of shape (spectra, bands)."""
    image, values = scene.image, library.values
    own = np.subtract(scene.numbers, 1) if isinstance(scene, Raster) else np.array(image.planes)
    count = scene.band_count if isinstance(scene, Raster) else image.stored_bands
    centres, widths, scales, offsets = _calibrations(scene, count)[own].T
    if library.wavelengths is not None and np.isfinite(centres).any():
        values = np.array([resample(library.wavelengths, each, centres, widths) for each in values])
    elif values.shape[1] == count:
        values = values[:, own]
    elif values.shape[1] != image.bands:
        text = tr(
            "The spectrum has {values} values and the image {bands} bands. To resample it, both need wavelengths."
        )
        raise ToolError(text.format(values=values.shape[1], bands=count))
    covered = np.flatnonzero(np.isfinite(values).all(axis=0))
    if len(covered) < 2:
        raise ToolError(tr("The spectrum covers fewer than two of the image's bands."))
    if len(covered) < image.bands:
        job.on_note(tr("{count} bands lie outside the spectrum, and are left out.", count=image.bands - len(covered)))
    image, values = image.only(covered.tolist()), values[:, covered]
    peak, scene_peak = np.abs(values).max(), np.abs(np.percentile(image.sample[:, ::4], 99.9, axis=1)).max()
    if len(set(scales)) == 1 and scales[0] < 1 and peak <= MOST_FRACTION < scene_peak:
        return image, (values - offsets[covered]) / scales[0]
    if (factor := unit_factor(peak, scene_peak, image.dtype)) != 1:
        job.on_note(tr("The spectrum is multiplied by {factor:g}, to be in the image's units.", factor=factor))
    return image, values * factor


def _calibrations(scene: Scene, count: int) -> np.ndarray:
    if not isinstance(scene, Raster):
        return np.tile((np.nan, np.nan, 1, 0), (count, 1))
    from ..raster.access import gdal_calls
    from ..raster.bands import calibrations
    from ..raster.source import open_dataset

    with gdal_calls(scene.source) as done:
        return np.array(calibrations(open_dataset(scene.source, done)), float)


def resample(wavelengths: np.ndarray, values: np.ndarray, centres: np.ndarray, widths: np.ndarray) -> np.ndarray:
    """The mean under a Gaussian of each band's width, or the value at its centre; NaN outside the spectrum."""
    order = np.argsort(wavelengths)
    wavelengths, values = (each[order][np.isfinite(values[order])] for each in (wavelengths, values))
    if not len(values):
        return np.full(len(centres), np.nan)
    steps = np.linspace(-2.5, 2.5, 41)
    places = centres[:, None] + np.nan_to_num(widths)[:, None] / FWHM_PER_SIGMA * steps
    is_own = np.isclose(centres[:, None], wavelengths, atol=0.5, rtol=0).any(axis=1)[np.isfinite(centres)].all()
    if is_own and len(wavelengths) < 2 * len(centres):  # it was measured in these very bands
        places = centres[:, None] + 0 * steps
    means = np.average(np.interp(places, wavelengths, values), axis=1, weights=np.exp(-(steps**2) / 2))
    return np.where((wavelengths[0] - EDGE <= centres) & (centres <= wavelengths[-1] + EDGE), means, np.nan)


def unit_factor(peak: float, scene_peak: float, dtype: np.dtype) -> float:
    """From a spectrum's units to a scene's, if one holds reflectance up to 1, 100 or 10,000 and the other does not."""

    def unit(value: float) -> float:
        return 1 if value <= MOST_FRACTION else 100 if value <= MOST_PERCENT else 10_000

    own, other = unit(peak), 255 if dtype == np.uint8 else unit(scene_peak)
    ratio = max(peak, scene_peak) / max(min(peak, scene_peak), 1e-30)
    return 1 if ratio < (NEAR if 1 in (own, other) else PLAUSIBLE) else other / own
