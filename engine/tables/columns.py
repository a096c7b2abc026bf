"""Table cells as people type them: blanks, stray spaces, and numbers with any decimal mark."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import Any

import numpy as np

from ..messages import ToolError, tr

MISSING = frozenset(["", "na", "n/a", "#n/a", "nan", "null", "?", "-", "\u2013", "\u2014", "inf", "-inf", "+inf"])
GROUPED = r"[-+]?(?:\d{{1,3}}(?:[{group}]\d{{3}})+|\d*)(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
SPACES = " '\u2019"
POINT = re.compile(GROUPED.format(group="," + SPACES, mark="."))
COMMA = re.compile(GROUPED.format(group="." + SPACES, mark=","))
IDENTIFIER = re.compile(r"(?i:(|.*[_ ])(f?id|[ogu]id|uuid|objectid)(_\d+)?|index|unnamed: 0)|.*[a-z]I[dD]")
LABEL = re.compile(
    r"(?i:(|.*[_ .])(class|label|cluster)(es|s)?([_ ]?(id|name|no|code|\d+))?|membership|uncertainty|member_\d+)"
)
UNIT = re.compile(
    r"([$€£¥]?) ?([-+\u2212]?[\d.,' \u2019]*\d) ?([%‰$€£¥]|°[CF]?|[kcm]?m[23]?|k?g|ha|(?<= )[^\W\d][\w/]{0,4}|)"
)
TIME = re.compile(r"(\d\d?\d?):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)?", re.I)
DAY_AND_TIME = re.compile(rf"(.+?)(?:T|,? +)({TIME.pattern}) ?(?:Z|UTC|([-+]\d\d):?(\d\d)?)?", re.I)
DATE = re.compile(r"(\d{4}|\d\d?)([-./])(\d\d?)\2(\d{4}|\d\d?)")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
NAMED_DATE = re.compile(rf"(?:(\d\d?)[-./ ]+)?({'|'.join(MONTHS)})[a-z]*[-./, ]+(?:(\d\d?)[-./, ]+)?(\d{{4}})", re.I)
TOTALS = ("total", "totals", "total:", "grand total", "sum")
MOSTLY = 0.5  # a column with more than this share of numbers, or of dates, is meant to hold only such
LARGEST = 1e100  # whose square can still be summed


def clean(cell: Any) -> Any:
    """A cell without surrounding spaces; None if it is blank or says that the value is missing."""
    if isinstance(cell, str):
        cell = (cell if cell.isascii() else unicodedata.normalize("NFKC", cell)).strip()
        return None if len(cell) < 5 and cell.lower() in MISSING else cell
    return None if isinstance(cell, float) and not abs(cell) < np.inf else cell


def uses_decimal_comma(columns: Sequence[Sequence[Any]]) -> bool | None:
    """What the first cell that can be read only one way says about the table; None if there is none."""
    for cells in columns:
        for cell in cells[:2000]:
            if isinstance(cell, str) and cell[-1].isdigit():
                point, comma = bool(POINT.fullmatch(cell)), bool(COMMA.fullmatch(cell))
                if point != comma or (point and cell.lstrip("+-")[:2] in ("0,", "0.")):
                    return comma if point != comma else "0," in cell
    return None


def kind_of(cell: Any) -> str:
    """ "number" (a time of day is one), "date" or "word"."""
    if not isinstance(cell, str):
        return "number"
    if _date_parts(cell):
        return "date"
    match = UNIT.fullmatch(cell)
    text = (match[2] if match else cell).replace("\u2212", "-")
    is_number = re.match(r"[-+]?[.,]?\d", text) and (POINT.fullmatch(text) or COMMA.fullmatch(text))
    return "number" if is_number or TIME.fullmatch(cell) else "word"


def rough_number(cell: Any) -> float:
    """A number without regard to its column, so with any comma as a decimal mark unless it cannot be."""
    comma = uses_decimal_comma([[cell]]) is not False
    with suppress(ToolError):
        return float(numbers("", [cell], comma, required=True)[0])  # type: ignore[index]
    return 0.0


def _seconds(cell: Any) -> float | None:
    if not (match := isinstance(cell, str) and TIME.fullmatch(cell)):
        return None
    hours = int(match[1]) % 12 + 12 * (match[4].lower() == "p") if match[4] else int(match[1])
    return 3600 * hours + 60 * int(match[2]) + float((match[3] or "0").replace(",", "."))


def _without_unit(cells: Sequence[Any]) -> dict[Any, Any]:
    """Each distinct cell as seconds, or without the commonest unit or currency. Those with another are left out."""
    distinct = [cell for cell in dict.fromkeys(cells) if cell is not None]
    units = {cell: match for cell in distinct if isinstance(cell, str) and (match := UNIT.fullmatch(cell))}
    times = {cell: seconds for cell in distinct if cell not in units and (seconds := _seconds(cell)) is not None}
    if len(times) > len(units):
        return times
    usual = next((unit for unit, _ in Counter(match.group(1, 3) for match in units.values()).most_common(1)), ("", ""))
    if usual == ("", ""):
        return {cell: cell for cell in distinct}
    return {cell: match[2] for cell, match in units.items() if match.group(1, 3) == usual}


def numbers(name: str, cells: Sequence[Any], comma: bool | None, *, required: bool) -> np.ndarray | None:
    """Cleaned `cells` as floats, NaN where missing. None if they are words, unless numbers are `required`."""
    values = _plain_numbers(cells, comma)
    if values is None:
        values = _typed_numbers(name, cells, comma, required)
    if values is not None and (np.abs(values) > LARGEST).any():
        raise ToolError(tr("Field {name} has numbers beyond {most:g}. Change its unit.", name=name, most=LARGEST))
    return values


def _decimal_comma(cells: Sequence[Any], of_table: bool | None) -> bool | None:
    own = uses_decimal_comma([cells])
    return of_table if own is None else own


def _plain_numbers(cells: Sequence[Any], comma: bool | None) -> np.ndarray | None:
    with suppress(ValueError, TypeError):
        return None if _decimal_comma(cells, comma) else np.array(cells, float)
    return None


def _typed_numbers(name: str, cells: Sequence[Any], comma: bool | None, required: bool) -> np.ndarray | None:
    bare = _without_unit(cells)
    comma = _decimal_comma(list(bare.values()), comma)
    pattern, marks = (
        (COMMA, str.maketrans(",", ".", "." + SPACES)) if comma else (POINT, str.maketrans("", "", "," + SPACES))
    )
    read: dict[Any, float] = {None: np.nan}
    for cell, value in bare.items():
        text = value.replace("\u2212", "-") if isinstance(value, str) else None
        if isinstance(value, (int, float)):
            read[cell] = value
        elif text is not None and pattern.fullmatch(text) and re.match(r"[-+]?[.,]?\d", text):
            if comma is None and "," in text:
                raise ToolError(
                    tr(
                        "In field {name}, the comma of {cell} may mark decimals or thousands. "
                        "Save the table without grouping.",
                        name=name,
                        cell=cell,
                    )
                )
            read[cell] = float(text.translate(marks))
    words = [cell for cell in cells if cell not in read]
    if not words:
        return np.array([read[cell] for cell in cells])
    if required or _mostly(cells, "number"):
        raise ToolError(
            tr(
                "Field {name} should hold numbers, but has {cell}. Correct it, or choose the fields.",
                name=name,
                cell=repr(words[0])[:60],
            )
        )
    return None


def _mostly(cells: Sequence[Any], kind: str) -> bool:
    some = Counter(cell for cell in cells[:: 1 + len(cells) // 500] if cell is not None)
    return sum(count for cell, count in some.items() if kind_of(cell) == kind) > MOSTLY * sum(some.values())


def _date_parts(cell: str) -> tuple[list[int], float] | None:
    """The three numbers of a date in their written order, and its time as a share of a day."""
    time = 0.0
    if ":" in cell and (stamp := DAY_AND_TIME.fullmatch(cell)):
        cell, (hours, minutes) = stamp[1], stamp.groups("0")[-2:]
        time = ((_seconds(stamp[2]) or 0) - 3600 * int(hours) - 60 * int(hours[0].strip("0") + minutes)) / 86400
    if named := NAMED_DATE.fullmatch(cell):
        cell = f"{named[4]}-{MONTHS.index(named[2].lower()) + 1}-{named[1] or named[3] or 1}"
    match = DATE.fullmatch(cell)
    if not match or not (4 in (len(match[1]), len(match[4])) or match[2] == "/"):
        return None
    return [int(match[group]) for group in (1, 3, 4)], time


def holds_dates(cells: Sequence[Any]) -> bool:
    return _mostly(cells, "date")


def dates(name: str, cells: Sequence[Any]) -> list[float | None] | None:
    """Text such as 2020-01-31 12:00, 31/1/2020 or 31 Jan 2020 as days since 1970; None if most cells are not such."""
    if not holds_dates(cells):
        return None
    parts = {cell: _date_parts(str(cell)) for cell in dict.fromkeys(cells) if cell is not None}
    known = {cell: part for cell, part in parts.items() if part and max(part[0]) > 999}
    readings = []
    for order in ((0, 1, 2), (2, 1, 0), (2, 0, 1)) if len(known) == len(parts) else ():
        with suppress(ValueError):
            days = {
                cell: (date(*(ymd[i] for i in order)) - date(1970, 1, 1)).days + time
                for cell, (ymd, time) in known.items()
            }
            readings += [days] if days not in readings else []
    if len(readings) > 1:
        raise ToolError(
            tr("In field {name}, day and month cannot be told apart. Write dates as 2020-12-31.", name=name)
        )
    if not readings:
        odd = next((cell for cell in parts if cell not in known), next(iter(parts)))
        text = tr("Field {name} should hold dates, but has {cell}. Write all as 2020-12-31, or choose the fields.")
        raise ToolError(text.format(name=name, cell=repr(odd)[:60]))
    return [readings[0].get(cell) for cell in cells]


def is_label(name: str) -> bool:
    """Whether the name is that of a known class, or of an earlier clustering's result."""
    return bool(LABEL.fullmatch(name.strip()))


