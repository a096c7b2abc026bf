"""The odd rows of a table."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..engine.job import Job
from ..engine.similarity.fields import FieldChoice
from ..engine.tables.outliers import row_distances
from ..engine.tables.table import Table

MOST_REASONS, LEAST_SHARE = 3, 0.2


@dataclass(eq=False, repr=False)
class RowAnomalies:
    """
    Attributes
    ----------
    score, rank : ndarray of shape (rows,)
        The distance to the nearest rows, over that of the median row; and its rank from 1.
    shares : dict
        For each field, its share in each row's squared distance.
    """

    score: np.ndarray
    rank: np.ndarray
    shares: dict[str, np.ndarray]

    @cached_property
    def reasons(self) -> list[list[str]]:
        """For each row, the few fields that make it odd, the most telling first."""
        names, shares = list(self.shares), np.transpose(list(self.shares.values()))
        order = np.argsort(-shares, axis=1, kind="stable")[:, :MOST_REASONS]
        best = np.take_along_axis(shares, order, axis=1)
        counts = np.count_nonzero((best > 0) & ((best >= LEAST_SHARE) | (best >= best[:, :1] / 2)), axis=1)
        return [[names[index] for index in own[:count]] for own, count in zip(order.tolist(), counts.tolist())]


def find_anomalies_table(table: Any, *, random_state: int = 0, job: Job = Job(), **fields: Any) -> RowAnomalies:
    """Find the rows that are unlike all others, over text and number fields together, and the fields that make them so.

    Parameters
    ----------
    table : mapping of columns, DataFrame, list of records, or array
    random_state : int
        Of the sample of 192 to 1,024 rows that each row is compared with.
    **fields
        As in `msm`, without `weights`.

    Returns
    -------
    RowAnomalies

    References
    ----------
    Angiulli and Pizzuti (2002), Fast outlier detection in high dimensional spaces.
    """
    if "weights" in fields:
        raise TypeError("find_anomalies_table takes no weights")
    used = FieldChoice(**fields).read(Table.of(table), None, job)[0]
    terms = row_distances(used, random_state, job)
    totals = terms.sum(axis=1)
    score = np.sqrt(totals / (np.median(totals) or totals.mean() or 1))
    rank = np.argsort(np.argsort(-score, kind="stable")) + 1
    shares = terms / np.maximum(totals, 1e-30)[:, None]
    return RowAnomalies(score, rank, {field.name: own for field, own in zip(used, shares.T)})
