"""Histograms and correlograms (Huang et al. 1997) of many windows at once.

The windows' edges cut the image into cells. Each pixel is counted once, in its cell, and a
window is four corners of the cells' running sums.
"""

from __future__ import annotations

import numpy as np

from ..numerics.jit import jit, jit_no_alloc
from .quantise import NONE

DISTANCES = (1, 3, 5, 7)
HALO = DISTANCES[-1]


def length(descriptor: str, labels: int) -> int:
    """Counts in a cell."""
    return (
        labels
        * {"histogram": 1, "autocorrelogram": 1 + 2 * len(DISTANCES), "correlogram": 1 + len(DISTANCES) * labels}[
            descriptor
        ]
    )


def describe(
    labels: np.ndarray,
    count: int,
    descriptor: str,
    rows: np.ndarray,
    columns: np.ndarray,
    mask: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Describe every combination of `rows` and `columns`, each of shape (n, 2): start and stop inside the halo.

    `labels`, of `count` kinds, has a halo of `HALO`; neighbours may lie outside a window or `mask`.
    Returns descriptors of shape (windows, numbers), and each window's valid pixels.
    """
    own = labels[HALO:-HALO, HALO:-HALO]
    own = np.ascontiguousarray(own if mask is None else np.where(mask, own, np.uint8(NONE)))
    edges = [np.unique(np.append(spans, [0, size])) for spans, size in zip((rows, columns), own.shape)]
    row_cell, column_cell = (np.repeat(np.arange(1, len(cuts)), np.diff(cuts)) for cuts in edges)
    sums = np.zeros((len(edges[0]), len(edges[1]), length(descriptor, count)), np.int32)
    _count_labels(own, row_cell, column_cell, sums)
    for index, distance in enumerate(DISTANCES if descriptor != "histogram" else ()):
        steps = np.argwhere(np.pad(np.zeros((2 * distance - 1,) * 2), 1, constant_values=1)) + HALO - distance
        counter = _count_alike if descriptor == "autocorrelogram" else _count_pairs
        counter(
            own,
            labels,
            steps,
            row_cell,
            column_cell,
            count,
            count * (1 + index * (2 if descriptor == "autocorrelogram" else count)),
            sums,
        )
    totals = _window_sums(sums, np.searchsorted(edges[0], rows), np.searchsorted(edges[1], columns))
    valid = totals[:, :count].sum(axis=1)
    if descriptor == "histogram":
        _to_shares(totals)
        return totals, valid
    if descriptor == "autocorrelogram":
        pairs = totals[:, count:].reshape(len(totals), -1, 2, count)
        return (pairs[:, :, 0] / np.maximum(pairs[:, :, 1], 1)).reshape(len(totals), -1), valid
    _to_shares(totals.reshape(-1, count))
    return totals[:, count:], valid


@jit_no_alloc
def _to_shares(rows: np.ndarray) -> None:
    for row in range(len(rows)):
        total = np.float32(0)
        for k in range(rows.shape[1]):
            total += rows[row, k]
        for k in range(rows.shape[1] if total else 0):
            rows[row, k] /= total


@jit
def _count_labels(own: np.ndarray, row_cell: np.ndarray, column_cell: np.ndarray, sums: np.ndarray) -> None:
    for y in range(own.shape[0]):
        cells = sums[row_cell[y]]
        for x in range(own.shape[1]):
            if own[y, x] != NONE:
                cells[column_cell[x], own[y, x]] += 1


@jit
def _count_alike(
    own: np.ndarray,
    labels: np.ndarray,
    steps: np.ndarray,
    row_cell: np.ndarray,
    column_cell: np.ndarray,
    count: int,
    start: int,
    sums: np.ndarray,
) -> None:
    """For each label, the neighbours that share it and the neighbours that exist."""
    alike, seen = np.empty(own.shape[1], np.uint8), np.empty(own.shape[1], np.uint8)
    for y in range(own.shape[0]):
        line, cells = own[y], sums[row_cell[y]]
        alike[:] = 0
        seen[:] = 0
        for step in range(len(steps)):
            other = labels[y + steps[step, 0], steps[step, 1] :]
            for x in range(len(line)):
                alike[x] += other[x] == line[x]
                seen[x] += other[x] != NONE
        for x in range(len(line)):
            if line[x] != NONE:
                cells[column_cell[x], start + line[x]] += alike[x]
                cells[column_cell[x], start + count + line[x]] += seen[x]


@jit
def _count_pairs(
    own: np.ndarray,
    labels: np.ndarray,
    steps: np.ndarray,
    row_cell: np.ndarray,
    column_cell: np.ndarray,
    count: int,
    start: int,
    sums: np.ndarray,
) -> None:
    places = np.empty(own.shape[1], np.uint64)
    for y in range(own.shape[0]):
        line, cells = own[y], sums[row_cell[y]].reshape(-1)
        for x in range(len(line)):
            places[x] = column_cell[x] * sums.shape[2] + start + count * line[x]
        for step in range(len(steps)):
            other = labels[y + steps[step, 0], steps[step, 1] :]
            for x in range(len(line)):
                if line[x] != NONE and other[x] != NONE:
                    cells[places[x] + other[x]] += 1


@jit
def _window_sums(sums: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Running sums may wrap around; their differences are still right."""
    size = sums.shape[2]
    running = np.empty(size, np.int32)
    for y in range(1, sums.shape[0]):
        running[:] = 0
        for x in range(1, sums.shape[1]):
            cell, above = sums[y, x], sums[y - 1, x]
            for k in range(size):
                running[k] += cell[k]
                cell[k] = running[k] + above[k]
    totals = np.empty((len(rows) * len(columns), size), np.float32)
    for y in range(len(rows)):
        top, bottom = sums[rows[y, 0]], sums[rows[y, 1]]
        for x in range(len(columns)):
            a, b, c, d = bottom[columns[x, 1]], bottom[columns[x, 0]], top[columns[x, 1]], top[columns[x, 0]]
            total = totals[y * len(columns) + x]
            for k in range(size):
                total[k] = np.int32(a[k] - b[k] - c[k] + d[k])
    return totals
