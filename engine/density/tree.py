"""Sorting values into the leaves of a kd-tree."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..job import Job
from ..numerics.jit import inline, jit_no_alloc

LEAF = 256
PROBES = 64  # values from which a node's spread is judged
TURN = 1 << 15  # values in one thread's turn


class Leaves(NamedTuple):
    """Values in blocks of `LEAF` that lie close together. The last block is filled up with weightless copies."""

    values: np.ndarray  # (leaves, bands, LEAF)
    weights: np.ndarray  # (leaves, LEAF), int32
    low: np.ndarray  # (leaves, bands)
    high: np.ndarray
    order: np.ndarray  # the row that each place holds

    def in_row_order(self, results: np.ndarray) -> np.ndarray:
        """From one result for each place to one for each row."""
        ordered = np.empty(len(self.order), results.dtype)
        ordered[self.order] = results.reshape(-1)[: len(self.order)]
        return ordered


def build_leaves(rows: np.ndarray, weights: np.ndarray, job: Job) -> Leaves:
    """Halve `rows`, of shape (values, bands), along the band of most spread until the parts are leaves."""
    count, bands, job = -(-len(rows) // LEAF), rows.shape[1], job.silent()
    order, keys = np.arange(len(rows), dtype=np.int32), np.empty(len(rows), rows.dtype)
    nodes = np.array([(0, count)])  # the first leaf of each, and the one after its last
    while len(nodes := nodes[nodes[:, 1] - nodes[:, 0] > 1]):
        turns = np.array_split(nodes, min(len(nodes), 1 + len(rows) // TURN))
        job.run(lambda some: _halve(rows, some, keys, order), turns)
        middles = nodes.sum(axis=1) // 2
        nodes = np.stack([nodes[:, 0], middles, middles, nodes[:, 1]], axis=1).reshape(-1, 2)
    low, high = np.empty((2, count, bands), rows.dtype)
    leaves = Leaves(np.empty((count, bands, LEAF), rows.dtype), np.empty((count, LEAF), np.int32), low, high, order)
    step = max(1, TURN // LEAF // (1 + bands // 16))
    job.run(lambda first: _fill(rows, weights, first, min(first + step, count), *leaves), range(0, count, step))
    return leaves


@jit_no_alloc
def _halve(rows: np.ndarray, nodes: np.ndarray, keys: np.ndarray, order: np.ndarray) -> None:
    for node in range(len(nodes)):
        start, stop = nodes[node, 0] * LEAF, min(nodes[node, 1] * LEAF, len(rows))
        band = _widest_band(rows, order[start : stop : 1 + (stop - start) // PROBES])
        for place in range(start, stop):
            keys[place] = rows[order[place], band]
        _select(keys, order, start, stop, (nodes[node, 0] + nodes[node, 1]) // 2 * LEAF)


@inline
def _widest_band(rows: np.ndarray, probes: np.ndarray) -> int:
    widest, record = 0, -1.0
    for band in range(rows.shape[1]):
        origin, total, squares = float(rows[probes[0], band]), 0.0, 0.0
        for row in probes:
            total += rows[row, band] - origin
            squares += (rows[row, band] - origin) ** 2
        if squares - total * total / len(probes) > record:
            widest, record = band, squares - total * total / len(probes)
    return widest


@inline
def _select(keys: np.ndarray, order: np.ndarray, start: int, stop: int, middle: int) -> None:
    """Quickselect (Hoare 1961): no key before `middle` is greater than one from there on. `order` moves alike."""
    state = np.uint64(1)
    while stop - start > 1:
        state = state * np.uint64(6364136223846793005) + np.uint64(1)  # Knuth's generator
        pivot = keys[start + np.int64(state >> np.uint64(33)) % (stop - start)]
        less = _move_forward(keys, order, start, stop, pivot, False)
        if middle < less:
            stop = less
        else:
            start = less if less > start else _move_forward(keys, order, start, stop, pivot, True)
            if middle <= start:
                return


@inline
def _move_forward(keys: np.ndarray, order: np.ndarray, start: int, stop: int, pivot: float, equal: bool) -> int:
    """Bring the keys below `pivot`, and if asked the `equal` ones, to the front without branches. Returns their end."""
    end = np.uint64(start)
    for place in range(np.uint64(start), np.uint64(stop)):
        key, row = keys[place], order[place]
        keys[place], order[place] = keys[end], order[end]
        keys[end], order[end] = key, row
        end += np.uint64((key < pivot) | (equal & (key == pivot)))
    return int(np.int64(end))


@jit_no_alloc
def _fill(
    rows: np.ndarray,
    row_weights: np.ndarray,
    first: int,
    last: int,
    values: np.ndarray,
    weights: np.ndarray,
    low: np.ndarray,
    high: np.ndarray,
    order: np.ndarray,
) -> None:
    for leaf in range(first, last):
        for slot in range(LEAF):
            place = leaf * LEAF + slot
            row = order[min(place, len(order) - 1)]
            weights[leaf, slot] = row_weights[row] if place < len(order) else 0
            for band in range(rows.shape[1]):
                values[leaf, band, slot] = rows[row, band]
        for band in range(rows.shape[1]):
            least = most = values[leaf, band, 0]
            for slot in range(LEAF):
                least, most = min(least, values[leaf, band, slot]), max(most, values[leaf, band, slot])
            low[leaf, band], high[leaf, band] = least, most