def is_identifier(name: str, cells: Sequence[Any]) -> bool:
    """By its name, or because it counts the rows."""
    if IDENTIFIER.fullmatch(name.strip()):
        return True
    if len(cells) < 20 or str(cells[0]) not in ("0", "1"):
        return False
    return all(str(cell) == str(number) for number, cell in enumerate(cells, int(cells[0])))


def codes(cells: Sequence[Any]) -> np.ndarray:
    """A number from 0 for each distinct cell, in order of appearance; -1 where it is missing."""
    known = {cell: code for code, cell in enumerate(dict.fromkeys([None, *cells]), -1)}
    return np.fromiter(map(known.__getitem__, cells), np.int64, len(cells))


def _category(cell: Any) -> Any:
    """3, 3.0 and "3" are one value, so that layers of different field types compare.

    So are "Forest" and "forest", but not short codes such as "Ab" and "AB".
    """
    if isinstance(cell, str):
        return cell.casefold() if len(cell) > 3 else cell
    return cell if cell is None else str(int(cell) if cell == int(cell) else cell)


def categories(cells: Sequence[Any]) -> np.ndarray:
    """Nominal values as float codes, NaN where missing."""
    found = codes([_category(cell) for cell in cells])
    return np.where(found < 0, np.nan, found)


def levels(name: str, cells: Sequence[Any], order: str) -> np.ndarray:
    """Ordinal values as level numbers, by an `order` such as "low < medium < high"."""
    number = {
        str(clean(level)).casefold(): float(index)
        for index, level in enumerate(re.split(r"\s<\s" if " < " in order else "[<,]", order))
    }
    keys = [None if cell is None else _category(cell).casefold() for cell in cells]
    if unknown := [key for key in dict.fromkeys(keys) if key is not None and key not in number]:
        raise ToolError(
            tr(
                "Give the order of all levels of {name}, as in: {name}: {levels}",
                name=name,
                levels=" < ".join(unknown[:8]),
            )
        )
    return np.array([np.nan if key is None else number[key] for key in keys])
