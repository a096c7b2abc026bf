"""Pixel values as features in which distance means unlikeness, whatever the units."""

from __future__ import annotations

import numpy as np

from ..image import Image
from ..tiles import Window
from . import fastmath
from .jit import jit_no_alloc
from .linear import covariance, principal_axes, project
from .sampling import subsample
from .simd import LANES, load, store, where

f32 = np.float32

MANY_BANDS = 20  # from here on, an image is treated as hyperspectral
COMPONENTS = 12
GREY_SPREAD_RATIO = 0.06  # spread of the second component over the first, below which three bands are grey with a tint
SHADE_FLOOR = 0.12  # share of a band's range below which the logarithm turns linear
PHOTO_FLOOR = 0.25  # the same for up to three bands, which a camera has mostly compressed already
TRIMMED, OUTLIER_MAHALANOBIS_SQ = 0.02, 36  # so that a large target hides no others, this share beyond it is not fitted
RIDGE, GREY_RIDGE = 0.008, 0.3  # share of the largest variance that counts as noise


class Features:
    """Whitened principal components, fitted on an image's sample.

    A few bands pass through a logarithm first, which turns `shade` into an offset; it ends at
    the 99th percentile. Many bands do not, and their weak components are noise: they are whitened only to the
    power `cube_whitening`.

    Attributes
    ----------
    image : Image
        That `read` reads.
    step : float
        The distance that rounding alone puts between two pixels.
    """

    def __init__(self, image: Image, *, shade: bool = True, cube_whitening: float = 0.55) -> None:
        self.image = image
        sample = image.float_sample().astype(f32, order="C")
        low, high = np.percentile(subsample(sample, 100_000 / image.bands), [0.1, 99], axis=1).astype(float)
        span = np.where(high > low, high - low, np.ptp(sample, axis=1))
        span[span == 0] = span.max() or np.abs(low).max() or 1
        many = image.bands >= MANY_BANDS
        self.grey = image.bands == 1
        if image.bands in (2, 3):
            first, second = principal_axes(covariance(sample) / np.outer(span, span))[0][:2]
            self.grey = bool(second < GREY_SPREAD_RATIO**2 * first)
        self._logarithm = shade and not self.grey and not many
        floor = SHADE_FLOOR if image.bands > 3 else PHOTO_FLOOR
        self._low, self._gain = low.astype(f32), (1 / (floor * span)).astype(f32)
        self._knee = high.astype(f32)
        self._table = None
        if self._logarithm and image.dtype == np.uint8:
            self._table = self._compress(np.tile(np.arange(256, dtype=f32), (image.bands, 1)))
        steps = image.steps
        if self._logarithm:
            steps = steps * self._gain / np.hypot(1, (sample.mean(axis=1, dtype=float) - low) * self._gain)
            sample = self._compress(sample)
        ridge = 0 if many else GREY_RIDGE if self.grey and image.bands > 1 else RIDGE
        units = np.ones(len(span)) if self._logarithm else np.full(len(span), span.max()) if many else span
        power = cube_whitening if many else 1
        self._mean, self._matrix = _whitening(sample, units, steps, power, ridge)
        if not many:
            mahalanobis_sq = np.square(project(sample, self._mean, self._matrix)).sum(axis=0)
            usual = mahalanobis_sq <= max(np.quantile(mahalanobis_sq, 1 - TRIMMED), OUTLIER_MAHALANOBIS_SQ)
            self._mean, self._matrix = _whitening(sample.compress(usual, axis=1), units, steps, power, ridge)
        self.step = float(np.linalg.norm(self._matrix * steps))
        self.count = len(self._matrix)
        self.sample = project(sample, self._mean, self._matrix)

    def read(self, window: Window) -> np.ndarray:
        """Features of shape (count, rows, columns), NaN where invalid or off the image."""
        block = self.image.floats(window, self._table)
        if self._logarithm and self._table is None:
            self._compress(block)
        return project(block, self._mean, self._matrix)

    def _compress(self, block: np.ndarray) -> np.ndarray:
        asinh(block.reshape(len(block), -1), self._low, self._gain, self._knee)
        return block


def _whitening(
    sample: np.ndarray, units: np.ndarray, steps: np.ndarray, power: float, ridge: float
) -> tuple[np.ndarray, np.ndarray]:
    variances, axes = principal_axes(covariance(sample) / np.outer(units, units))
    variances = (variances + ridge * variances[0] + np.square(axes) @ np.square(steps / units) + 1e-8)[:COMPONENTS]
    gains = variances ** (-power / 2) / np.sqrt(np.mean(variances ** (1 - power)))
    return sample.mean(axis=1, dtype=float), axes[:COMPONENTS] * gains[:, None] / units


@jit_no_alloc
def asinh(values: np.ndarray, zeros: np.ndarray, gains: np.ndarray, knees: np.ndarray) -> None:
    """Replace each of `values`, of shape (bands, pixels), by ``asinh((value - zero) * gain)``.

    Above its band's knee the curve goes on straight, so that a value beyond all others stays far from them.
    """
    for band in range(len(values)):
        knee = (knees[band] - zeros[band]) * gains[band]
        slope = 1 / np.sqrt(1 + knee * knee)
        for i in range(0, values.shape[1], LANES):
            scaled = (load(values, (band, i)) - zeros[band]) * gains[band]
            beyond = where(scaled > knee, (scaled - knee) * slope, 0)
            store(values, (band, i), fastmath.asinh(where(scaled > knee, knee, scaled)) + beyond)
