"""The Reed-Xiaoli detector (Reed and Yu 1990), the usual baseline."""

from __future__ import annotations

import cv2
import numpy as np

from ..image import Image
from ..job import Job
from ..messages import ToolError, tr
from ..numerics.linear import moments, principal_axes, project
from ..numerics.planes import Plane
from ..tiles import Window

LARGEST_WINDOW = 301


def rx(image: Image, *, window: int = 0, target_size: float = 0, job: Job = Job()) -> Plane:
    """Score each pixel by its squared Mahalanobis distance from the background.

    Parameters
    ----------
    window : int
        0 takes the whole scene as background. Otherwise the mean is that of a square of this
        side less a guard square, and the covariance is that of all pixels about their local means.
    target_size : float
        Side of the guard square is twice this; 0 makes it a third of `window`.
    """
    outer, guard = window // 2, int(target_size) or window // 6
    if window and not guard < outer <= LARGEST_WINDOW // 2:
        raise ToolError(tr("The window must be wider than twice the target, and at most {most}.", most=LARGEST_WINDOW))

    def read(tile: Window) -> np.ndarray:
        return _less_local_mean(image.floats(tile.grown(outer)), outer, guard) if window else image.floats(tile)

    centre = np.zeros(image.bands) if window else image.float_sample().mean(axis=1)
    sums = np.zeros((image.bands + 1, image.bands + 1))
    for part in job.part(0, 0.5).map(lambda tile: moments(read(tile), centre), job.tiles(image.shape, image.bands)):
        sums += part
    shift = sums[0, 1:] / image.count
    covariance = (sums[1:, 1:] - image.count * np.outer(shift, shift)) / (image.count - 1)
    spread = np.sqrt(np.diag(covariance))
    spread[spread == 0] = 1
    variances, axes = principal_axes(covariance / np.outer(spread, spread))
    kept = variances > 1e-11 * variances[0]
    whitening = axes[kept] / spread / np.sqrt(variances[kept, None])

    def score(tile: Window) -> np.ndarray:
        whitened = project(read(tile), centre + shift, whitening)
        return np.einsum("kij,kij->ij", whitened, whitened)

    return image.apply(score, job.part(0.5, 1))


def _less_local_mean(block: np.ndarray, outer: int, guard: int) -> np.ndarray:
    inside = np.s_[outer:-outer, outer:-outer]
    valid = ~np.isnan(block[0])

    def ring_sum(values: np.ndarray) -> np.ndarray:
        wide, narrow = (cv2.boxFilter(values, -1, (2 * half + 1,) * 2, normalize=False) for half in (outer, guard))
        return (wide - narrow)[inside]

    count = ring_sum(valid.astype(float))
    residuals = np.empty((len(block), *count.shape), np.float32)
    for band, residual in zip(block, residuals):
        mean = ring_sum(np.where(valid, band, 0).astype(float)) / np.maximum(count, 1)
        residual[:] = (band[inside] - mean) * (count > 0.5)
    return residuals
