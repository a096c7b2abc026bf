"""Averaging each pixel with those of its eight neighbours that are like it, which calms noise and keeps edges."""

from __future__ import annotations

import numpy as np

from ..numerics.fastmath import exp, square
from ..numerics.jit import inline, jit_no_alloc
from ..numerics.simd import LANES, Vector, load, splat, store, where

f32 = np.float32
STEPS = np.array([(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1)])
RANGE_VARIANCE = 4  # times the within-cluster scatter
SIDE_WEIGHT = 0.4  # of an equal neighbour beside a pixel; one at its corner has the square of this


def smooth(block: np.ndarray, scatter: float) -> np.ndarray:
    """Smooth the inside of `block`, float32 of shape (features, rows + 2, columns + 2) with NaN where invalid.

    The result has the shape (features, rows, columns + 2). The last two columns mean nothing; cutting them off here
    would cost a copy of every feature.
    """
    features, height, width = block.shape
    result = np.empty((features, (height - 2) * width), f32)
    _smooth(block.reshape(features, -1), width, 1, f32(-0.5 / (RANGE_VARIANCE * scatter * features)), result)
    return result.reshape(features, height - 2, width)


def smooth_samples(patches: np.ndarray, scatter: float) -> np.ndarray:
    """Smooth the centres of `patches`, of shape (features, 9, samples) in the order of `STEPS`."""
    features, _, count = patches.shape
    result = np.empty((features, count), f32)
    _smooth(patches.reshape(features, -1), 3 * count, count, f32(-0.5 / (RANGE_VARIANCE * scatter * features)), result)
    return result


@jit_no_alloc
def _smooth(flat: np.ndarray, down: int, right: int, gain: np.float32, result: np.ndarray) -> None:
    """`down` and `right` are the steps to a neighbour in `flat`. Each row of a neighbourhood is one sweep."""
    for corner in range(0, result.shape[1], LANES):
        centre, weights = corner + down + right, splat(0)
        for row in range(3):
            start, spatial_weight = corner + row * down, 1 if row == 1 else SIDE_WEIGHT
            a = b = c = splat(0)
            for feature in range(len(flat)):
                own = load(flat, (feature, centre))
                a += square(load(flat, (feature, start)) - own)
                b += square(load(flat, (feature, start + right)) - own)
                c += square(load(flat, (feature, start + 2 * right)) - own)
            a = _range_weight(a, gain) * (spatial_weight * SIDE_WEIGHT)
            b = _range_weight(b, gain) * spatial_weight
            c = _range_weight(c, gain) * (spatial_weight * SIDE_WEIGHT)
            weights += a + b + c
            divisor = 1 / weights if row == 2 else splat(1)  # NaN results where the centre is invalid
            for feature in range(len(flat)):
                sums = load(result, (feature, corner)) if row else splat(0)
                sums += a * where(a > 0, load(flat, (feature, start)), 0)
                sums += b * where(b > 0, load(flat, (feature, start + right)), 0)
                sums += c * where(c > 0, load(flat, (feature, start + 2 * right)), 0)
                store(result, (feature, corner), sums * divisor)


@inline
def _range_weight(squared: Vector, gain: np.float32) -> Vector:
    return where(squared == squared, exp(squared * gain), 0)
