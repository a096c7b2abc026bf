"""Other rasters seen on an image's grid: exclusion masks, truth and labels."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Callable

import numpy as np
from osgeo import gdal

from ..messages import ToolError, require_choice, tr
from ..tiles import Window
from .access import FilePath, gdal_calls
from .grid import Grid
from .source import open_dataset

PRESETS = ("auto", "nonzero", "landsat", "sentinel2", "hls")
CLOUD_BITS = {
    "landsat": 0b11111,  # Collection 2 QA_PIXEL: fill, dilated cloud, cirrus, cloud, cloud shadow
    "hls": 0b1110,  # Fmask of Harmonized Landsat Sentinel-2, version 2: cloud, beside cloud, cloud shadow
}
SENTINEL2_CLASSES = (1, 3, 8, 9, 10)  # SCL: defective, cloud shadow, cloud of medium and high probability, cirrus
LAYER_NAMES = {"landsat": r"qa_?pixel", "sentinel2": r"(?<![a-z])scl(?![a-z])", "hls": r"hls.*fmask"}
METRES = {"ft": 0.3048, "foot": 0.3048, "feet": 0.3048, "us survey foot": 1200 / 3937, "cm": 0.01}


class Overlay:
    """One band of another raster, resampled to windows of `grid`.

    A nodata value of 0 is read as 0, unless it is taken `literal`ly.
    """

    def __init__(
        self, path: FilePath, grid: Grid, band: int = 1, *, literal: bool = False, resampling: str = "near"
    ) -> None:
        self._path, self._grid, self._resampling = path, grid, resampling
        with gdal_calls(path) as done:
            self._source = open_dataset(path, done)
            self._band = done(gdal.Translate("", self._source, format="VRT", bandList=[band]))
        self._original = self._source.GetRasterBand(band)
        if self._band.GetRasterBand(1).GetNoDataValue() == 0 and not literal:  # a mask's background, hidden for display
            self._band.GetRasterBand(1).DeleteNoDataValue()
        own = Grid.of(self._source)
        if not (own.georeferenced and grid.georeferenced):
            if own.shape != grid.shape:
                raise ToolError(
                    tr(
                        "{path} cannot be laid over the image: they differ in size, and one has no georeferencing.",
                        path=path,
                    )
                )
            self._band.SetGeoTransform(grid.transform)
        if not (own.on_map and grid.on_map):
            self._band.SetProjection(grid.crs)

    def read_metres(self, window: Window) -> np.ndarray:
        """Elevations, by the band's scale, offset and unit."""
        band = self._original
        unit = METRES.get((band.GetUnitType() or "").lower(), 1)
        return (self.read(window) * (band.GetScale() or 1) + (band.GetOffset() or 0)) * unit

    def read(self, window: Window) -> np.ndarray:
        """Values as float64; NaN where the raster has none."""
        target = self._grid.part(window).blank(gdal.GDT_Float64)
        target.GetRasterBand(1).Fill(np.nan)
        with gdal_calls(self._path) as done:
            gdal.Warp(target, self._band, resampleAlg=self._resampling, options=["-ovr", "NONE"])
            done.verify()
            self._source.FlushCache()
        return target.ReadAsArray()


def burner(grid: Grid, shapes: Sequence[bytes]) -> Callable[[Window], np.ndarray]:
    """A reader that gives 1 on WKB `shapes`, else 0. A shape too thin for pixel centres marks what it touches."""
    boxes = np.array([grid.window_of([shape]) for shape in shapes]).reshape(-1, 4)
    thin = [min(Window(*box).shape) <= 2 for box in boxes]

    def read(window: Window) -> np.ndarray:
        near = np.flatnonzero(((boxes[:, :2] < window[2:]) & (boxes[:, 2:] > window[:2])).all(axis=1))
        marks = np.zeros(window.shape, np.float32)
        for touched in {thin[index] for index in near}:
            marks[grid.part(window).burn([shapes[i] for i in near if thin[i] == touched], touched=touched)] = 1
        return marks

    return read


def class_burner(grid: Grid, classes: Sequence[Sequence[bytes]]) -> Callable[[Window], np.ndarray]:
    """A reader that gives the number, from 1, of the class whose shapes hold a pixel; 0 if none or several do."""
    burners = [burner(grid, shapes) for shapes in classes]

    def read(window: Window) -> np.ndarray:
        numbers, count = np.zeros((2, *window.shape), np.float32)
        for number, own in enumerate(burners, 1):
            marks = own(window)
            numbers, count = numbers + number * marks, count + marks
        return np.where(count == 1, numbers, 0)

    return read


class Exclusion:
    """The pixels that a mask raster rules out. The preset "auto" goes by the names of the file and its bands."""

    def __init__(self, path: FilePath, grid: Grid, preset: str = "auto") -> None:
        require_choice("preset", preset, PRESETS)
        with gdal_calls(path) as done:
            dataset = open_dataset(path, done)
            names = [dataset.GetRasterBand(number + 1).GetDescription() for number in range(dataset.RasterCount)]
            picture = len(names) <= 4 and dataset.GetRasterBand(1).DataType == gdal.GDT_Byte and not any(names)
        if len(names) == 1:
            names[0] += " " + Path(path).name
        named = [
            (kind, number + 1)
            for kind, pattern in LAYER_NAMES.items()
            for number, name in enumerate(names)
            if preset in ("auto", kind) and re.search(pattern, name, re.I)
        ]
        if not named and len(names) > 1 and not picture and preset != "nonzero":
            raise ToolError(
                tr("{path} has several bands, and none is a cloud mask named QA_PIXEL, SCL or HLS Fmask.", path=path)
            )
        self._preset, band = named[0] if named else (preset, 1)
        self._overlay = Overlay(path, grid, band)

    def read(self, window: Window) -> np.ndarray:
        values = np.nan_to_num(self._overlay.read(window))
        if self._preset in CLOUD_BITS:
            return values.astype(np.int64) & CLOUD_BITS[self._preset] != 0
        return np.isin(values, SENTINEL2_CLASSES) if self._preset == "sentinel2" else values != 0
