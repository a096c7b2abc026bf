"""Linear maps of pixel values: covariance, principal components and projection.

What runs on the job's threads calls no BLAS, whose own threads would fight those.
"""

from __future__ import annotations

import numpy as np

from .jit import jit, jit_no_alloc
from .simd import LANES, load, splat, store

BLAS_BANDS = 32  # up to here BLAS gains less than its threads cost, which spin for a tenth of a second after a call
CACHED_TERMS = 1 << 15  # values that stay in a core's cache


def principal_axes(covariance: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Variances, largest first, and their axes as rows.

    Each axis points towards rising values, so that bright stays bright.
    """
    covariance = np.atleast_2d(covariance)
    if len(covariance) > BLAS_BANDS:
        variances, axes = np.linalg.eigh(covariance)
        variances, axes = np.maximum(variances[::-1], 0), axes.T[::-1]
    else:  # this gives the same, and wakes no threads
        _, variances, axes = np.linalg.svd(covariance)
    return variances, axes * np.where(axes.sum(axis=1, keepdims=True) < 0, -1, 1)


def product(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """``first @ second`` for matrices. In Debian's QGIS, NumPy's own reaches GSL's far slower CBLAS."""
    from scipy.linalg.blas import get_blas_funcs

    (a, turn_a), (b, turn_b) = ((each, 0) if each.flags.f_contiguous else (each.T, 1) for each in (first, second))
    return get_blas_funcs("gemm", (a, b))(1, a, b, trans_a=turn_a, trans_b=turn_b)


def gram(rows: np.ndarray) -> np.ndarray:
    """``rows @ rows.T``, in the manner of `product`."""
    from scipy.linalg.blas import get_blas_funcs

    a, turn = (rows, 0) if rows.flags.f_contiguous else (rows.T, 1)
    upper = get_blas_funcs("syrk", (a,))(1, a, trans=turn)
    return np.ascontiguousarray(upper + np.triu(upper, 1).T)


def covariance(sample: np.ndarray) -> np.ndarray:
    """Of a `sample` of shape (bands, pixels), divided by the number of pixels."""
    if len(sample) > BLAS_BANDS:
        return gram(sample - sample.mean(axis=1, dtype=float, keepdims=True)) / sample.shape[1]
    return moments(sample, sample.mean(axis=1, dtype=float))[1:, 1:] / sample.shape[1]


def project(block: np.ndarray, mean: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """``matrix @ (pixel - mean)`` for a float32 `block` of shape (bands, ...)."""
    flat = block.reshape(len(block), -1)
    mean, matrix = mean.astype(np.float32), np.ascontiguousarray(matrix, np.float32)
    result = np.empty((len(matrix), flat.shape[1]), np.float32)
    _project(np.ascontiguousarray(flat), mean, matrix, result)
    return result.reshape(len(matrix), *block.shape[1:])


@jit_no_alloc
def _project(flat: np.ndarray, mean: np.ndarray, matrix: np.ndarray, result: np.ndarray) -> None:
    """Three axes at a time, whose sums stay in registers. The last axis fills up a group."""
    last = len(matrix) - 1
    for pixel in range(0, flat.shape[1], LANES):
        for first in range(0, len(matrix), 3):
            second, third = min(first + 1, last), min(first + 2, last)
            a = b = c = splat(0)
            for band in range(len(flat)):
                values = load(flat, (band, pixel)) - mean[band]
                a += values * matrix[first, band]
                b += values * matrix[second, band]
                c += values * matrix[third, band]
            store(result, (first, pixel), a)
            store(result, (second, pixel), b)
            store(result, (third, pixel), c)


def moments(block: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """Sums of products of ``(1, pixel - centre)`` over the pixels of a `block` that are not NaN."""
    flat = np.ascontiguousarray(block.reshape(len(block), -1))
    sums = np.zeros((len(flat) + 1, len(flat) + 1))
    _moments(flat, centre, sums)
    return sums


@jit
def _moments(flat: np.ndarray, centre: np.ndarray, sums: np.ndarray) -> None:
    chunk = max(CACHED_TERMS // len(sums) // 64, 1) * 64
    terms = np.empty((len(sums), chunk))
    for start in range(0, flat.shape[1], chunk):
        for band in range(len(flat)):
            values, present, term, offset = flat[band, start : start + chunk], terms[0], terms[band + 1], centre[band]
            for i in range(len(values)):
                present[i] = 1.0 if values[i] == values[i] else 0.0
                term[i] = values[i] - offset if values[i] == values[i] else 0.0
        for a in range(len(sums)):
            for b in range(a + 1):
                first, second, total = terms[a], terms[b], 0.0
                for i in range(min(chunk, flat.shape[1] - start)):
                    total += first[i] * second[i]
                sums[a, b] += total
    for a in range(len(sums)):
        for b in range(a):
            sums[b, a] = sums[a, b]
