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
    from osgeo import gdal

    from ..raster.access import gdal_calls
    from ..raster.bands import in_nanometres

    data = next((each for each in (path.with_suffix(""), path.with_suffix(".sli")) if each.is_file()), path)
    with gdal_calls(path) as done:
        dataset = done(gdal.OpenEx(str(data if path.suffix.lower() == ".hdr" else path), allowed_drivers=["ENVI"]))
        if dataset.RasterCount != 1:
            raise done.error(tr("it is an image, and no spectral library."))
        values, header = done(dataset.ReadAsArray()).astype(float), dataset.GetMetadata("ENVI")
    names, wavelengths = (
        [each.strip() for each in header.get(key, "").strip("{} ").split(",")]
        for key in ("spectra_names", "wavelength")
    )
    known = len(wavelengths) == values.shape[1] > 1
    return Library(values, in_nanometres(np.array(wavelengths, float)) if known else None, tuple(names))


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
    if len(values) > 1 and (wavelengths := _as_wavelengths(values[0])) is not None:
        return Library(values[1:], wavelengths, names[1:])
    return Library(values, None, names)


def _as_wavelengths(values: np.ndarray) -> np.ndarray | None:
    """A sensor's ranges may overlap, so they need only nearly always rise or fall."""
    from ..raster.bands import in_nanometres

    nanometres, rising = in_nanometres(values), np.mean(np.diff(values) > 0)
    is_light = SPECTRAL_RANGE[0] <= nanometres.min() and nanometres.max() <= SPECTRAL_RANGE[1]
    return nanometres if is_light and not 0.05 < rising < 0.95 else None
