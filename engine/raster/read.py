"""Opening a raster: each pixel is decoded once, into an `Image`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os import fspath

import numpy as np
from osgeo import gdal

from ..image import Image
from ..job import Job
from ..messages import ToolError, tr
from ..planes import Plane, allocate, require_disk
from ..tiles import Window, strips
from .access import Calls, FilePath, gdal_calls
from .decode import Decoder
from .grid import Grid
from .masks import Exclusion
from .validity import Ranges, apply_marks

MOST_PIXELS = 4 * 10**9
WORKING_BYTES = 16  # that a method needs on disk for each pixel, beside the pixel itself


@dataclass
class Raster:
    """An image and its place in a file.

    Attributes
    ----------
    grid : Grid
        Of the whole file.
    window : Window
        The part of `grid` that `image` covers.
    numbers : list of int
        The file's number, from 1, of each band of `image`.
    files : list of str
        All that the raster is read from.
    """

    image: Image
    grid: Grid
    window: Window
    numbers: list[int]
    files: list[str]
    band_count: int


def open_raster(
    path: FilePath,
    *,
    bands: Sequence[int] = (),
    area: Sequence[bytes] | None = None,
    exclude: FilePath | None = None,
    exclude_preset: str = "auto",
    nodata: Mapping[int, Ranges] | None = None,
    crs: str | None = None,
    keep_bands: bool = False,
    as_stored: bool = False,
    shrink: int = 1,
    job: Job = Job(),
) -> Raster:
    """Read a raster and decide which of its pixels and bands are data.

    Parameters
    ----------
    bands : sequence of int
        Numbers from 1; empty takes all data bands.
    area : sequence of bytes, optional
        WKB polygons in the raster's CRS. Only their bounding box is read, and only their inside is valid.
    exclude : path, optional
        A mask raster on any grid, read as `exclude_preset` says (see `masks.PRESETS`).
    nodata : mapping, optional
        For a band's number, the (least, greatest) ranges that replace the file's nodata value.
    crs : str, optional
        WKT that replaces the file's.
    keep_bands : bool
        Keep bands that are constant, duplicate or empty.
    as_stored : bool
        For scores and labels: also expand no palette, look for no collar, and take nodata literally.
    shrink : int
        Average squares of this many pixels; the result lies on that coarser grid.
    """
    reopen = partial(_open, path, shrink)
    with gdal_calls(path) as done:
        dataset = reopen(done)
        grid = Grid.of(dataset) if crs is None else replace(Grid.of(dataset), crs=crs)
        try:
            window = _window(grid, area)
            reader = Decoder(path, dataset, reopen, bands, nodata or {}, as_stored)
        except ToolError as error:
            raise done.error(error) from None
        files = dataset.GetFileList() or []
    require_disk(window.shape[0] * window.shape[1] * (len(reader.numbers) * reader.dtype.itemsize + WORKING_BYTES))
    pixels, valid = reader.read(window, job.part(0, 0.8))
    marks = replace(reader.marks, may_have_collar=grid.georeferenced and not as_stored, literal=as_stored)
    keep_bands |= as_stored
    planes = apply_marks(pixels, valid, marks, job.part(0.8, 0.9), keep_empty=keep_bands)
    pixels = pixels if as_stored else _in_one_unit(pixels, planes, reader.units, job.silent())
    if area is not None or exclude is not None:
        part = grid.part(window)
        exclusion = None if exclude is None else Exclusion(exclude, part, exclude_preset)
        for strip in job.part(0.9, 1).each(strips(valid.shape)):
            if area is not None:
                valid[strip.key] &= part.part(strip).burn(area)
            if exclusion is not None:
                valid[strip.key] &= ~exclusion.read(strip)
    try:
        image = Image(pixels, valid, use=planes, names=reader.names, keep_redundant=keep_bands, job=job)
    except ToolError as error:
        raise ToolError(f"{fspath(path)}: {error}") from None
    numbers = [reader.numbers[plane] for plane in image.planes]
    return Raster(image, grid, image.box.moved(window.top, window.left), numbers, files, dataset.RasterCount)


def _open(path: FilePath, shrink: int, done: Calls) -> gdal.Dataset:
    dataset = done(gdal.Open(fspath(path)))
    if dataset.GetGCPCount() and not Grid.of(dataset).georeferenced:
        return done(gdal.AutoCreateWarpedVRT(dataset))  # as QGIS shows it
    if shrink > 1:
        size = {"width": -(-dataset.RasterXSize // shrink), "height": -(-dataset.RasterYSize // shrink)}
        return done(gdal.Translate("", dataset, format="VRT", resampleAlg="average", **size))
    return dataset


def _in_one_unit(pixels: Plane, planes: list[int], units: np.ndarray, job: Job) -> Plane:
    """Apply the bands' scale and offset if the scales differ, since methods weigh bands by their spread."""
    if len(set(units[planes, 0])) == 1:
        return pixels
    scaled = allocate(pixels.shape)
    for window in job.each(job.tiles(pixels.shape, len(units))):
        with np.errstate(over="ignore", invalid="ignore"):  # invalid pixels hold anything
            scaled[window.key] = pixels[window.key] * units[:, :1, None] + units[:, 1:, None]
    return scaled


def peek(path: FilePath) -> tuple[Grid, str]:
    """A file's grid and its XMP packet, without its pixels."""
    with gdal_calls(path) as done:
        dataset = done(gdal.Open(fspath(path)))
        packet = (dataset.GetMetadata("xml:XMP") or [""])[0]
        return Grid.of(dataset), packet if isinstance(packet, str) else packet.decode(errors="replace")


def _window(grid: Grid, area: Sequence[bytes] | None) -> Window:
    window = Window.whole(grid.shape) if area is None else grid.window_of(area) if area else Window(0, 0, 0, 0)
    if not all(window.shape):
        raise ToolError(tr("the area has no polygon that overlaps the image."))
    if window.shape[0] * window.shape[1] > MOST_PIXELS:
        raise ToolError(tr("it has more than {most:,} pixels. Choose a smaller area.", most=MOST_PIXELS))
    return window
