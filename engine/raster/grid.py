"""Where pixels lie on the map."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from osgeo import gdal, ogr

from .. import geodesy
from ..tiles import Window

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
        columns, rows = self.shape[1] / 2 + np.array([0, 1, 0]), self.shape[0] / 2 + np.array([0, 0, 1])
        corners = np.stack(self.to_degrees(columns, rows), axis=-1)
        return math.sqrt(abs(np.linalg.det(geodesy.offset(corners[0], corners[1:]))))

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
