"""Copying a file's bands into a plane, on all threads where the format allows it."""

from __future__ import annotations

import threading
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Callable

import cv2
import numpy as np
from osgeo import gdal

from ..job import Job
from ..messages import ToolError, tr
from ..numerics.planes import Plane, allocate, writing
from ..tiles import Window, strips, tiles
from . import bands as band_kinds
from .access import Calls, FilePath, gdal_calls
from .products import REMOVED_OFFSET
from .source import driver_name
from .validity import Marks, Ranges

READ_BYTES = 4 << 20  # in one call, where blocks are smaller
LARGEST_READ = 160 << 20
CACHED_BYTES = 64 << 20  # that reading may add to GDAL's cache
RANDOM_ACCESS = ("GTiff", "VRT", "ENVI", "EHdr", "HFA")  # drivers that can start at any row
OPENCV_TYPES = {1: np.uint8, 2: np.uint16, 4: np.int32, 8: np.float64}  # by size


class Decoder:
    """Reads the chosen bands, and any alpha band. `reopen` gives each thread its own handle on `dataset`."""

    def __init__(
        self,
        path: FilePath,
        dataset: gdal.Dataset,
        reopen: Callable[[Calls], gdal.Dataset],
        chosen: Sequence[int],
        nodata: Mapping[int, Ranges],
        as_stored: bool,
    ) -> None:
        self._path, self.reopen = path, reopen
        data = band_kinds.data_bands(dataset, chosen)
        every = [dataset.GetRasterBand(number + 1) for number in range(dataset.RasterCount)]
        bands = [every[number - 1] for number in data]
        bands += [band for band in every if band_kinds.is_alpha(band) and band.GetBand() not in data]
        self.numbers = [band.GetBand() for band in bands]
        self.names = [band_kinds.name_of(band) for band in bands]
        self.units = np.array([(band.GetScale() or 1, band.GetOffset() or 0) for band in bands])
        types = [band_kinds.dtype_of(band) for band in bands]
        self.dtype = np.result_type(*set(types))
        _check_length(dataset, self.dtype)
        ranges = [nodata.get(band.GetBand(), _nodata(band, kind)) for band, kind in zip(bands, types)]
        if self.dtype == np.float32:  # compare in the band's own precision
            ranges = [[tuple(np.clip(pair, -3.4e38, 3.4e38).astype(np.float32)) for pair in pairs] for pairs in ranges]
        self.marks = Marks(
            dict(enumerate(ranges)),
            [plane for plane, band in enumerate(bands) if band_kinds.is_alpha(band)],
            range(len(data), len(bands)),
        )
        own_masks = [band.GetBand() for band in bands if band.GetMaskFlags() == 0]
        shared_mask = [band.GetBand() for band in bands if band.GetMaskFlags() == gdal.GMF_PER_DATASET]
        self._masked = own_masks + shared_mask[:1]
        self._driver, self._block_shape = driver_name(dataset), bands[0].GetBlockSize()[::-1]
        structure = dataset.GetMetadata("IMAGE_STRUCTURE")
        plain_tiff = self._driver == "GTiff" and "COMPRESSION" not in structure
        interleaved = structure.get("INTERLEAVE") == "PIXEL" and len(every) > 1 and 2 * len(bands) >= len(every)
        self._pixel_order = hasattr(dataset, "cube") or (interleaved and (plain_tiff or self._driver == "JPEG"))
        self.removed_offset = float(dataset.GetMetadataItem(REMOVED_OFFSET) or 0)
        self._palette = None if as_stored or len(bands) > 1 else band_kinds.palette_of(bands[0])
        if self._palette is not None:
            for low, high in ranges[0]:
                self._palette[3, max(int(low), 0) : max(int(high) + 1, 0)] = 0
            self.numbers, self.names = self.numbers * 3, ["red", "green", "blue"]
            self.dtype, self.marks, self.units = np.dtype(np.uint8), Marks(), np.ones((3, 2))

    def read(self, window: Window, job: Job) -> tuple[Plane, Plane]:
        """The pixels of `window`, and what masks and the palette say of their validity."""
        pixels, valid = allocate((len(self.numbers), *window.shape), self.dtype), allocate(window.shape, bool)
        rows = [list(parts) for _, parts in groupby(self._parts(window), lambda part: part.top)]
        options = {"GTIFF_DIRECT_IO": "YES"} if self._pixel_order else {}  # read when a file is opened
        shared = self._driver in RANDOM_ACCESS and self._bytes(self._block_shape) < CACHED_BYTES and len(rows) > 1
        across_rows, within_row = (job, job.serial()) if shared else (job.serial(), job)
        handles, cache_limit = threading.local(), gdal.GetCacheUsed() + CACHED_BYTES

        def read_part(part: Window, done: Calls) -> None:
            if not hasattr(handles, "dataset"):
                handles.dataset = self.reopen(done)
            dataset, source = handles.dataset, part.moved(window.top, window.left)
            place = source.left, source.top, *source.shape[::-1]
            good: np.ndarray | bool = True
            if self._palette is not None:
                colours = self._palette[:, done(dataset.GetRasterBand(self.numbers[0]).ReadAsArray(*place))]
                pixels[part.key], good = colours[:3], colours[3] != 0
            elif self._pixel_order:
                self._deinterleave(self._by_pixel(dataset, source, done), part, pixels, within_row.silent())
            else:
                with writing(pixels, part) as block:
                    buffer = block[0] if len(block) == 1 else block
                    done(dataset.ReadAsArray(*place, buf_obj=buffer, band_list=self.numbers))
            for number in self._masked:
                good = good & (done(dataset.GetRasterBand(number).GetMaskBand().ReadAsArray(*place)) != 0)
            valid[part.key] = good
            done.verify()
            if part.right == window.shape[1] or self._block_shape[1] < dataset.RasterXSize / 8:
                dataset.FlushCache()
            if self._driver == "VRT" and gdal.GetCacheUsed() > cache_limit:
                del handles.dataset  # only closing frees a nested VRT's blocks

        def read_row(parts: list[Window]) -> None:
            with gdal_calls(self._path, options=options) as done:
                for part in job.silent().each(parts):
                    read_part(part, done)

        across_rows.run(read_row, rows)
        return pixels, valid

    def _by_pixel(self, dataset: gdal.Dataset, source: Window, done: Calls) -> np.ndarray:
        shape = [*source.shape, dataset.RasterCount]
        if hasattr(dataset, "cube"):
            return done(dataset.cube.ReadAsArray([source.top, source.left, 0], shape)).astype(self.dtype, copy=False)
        block = np.empty(shape, self.dtype)
        done(dataset.ReadAsArray(source.left, source.top, *source.shape[::-1], buf_obj=block.transpose(2, 0, 1)))
        return block

    def _deinterleave(self, block: np.ndarray, part: Window, pixels: Plane, job: Job) -> None:
        """Store `block`, of shape (rows, columns, all bands). GDAL does this several times slower."""
        count, planes = block.shape[2], [number - 1 for number in self.numbers]

        def store(strip: Window) -> None:
            values = block[strip.top : strip.bottom].reshape(-1, count).view(OPENCV_TYPES[block.itemsize])
            by_band = cv2.transpose(values).view(self.dtype).reshape(count, *strip.shape)
            pixels[strip.moved(part.top, part.left).key] = by_band if planes == list(range(count)) else by_band[planes]

        job.run(store, strips(part.shape, READ_BYTES // (4 * count * block.itemsize)))

    def _bytes(self, shape: Sequence[int]) -> int:
        return shape[0] * shape[1] * len(self.numbers) * self.dtype.itemsize

    def _parts(self, window: Window) -> list[Window]:
        """Windows of whole blocks, small enough for memory and for a prompt cancel."""
        if self._driver == "JPEG" and self._bytes(window.shape) < LARGEST_READ:
            return [Window.whole(window.shape)]  # the driver's fast path reads only whole images
        height, width = self._block_shape
        pixel_bytes = self._bytes((1, 1))
        if self._driver == "VRT" and pixel_bytes <= 32:
            width = height = 512  # its own blocks say nothing about those of its sources
        pixels = READ_BYTES // pixel_bytes
        if height * window.shape[1] <= pixels:
            return tiles(window.shape, pixels // window.shape[1] // height * height, window.shape[1])
        height = min(height, max(1, LARGEST_READ // pixel_bytes // width))
        return tiles(window.shape, height, max(1, 4 * pixels // height // width) * width)


def _nodata(band: gdal.Band, dtype: np.dtype) -> Ranges:
    value = band.GetNoDataValue()
    if value is None or not abs(value) < 3e38:
        return []
    value = float(dtype.type(value)) if dtype.kind == "f" else value
    return [(value, value)]


def _check_length(dataset: gdal.Dataset, dtype: np.dtype) -> None:
    """GDAL reads the missing end of an ENVI file as zeros, without a word."""
    if driver_name(dataset) == "ENVI" and dataset.GetMetadataItem("file_compression", "ENVI") != "1":
        needed = dataset.RasterXSize * dataset.RasterYSize * dataset.RasterCount * dtype.itemsize
        needed += int(dataset.GetMetadataItem("header_offset", "ENVI") or 0)
        if gdal.VSIStatL(dataset.GetFileList()[0]).size < needed:
            raise ToolError(tr("the file is shorter than its header says; it is truncated."))
