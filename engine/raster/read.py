"""Opening a raster: each pixel is decoded once, into an `Image`."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from os import fspath
from typing import NamedTuple

import numpy as np
from osgeo import gdal

from ..image import Image
from ..job import Job
from ..messages import ToolError, tr
from ..numerics.planes import Plane, allocate, require_disk
from ..scene import Raster
from ..tiles import Window, strips
from .access import Calls, FilePath, gdal_calls
from .decode import Decoder
from .grid import Grid
from .masks import Exclusion
from .source import NO_END_MARKER, is_ours, open_dataset, with_end_marker
from .validity import Ranges, apply_marks

CLASS_NAME = "CLASS_{}"  # a key of a raster's metadata
MOST_PIXELS = 4 * 10**9
LAST_BLOCKS = 32  # rows of a JPEG; the Zenmuse XT S does not write them whole
WORKING_BYTES = 16  # that a method needs on disk for each pixel, beside the pixel itself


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
    around_islands: bool = True,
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
        For scores and labels: also expand no palette, look for no fill, and take nodata literally.
    around_islands : bool
        Keep fill valid around small things in it, which stand out only against it. Clustering does not want that.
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
    require_disk(window.shape[0] * window.shape[1] * (len(reader.numbers) * reader.dtype.itemsize + WORKING_BYTES))
    try:
        pixels, valid = reader.read(window, job.part(0, 0.8))
    except ToolError as error:
        if NO_END_MARKER not in str(error) or not os.path.isfile(path):
            raise
        with with_end_marker(path) as mended:
            reader.reopen = partial(_open, mended, shrink)
            try:
                pixels, valid = reader.read(window, job.part(0, 0.8))
            except ToolError:  # one that lacks more than its last blocks fails again
                window = window.clipped((max(grid.shape[0] - LAST_BLOCKS // shrink, window.top + 1), grid.shape[1]))
                pixels, valid = reader.read(window, job.part(0, 0.8))
                job.on_note(
                    tr("The file lacks its last bytes, so its last {count} rows are left out.", count=LAST_BLOCKS)
                )
    keep_bands |= as_stored
    with _named(path):
        planes = apply_marks(
            pixels,
            valid,
            replace(reader.marks, literal=as_stored),
            job.part(0.8, 0.9),
            keep_empty=keep_bands,
            around_islands=around_islands,
        )
    pixels = pixels if as_stored else _in_one_unit(pixels, planes, reader.units, job.silent())
    if area is not None or exclude is not None:
        part = grid.part(window)
        exclusion = None if exclude is None else Exclusion(exclude, part, exclude_preset)
        for strip in job.part(0.9, 1).each(strips(valid.shape)):
            if area is not None:
                valid[strip.key] &= part.part(strip).burn(area)
            if exclusion is not None:
                valid[strip.key] &= ~exclusion.read(strip)
    with _named(path):
        image = Image(pixels, valid, use=planes, names=reader.names, keep_redundant=keep_bands, job=job)
    image.removed_offset = reader.removed_offset
    numbers = [reader.numbers[plane] for plane in image.planes]
    covered = image.box.moved(window.top, window.left)
    return Raster(image, grid.shape, covered, grid, numbers, dataset.RasterCount, fspath(path))


@contextmanager
def _named(path: FilePath) -> Iterator[None]:
    try:
        yield
    except ToolError as error:
        raise ToolError(f"{fspath(path)}: {error}") from None


def _open(path: FilePath, shrink: int, done: Calls) -> gdal.Dataset:
    source = open_dataset(path, done)
    if shrink == 1:
        return source
    size = {"width": -(-source.RasterXSize // shrink), "height": -(-source.RasterYSize // shrink)}
    dataset = done(gdal.Translate("", source, format="VRT", resampleAlg="average", **size))
    dataset.source = source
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


class Header(NamedTuple):
    """What a file says without its pixels."""

    grid: Grid
    xmp: str
    metadata: dict[str, str]
    band_count: int
    ours: bool  # a result of this toolbox

    @property
    def class_names(self) -> dict[float, str]:
        """Of a map of named clusters, by their values."""
        items = ((re.fullmatch(CLASS_NAME.format(r"(\d+)"), key), name) for key, name in self.metadata.items())
        return {int(match[1]): name for match, name in items if match}


def peek(path: FilePath) -> Header:
    with gdal_calls(path) as done:
        dataset = open_dataset(path, done)
        packet = (dataset.GetMetadata("xml:XMP") or [""])[0]
        packet = packet if isinstance(packet, str) else packet.decode(errors="replace")
        return Header(Grid.of(dataset), packet, dataset.GetMetadata(), dataset.RasterCount, is_ours(dataset))


def _window(grid: Grid, area: Sequence[bytes] | None) -> Window:
    window = Window.whole(grid.shape) if area is None else grid.window_of(area) if area else Window(0, 0, 0, 0)
    if not all(window.shape):
        raise ToolError(tr("the area has no polygon that overlaps the image."))
    if window.shape[0] * window.shape[1] > MOST_PIXELS:
        raise ToolError(tr("it has more than {most:,} pixels. Choose a smaller area.", most=MOST_PIXELS))
    return window
