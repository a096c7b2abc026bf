"""Validity of a labelling of a whole image or table, from samples of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from ..image import Image
from ..job import Job
from ..messages import ToolError, tr
from ..numerics.sampling import subsample
from ..tiles import strips
from .accuracy import Accuracy, Reader
from .model import Model
from .validity import external_indices, internal_indices, pair_counts

MOST_SAMPLES, SAMPLE_VALUES = 100_000, 1 << 21


class Validity(dict[str, float]):
    """Indices by name.

    Attributes
    ----------
    accuracy : Accuracy or None
        The confusion matrix and each class's figures, given known classes.
    hectares : dict
        The true area of each label of a georeferenced image.
    """

    def __init__(self, indices: Mapping[str, float]) -> None:
        super().__init__(indices)
        self.accuracy: Accuracy | None = None
        self.hectares: dict[float, float] = {}

    def compare(self, pairs: np.ndarray, names: Mapping[float, str], label_names: Mapping[float, str]) -> None:
        """Add what `pair_counts` with known classes say."""
        self.update(external_indices(*pairs))
        self.accuracy = Accuracy.of(pairs, names, label_names)
        self.update(OVERALL_ACCURACY=self.accuracy.overall, KAPPA=self.accuracy.kappa)


def image_indices(image: Image, labels: Reader, memberships: Sequence[Reader], job: Job) -> Validity:
    """Internal indices, on a sample."""
    rows, columns = image.draw(min(MOST_SAMPLES, SAMPLE_VALUES // image.bands))
    picked = np.empty((1 + len(memberships), len(rows)))
    for strip in job.each(strips(image.shape)):
        here = (strip.top <= rows) & (rows < strip.bottom)
        picked[:, here] = [read(strip)[rows[here] - strip.top, columns[here]] for read in (labels, *memberships)]
    known = ~np.isnan(picked).any(axis=0)
    values = image.at(rows, columns)[:, known]
    return Validity(internal_indices(values, picked[0, known], picked[1:, known] if memberships else None))


def image_pairs(image: Image, labels: Reader, truth: Reader, job: Job) -> np.ndarray:
    """`pair_counts` over all pixels whose `truth` is not 0."""
    pairs = []
    for strip in job.each(strips(image.shape)):
        clusters, classes = labels(strip), np.nan_to_num(truth(strip))
        known = image.valid(strip) & (classes != 0) & ~np.isnan(clusters)
        pairs.append(pair_counts(clusters[known], classes[known]))
    return np.hstack(pairs)


def majority_classes(model: Model, image: Image, truth: Reader, names: Mapping[float, str], job: Job) -> dict[int, str]:
    """For each cluster that meets a known class, the name of the one that it meets most."""
    labels = model.label_image(image, job=job).labels
    pairs = image_pairs(image, lambda window: labels[window.key], truth, job)
    if not pairs.size:
        raise ToolError(tr("No example lies on a valid pixel of the image."))
    accuracy = Accuracy.of(pairs, names, {})
    return {int(label): accuracy.classes[index] for label, index in accuracy.class_of.items()}


def table_indices(values: np.ndarray, labels: np.ndarray, memberships: np.ndarray | None) -> Validity:
    """For `values` and `memberships` with a row for each sample. `labels` are negative where unknown."""
    rows = subsample(np.flatnonzero((labels >= 0) & ~np.isnan(values).any(axis=1)), MOST_SAMPLES)
    return Validity(
        internal_indices(values[rows].T, labels[rows], None if memberships is None else memberships[rows].T)
    )
