"""Moving between the levels of an image pyramid."""

from __future__ import annotations

import cv2
import numpy as np

from ..numerics.jit import inline, jit_no_alloc
from ..numerics.planes import Plane
from ..numerics.simd import LANES, Vector, deinterleave, load, splat, store, total, where
from ..tiles import Window

f32 = np.float32


def halve(block: np.ndarray, halo: int) -> np.ndarray:
    """Smooth and halve the inside of `block`, of shape (planes, rows + 2 halo, columns + 2 halo).

    NaN takes no part. A cell is NaN where all four of its own pixels are.
    """
    rows, columns = ((size - 2 * halo + 1) // 2 for size in block.shape[1:])
    half = np.empty((len(block), rows, columns), f32)
    _halve(block, halo - 1, np.empty(2 * columns + 2, f32), half)
    return half


@inline
def _binomial(a: Vector, b: Vector, c: Vector, d: Vector) -> Vector:
    return (a + d + 3 * (b + c)) * (1 / 8)


@jit_no_alloc
def _halve(block: np.ndarray, start: int, line: np.ndarray, half: np.ndarray) -> None:
    """Weigh squares of 4 x 4 pixels from `start` on. `line` is room for one row, smoothed downwards."""
    planes, rows, columns = half.shape
    for plane in range(planes):
        for row in range(rows):
            y, gaps = start + 2 * row, splat(0)
            for place in range(0, len(line), LANES):
                x = start + place
                a, b = load(block, (plane, y, x)), load(block, (plane, y + 1, x))
                c, d = load(block, (plane, y + 2, x)), load(block, (plane, y + 3, x))
                store(line, (place,), _binomial(a, b, c, d))
            for column in range(0, columns, LANES):
                a, b = deinterleave(load(line, (2 * column,)), load(line, (2 * column + LANES,)))
                c, d = deinterleave(load(line, (2 * column + 2,)), load(line, (2 * column + 2 + LANES,)))
                cells = _binomial(a, b, c, d)
                store(half, (plane, row, column), cells)
                gaps += where(cells == cells, 0, 1)
            for column in range(columns if total(gaps) else 0):
                if np.isnan(half[plane, row, column]):
                    half[plane, row, column] = _mean_of_valid(block, plane, y, start + 2 * column)


@inline
def _mean_of_valid(block: np.ndarray, plane: int, top: int, left: int) -> np.float32:
    weighted, weights, has_own = f32(0), f32(0), False
    for y in range(4):
        for x in range(4):
            value = block[plane, top + y, left + x]
            if not np.isnan(value):
                weight = f32((3 if 0 < y < 3 else 1) * (3 if 0 < x < 3 else 1))
                weighted += weight * value
                weights += weight
                has_own |= weight == 9
    return weighted / weights if has_own else f32(np.nan)


def enlarge(plane: Plane, window: Window, factor: int) -> np.ndarray:
    """Interpolate `plane` over a `window` of the grid that is `factor` times finer."""
    cells = window.reduced(factor).grown(1).clipped(plane.shape)
    fine = cv2.resize(plane[cells.key], None, fx=factor, fy=factor, interpolation=cv2.INTER_LINEAR)
    return np.ascontiguousarray(fine[window.within(cells.enlarged(factor)).key])


@inline
def double_row(half: np.ndarray, row: int, spare: np.ndarray, line: np.ndarray) -> None:
    """One `row` of what `enlarge` by 2 gives, into `line`. `spare` is two longer than a row of `half`."""
    near, far = half[row // 2], half[min(max(row // 2 + 2 * (row % 2) - 1, 0), len(half) - 1)]
    for x in range(len(near)):
        spare[x + 1] = f32(0.75) * near[x] + f32(0.25) * far[x]
    spare[0], spare[-1] = spare[1], spare[-2]
    for x in range(len(near)):
        line[2 * x] = f32(0.75) * spare[x + 1] + f32(0.25) * spare[x]
        line[2 * x + 1] = f32(0.75) * spare[x + 1] + f32(0.25) * spare[x + 2]


def blur(block: np.ndarray, sigma: float) -> np.ndarray:
    """Gaussian mean of the values that are not NaN, out to `blur_halo`; NaN where there are none."""
    size = 2 * blur_halo(sigma) + 1
    gaps = np.isnan(block)
    if not gaps.any():  # then `block` has its halo, and the border rule shows nowhere
        return cv2.GaussianBlur(block, (size, size), sigma)
    total, weight = (
        cv2.GaussianBlur(part, (size, size), sigma) for part in (np.where(gaps, f32(0), block), (~gaps).astype(f32))
    )
    with np.errstate(invalid="ignore"):
        return total / weight


def blur_halo(sigma: float) -> int:
    return int(np.ceil(3 * sigma))
