"""Goodall's (1966) measure for one attribute: how seldom a random pair agrees as well as a given one.

A pair's key is (difference, span), held as one complex number because NumPy orders those by
real part, then by imaginary part. Smaller keys are more similar.
"""

from __future__ import annotations

import math
from typing import Any, Callable

import numpy as np

from ..job import Job
from ..numerics.jit import jit
from . import pairs

EXACT_VALUES = 2048  # distinct values up to which every count is exact
SWEPT_IN_TURN = 256  # keys
BRACKET, WIDEST_BRACKET, CURVATURE = 0.04, 1.0, 0.008  # in ln N, between knots
TIED_DIFFERENCES = 30  # steps of the values' grid within which spans break ties that matter

AddTerms = Callable[[slice, float, np.ndarray], None]  # part of the references, weight, totals of shape (part, rows)


class Goodall:
    """The pair statistics of a population's `values` (NaN where missing). Nominal values are any numbers."""

    def __init__(self, values: np.ndarray, kind: str, *, probability: bool = False) -> None:
        self._kind, self._numeric = kind, kind == "numeric"
        self._form = pairs.PROBABILITY if probability else pairs.FISHER if self._numeric else pairs.LANCASTER
        known = np.isfinite(values)
        self._single = _is_single_precision(values[known])
        self._quantum = 10.0 ** (math.floor(math.log10(np.abs(values[known]).max(initial=0) or 1)) - 12)
        self._values, codes, self._counts = np.unique(
            self._whole(values[known]), return_inverse=True, return_counts=True
        )
        self._codes = np.full(len(values), len(self._values), np.uint32)
        self._codes[known] = codes
        self._totals = np.concatenate([[0], np.cumsum(self._counts)])
        self._pairs = max(int(self._totals[-1]) * (int(self._totals[-1]) - 1) // 2, 1)
        self._sizes = np.sort(self._counts)
        self._matches = np.concatenate([[0], np.cumsum(self._sizes * (self._sizes - 1) // 2)])
        self._knots = self._find_knots() if kind != "nominal" and len(self._values) > EXACT_VALUES else None

    def against(self, references: np.ndarray, job: Job) -> AddTerms:
        """What adds each row's chi-square term, or its probability P, against a part of `references`.

        It adds nothing where either has no value. It holds a table of up to 8 bytes for every two distinct values.
        """
        known = ~np.isnan(references)
        distinct, places = np.unique(self._whole(references[known]), return_inverse=True)
        numbers = np.full(len(references), -1)
        numbers[known] = places
        rows_of = self._rows(distinct, job)

        def add_terms(part: slice, weight: float, totals: np.ndarray) -> None:
            present = np.flatnonzero(numbers[part] >= 0)
            _add_by_code(rows_of(numbers[part][present]), self._codes, float(weight), present, totals)

        return add_terms

    def _rows(self, references: np.ndarray, job: Job) -> Callable[[np.ndarray], np.ndarray]:
        """What gives the terms of some of the distinct `references` against each distinct value."""
        if self._kind != "nominal" and not self._knots:
            return self._exact_table(references, job).__getitem__
        first, last = (np.searchsorted(self._values, references, side) for side in ("left", "right"))
        matching = self._match_terms(self._totals[last] - self._totals[first])
        unlike = self._term([self._pairs], self._matches[-1:])[0]

        def rows_of(numbers: np.ndarray) -> np.ndarray:
            rows = np.full((len(numbers), len(self._values)), unlike)
            if self._knots:
                _interpolate(self._values, self._totals, self._numeric, references[numbers], *self._knots, rows)
            present = np.flatnonzero(first[numbers] < last[numbers])
            rows[present, first[numbers[present]]] = matching[numbers[present]]
            return rows

        return rows_of

    def _exact_table(self, references: np.ndarray, job: Job) -> np.ndarray:
        if len(references) == 1:  # a sweep for each of its keys is cheaper than the table of all pairs
            parts = np.array_split(self._values, 1 + len(self._values) // SWEPT_IN_TURN)
            return np.concatenate(job.collect(lambda others: self._terms(references[0], others), parts))[None]
        values = np.union1d(self._values, references)  # those that no row has count as none
        totals = np.append(0, self._totals[np.searchsorted(self._values, values, "right")])
        table = pairs.term_table(values, totals, self._numeric, self._matches[-1], self._pairs, self._form, job)
        np.fill_diagonal(table, self._match_terms(np.diff(totals)))
        if len(references) < len(values):
            table = table[np.searchsorted(values, references)]
        return table if len(self._values) == len(values) else table.take(np.searchsorted(values, self._values), 1)

    def between(self, value: float, others: np.ndarray) -> np.ndarray:
        """The exact terms of `value` against `others`, none of which need be in the population."""
        return self._terms(int(self._whole(np.array([value]))[0]), self._whole(others))

    def _whole(self, values: np.ndarray) -> np.ndarray:
        """Integers, so that 0.3 - 0.2 equals 0.2 - 0.1."""
        if self._single:
            values = values.astype(np.float32).astype(str).astype(float)
        return np.rint(np.clip(values / self._quantum, -pairs.LARGEST_VALUE, pairs.LARGEST_VALUE)).astype(np.int64)

    def _terms(self, value: int, others: np.ndarray) -> np.ndarray:
        first = np.searchsorted(self._values, np.minimum(others, value), "left")
        spans = self._totals[np.searchsorted(self._values, np.maximum(others, value), "right")] - self._totals[first]
        terms, differ = self._match_terms(spans), others != value
        if self._kind == "nominal":
            terms[differ] = self._term([self._pairs], self._matches[-1:])
        else:
            keys = self._keys(np.abs(others - value), spans)[differ]
            terms[differ] = self._key_terms(keys, self._sweep(keys))
        return terms

    def _match_terms(self, sizes: np.ndarray) -> np.ndarray:
        """Of equal values that so many rows have."""
        return self._term(*(self._matches[np.searchsorted(self._sizes, sizes, side)] for side in ("right", "left")))

    def _key_terms(self, keys: np.ndarray, at_most: np.ndarray) -> np.ndarray:
        return self._term(at_most, self._sweep(keys - 1j) if self._form == pairs.LANCASTER else at_most)

    def _keys(self, differences: np.ndarray, spans: np.ndarray) -> np.ndarray:
        return (differences if self._numeric else 1) + 1j * spans

    def _pair_keys(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return self._keys(self._values[b] - self._values[a], self._totals[b + 1] - self._totals[a])

    def _term(self, at_most: Any, below: Any) -> np.ndarray:
        return pairs.terms(np.asarray(at_most, float), np.asarray(below, float), self._pairs, self._form)

    def _sweep(self, keys: np.ndarray) -> np.ndarray:
        return self._matches[-1] + pairs.sweep(self._values, self._totals, self._numeric, keys)

    def _find_knots(self) -> tuple[np.ndarray, np.ndarray]:
        """Keys that are counted exactly, and their terms. They lie closest where the count rises least evenly."""
        last, numeric = len(self._values) - 1, self._numeric
        gaps = np.rint(np.geomspace(2, last, 64)).astype(int)[:, None]
        starts = (np.linspace(0, 1, 256) * (last - gaps)).astype(int)
        near = np.arange(last)
        keys = np.unique(self._pair_keys(np.append(near, starts), np.append(near + 1, starts + gaps)))
        position = keys.real if numeric else keys.imag
        smooth_from = TIED_DIFFERENCES * (np.gcd.reduce(np.diff(self._values)) if numeric else 1)
        logs, ends = np.full(len(keys), np.nan), np.array([[0, len(keys) - 1]])
        logs[ends[0]] = np.log(self._sweep(keys[ends[0]]))
        while len(ends := ends[(np.diff(ends)[:, 0] > 1) & (np.diff(logs[ends])[:, 0] > BRACKET)]):
            low, high = ends.T
            middle = np.searchsorted(position, np.sqrt(position[low] * position[high]))
            middle = np.clip(np.where(position[low] < smooth_from, (low + high) // 2, middle), low + 1, high - 1)
            logs[middle] = np.log(self._sweep(keys[middle]))
            share = (position[middle] - position[low]) / np.maximum(position[high] - position[low], 1)
            rise = logs[high] - logs[low]
            even = np.abs(logs[low] + share * rise - logs[middle]) < CURVATURE + share * (1 - share) * rise**2 / 4
            rough = ~even | (rise > WIDEST_BRACKET) | (position[low] < smooth_from) | (logs[low] < 8)
            ends = np.concatenate([np.stack(pair, axis=1)[rough] for pair in ((low, middle), (middle, high))])
        keys, counts = keys[~np.isnan(logs)], np.exp(logs[~np.isnan(logs)])
        return keys, self._key_terms(keys, counts)


def _is_single_precision(values: np.ndarray) -> bool:
    """Whether the values were stored as float32, so that their last digits are not meant."""
    with np.errstate(over="ignore"):
        return bool(
            (values[:100].astype(np.float32) == values[:100]).all()
            and (np.rint(values * 1024) != values * 1024).any()
            and (values.astype(np.float32) == values).all()
        )


@jit
def _add_by_code(terms: np.ndarray, codes: np.ndarray, weight: float, targets: np.ndarray, totals: np.ndarray) -> None:
    for index in range(len(terms)):
        by_value, row = terms[index], totals[targets[index]]
        for i in range(len(row)):
            if codes[i] < len(by_value):
                row[i] += weight * by_value[codes[i]]


@jit
def _interpolate(
    values: np.ndarray,
    totals: np.ndarray,
    numeric: bool,
    references: np.ndarray,
    knots: np.ndarray,
    terms: np.ndarray,
    rows: np.ndarray,
) -> None:
    """Walk away from each reference on both sides; keys only grow on the way."""
    for index, value in enumerate(references):
        place = np.searchsorted(values, value)
        after = place + (place < len(values) and values[place] == value)
        for start, stop, step in ((after, len(values), 1), (place - 1, -1, -1)):
            knot = 0
            for other in range(start, stop, step):
                span = float(totals[other + 1] - totals[place] if step > 0 else totals[after] - totals[other])
                difference = float(abs(values[other] - value)) if numeric else 1.0
                while knot + 2 < len(knots) and (knots[knot + 1].real, knots[knot + 1].imag) <= (difference, span):
                    knot += 1
                low, high = knots[knot], knots[knot + 1]
                if high.real > low.real:
                    share = (difference - low.real) / (high.real - low.real)
                else:
                    share = (span - low.imag) / (high.imag - low.imag)
                rows[index, other] = terms[knot] + min(max(share, 0.0), 1.0) * (terms[knot + 1] - terms[knot])


@jit
def chi_square_score(statistics: np.ndarray, attributes: np.ndarray) -> np.ndarray:
    """-ln of the chance that chi-square with 2 x `attributes` degrees of freedom exceeds each statistic."""
    scores = np.empty(len(statistics))
    for i in range(len(scores)):
        half, term, total, scale = statistics[i] / 2, 1.0, 1.0, 0.0
        for order in range(1, attributes[i]):
            term *= half / order
            total += term
            if total > 1e200:
                term, total, scale = term * 1e-200, total * 1e-200, scale + 200 * np.log(10.0)
        scores[i] = max(half - scale - np.log(total), 0.0) if attributes[i] else np.nan
    return scores


@jit
def contenders(statistics: np.ndarray, attributes: np.ndarray, count: int) -> np.ndarray:
    """In each row, the places that may hold one of the `count` best scores, found without computing any.

    Among places with equally many `attributes`, the score rises with the statistic.
    """
    open_places = np.zeros(statistics.shape, np.bool_)
    leading = np.empty((attributes.max() + 1, count))
    for row in range(len(statistics)):
        leading[:] = -np.inf
        for other in range(statistics.shape[1]):
            value, kind, place = statistics[row, other], attributes[row, other], count - 1
            if value > leading[kind, place]:
                open_places[row, other] = True
                while place and value > leading[kind, place - 1]:
                    leading[kind, place] = leading[kind, place - 1]
                    place -= 1
                leading[kind, place] = value
    return open_places
