"""Telling a text table's header from its titles and its data, which the formats themselves leave open."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..messages import ToolError, tr
from . import columns

TITLE_LINES = 20
YEARS = (1800, 2200)

Row = Sequence[Any]  # of cleaned cells


def find_header(rows: Sequence[Row], named: bool) -> int | None:
    """The index of the header among a table's first `rows`; None if it starts with data.

    `named` says that the reader has taken the first row for the header, which stands unless the rest contradict it.
    """
    width = max(map(_filled, rows))
    first = next((index for index, row in enumerate(rows[:TITLE_LINES]) if 2 * _filled(row) > width), 0)
    if (
        first
        and not (named and _is_header(rows[0], rows[1:], default=False))
        and _is_header(rows[first], rows[first + 1 :], default=True)
    ):
        return first
    below = [row for row in rows[1:] if _filled(row)]
    return 0 if (_is_header(rows[0], below, default=True) if below else named) else None


def _filled(row: Row) -> int:
    """A header may leave its first cell blank."""
    return sum(cell is not None for cell in row) + (len(row) > 1 and row[0] is None and row[1] is not None)


def _is_header(row: Row, below: Sequence[Row], *, default: bool) -> bool:
    """`default` is for words that nothing speaks for or against."""
    labels, values, recurring = [], [], []
    for cell, column in zip(row, zip(*below)):
        cells = [other for other in column if other is not None]
        if cell is None or not cells:
            continue
        usual = Counter(map(columns.kind_of, cells)).most_common(1)[0][0]
        if usual != "word" and columns.kind_of(cell) != usual:
            return default or 2 * _filled(row) > len(row)
        if usual == "number":
            numbers = [columns.rough_number(each) for each in (cell, *cells) if columns.kind_of(each) == usual]
            labels.append(numbers[0])
            values.append(numbers[1:])
        else:
            recurring.append(usual != "word" or cell in cells)
    if labels:
        return _are_labels(np.array(labels), values, row)
    if any(recurring) and not all(recurring) and 2 * sum(recurring) >= len(recurring):
        raise _ambiguous(row)
    return default and not (recurring and all(recurring))


def _are_labels(first: np.ndarray, values: list[list[float]], row: Row) -> bool:
    """Whether numbers above columns of numbers name them, as years and wavelengths do."""
    low, high = np.array([min(column) for column in values]), np.array([max(column) for column in values])
    outside = np.mean((first < low - (high - low)) | (first > high + (high - low))) >= 0.5
    steps = np.diff(first)
    years = bool(np.all((first % 1 == 0) & (YEARS[0] <= first) & (first <= YEARS[1])))
    in_order = bool(np.all(steps > 0) or np.all(steps < 0))
    even = len(first) >= (2 if years else 4) and in_order and np.allclose(steps, steps[0])
    if even and not np.all((YEARS[0] <= low) & (high <= YEARS[1]) if years else np.allclose(np.diff(low), steps[0])):
        return True
    if outside and not (in_order and (years or len(first) > 2)) and len(values[0]) >= TITLE_LINES // 4:
        raise _ambiguous(row)
    return bool(outside and in_order and (years or len(first) > 2))


def _ambiguous(row: Row) -> ToolError:
    cells = ", ".join("" if cell is None else str(cell) for cell in row)[:100]
    return ToolError(
        tr("The row {cells} may be a header or data. Start the table with names that are words.", cells=cells)
    )
