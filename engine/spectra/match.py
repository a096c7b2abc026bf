"""How well each pixel matches known spectra."""

from __future__ import annotations

from typing import Callable

import numpy as np
from scipy.linalg import blas, solve_triangular

from ..image import Image
from ..job import Job
from ..messages import ToolError, require_choice, tr
from ..numerics.features import MANY_BANDS
from ..numerics.linear import BLAS_BANDS, covariance, project
from ..numerics.planes import Plane
from ..tiles import Window, strips

f32 = np.float32
METHODS = ("ace", "mf", "sam")
RIDGE = 0.01  # of the mean variance: a known spectrum is never exact, and weak components would magnify its error
TINY = f32(1e-30)


def mean_of(image: Image, marks: Callable[[Window], np.ndarray], job: Job) -> np.ndarray:
    """The mean spectrum of the valid pixels whose `marks` are not 0."""
    total, count = np.zeros(image.bands), 0
    for strip in job.each(strips(image.shape)):
        if (marked := (np.nan_to_num(marks(strip)) != 0) & image.valid(strip)).any():
            total += image.read(strip)[0][:, marked].sum(axis=1, dtype=float)
            count += int(marked.sum())
    if not count:
        raise ToolError(tr("No example lies on a valid pixel of the image."))
    return total / count


def match(image: Image, spectra: np.ndarray, method: str = "ace", job: Job = Job()) -> Plane:
    """Each pixel's best score over `spectra`, of shape (spectra, bands) and in the image's raw units."""
    require_choice("method", method, METHODS)
    if image.bands < 2:
        raise ToolError(tr("A spectrum needs an image of at least two bands."))
    if method == "sam":
        return _spectral_angle(image, spectra, job)
    sample = image.float_sample()
    mean, shared = sample.mean(axis=1), covariance(sample)
    variances = np.diag(shared)  # a few bands may be in different units, and so get a ridge each
    ridge = RIDGE * (variances if image.bands < MANY_BANDS else np.full(image.bands, variances.mean()))
    factor = np.linalg.cholesky(shared + np.diag(ridge + 1e-9 * variances.mean() + 1e-20))
    whitening = solve_triangular(factor, np.eye(image.bands), lower=True)
    targets = (spectra - image.origin - mean) @ whitening.T
    lengths = np.maximum(np.linalg.norm(targets, axis=1, keepdims=True), TINY)
    filters = targets @ whitening / lengths ** (2 if method == "mf" else 1)

    def score(tile: Window) -> np.ndarray:
        block = image.floats(tile)
        along = project(block, mean, filters).max(axis=0)
        return along if method == "mf" else along * np.abs(along) / (_squared_lengths(block, mean, whitening) + TINY)

    return image.apply(score, job.serial() if method == "ace" and image.bands > BLAS_BANDS else job)


def _squared_lengths(block: np.ndarray, mean: np.ndarray, whitening: np.ndarray) -> np.ndarray:
    """After a lower triangular `whitening`. It overwrites `block`, and with many bands runs on BLAS's threads."""
    if len(block) > BLAS_BANDS:
        block -= mean.astype(f32)[:, None, None]
        pixels = block.reshape(len(block), -1).T
        block = blas.strmm(1, whitening.T.astype(f32), pixels, side=1, overwrite_b=True).T.reshape(block.shape)
    else:
        block = project(block, mean, whitening)
    return np.einsum("kij,kij->ij", block, block)


def _spectral_angle(image: Image, spectra: np.ndarray, job: Job) -> Plane:
    directions = spectra / np.maximum(np.linalg.norm(spectra, axis=1, keepdims=True), TINY)

    def score(tile: Window) -> np.ndarray:
        block = image.floats(tile)
        block += image.origin.astype(f32)[:, None, None]
        along = project(block, np.zeros(image.bands), directions).max(axis=0)
        cosines = along / (np.sqrt(np.einsum("kij,kij->ij", block, block)) + TINY)
        return 1 - np.arccos(np.clip(cosines, -1, 1)) * f32(2 / np.pi)

    return image.apply(score, job)
