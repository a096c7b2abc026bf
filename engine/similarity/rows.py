"""Ranking the rows of a table of nominal, ordinal and numeric fields by similarity."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, Callable, NamedTuple, TypeVar

import numpy as np

from ..job import Job
from ..messages import ToolError, require_choice, tr
from ..numerics.jit import jit
from .goodall import AddTerms, Goodall, chi_square_score, contenders

KINDS, MEASURES = ("nominal", "ordinal", "numeric"), ("msm", "gower", "meanp")
MOST_COMPARISONS = 2 * 10**11  # rows times references times fields; some minutes
SLOW_ROWS = 20_000
BLOCK_PAIRS, RUN_PAIRS = 1 << 24, 1 << 17  # of a reference and a row: in memory, and in one thread's turn
MOST_IN_BLOCK = 2048  # references, since each may add a value to a field's table of at most 4,096
TIED_DECIMALS = 10  # scores that agree to these are equal

Result = TypeVar("Result")


@dataclass
class Field:
    """`kind` is "nominal" (codes), "ordinal" (level numbers) or "numeric". `values` are floats, NaN if missing."""

    name: str
    kind: str
    values: np.ndarray
    weight: float = 1

    def __post_init__(self) -> None:
        require_choice("kind", self.kind, KINDS)
        self.values = np.asarray(self.values, float)
        if not 0 <= self.weight < np.inf:
            raise ToolError(tr("A weight cannot be negative."))


class Ranking(NamedTuple):
    """For each row. Similarity and score are NaN where it shares too few fields with every reference."""

    similarity: np.ndarray
    score: np.ndarray  # orders rows whose MSM rounds to 1
    rank: np.ndarray
    match: np.ndarray  # the most similar reference
    used: np.ndarray  # fields shared with it


class _Gower:
    def __init__(self, field: Field, span: float) -> None:
        self._values, self._gain = field.values, None if field.kind == "nominal" else 1 / span

    def against(self, references: np.ndarray, job: Job) -> AddTerms:
        def add_terms(part: slice, weight: float, totals: np.ndarray) -> None:
            apart = np.abs(self._values - references[part, None])
            apart = np.sign(apart, out=apart) if self._gain is None else np.minimum(apart * self._gain, 1, out=apart)
            totals += np.fmax(apart, 0, out=apart) * weight

        return add_terms


class Population:
    """A table's fields, ready to be compared with references. Frequencies come from this table alone.

    Parameters
    ----------
    measure : {"msm", "gower", "meanp"}
        MSM takes no weights.
    least_fields : int
        Pairs that share fewer fields get no similarity.
    """

    def __init__(
        self, fields: Sequence[Field], measure: str = "msm", *, least_fields: int = 1, job: Job = Job()
    ) -> None:
        require_choice("measure", measure, MEASURES)
        spans = [np.fmax.reduce(field.values) - np.fmin.reduce(field.values) for field in fields]
        varying = [span > 0 for span in spans]
        if not all(varying):
            job.on_note(
                tr(
                    "Left out, as all rows have one value: {names}",
                    names=", ".join(f.name for f, v in zip(fields, varying) if not v),
                )
            )
        self._columns = [
            index for index, field in enumerate(fields) if varying[index] and (field.weight or measure == "msm")
        ]
        if not self._columns:
            raise ToolError(tr("No field tells the rows apart."))
        self.fields, self._field_count = [fields[index] for index in self._columns], len(fields)
        self._msm, self._least = measure == "msm", max(least_fields, 1)
        self.size = len(self.fields[0].values)
        self._gaps = [np.flatnonzero(np.isnan(field.values)) for field in self.fields]
        self._attributes: Sequence[_Gower | Goodall] = (
            [_Gower(fields[index], spans[index]) for index in self._columns]
            if measure == "gower"
            else job.silent().collect(lambda f: Goodall(f.values, f.kind, probability=not self._msm), self.fields)
        )

    def _compare(
        self, references: np.ndarray, reduce: Callable[[int, np.ndarray, np.ndarray], Result], job: Job, best: int = 0
    ) -> Iterator[Result]:
        """Yield ``reduce(first, scores, used)`` for runs of `references` from the `first` on, in order.

        Both arrays have the shape (run, rows); `used` counts the fields behind each score. A block of references
        takes one field after another, so that memory does not grow with the fields. If only each reference's
        `best` scores matter, others may be NaN.
        """
        block_size, run = min(max(BLOCK_PAIRS // self.size, job.threads), MOST_IN_BLOCK), 1 + RUN_PAIRS // self.size
        totals = np.empty((min(block_size, len(references)), self.size))

        def finish(start: int, part: slice) -> Result:
            return reduce(start + part.start, *self._scores(references[start:][part], totals[part], best))

        for start in range(0, len(references), block_size):
            block = references[start : start + block_size]
            parts = [slice(first, min(first + run, len(block))) for first in range(0, len(block), run)]
            self._sum_terms(
                block, parts, totals, job.part(start / len(references), (start + len(block)) / len(references))
            )
            yield from job.silent().map(partial(finish, start), parts)

    def _sum_terms(self, references: np.ndarray, parts: list[slice], totals: np.ndarray, job: Job) -> None:
        def add(add_terms: AddTerms, index: int, part: slice) -> None:
            if index == 0:
                totals[part] = 0
            add_terms(part, 1 if self._msm else self.fields[index].weight, totals[part])

        quiet = job.silent()
        for index in job.each(range(len(self.fields))):
            quiet.run(partial(add, self._attributes[index].against(references[:, index], quiet), index), parts)

    def _scores(self, references: np.ndarray, totals: np.ndarray, best: int) -> tuple[np.ndarray, np.ndarray]:
        known = ~np.isnan(references)

        def sum_over_shared(amounts: np.ndarray) -> np.ndarray:
            sums = (known * amounts).sum(axis=1, keepdims=True).repeat(self.size, axis=1)
            for amount, gaps in zip((known * amounts).T, self._gaps):
                if len(gaps):
                    sums[:, gaps] -= amount[:, None]
            return sums

        used = sum_over_shared(np.ones(len(self.fields), int))
        if self._msm and best:
            scores, places = np.full(used.shape, np.nan), np.flatnonzero(contenders(totals, used, best))
            scores.put(places, chi_square_score(totals.take(places), used.take(places)))
        elif self._msm:
            scores = chi_square_score(totals.reshape(-1), used.reshape(-1)).reshape(used.shape)
        else:
            scores = 1 - totals / np.maximum(sum_over_shared(np.array([f.weight for f in self.fields], float)), 1e-300)
        scores[used < self._least] = np.nan
        return scores, used

    def _compared(self, references: Any) -> np.ndarray:
        references = np.atleast_2d(np.asarray(references, float))
        if references.shape[1] != self._field_count:
            raise ValueError(f"A reference needs {self._field_count} values, one for each field.")
        return references[:, self._columns]

    def _similarity(self, score: np.ndarray) -> np.ndarray:
        return -np.expm1(-score) if self._msm else score

    def _check_cost(self, references: int) -> None:
        if references * self.size * len(self.fields) > MOST_COMPARISONS:
            raise ToolError(
                tr(
                    "Comparing {rows:,} rows with {references:,} would take too long. Use fewer.",
                    rows=self.size,
                    references=references,
                )
            )

    def rank(self, references: Any, *, mean: bool = False, job: Job = Job()) -> Ranking:
        """Rank by the best score against `references`, of shape (references, all fields), or by their `mean`.

        A unique value scores no higher with itself than with the nearest other, so of equals an identical row is first.
        """
        references = self._compared(references)
        self._check_cost(len(references))
        if np.isnan(references).all():
            raise ToolError(tr("The reference has no value in any field that is compared."))
        best, match, used = np.full(self.size, -np.inf), np.zeros(self.size, int), np.zeros(self.size, int)
        total, count = np.zeros(self.size), np.zeros(self.size)
        runs = self._compare(references, lambda _, scores, shared: zip(scores, shared), job)
        for index, (score, shared) in enumerate(chain.from_iterable(runs)):
            better = score > best
            best, match, used = (
                np.where(better, score, best),
                np.where(better, index, match),
                np.where(better, shared, used),
            )
            if mean:
                total, count = total + np.nan_to_num(score), count + ~np.isnan(score)
        score = np.where(used > 0, total / np.maximum(count, 1) if mean else best, np.nan)
        rank = np.empty(self.size, int)
        differing = sum(np.abs(field.values - values[match]) > 0 for field, values in zip(self.fields, references.T))
        rank[np.lexsort((np.sign(differing), -score.round(TIED_DECIMALS)))] = np.arange(1, self.size + 1)
        return Ranking(self._similarity(score), score, rank, match, used)

    def contributions(self, references: Any, ranking: Ranking) -> np.ndarray:
        """What each field adds to each row's likeness to its match, of shape (fields, rows); NaN if it is skipped.

        For MSM that is the chi-square term, which averages 2; otherwise the field's own similarity.
        """
        references = self._compared(references)
        result = np.full((len(self.fields), self.size), np.nan)
        matches = np.unique(ranking.match)
        for start in range(0, len(matches), MOST_IN_BLOCK):
            block = matches[start : start + MOST_IN_BLOCK]
            for attribute, values, row in zip(self._attributes, references[block].T, result):
                add_terms = attribute.against(values, Job())
                for place in np.flatnonzero(~np.isnan(values)):
                    add_terms(slice(place, place + 1), 1, terms := np.zeros((1, self.size)))
                    np.copyto(row, terms[0], where=ranking.match == block[place])
        for terms, gaps in zip(result, self._gaps):
            terms[gaps] = np.nan
        return result if self._msm else 1 - result

    def neighbours(self, count: int, job: Job = Job()) -> tuple[np.ndarray, np.ndarray]:
        """Each row's `count` most similar others, the earlier of equals, and their similarity (NaN if too few)."""
        self._check_cost(self.size)
        if self.size > SLOW_ROWS:
            job.on_note(tr("All pairs of {rows:,} rows are compared, which can take minutes.", rows=self.size))
        table, count = np.stack([field.values for field in self.fields], axis=1), min(count, self.size - 1)
        runs = self._compare(table, lambda first, scores, _: _best_others(scores, first, count), job, best=count + 1)
        others, scores = map(np.concatenate, zip(*runs))
        return others, self._similarity(scores)


@jit
def _best_others(scores: np.ndarray, first: int, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The places and values of the `count` best in each row of `scores` but its own. Rows count from `first`."""
    others, best = np.empty((len(scores), count), np.int64), np.empty((len(scores), count))
    rounded = np.empty(count)
    for row in range(len(scores)):
        rounded[:] = -np.inf
        for other in range(scores.shape[1]):
            score = scores[row, other]
            key = np.rint(score * 10.0**TIED_DECIMALS) if score == score else -1e300
            if key > rounded[-1] and other != first + row:
                place = count - 1
                while place and key > rounded[place - 1]:
                    rounded[place] = rounded[place - 1]
                    others[row, place], best[row, place] = others[row, place - 1], best[row, place - 1]
                    place -= 1
                rounded[place], others[row, place], best[row, place] = key, other, score
    return others, best
