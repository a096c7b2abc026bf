"""Counting the pairs of rows whose values agree at least as well as a given pair's.

`values` are the distinct ones, sorted, and `totals` the running counts of their rows, from 0. The key of values a < b
is (difference, span), with a difference of 1 unless they are `numeric`. It grows with b and shrinks with a.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ..job import Job
from ..numerics.jit import inline, jit
from ..numerics.sampling import subsample

FISHER, LANCASTER, PROBABILITY = range(3)  # forms of a term
PAIRS_IN_TURN = 1 << 18  # about twice those that a thread takes at a time
STRIPE = 64  # rows that are mirrored at a time, and stay in the cache
INDEX_BITS = 12  # a table has at most 4,096 values
INDEX_MASK = (1 << INDEX_BITS) - 1
LARGEST_VALUE = 1 << 49  # in size, so that a difference and an index fit into a float's bits
NORMAL = 1 << 52  # the bits of the least normal float


@inline
def _term(at_most: float, below: float, pairs: int, form: int) -> float:
    share = max(at_most, 1) / pairs
    if form == PROBABILITY:
        return share
    if form == FISHER:
        return -2 * np.log(share)
    step = max((max(at_most, 1) - below) / max(below, 1), 1e-300)
    return 2 - 2 * np.log(share) - (2 * np.log1p(step) / step if below > 0 else 0)


@jit
def terms(at_most: np.ndarray, below: np.ndarray, pairs: int, form: int) -> np.ndarray:
    """For keys that `at_most` of all `pairs` do not exceed, and that those `below` fall short of."""
    result = np.empty(len(at_most))
    for i in range(len(result)):
        result[i] = _term(at_most[i], below[i], pairs, form)
    return result


def term_table(
    values: np.ndarray, totals: np.ndarray, numeric: bool, matches: int, pairs: int, form: int, job: Job
) -> np.ndarray:
    """The term of every two unequal values, given the number of pairs that are `matches`. Threads split the keys."""
    table, ends = np.empty((len(values), len(values))), values if numeric else totals
    some = subsample(ends, 50)
    edges = np.quantile(np.abs(some - some[:, None]), np.linspace(0, 1, 2 + len(values) ** 2 // PAIRS_IN_TURN))
    edges = [0, *edges[1:-1].astype(int).tolist(), 2 * LARGEST_VALUE + 1]
    job.run(
        lambda keys: _fill(values, totals, numeric, matches, pairs, form, *keys, table), list(zip(edges, edges[1:]))
    )
    job.run(lambda top: _mirror(table, top), range(0, len(values), STRIPE))
    return table


@jit
def _fill(
    values: np.ndarray,
    totals: np.ndarray,
    numeric: bool,
    matches: int,
    pairs: int,
    form: int,
    low: int,
    high: int,
    table: np.ndarray,
) -> None:
    """Enter the pairs whose key's leading part is from `low` up to `high`.

    Each value's keys are in order already, so a tournament tree (Knuth 1973) merges them by that part.
    """
    size, below, b = len(values), matches, 0
    partners, losers, winners = np.empty(size, np.int64), np.empty(size), np.empty(2 * size)
    for a in range(size):
        b = max(b, a + 1)
        while b < size and _leading(values, totals, numeric, a, b) < low:
            b += 1
        below += (totals[a + 1] - totals[a]) * (totals[b] - totals[a + 1])
        partners[a], winners[size + a] = b, _entry(values, totals, numeric, a, b)
    for node in range(size - 1, 0, -1):
        left, right = winners[2 * node], winners[2 * node + 1]
        winners[node], losers[node] = min(left, right), max(left, right)
    tied, winner = np.empty(size if numeric else size * size // 2 + 1, np.int64), winners[1]
    while _bits(winner) < NORMAL + (high << INDEX_BITS):
        leading, count = _bits(winner) >> INDEX_BITS, 0
        while _bits(winner) >> INDEX_BITS == leading:
            a = _bits(winner) & INDEX_MASK
            b = partners[a]
            tied[count] = ((totals[b + 1] - totals[a]) << INDEX_BITS | a) << INDEX_BITS | b
            partners[a], count = b + 1, count + 1
            winner = _replay(losers, size + a, _entry(values, totals, numeric, a, b + 1))
        _shell_sort(tied, count if numeric else 0)
        start, at_most = 0, below
        for last in range(count):
            a, b = tied[last] >> INDEX_BITS & INDEX_MASK, tied[last] & INDEX_MASK
            at_most += (totals[a + 1] - totals[a]) * (totals[b + 1] - totals[b])
            if last + 1 == count or tied[last + 1] >> 2 * INDEX_BITS != tied[last] >> 2 * INDEX_BITS:
                term = _term(at_most, below, pairs, form)
                for i in range(start, last + 1):
                    table[tied[i] >> INDEX_BITS & INDEX_MASK, tied[i] & INDEX_MASK] = term
                start, below = last + 1, at_most


@jit
def _mirror(table: np.ndarray, top: int) -> None:
    for b in range(top, len(table)):
        for a in range(top, min(top + STRIPE, b)):
            table[b, a] = table[a, b]


@inline
def _leading(values: np.ndarray, totals: np.ndarray, numeric: bool, a: int, b: int) -> int:
    return values[b] - values[a] if numeric else totals[b + 1] - totals[a]


@inline
def _entry(values: np.ndarray, totals: np.ndarray, numeric: bool, a: int, b: int) -> Any:
    """A float whose bits hold the leading part of a key, and then a. Floats find their minimum without a branch."""
    if b == len(values):
        return np.inf
    return np.int64(NORMAL + (_leading(values, totals, numeric, a, b) << INDEX_BITS) + a).view(np.float64)


@inline
def _bits(entry: float) -> Any:
    return np.float64(entry).view(np.int64)


@inline
def _replay(losers: np.ndarray, leaf: int, winner: float) -> float:
    """The winner of the whole tree, after the entry at `leaf` has become `winner`."""
    node = np.uint64(leaf >> 1)
    while node:
        other = losers[node]
        losers[node], winner = (other if other > winner else winner), (other if other < winner else winner)
        node >>= np.uint64(1)
    return winner


@inline
def _shell_sort(items: np.ndarray, count: int) -> None:
    """Most runs of ties are very short, and a library's sort costs too much to start."""
    gap = count
    while gap > 1:
        gap = gap * 5 // 11 if gap > 4 else 1
        for i in range(gap, count):
            item, place = items[i], i
            while place >= gap and items[place - gap] > item:
                items[place] = items[place - gap]
                place -= gap
            items[place] = item


@jit
def sweep(values: np.ndarray, totals: np.ndarray, numeric: bool, keys: np.ndarray) -> np.ndarray:
    """For each key, the unequal pairs with no greater key. As a moves on, b never moves back.

    Where few values have a partner within reach, only those are visited.
    """
    counts, size, one = np.zeros(len(keys), np.int64), np.uint64(len(values)), np.uint64(1)
    steps = values[1:] - values[:-1] if numeric else np.ones_like(values[1:])
    starts = np.empty(len(values), np.uint64)
    for index in range(len(keys)):
        most, widest, found = np.int64(keys[index].real), np.int64(keys[index].imag), np.uint64(0)
        for step in range(len(steps)):
            starts[found] = step
            found += np.uint64(steps[step] <= most)
        b, count = one, 0
        for a in starts[:found]:
            b = max(b, a + one)
            while b < size:
                difference = values[b] - values[a] if numeric else 1
                if difference > most or (difference == most and totals[b + one] - totals[a] > widest):
                    break
                b += one
            count += (totals[a + one] - totals[a]) * (totals[b] - totals[a + one])
        counts[index] = count
    return counts
