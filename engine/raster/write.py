"""Writing a result on its input's grid."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from os import fspath
from pathlib import Path
from typing import Any, Callable

import numpy as np
from osgeo import gdal, gdal_array

from ..files.staging import Staging
from ..job import Job
from ..messages import ToolError, tr
from ..numerics.planes import PendingPlane, Plane
from ..tiles import Window, tiles
from .access import FilePath, gdal_calls
from .grid import Grid
from .source import MAKER, MAKER_TAG

BLOCK = 256
LOWEST = float(np.finfo(np.float32).min)
LARGE = 1 << 26  # pixels from which a file is tiled, so that QGIS can pan in it
PREFERRED = {"tif": "GTiff", "tiff": "GTiff", "bil": "EHdr", "dat": "ENVI", "bsq": "ENVI", "img": "HFA", "nc": "netCDF"}
LOSSY_OR_LINKED = ("JPEG", "WEBP", "JP2OpenJPEG", "VRT")


def driver_for(path: FilePath, dtype: Any) -> gdal.Driver:
    """The driver that the extension of `path` names, if it can hold `dtype` unchanged."""
    extension = Path(path).suffix[1:].lower()
    drivers = (gdal.GetDriver(index) for index in range(gdal.GetDriverCount()))
    named = (
        [gdal.GetDriverByName(PREFERRED[extension])]
        if extension in PREFERRED
        else (driver for driver in drivers if extension in (driver.GetMetadataItem("DMD_EXTENSIONS") or "").split())
    )
    kind = gdal.GetDataTypeName(gdal_array.NumericTypeCodeToGDALTypeCode(np.dtype(dtype)))
    for driver in named:
        facts = driver.GetMetadata() if driver else {}
        if (
            "DCAP_RASTER" in facts
            and facts.keys() & {"DCAP_CREATE", "DCAP_CREATECOPY"}
            and kind in facts.get("DMD_CREATIONDATATYPES", kind).split()
            and driver.ShortName not in LOSSY_OR_LINKED
        ):
            return driver
    raise ToolError(tr("The format of {path} cannot hold {kind} values unchanged. Use .tif.", path=path, kind=kind))


def write_raster(
    path: FilePath,
    values: Plane | PendingPlane,
    grid: Grid,
    window: Window | None = None,
    *,
    nodata: float = np.nan,
    convert: Callable[[np.ndarray], np.ndarray] = np.asarray,
    names: Sequence[str] = (),
    palette: Sequence[tuple[int, ...]] = (),
    metadata: Mapping[str, str] | None = None,
    staging: Staging | None = None,
    job: Job = Job(),
) -> None:
    """Write `values`, of shape ([bands,] rows, columns), into `window` of `grid`; the rest is `nodata`.

    Each block passes through `convert`. The file appears whole or not at all: at once, or
    when `staging` commits.
    """
    with nullcontext(staging) if staging else Staging() as stage:
        window = window or Window.whole(grid.shape)
        first = convert(values[Window(0, 0, 1, 1).key])
        count = first.size
        driver, target = driver_for(path, first.dtype), stage.path(path)
        direct = driver.ShortName == "GTiff"
        nodata = LOWEST if np.isnan(nodata) and not direct else nodata  # several formats cannot declare NaN
        draft = target if direct else target.with_name("draft-" + target.stem + ".tif")
        options = _creation_options(grid, window, first.dtype, paletted=bool(palette))
        kind = gdal_array.NumericTypeCodeToGDALTypeCode(first.dtype)
        with gdal_calls(path, writing=True) as done:
            dataset = done(gdal.GetDriverByName("GTiff").Create(fspath(draft), *grid.shape[::-1], count, kind, options))
            try:
                _describe(dataset, grid, nodata, names, palette, metadata)
                rows = max(16, min(BLOCK, (1 << 24) // (window.shape[1] * count)) // 16 * 16)
                for part in job.each(tiles(window.shape, rows, window.shape[1])):
                    block = convert(values[part.key]).reshape(count, *part.shape)
                    block = np.where(np.isnan(block), np.float32(LOWEST), block) if nodata == LOWEST else block
                    for number, band in enumerate(block, 1):
                        done(dataset.GetRasterBand(number).WriteArray(band, window.left, window.top + part.top))
                    dataset.FlushCache()
                    done.verify()
                if not direct:
                    copy = driver.CreateCopy(fspath(target), dataset, callback=lambda *_: int(not job.is_cancelled()))
                    job.check()
                    done(copy).FlushCache()
                    del copy
            finally:
                del dataset
            done.verify()
            if not direct:
                gdal.GetDriverByName("GTiff").Delete(fspath(draft))


def _creation_options(grid: Grid, window: Window, dtype: np.dtype, *, paletted: bool) -> list[str]:
    options = ["BIGTIFF=IF_SAFER", "SPARSE_OK=TRUE", "INTERLEAVE=BAND"]
    if not paletted:
        options.append("PHOTOMETRIC=MINISBLACK")
    if window.shape != grid.shape or grid.shape[0] * grid.shape[1] >= LARGE:
        options.append("TILED=YES")
    else:
        options.append(f"BLOCKYSIZE={min(16, grid.shape[0])}")
    if dtype.kind != "f":
        options += ["COMPRESS=DEFLATE", "ZLEVEL=1"]
    return options


def _describe(
    dataset: gdal.Dataset,
    grid: Grid,
    nodata: float,
    names: Sequence[str],
    palette: Sequence[tuple[int, ...]],
    metadata: Mapping[str, str] | None,
) -> None:
    dataset.SetGeoTransform(grid.transform)
    if grid.crs:
        dataset.SetProjection(grid.crs)
    dataset.SetMetadata({MAKER_TAG: MAKER, **(metadata or {})})
    for number in range(1, dataset.RasterCount + 1):
        dataset.GetRasterBand(number).SetNoDataValue(float(nodata))
    for number, name in enumerate(names, 1):
        dataset.GetRasterBand(number).SetDescription(name)
    if palette:
        table = gdal.ColorTable()
        for index, colour in enumerate(palette):
            table.SetColorEntry(index, colour)
        dataset.GetRasterBand(1).SetColorTable(table)
