"""Deciding how each field of a table is compared."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..job import Job
from ..messages import ToolError, tr
from ..tables import columns
from ..tables.table import Table
from .rows import Field


@dataclass(frozen=True)
class FieldChoice:
    """
    Attributes
    ----------
    nominal, ordinal, numeric : sequence of str
        If all are empty, text is nominal, numbers and dates are numeric, and identifiers and labels are left out.
    levels : mapping
        For a field of ordinal text its order, as "low < medium < high" or as a list.
    weights : mapping
        Of the fields that do not weigh 1.
    """

    nominal: Sequence[str] = ()
    ordinal: Sequence[str] = ()
    numeric: Sequence[str] = ()
    levels: Mapping[str, str | Sequence[str]] = field(default_factory=dict)
    weights: Mapping[str, float] = field(default_factory=dict)

    def read(self, table: Table, reference: Table | None, job: Job) -> tuple[list[Field], np.ndarray]:
        """The table's fields, and the values in them of the `reference`, of shape (its rows, fields)."""
        orders = {name: order if isinstance(order, str) else " < ".join(order) for name, order in self.levels.items()}
        levels = {table.spelling(name): order for name, order in orders.items()}
        weights = {table.spelling(name): weight for name, weight in self.weights.items()}
        kinds = self._chosen(table) or _by_content(table, reference, levels, job)
        job.on_note(tr("Fields used: {names}", names=", ".join(f"{name} ({kind})" for name, kind in kinds.items())))
        fields, wanted, both = [], [], [table] if reference is None else [table, reference]
        for name, kind in kinds.items():
            if kind == "nominal":
                values = columns.categories([cell for source in both for cell in source.cells(name)])
            elif kind == "ordinal" and (name in levels or not table.holds_numbers(name)):
                cells = [cell for source in both for cell in source.cells(name)]
                values = columns.levels(name, cells, levels.get(name, ""))
            else:
                values = np.concatenate([source.numbers(name) for source in both])
            fields.append(Field(name, kind, values[: len(table)], weights.get(name, 1)))
            wanted.append(values[len(table) :])
        return fields, np.transpose(wanted)

    def _chosen(self, table: Table) -> dict[str, str]:
        lists = {"nominal": self.nominal, "ordinal": self.ordinal, "numeric": self.numeric}
        listed = [
            (table.spelling(name), kind)
            for kind, names in lists.items()
            for name in ([names] if isinstance(names, str) else names)
        ]
        if len(dict(listed)) < len(set(listed)):
            raise ToolError(tr("A field can be in only one of the three lists."))
        return dict(listed)


def _by_content(table: Table, reference: Table | None, levels: Mapping[str, str], job: Job) -> dict[str, str]:
    names = table.usable(job)
    if absent := [name for name in names if reference is not None and not reference.has(name)]:
        job.on_note(tr("Left out, as the reference lacks them: {names}", names=", ".join(absent)))
    kinds = {
        name: "ordinal" if name in levels else "numeric" if table.holds_numbers(name) else "nominal"
        for name in names
        if name not in absent
    }
    if not kinds:
        raise ToolError(tr("No field can be compared. QGIS reads these fields: {names}.", names=table.listed()))
    return kinds
