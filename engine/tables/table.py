"""A table's columns: which of them describe a row, and their values as numbers."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from ..job import Job
from ..messages import ToolError, tr
from . import columns


class Table:
    """Named columns of cells that have passed through `columns.clean`.

    Parameters
    ----------
    names : sequence of str
    cells : sequence of list
        One list for each column.
    dated : collection of str
        The columns whose numbers stand for dates.
    """

    def __init__(self, names: Sequence[str], cells: Sequence[list[Any]], dated: Collection[str] = ()) -> None:
        self.names, self._cells, self._dated = [name.strip() for name in names], cells, dated
        self._parsed: dict[str, Any] = {}
        self._comma = columns.uses_decimal_comma(cells)

    @classmethod
    def of(cls, data: Any) -> Table:
        """From a table, a mapping of columns, a DataFrame, a list of records, or an array of shape (rows, fields)."""
        if isinstance(data, Table):
            return data
        if isinstance(data, np.ndarray) and data.ndim == 2:
            data = dict(enumerate(data.T, 1))
        elif not hasattr(data, "keys"):
            rows = list(data)
            is_record = bool(rows) and hasattr(rows[0], "keys")
            keys = list(rows[0].keys()) if is_record else range(len(rows[0]) if rows else 0)
            data = {key if is_record else key + 1: [row[key] for row in rows] for key in keys}
        cells = {str(name): _cells(data[name]) for name in data.keys()}  # noqa: SIM118
        if len({len(column) for column in cells.values()}) != 1 or not any(cells.values()):
            raise ValueError("A table needs columns of one length, and at least one row.")
        return cls(list(cells), list(cells.values()))

    def __len__(self) -> int:
        return len(self._cells[0]) if self._cells else 0

    def has(self, name: str) -> bool:
        return name.strip().lower() in map(str.lower, self.names)

    def spelling(self, name: str) -> str:
        """A field's name as this table writes it."""
        if not self.has(name):
            text = tr("There is no field {name}. QGIS reads these fields: {names}.")
            raise ToolError(text.format(name=name, names=self.listed()))
        name = name.strip()
        return name if name in self.names else next(own for own in self.names if own.lower() == name.lower())

    def listed(self) -> str:
        """The names, for a message."""
        return ", ".join(self.names)[:300]

    def cells(self, name: str) -> list[Any]:
        """The cells of a field; None where missing."""
        return self._cells[self.names.index(self.spelling(name))]

    def holds_numbers(self, name: str) -> bool:
        return self._numbers(name, required=False) is not None

    def numbers(self, name: str) -> np.ndarray:
        """A field as floats, NaN where missing. Dates are days, and times of day seconds."""
        return self._numbers(name, required=True)

    def _numbers(self, name: str, *, required: bool) -> Any:
        if self._parsed.get(name) is None:
            cells = columns.dates(name, self.cells(name)) or self.cells(name)
            self._parsed[name] = columns.numbers(name, cells, self._comma, required=required)
        return self._parsed[name]

    def usable(self, job: Job, *, only_numbers: bool = False, without: Collection[str] = ()) -> list[str]:
        """The fields that describe a row. The log names the others."""
        left_out = {}
        for name, cells in zip(self.names, self._cells):
            if all(cell is None for cell in cells):
                left_out[name] = tr("empty")
            elif columns.is_identifier(name, cells):
                left_out[name] = tr("an identifier")
            elif columns.is_label(name) or name in without:
                left_out[name] = tr("a label")
            elif only_numbers and (name in self._dated or columns.holds_dates(cells)):
                left_out[name] = tr("dates")
            elif only_numbers and not self.holds_numbers(name):
                left_out[name] = tr("text")
        if left_out:
            listed = ", ".join(f"{name} ({reason})" for name, reason in left_out.items())
            job.on_note(tr("Fields left out, unless you choose them: {names}", names=listed))
        return list(dict.fromkeys(name for name in self.names if name not in left_out))

    def matrix(self, chosen: Sequence[str], job: Job, without: Collection[str] = ()) -> tuple[list[str], np.ndarray]:
        """Names and values, of shape (rows, fields), of the `chosen` fields or of all numeric ones."""
        names = list(dict.fromkeys(name.strip() for name in chosen))
        names = names or self.usable(job, only_numbers=True, without=without)
        if not names:
            raise ToolError(tr("No field holds numbers. QGIS reads these fields: {names}.", names=self.listed()))
        job.on_note(tr("Fields used: {names}", names=", ".join(names)))
        return names, np.stack([self.numbers(name) for name in names], axis=1)


def _cells(column: Any) -> list[Any]:
    dtype = getattr(column, "dtype", None)
    if (
        isinstance(dtype, np.dtype)
        and dtype.kind in "iuf"
        and not np.ma.is_masked(column)
        and np.isfinite(column).all()
    ):
        return _as_list(column)  # there is nothing to clean
    return list(map(_plain, _as_list(column)))


def _as_list(column: Any) -> list[Any]:
    if isinstance(column, str) or not hasattr(column, "__len__"):
        return [column]  # a single record
    return column.tolist() if hasattr(column, "tolist") else list(column)


def _plain(cell: Any) -> Any:
    cell = cell.item() if isinstance(cell, np.generic) else cell
    if cell is not None and not isinstance(cell, (str, int, float)):
        cell = None if str(cell) in ("<NA>", "NaT") else str(cell)  # pandas has these for a missing value
    return columns.clean(cell)
