"""Guard rings: compare each pixel with the most alike of the pixels on circles around it.

An edge or a line finds its like on a ring; a spot does not.
"""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from ..numerics.fastmath import in_order, minimum, square
from ..numerics.jit import inline, jit, jit_no_alloc
from ..numerics.simd import LANES, Vector, load, splat, sqrt, store, where

f32 = np.float32
FAR = f32(1e30)


@lru_cache
def ring_offsets(radii: tuple[float, ...], samples: int) -> np.ndarray:
    """Distinct (row, column) steps to `samples` points on each circle; every other circle is turned half a step.

    They are sorted, so with an even number of `samples` the second half holds the opposites of the first.
    """
    points = [
        radius * np.exp(2j * np.pi * (np.arange(samples) + index % 2 / 2) / samples)
        for index, radius in enumerate(radii)
    ]
    steps = np.concatenate(points).view(float).reshape(-1, 2)
    return np.unique(np.rint(steps.round(6)).astype(np.int64), axis=0)


@jit_no_alloc
def ring_contrast(features: np.ndarray, offsets: np.ndarray, halo: int, contrast: np.ndarray) -> None:
    """Fill `contrast` with the mean distance from each pixel to its three nearest ring samples.

    `features` has shape (count, rows + 2 halo, columns + 2 halo) and is NaN where invalid.
    Where part of the ring is missing, a line that runs off the image looks like a spot, so the
    distance shrinks with the square root of the share that is there.
    """
    for row in range(contrast.shape[0]):
        for column in range(0, contrast.shape[1], LANES):
            y, x = row + halo, column + halo
            nearest, seen = (splat(FAR), splat(FAR), splat(FAR)), splat(0)
            for sample in range(len(offsets) // 2):  # each with its opposite
                down, right, ahead, behind = offsets[sample, 0], offsets[sample, 1], splat(0), splat(0)
                for feature in range(len(features)):
                    own = load(features, (feature, y, x))
                    ahead += square(load(features, (feature, y + down, x + right)) - own)
                    behind += square(load(features, (feature, y - down, x - right)) - own)
                seen += where(ahead == ahead, 1, 0) + where(behind == behind, 1, 0)
                nearest = _least_three(_least_three(nearest, ahead), behind)
            first, second, third = nearest
            mean = (sqrt(first) + sqrt(second) + sqrt(third)) * (1 / 3)
            mean = where(third < FAR, mean * sqrt(seen * (1 / len(offsets))), 0)
            own = load(features, (0, y, x))
            store(contrast, (row, column), where(own == own, mean, own))


@inline
def _least_three(least: tuple[Vector, Vector, Vector], new: Vector) -> tuple[Vector, Vector, Vector]:
    first, new = in_order(least[0], new)
    second, new = in_order(least[1], new)
    return first, second, minimum(new, least[2])


@jit
def nearest_differences(grey: np.ndarray, offsets: np.ndarray, halo: int, nearest: np.ndarray) -> None:
    """Fill `nearest`, of shape (k, rows, columns), with each pixel less its k neighbours nearest in value.

    The nearest comes first. A place that no valid neighbour fills is infinite.
    """
    k, rows, columns = nearest.shape
    carried = np.empty(columns, f32)
    for row in range(rows):
        nearest[:, row] = np.inf
        own = grey[row + halo, halo:]
        for sample in range(len(offsets)):
            other = grey[row + halo + offsets[sample, 0], halo + offsets[sample, 1] :]
            for x in range(columns):
                carried[x] = own[x] - other[x]
            for place in range(k):
                kept = nearest[place, row]
                for x in range(columns):
                    old, new = kept[x], carried[x]
                    nearer = abs(new) < abs(old)
                    kept[x], carried[x] = (new if nearer else old), (old if nearer else new)
