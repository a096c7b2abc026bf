"""Known spectra, from arrays, text tables and ENVI libraries."""

from __future__ import annotations

import re
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..files.delimited import read_rows
from ..messages import ToolError, tr

if TYPE_CHECKING:
    from ..raster.access import FilePath

MOST_SPECTRA = 200
MISSING = ("", "nan", "na", "n/a", "null", "-")
NO_VALUE = -1e30  # the USGS library's is below it
NUMBER = re.compile(r"([-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?) ?(?:nm|[u\u00b5\u03bc]m|%)?", re.I)
ENVI_ENTRY, ENVI_LISTS = re.compile(r"^([^=\n]+)=[ \t]*(\{[^}]*\}|.*)", re.M), ("spectra names", "wavelength")
ENVI_TYPES = {"1": "u1", "2": "i2", "3": "i4", "4": "f4", "5": "f8", "12": "u2", "13": "u4"}
WAVELENGTH_NAME = re.compile(r"wave|wvl|lambda|\bnm\b|micro", re.I)
SPECTRAL_RANGE = (250, 20_000)  # nanometres


class Library(NamedTuple):
    """`values` has the shape (spectra, samples), and is NaN where unknown. `wavelengths` are nanometres, if known."""

    values: np.ndarray
    wavelengths: np.ndarray | None = None
    names: tuple[str, ...] = ()

    @classmethod
    def of(cls, values: Any) -> Library:
        return cls(np.atleast_2d(np.asarray(values, float)))


def read_library(path: FilePath, name: str = "") -> Library:
    """The spectrum called `name`, or all."""
    path = Path(path)
    values, wavelengths, names = _read_envi(path) if path.suffix.lower() in (".sli", ".hdr") else _read_text(path)
    if name:
        if not (chosen := [index for index, own in enumerate(names) if own.casefold() == name.strip().casefold()]):
            raise ToolError(
                tr("There is no spectrum {name}. The file has: {names}", name=name, names=", ".join(names)[:300])
            )
        values = values[chosen]
    if len(values) > MOST_SPECTRA:
        raise ToolError(tr("The file holds more than {most} spectra. Name one of them.", most=MOST_SPECTRA))
    return Library(np.where(values > NO_VALUE, values, np.nan), wavelengths, names)


def _read_envi(path: Path) -> Library:
    """GDAL refuses these. The header has lines of key = value, and lists in braces; the data are bare numbers."""
    from ..raster.bands import in_nanometres

    stem = path.with_suffix("").with_suffix("") if path.name.lower().endswith(".sli.hdr") else path.with_suffix("")
    beside = {file.name.lower(): file for file in path.parent.iterdir()}
    name = stem.name.lower()
    try:
        text = (beside.get(f"{name}.sli.hdr") or beside[f"{name}.hdr"]).read_text(encoding="utf-8", errors="replace")
        header = {key.strip().lower(): value.strip("{} \r\n") for key, value in ENVI_ENTRY.findall(text)}
        if int(header["bands"]) != 1:
            raise ValueError(tr("it is an image, and no spectral library."))
        dtype = "<>"[int(header.get("byte order", 0))] + ENVI_TYPES[header["data type"]]
        shape, start = (int(header["lines"]), int(header["samples"])), int(header.get("header offset", 0))
        values = np.fromfile(beside[f"{name}.sli"], dtype, offset=start).reshape(shape).astype(float)
        names, wavelengths = ([each.strip() for each in header.get(key, "").split(",")] for key in ENVI_LISTS)
        known = in_nanometres(np.array(wavelengths, float)) if len(wavelengths) == shape[1] > 1 else None
    except (KeyError, IndexError, ValueError) as error:
        cause = tr("it lacks {name}.", name=error) if isinstance(error, KeyError) else error
        raise ToolError(tr("Cannot read {path}: {cause}", path=path, cause=cause)) from None
    return Library(values, known, tuple(names))


def _number(cell: str) -> float | None:
    """NaN for a missing value, and None for text."""
    if found := NUMBER.fullmatch(cell.strip().replace("\u2212", "-")):
        return float(found[1].replace(",", "."))
    return np.nan if cell.strip().lower() in MISSING else None


def _read_text(path: Path) -> Library:
    """Spectra run along the table's longer side. Names may stand before them, and wavelengths as the first of them."""
    cells = np.array(list(zip_longest(*read_rows(path), fillvalue="")), object).T
    numbers = np.vectorize(_number, [object])(cells) if cells.size else np.empty((0, 0))
    is_text, numbers = np.equal(numbers, None), numbers.astype(float)  # type: ignore[call-overload]
    rows, columns = (np.flatnonzero(np.isfinite(numbers).any(axis=axis)) for axis in (1, 0))
    if len(rows) > len(columns):
        cells, numbers, is_text, rows, columns = cells.T, numbers.T, is_text.T, columns, rows
    if len(columns) < 2:
        raise ToolError(tr("Cannot read {path}: {cause}", path=path, cause=tr("it holds no spectrum.")))
    inside = np.ix_(rows, np.arange(columns[0], columns[-1] + 1))
    if is_text[inside].any():
        cause = tr("{text} stands among its numbers.", text=repr(cells[inside][is_text[inside]][0]))
        raise ToolError(tr("Cannot read {path}: {cause}", path=path, cause=cause))
    values = numbers[inside]
    names = tuple(next((cell.strip() for cell in cells[row, : columns[0]][::-1] if cell.strip()), "") for row in rows)
    if (
        len(values) > 1
        and np.array_equal(values[0] - values[0, 0], np.arange(values.shape[1]))
        and values[0, 0] in (0, 1)
    ):
        values, names = values[1:], names[1:]  # the bands' numbers
    place = next((index for index, name in enumerate(names) if WAVELENGTH_NAME.search(name)), 0)
    if len(values) > 1 and (wavelengths := _as_wavelengths(values[place])) is not None:
        return Library(np.delete(values, place, axis=0), wavelengths, names[:place] + names[place + 1 :])
    return Library(values, None, names)


def _as_wavelengths(values: np.ndarray) -> np.ndarray | None:
    """A sensor's ranges may overlap, so they need only nearly always rise or fall."""
    from ..raster.bands import in_nanometres

    nanometres, rising = in_nanometres(values), np.mean(np.diff(values) > 0)
    is_light = SPECTRAL_RANGE[0] <= nanometres.min() and nanometres.max() <= SPECTRAL_RANGE[1]
    return nanometres if is_light and not 0.05 < rising < 0.95 else None
