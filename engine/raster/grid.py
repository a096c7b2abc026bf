"""Where pixels lie on the map."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from osgeo import gdal, ogr, osr

from .. import geodesy
from ..tiles import Window

AREA_STEP, AREA_NODES = 0.1, 65  # of a pixel, over which its area is measured; measured pixels along a side
PHOTO = (0.0, 1.0, 0.0, 0.0, 0.0, -1.0)  # where QGIS draws an image without georeferencing


@dataclass(frozen=True)
class Grid:
    """A raster's shape (rows, columns), GDAL geotransform and CRS as WKT, which may be empty."""

    shape: tuple[int, int]
    transform: tuple[float, ...] = PHOTO
    crs: str = ""

    @classmethod
    def of(cls, dataset: gdal.Dataset) -> Grid:
        transform = dataset.GetGeoTransform(can_return_null=True)
        transform = PHOTO if transform in (None, (0, 1, 0, 0, 0, 1)) else transform
        return cls((dataset.RasterYSize, dataset.RasterXSize), transform, dataset.GetProjection())

    @property
    def georeferenced(self) -> bool:
        return self.transform != PHOTO

    @property
    def on_map(self) -> bool:
        """Georeferenced, and in a known CRS."""
        return self.georeferenced and bool(self.crs)

    @property
    def on_earth(self) -> bool:
        """On the map, in a CRS that is no local one."""
        return self.on_map and not osr.SpatialReference(self.crs).IsLocal()

    @property
    def pixel_size(self) -> float:
        """The side of a square of one pixel's area, in map units."""
        _, a, b, _, c, d = self.transform
        return math.sqrt(abs(a * d - b * c))

    def to_map(self, column: Any, row: Any) -> tuple[Any, Any]:
        """Map coordinates of positions in pixels, (0, 0) being the first pixel's outer corner."""
        x, a, b, y, c, d = self.transform
        return x + a * column + b * row, y + c * column + d * row

    def to_pixel(self, x: Any, y: Any) -> tuple[Any, Any]:
        """The inverse of `to_map`."""
        return replace(self, transform=gdal.InvGeoTransform(self.transform)).to_map(x, y)

    def to_degrees(self, column: Any, row: Any) -> tuple[Any, Any]:
        """Longitude and latitude of positions in pixels."""
        found = geodesy.transform(np.stack(self.to_map(column, row), axis=-1), self.crs, geodesy.DEGREES)
        return found[..., 0], found[..., 1]

    def pixel_metres(self) -> float:
        """The side of a square of the central pixel's area on the ground."""
        return math.sqrt(self._areas_at(np.array(self.shape[1] / 2), np.array(self.shape[0] / 2)))

    def _areas_at(self, columns: np.ndarray, rows: np.ndarray) -> Any:
        steps = np.array([(0, 1, 0), (0, 0, 1)]) * AREA_STEP
        corners = np.stack(self.to_degrees(columns[..., None] + steps[0], rows[..., None] + steps[1]), axis=-1)
        (a, b), (c, d) = np.moveaxis(geodesy.offset(corners[..., :1, :], corners[..., 1:, :]), (-2, -1), (0, 1))
        return np.abs(a * d - b * c) / AREA_STEP**2

    def cell_areas(self) -> np.ndarray:
        """Each pixel's square metres on the ellipsoid, interpolated between some that are measured."""
        nodes = [np.linspace(0.5, side - 0.5, min(side, AREA_NODES)) for side in self.shape]
        areas = self._areas_at(*np.meshgrid(nodes[1], nodes[0]))
        for axis, (side, own) in enumerate(zip(self.shape, nodes)):
            places = np.interp(np.arange(side) + 0.5, own, np.arange(len(own)))
            below, above = (areas.take(ends(places).astype(int), axis) for ends in (np.floor, np.ceil))
            areas = below + (above - below) * np.expand_dims(places % 1, 1 - axis)
        return areas

    def of_windows(self, shape: Sequence[int], size: Sequence[int], stride: Sequence[int]) -> Grid:
        """A grid with one cell at the centre of each window of `size`, the windows being `stride` apart."""
        _, a, b, _, c, d = self.transform
        x, y = self.to_map((size[1] - stride[1]) / 2, (size[0] - stride[0]) / 2)
        return Grid((shape[0], shape[1]), (x, a * stride[1], b * stride[0], y, c * stride[1], d * stride[0]), self.crs)

    def part(self, window: Window) -> Grid:
        x, y = self.to_map(window.left, window.top)
        return Grid(window.shape, (x, *self.transform[1:3], y, *self.transform[4:]), self.crs)

    def blank(self, data_type: int = gdal.GDT_Byte) -> gdal.Dataset:
        """A one-band dataset of zeros in memory."""
        dataset = gdal.GetDriverByName("MEM").Create("", self.shape[1], self.shape[0], 1, data_type)
        dataset.SetGeoTransform(self.transform)
        dataset.SetProjection(self.crs)
        return dataset

    def window_of(self, shapes: Sequence[bytes]) -> Window:
        """The pixels around WKB `shapes`; empty if they miss the raster."""
        boxes = np.array([ogr.CreateGeometryFromWkb(shape).GetEnvelope() for shape in shapes])
        columns, rows = self.to_pixel(boxes[:, [0, 0, 1, 1]], boxes[:, [2, 3, 2, 3]])
        top, left = math.floor(rows.min()), math.floor(columns.min())
        bottom, right = max(math.ceil(rows.max()), top + 1), max(math.ceil(columns.max()), left + 1)
        return Window(top, left, bottom, right).clipped(self.shape)

    def burn(self, shapes: Sequence[bytes], *, touched: bool = False) -> np.ndarray:
        """True where a pixel's centre is in one of the WKB `shapes`, or with `touched` any part of it."""
        store = ogr.GetDriverByName("Memory").CreateDataSource("")
        dataset = self.blank()
        layer = store.CreateLayer("shapes", dataset.GetSpatialRef())
        for shape in shapes:
            feature = ogr.Feature(layer.GetLayerDefn())
            feature.SetGeometry(ogr.CreateGeometryFromWkb(shape).GetLinearGeometry())
            layer.CreateFeature(feature)
        gdal.RasterizeLayer(dataset, [1], layer, burn_values=[1], options=[f"ALL_TOUCHED={touched}"])
        return dataset.ReadAsArray().view(bool)

    def outline(self, mask: np.ndarray) -> bytes:
        """The true pixels of `mask`, which has this grid's shape, as a WKB multipolygon."""
        dataset, store = self.blank(), ogr.GetDriverByName("Memory").CreateDataSource("")
        band, layer = dataset.GetRasterBand(1), store.CreateLayer("outline")
        band.WriteArray(mask.view(np.uint8))
        gdal.Polygonize(band, band, layer, -1)
        parts = ogr.Geometry(ogr.wkbMultiPolygon)
        for feature in layer:
            parts.AddGeometry(feature.GetGeometryRef())
        return bytes(parts.ExportToWkb())
