"""A map's thematic accuracy against known classes (Congalton 1991), and its classes' true areas."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Callable

import numpy as np

from ..job import Job
from ..tiles import Window, strips

if TYPE_CHECKING:
    from ..raster.grid import Grid

Reader = Callable[[Window], np.ndarray]  # values in a window of the image; NaN where unknown
HECTARE = 10_000  # square metres


@dataclass
class Accuracy:
    """
    Attributes
    ----------
    classes : list of str
    matrix : ndarray of shape (classes, classes)
        Counts, with a row for each mapped class and a column for each known one.
    class_of : dict
        The index in `classes` of each label.
    by_majority : bool
        Some labels had no class of their own, and took the one that they meet most.
    """

    classes: list[str]
    matrix: np.ndarray
    class_of: dict[float, int]
    by_majority: bool

    @classmethod
    def of(cls, pairs: np.ndarray, names: Mapping[float, str], label_names: Mapping[float, str]) -> Accuracy:
        """From `pair_counts`, the `names` of the known classes' values, and those that the map gives its labels."""
        (labels, rows), (values, columns) = (np.unique(each, return_inverse=True) for each in pairs[:2])
        table = np.zeros((len(labels), len(values)), np.int64)
        np.add.at(table, (rows, columns), pairs[2].astype(np.int64))
        classes = [names.get(value, f"{value:g}") for value in values.tolist()]
        own = {label: label_names[label].casefold() for label in labels.tolist() if label in label_names}
        known = [name.casefold() for name in classes]
        if not set(own.values()) & set(known):  # two vocabularies
            own = {}
        classes += dict.fromkeys(label_names[label] for label, name in own.items() if name not in known)
        known = [name.casefold() for name in classes]
        class_of = {
            label: known.index(own[label]) if label in own else int(row.argmax())
            for label, row in zip(labels.tolist(), table)
        }
        matrix = np.zeros((len(classes),) * 2, np.int64)
        np.add.at(matrix[:, : len(values)], list(class_of.values()), table)
        return cls(classes, matrix, class_of, len(own) < len(labels))

    @property
    def overall(self) -> float:
        return float(np.trace(self.matrix) / self.matrix.sum())

    @property
    def kappa(self) -> float:
        """Cohen's (1960)."""
        chance = float((self.matrix.sum(axis=0) / self.matrix.sum()) @ (self.matrix.sum(axis=1) / self.matrix.sum()))
        return (self.overall - chance) / (1 - chance) if chance < 1 else np.nan

    @property
    def users(self) -> np.ndarray:
        """For each class, the share of what is mapped as it that is it; NaN if nothing is."""
        return self._right_among(self.matrix.sum(axis=1))

    @property
    def producers(self) -> np.ndarray:
        """For each class, the share of it that is mapped as it."""
        return self._right_among(self.matrix.sum(axis=0))

    @property
    def f1(self) -> np.ndarray:
        return self._right_among((self.matrix.sum(axis=0) + self.matrix.sum(axis=1)) / 2)

    def _right_among(self, totals: np.ndarray) -> np.ndarray:
        return np.diag(self.matrix) / np.where(totals > 0, totals, np.nan)

    def class_hectares(self, by_label: Mapping[float, float]) -> Sequence[float]:
        return [
            sum(by_label.get(n, 0) for n, own in self.class_of.items() if own == i) for i in range(len(self.classes))
        ]


def hectares(labels: Reader, grid: Grid, job: Job = Job()) -> dict[float, float]:
    """The area on the ellipsoid of each label on `grid`; empty if that does not lie on the earth."""
    areas: dict[float, float] = {}
    for strip in job.each(strips(grid.shape)) if grid.on_earth else ():
        values = labels(strip)
        known = ~np.isnan(values)
        found, places = np.unique(values[known], return_inverse=True)
        sums = np.bincount(places, np.nan_to_num(grid.part(strip).cell_areas()[known]), len(found)) / HECTARE
        for label, area in zip(found.tolist(), sums.tolist()):
            areas[label] = areas.get(label, 0) + area
    return areas
