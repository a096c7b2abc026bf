"""Hypercube counts of up to three bands of any values.

Two bands are cut into buckets. A sweep along the third keeps the values within reach in a Fenwick tree
(Fenwick 1994) over both, which counts the whole buckets inside a cube. Those that its faces cut are counted directly.
"""

from __future__ import annotations

import math
from functools import partial
from typing import Callable

import numpy as np

from ..job import Job
from ..numerics.jit import inline, jit_no_alloc
from .leaves import within_reach

CHUNK = 1 << 15  # queries between two looks at the cancel button
SORTED = 1 << 20  # values at a time
MOST_SWEEPS = 4  # at once, since each has a tree of up to 4 bytes a value


class _Buckets:
    """About the square root of the number of `values`, which are sorted. Equal values share a bucket."""

    def __init__(self, values: np.ndarray) -> None:
        picked, repeats = np.unique(values[:: math.isqrt(len(values))], return_counts=True)
        after = np.searchsorted(values, picked[repeats > 1], "right")  # a very common value has a bucket to itself
        self.bottoms = np.union1d(picked, values.take(after, mode="clip"))
        self.starts = np.append(np.searchsorted(values, self.bottoms), len(values))
        self.tops = values[self.starts[1:] - 1]

    def inside(self, low: np.ndarray, high: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The first bucket that lies wholly in each range, and the one after the last."""
        first, last = np.empty((2, len(low)), np.int64)
        _inside(self.bottoms, self.tops, np.ascontiguousarray(low), np.ascontiguousarray(high), first, last)
        return first, last

    def narrowed(self, low: np.ndarray, high: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each range without the buckets that it cuts."""
        first, last = self.inside(low, high)
        some = first < last
        return np.where(some, self.bottoms.take(first, mode="clip"), 1), np.where(some, self.tops[last - 1], 0)


def cube_counts(rows: np.ndarray, weights: np.ndarray, needed: np.ndarray, reach: float, job: Job) -> np.ndarray:
    """For each `needed` one of `rows`, of shape (values, bands), the weight of all that are within `reach` of it."""
    columns = [*[np.zeros(len(rows), rows.dtype)] * (3 - rows.shape[1]), *rows.T]
    counts, buckets = np.zeros(len(rows), np.int32), []
    for band in range(3):
        order = _sorting(columns[band], job.silent())
        ordered = np.empty((3, len(rows)), rows.dtype), np.empty_like(weights)
        arrange = partial(_arrange, columns, weights, needed, order, *ordered)
        queries = np.concatenate(job.silent().collect(arrange, range(0, len(rows), CHUNK)))
        step = job.part(band / 3, (band + 1) / 3)
        if band < 2:
            buckets.append(_Buckets(ordered[0][band]))
            count, parts = partial(_on_faces, *ordered, buckets, reach), -(-len(queries) // CHUNK)
        else:
            count, parts = partial(_in_buckets, *ordered, buckets, reach, job), min(job.threads, MOST_SWEEPS)
        chunks = np.array_split(queries, max(min(parts, len(queries)), 1))
        step.run(partial(_add_counts, count, order, counts), chunks)
        del order, ordered, arrange, queries, count, chunks
    return counts[needed]


def _arrange(
    columns: list[np.ndarray],
    weights: np.ndarray,
    needed: np.ndarray,
    order: np.ndarray,
    ordered_values: np.ndarray,
    ordered_weights: np.ndarray,
    start: int,
) -> np.ndarray:
    """Put one chunk of the values in `order`, and return the places of the needed ones."""
    rows = order[start : start + CHUNK].astype(np.intp)
    for column, target in zip([*columns, weights], [*ordered_values, ordered_weights]):
        target[start : start + CHUNK] = column[rows]
    return (start + np.flatnonzero(needed[rows])).astype(np.int32)


def _add_counts(
    count: Callable[[np.ndarray], np.ndarray], order: np.ndarray, counts: np.ndarray, queries: np.ndarray
) -> None:
    counts[order[queries]] += count(queries)


def _sorting(values: np.ndarray, job: Job) -> np.ndarray:
    """`np.argsort`, one range of values at a time, so that threads share it and a cancel is soon seen."""
    values, sample = np.ascontiguousarray(values), np.sort(values[::1024])
    size = min(SORTED, max(len(values) // job.threads, CHUNK))
    edges = [-np.inf, *sample[:: -(-size // 1024)][1:], np.inf]

    def in_range(number: int) -> np.ndarray:
        places = np.flatnonzero((values >= edges[number]) & (values < edges[number + 1])).astype(np.int32)
        return places[np.argsort(values[places], kind="stable" if values.dtype.kind == "u" else None)]

    return np.concatenate(job.collect(in_range, range(len(edges) - 1)))


def _on_faces(
    values: np.ndarray, weights: np.ndarray, buckets: list[_Buckets], reach: float, queries: np.ndarray
) -> np.ndarray:
    """What lies in the cut buckets of the last of `buckets`' bands, by which `values` are sorted, and of no earlier."""
    band, found = len(buckets) - 1, np.zeros(len(queries), np.int32)
    low, high = map(np.ascontiguousarray, within_reach(values[:, queries], reach))
    if band:
        low[0], high[0] = buckets[0].narrowed(low[0], high[0])
    start, stop = np.searchsorted(values[band], low[band]), np.searchsorted(values[band], high[band], "right")
    first, last = (np.minimum(buckets[band].starts[edge], stop) for edge in buckets[band].inside(low[band], high[band]))
    for run in ((start, first), (last, stop)):
        _count_runs(values, weights, 1 - band, low, high, *run, found)
    return found


@jit_no_alloc
def _count_runs(
    values: np.ndarray,
    weights: np.ndarray,
    band: int,
    low: np.ndarray,
    high: np.ndarray,
    starts: np.ndarray,
    stops: np.ndarray,
    found: np.ndarray,
) -> None:
    for query in range(len(found)):
        run = slice(starts[query], stops[query])
        a, b, weight, total = values[band, run], values[2, run], weights[run], np.int32(0)
        a_low, a_high, b_low, b_high = low[band, query], high[band, query], low[2, query], high[2, query]
        for i in range(len(weight)):
            inside = (a[i] >= a_low) & (a[i] <= a_high) & (b[i] >= b_low) & (b[i] <= b_high)
            total = np.int32(total + (weight[i] & -np.int32(inside)))
        found[query] += total


def _in_buckets(
    values: np.ndarray, weights: np.ndarray, buckets: list[_Buckets], reach: float, job: Job, queries: np.ndarray
) -> np.ndarray:
    """What lies in the whole buckets of each cube. `values` are sorted by the last band."""
    tree, found = np.zeros([len(band.starts) for band in buckets], np.int32), np.empty(len(queries), np.int32)
    held = None
    for start in job.silent().each(range(0, len(queries), CHUNK)):
        low, high = within_reach(values[:, queries[start : start + CHUNK]], reach)
        tails, heads = np.searchsorted(values[2], low[2]), np.searchsorted(values[2], high[2], "right")
        held = held or (tails[0], tails[0])
        boxes = np.stack([*buckets[0].inside(low[0], high[0]), *buckets[1].inside(low[1], high[1])], axis=1)
        _sweep(values, weights, buckets[0].bottoms, buckets[1].bottoms, *held, tails, heads, boxes, tree, found[start:])
        held = tails[-1], heads[-1]
    return found


@inline
def _place(edges: np.ndarray, value: float) -> int:
    """How many of `edges` are at most `value`, by a bisection without branches."""
    base, size = 0, len(edges)
    while size > 1:
        base += size // 2 * (edges[np.uint64(base + size // 2)] <= value)
        size -= size // 2
    return base + (edges[base] <= value)


@jit_no_alloc
def _inside(
    bottoms: np.ndarray, tops: np.ndarray, low: np.ndarray, high: np.ndarray, first: np.ndarray, last: np.ndarray
) -> None:
    for i in range(len(low)):
        place = _place(bottoms, low[i])
        first[i] = place - (bottoms[max(place - 1, 0)] == low[i])
        last[i] = max(_place(tops, high[i]), first[i])


@inline
def _add(tree: np.ndarray, row: int, first: int, weight: int) -> None:
    while row < tree.shape[0]:
        column = first
        while column < tree.shape[1]:
            tree[np.uint64(row), np.uint64(column)] += weight
            column += column & -column
        row += row & -row


@inline
def _between(line: np.ndarray, low: int, high: int) -> int:
    total = 0
    while high > low:
        total += line[np.uint64(high)]
        high &= high - 1
    while low > high:
        total -= line[np.uint64(low)]
        low &= low - 1
    return total


@jit_no_alloc
def _sweep(
    values: np.ndarray,
    weights: np.ndarray,
    rows: np.ndarray,
    columns: np.ndarray,
    tail: int,
    head: int,
    tails: np.ndarray,
    heads: np.ndarray,
    boxes: np.ndarray,
    tree: np.ndarray,
    found: np.ndarray,
) -> None:
    """`tree` holds the values from `tail` to `head`. Each query moves both on, and sums its box of buckets."""
    for query in range(len(boxes)):
        for i in range(head, heads[query]):
            _add(tree, _place(rows, values[0, i]), _place(columns, values[1, i]), weights[i])
        for i in range(tail, tails[query]):
            _add(tree, _place(rows, values[0, i]), _place(columns, values[1, i]), -weights[i])
        tail, head, total = tails[query], heads[query], 0
        top, bottom, left, right = boxes[query, 0], boxes[query, 1], boxes[query, 2], boxes[query, 3]
        while bottom > top:
            total += _between(tree[bottom], left, right)
            bottom &= bottom - 1
        while top > bottom:
            total -= _between(tree[top], left, right)
            top &= top - 1
        found[query] = total
