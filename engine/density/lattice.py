"""Density of up to three integer bands: the histogram, convolved with the kernel one axis at a time."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..job import Job
from ..numerics.jit import jit
from ..numerics.planes import Plane, allocate
from ..tiles import Window, strips
from .kernels import Kernel, taps

f32 = np.float32
MOST_CELLS = 1 << 25


class Lattice:
    """Cells for all whole-number points with 0 <= point < `sizes`."""

    def __init__(self, sizes: Sequence[int]) -> None:
        *leading, last = (int(size) for size in sizes)
        self._shift = (last - 1).bit_length()  # rows are a power of two long, so that a shift finds a cell's row
        self.shape = (*(*leading, 1, 1)[:2], 1 << self._shift)
        self.cells = self.shape[0] * self.shape[1] * self.shape[2]
        self.usable = len(sizes) <= 3 and self.cells <= MOST_CELLS
        self._strides = [self.shape[1] << self._shift, 1 << self._shift][: len(leading)] + [1]

    def index(self, points: np.ndarray, low: np.ndarray, valid: np.ndarray | None) -> np.ndarray:
        """The cell of each ``point - low``, for `points` of shape (axes, rows, columns); -1 where not valid."""
        cells = np.zeros(points.shape[1:], np.int32)
        for axis, start, stride in zip(points, low, self._strides):
            _add_axis(np.ascontiguousarray(axis).reshape(-1), start, np.int32(stride), cells.reshape(-1))
        return cells if valid is None else np.where(valid, cells, np.int32(-1))

    def neg_log_density(self, cells: Plane, kernel: Kernel, bandwidth: float, constant: float, job: Job) -> Plane:
        """``constant - ln(sum of K/K(0) over all pixels)`` for each pixel of `cells`; NaN where that is -1."""
        counts, used = self._histogram(cells, job.part(0, 0.3))
        weights = taps(kernel.code, float(bandwidth), int(min(kernel.reach * bandwidth, max(self.shape))))
        table = np.zeros(self.shape, f32)
        job.part(0.3, 0.6).run(
            lambda slabs: _convolve(counts, used, weights, slabs.start, slabs.stop, constant, table),
            [range(start, min(start + 4, self.shape[0])) for start in range(0, self.shape[0], 4)],
        )
        scores = cells.view(f32) if isinstance(cells, np.ndarray) else allocate(cells.shape)

        def look_up(strip: Window) -> None:
            block = cells[strip.key]
            _look_up(block.reshape(-1), table.reshape(-1).view(np.int32))
            if not isinstance(cells, np.ndarray):
                scores[strip.key] = block.view(f32)

        job.part(0.6, 1).run(look_up, strips(cells.shape, 1 << 19))
        return scores

    def _histogram(self, cells: Plane, job: Job) -> tuple[np.ndarray, np.ndarray]:
        """The count of each cell, and which rows of cells hold any. Each thread fills a histogram of its own."""
        parts = strips(cells.shape, 1 << 19)

        def count(own_parts: list[Window]) -> tuple[np.ndarray, np.ndarray]:
            counts, used = np.zeros(self.shape, np.uint32), np.zeros(self.shape[:2], bool)
            for strip in job.silent().each(own_parts):
                _count(cells[strip.key].reshape(-1), self._shift, counts.reshape(-1), used.reshape(-1))
            return counts, used

        affordable = min(cells.shape[0] * cells.shape[1], 2 * MOST_CELLS) // self.cells  # or merging costs more
        shares = max(min(job.threads, len(parts), affordable), 1)
        (counts, used), *others = job.collect(count, [parts[share::shares] for share in range(shares)])

        def merge(slab: int) -> None:
            for other_counts, other_used in others:
                _add_rows(other_counts[slab], other_used[slab], counts[slab], used[slab])

        job.silent().run(merge, range(len(counts) if others else 0))
        return counts, used


@jit
def _add_rows(counts: np.ndarray, used: np.ndarray, totals: np.ndarray, total_used: np.ndarray) -> None:
    for row in range(len(used)):
        for k in range(counts.shape[1] if used[row] else 0):
            totals[row, k] += counts[row, k]
        total_used[row] |= used[row]


@jit
def _add_axis(values: np.ndarray, low: int, stride: np.int32, cells: np.ndarray) -> None:
    for i in range(len(cells)):
        cells[i] += np.int32(values[i] - low) * stride


@jit
def _count(cells: np.ndarray, shift: int, counts: np.ndarray, used: np.ndarray) -> None:
    for cell in cells:
        if cell >= 0:
            counts[cell] += 1
            used[cell >> shift] = True


@jit
def _look_up(cells: np.ndarray, table: np.ndarray) -> None:
    """Replace each cell by the bits of its score."""
    for i in range(len(cells)):
        cells[i] = table[np.uint32(cells[i])] if cells[i] >= 0 else 0x7FC00000  # NaN


@jit
def _convolve(
    counts: np.ndarray, used: np.ndarray, weights: np.ndarray, first: int, last: int, constant: float, table: np.ndarray
) -> None:
    """Fill the occupied cells of slabs `first` to `last`. Empty rows, which are most, cost nothing."""
    slabs, rows, length = counts.shape
    reach = len(weights) // 2
    slab, filled, line = np.empty((rows, length), f32), np.empty(rows, np.bool_), np.empty(length, f32)
    for i in range(first, last):
        if not used[i].any():
            continue
        filled[:] = False
        for other in range(max(i - reach, 0), min(i + reach + 1, slabs)):
            weight = weights[other - i + reach]
            for j in range(rows):
                if used[other, j]:
                    total, source = slab[j], counts[other, j]
                    if not filled[j]:
                        total[:] = 0
                        filled[j] = True
                    for k in range(length):
                        total[k] += weight * f32(source[k])
        for j in range(rows):
            if not used[i, j]:
                continue
            line[:] = 0
            for other in range(max(j - reach, 0), min(j + reach + 1, rows)):
                if filled[other]:
                    weight, source_line = weights[other - j + reach], slab[other]
                    for k in range(length):
                        line[k] += weight * source_line[k]
            for k in range(length):
                if counts[i, j, k]:
                    start = max(k - reach, 0)
                    near, near_weights, density = line[start : k + reach + 1], weights[start - k + reach :], 0.0
                    for t in range(len(near)):
                        density += near[t] * near_weights[t]
                    table[i, j, k] = constant - np.log(density)
