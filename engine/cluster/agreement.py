"""Validity of a labelling of a whole image or table, from samples of it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Callable

import numpy as np

from ..image import Image
from ..job import Job
from ..numerics.sampling import subsample
from ..tiles import Window, strips
from .validity import external_indices, internal_indices, pair_counts

Reader = Callable[[Window], np.ndarray]  # values in a window of the image; NaN where unknown
MOST_SAMPLES, SAMPLE_VALUES = 100_000, 1 << 21


def image_indices(
    image: Image, labels: Reader, memberships: Sequence[Reader], truth: Reader | None, job: Job
) -> dict[str, float]:
    """Internal indices on a sample, and with `truth`, which is 0 where unknown, external ones on all pixels."""
    rows, columns = image.draw(min(MOST_SAMPLES, SAMPLE_VALUES // image.bands))
    picked, pairs = np.empty((1 + len(memberships), len(rows))), []
    for strip in job.each(strips(image.shape)):
        here = (strip.top <= rows) & (rows < strip.bottom)
        place, clusters = (rows[here] - strip.top, columns[here]), labels(strip)
        picked[:, here] = [clusters[place], *(read(strip)[place] for read in memberships)]
        if truth is not None:
            classes = np.nan_to_num(truth(strip))
            known = image.valid(strip) & (classes != 0) & ~np.isnan(clusters)
            pairs.append(pair_counts(clusters[known], classes[known]))
    known = ~np.isnan(picked).any(axis=0)
    values = image.at(rows, columns)[:, known]
    found = internal_indices(values, picked[0, known], picked[1:, known] if memberships else None)
    return {**found, **(external_indices(*np.hstack(pairs)) if pairs else {})}


def table_indices(
    values: np.ndarray, labels: np.ndarray, memberships: np.ndarray | None, classes: np.ndarray | None
) -> dict[str, float]:
    """For `values` and `memberships` with a row for each sample. `labels` and `classes` are negative where unknown."""
    rows = subsample(np.flatnonzero((labels >= 0) & ~np.isnan(values).any(axis=1)), MOST_SAMPLES)
    found = internal_indices(values[rows].T, labels[rows], None if memberships is None else memberships[rows].T)
    if classes is not None:
        known = (classes >= 0) & (labels >= 0)
        found.update(external_indices(labels[known], classes[known]))
    return found
