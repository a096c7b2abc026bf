"""Marks that review pages exported, and merging them into a layer's."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import dropwhile
from pathlib import Path

from ..files.delimited import read_rows
from ..messages import ToolError, tr
from .marks import CONFIRMED, PLACE, REJECTED, SAME_PLACE, UNREVIEWED, Hit, is_marked, matches, status_labels, status_of

# Of format 2. Format 1 has rank, path, px, py, latitude, longitude, placed, status and note, and a row for every hit.
COLUMNS = (
    *("id", "status", "note", "latitude", "longitude", "error_m", "placed", "utm", "mgrs"),
    *("rank", "path", "time_s", "px", "py", "identity"),
)
NEEDED = {"path", "px", "py", "status", "note"}
THOUSANDS = re.compile(r"[,.\s](?=\d{3}$)")
ESCAPED = tuple("'" + start for start in "=+-@\t\r'")


def read_marks(path: Path) -> list[Hit]:
    """The rows that have a status or a note, also after a spreadsheet has saved the file."""

    rows = dropwhile(lambda row: not {cell.strip().lower() for cell in row} >= NEEDED, read_rows(path))
    names = [name.strip().lower() for name in next(rows, ())]
    try:
        if not names:
            raise ValueError(tr("it is no export of a review page."))
        marks = [_mark(dict(zip(names, map(_unescaped, row)))) for row in rows]
    except ValueError as error:
        raise ToolError(tr("Cannot read {path}: {cause}", path=path, cause=error)) from None
    return list(filter(is_marked, marks))


def _unescaped(cell: str) -> str:
    return (cell[1:] if cell.startswith(ESCAPED) else cell).strip()


def _mark(row: dict[str, str]) -> Hit:
    def number(name: str) -> float:
        text = THOUSANDS.sub("", row[name]) if name in ("px", "py") else row[name]
        try:
            return float(text.replace(",", ".").replace("\u2212", "-"))
        except ValueError:
            raise ValueError(tr("{text} stands among its numbers.", text=repr(text))) from None

    if not row.keys() >= NEEDED - {"note"}:
        raise ValueError(tr("a row is cut short."))
    if row["status"].lower() not in ("", *status_labels()):
        raise ValueError(tr("{status} is no status.", status=repr(row["status"])))
    place = (number("longitude"), number("latitude")) if row.get("longitude") and row.get("latitude") else None
    seen = f"{row['path']} ({number('px'):.0f}, {number('py'):.0f})"
    return {**row, "status": status_of(row), "sightings": seen, PLACE: place}


def _as_exported(hit: Hit) -> Hit:
    place = None if hit["longitude"] is None else (hit["longitude"], hit["latitude"])
    return {"sightings": f"{hit.get('image')} ({hit.get('px')}, {hit.get('py')})", **hit, PLACE: place}


def merge_marks(hits: Sequence[Hit], files: Sequence[Sequence[Hit]]) -> tuple[dict[int, Hit], list[Hit]]:
    """The new status and note of each of `hits` that changes, by its index; and the marks that belong to none.

    Where marks disagree, confirmed wins and all notes are kept. The hits have a longitude and a latitude.
    """
    placed = list(map(_as_exported, hits))
    merged = [{"status": status_of(hit), "note": str(hit.get("note") or "")} for hit in hits]
    before, strays = [dict(each) for each in merged], []
    for marks in files:
        found = matches(marks, placed, (), SAME_PLACE)
        strays += [mark for number, mark in enumerate(marks) if number not in found]
        for number, index in found.items():
            own, other = merged[index], marks[number]
            own["status"] = max(own["status"], other["status"], key=(UNREVIEWED, REJECTED, CONFIRMED).index)
            known = [line.strip() for line in own["note"].splitlines()]
            added = [line for line in other.get("note", "").splitlines() if line.strip() not in known]
            own["note"] = "\n".join([own["note"], *added] if own["note"] else added)
    return {index: own for index, own in enumerate(merged) if own != before[index]}, strays
