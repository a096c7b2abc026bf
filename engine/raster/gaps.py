"""Pixels that lack some of their bands. Each gap takes the value that the pixel's other bands predict."""

from __future__ import annotations

import numpy as np

from ..numerics.jit import jit
from ..numerics.linear import covariance

LEAST_PRESENT = 1 / 3  # share of the bands, below which a pixel is invalid
ROUNDS = 8
RIDGE = 1e-3  # of each band's variance


class Gaps:
    """A Gaussian of the bands, fitted by filling a `sample` of shape (bands, pixels) in turn (Dempster et al. 1977)."""

    def __init__(self, sample: np.ndarray, missing: np.ndarray) -> None:
        known = np.where(missing, 0, sample).astype(float)
        self._mean = known.sum(axis=1) / np.maximum(np.count_nonzero(~missing, axis=1), 1)
        values = np.where(missing, self._mean[:, None], known)
        for _ in range(ROUNDS if missing.any() else 1):
            self._mean, shared = values.mean(axis=1), covariance(values)
            variances = np.diag(shared)
            self._precision = np.linalg.inv(shared + np.diag(np.where(variances > 0, RIDGE * variances, 1)))
            values = self.filled(values, missing)

    def filled(self, values: np.ndarray, missing: np.ndarray) -> np.ndarray:
        """`values` of shape (bands, pixels) with the conditional mean where they are `missing`."""
        deviations = np.ascontiguousarray(np.where(missing, 0, values - self._mean[:, None]).T)
        _predict(deviations, np.ascontiguousarray(missing.T), self._precision)
        result = deviations.T + self._mean[:, None]
        if values.dtype.kind != "f":
            result = np.clip(np.rint(result), np.iinfo(values.dtype).min, np.iinfo(values.dtype).max)
        return np.where(missing, result.astype(values.dtype), values)


@jit
def _predict(deviations: np.ndarray, missing: np.ndarray, precision: np.ndarray) -> None:
    """Solve ``P[gaps, gaps] x = -P[gaps, :] d`` for each pixel, by a Cholesky factor that neighbours mostly share."""
    bands = len(precision)
    gaps, factor, solution, count = np.empty(bands, np.int64), np.empty((bands, bands)), np.empty(bands), 0
    for pixel in range(len(deviations)):
        changed = pixel == 0
        for band in range(bands if pixel else 0):
            changed |= missing[pixel, band] != missing[pixel - 1, band]
        if changed:
            count = 0
            for band in range(bands):
                gaps[count] = band
                count += missing[pixel, band]
            for i in range(count):
                for j in range(i + 1):
                    rest = precision[gaps[i], gaps[j]]
                    for k in range(j):
                        rest -= factor[i, k] * factor[j, k]
                    factor[i, j] = np.sqrt(rest) if i == j else rest / factor[j, j]
        for i in range(count):
            rest = 0.0
            for band in range(bands):
                rest -= precision[gaps[i], band] * deviations[pixel, band]
            for k in range(i):
                rest -= factor[i, k] * solution[k]
            solution[i] = rest / factor[i, i]
        for i in range(count - 1, -1, -1):
            for k in range(i + 1, count):
                solution[i] -= factor[k, i] * solution[k]
            solution[i] /= factor[i, i]
            deviations[pixel, gaps[i]] = solution[i]
