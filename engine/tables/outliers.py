"""The odd rows of a table, by their distance to their nearest rows in a sample (Angiulli and Pizzuti 2002)."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..job import Job
from ..messages import ToolError, tr
from ..numerics.jit import jit
from ..similarity.rows import Field

f32 = np.float32
PAIRS, REFERENCES = 1 << 22, (192, 1024)  # of a row and a reference, that are compared; least and most references
NEIGHBOUR_SHARE, LEAST_NEIGHBOURS = 0.06, 3  # so a group of fewer than this share of the rows is odd as a whole
LEAST_ROWS = 5
TAILS = (2.5, 97.5)  # percentiles at which a field is clipped to find its spread
MOST_DEVIATIONS = 1e6
BATCH = 4096


def row_distances(fields: Sequence[Field], seed: int = 0, job: Job = Job()) -> np.ndarray:
    """Each field's part of each row's mean squared distance to its neighbours, of shape (rows, fields).

    Two random rows differ by about 2 in any field, of whatever kind. A missing value has no part.
    """
    count = len(fields[0].values)
    if count < LEAST_ROWS:
        raise ToolError(tr("Finding odd rows needs at least {count} rows.", count=LEAST_ROWS))
    scaled = [_scaled(field) for field in fields]
    rows, mismatch = (
        np.stack([own for own, _ in scaled], axis=1).astype(f32),
        np.array([cost for _, cost in scaled], f32),
    )
    numbers = np.nan_to_num(rows[:, mismatch == 0])
    by_content = np.argsort(
        np.einsum("ij,j->i", numbers, np.sqrt(np.arange(numbers.shape[1]) + 2)), kind="stable"
    )  # whatever their order
    chosen = by_content[np.random.default_rng(seed).permutation(count)[: np.clip(PAIRS // count, *REFERENCES)]]
    references, own_place = np.ascontiguousarray(rows[chosen].T), np.full(count, -1)
    own_place[chosen] = np.arange(len(chosen))
    k = max(round(NEIGHBOUR_SHARE * len(chosen)), LEAST_NEIGHBOURS)
    parts = [slice(start, start + BATCH) for start in range(0, count, BATCH)]
    return np.vstack(
        job.collect(lambda part: neighbour_terms(rows[part], references, mismatch, own_place[part], k), parts)
    )


def _scaled(field: Field) -> tuple[np.ndarray, float]:
    """Numbers in standard deviations; or codes, and the cost of two that differ. That is high if few do."""
    known = field.values[np.isfinite(field.values)]
    if not len(known):
        return field.values, 0
    if field.kind == "nominal":
        shares = np.unique(known, return_counts=True)[1] / len(known)
        return field.values, 2 / max(1 - shares @ shares, 1 / len(known)) ** 0.5
    spread = np.clip(known, *np.percentile(known, TAILS)).std() or known.std() or 1
    return np.clip((field.values - np.median(known)) / spread, -MOST_DEVIATIONS, MOST_DEVIATIONS), 0


@jit
def neighbour_terms(
    rows: np.ndarray, references: np.ndarray, mismatch: np.ndarray, own_place: np.ndarray, k: int
) -> np.ndarray:
    """`references` has the shape (fields, count), and a row is not its own neighbour at its `own_place` there.

    A reference's missing value costs as much as a random one, and then adds nothing to the terms.
    """
    terms, distances = np.zeros(rows.shape), np.empty(references.shape[1], f32)
    nearest, least = np.empty(k, np.int64), np.empty(k, f32)
    for row in range(len(rows)):
        distances[:] = 0
        for field in range(rows.shape[1]):
            value, others, cost = rows[row, field], references[field], mismatch[field]
            unknown = cost if cost > 0 else f32(1) + value * value
            for other in range(len(others) if value == value else 0):
                squared = (others[other] - value) ** 2
                term = min(squared, f32(1)) * cost if cost > 0 else squared
                distances[other] += term if squared == squared else unknown
        if own_place[row] >= 0:
            distances[own_place[row]] = np.inf
        least[:] = np.inf
        for other in range(len(distances)):
            if distances[other] < least[k - 1]:
                place = k - 1
                while place and least[place - 1] > distances[other]:
                    least[place], nearest[place], place = least[place - 1], nearest[place - 1], place - 1
                least[place], nearest[place] = distances[other], other
        for field in range(rows.shape[1]):
            for other in nearest:
                squared = (references[field, other] - rows[row, field]) ** 2
                if squared == squared:
                    terms[row, field] += (min(squared, 1) * mismatch[field] if mismatch[field] > 0 else squared) / k
    return terms
