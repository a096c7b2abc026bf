"""Opening a raster as QGIS shows it, and telling which files and which pixels it consists of."""

from __future__ import annotations

import hashlib
import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from os import fspath

import numpy as np
from osgeo import gdal

from ..messages import tr
from .access import Calls, FilePath, gdal_calls
from .grid import Grid

OPTION = "|option:"  # as in the source of a QGIS layer that was opened with options
SPECTRAL_AXIS = re.compile(r"band|wave|wvl|spectr|channel", re.I)
MAKER_TAG, MAKER = "TOOL", "anomaly"  # in the metadata of the rasters that we write
STREAMS = ("JPEG", "PNG", "WEBP", "GIF")  # drivers that decode from the start, and whose files end with their pixels
NO_END_MARKER = "Premature end of JPEG file"  # libjpeg's words
TAIL_BYTES = 1 << 18
PROBES, PROBE_SIDE = 4, 16  # windows along each side of an image, and their pixels, that make its fingerprint


def open_dataset(source: FilePath, done: Calls) -> gdal.Dataset:
    """A dataset whose axes are rows, columns and bands, on a map grid if it has control points or an RPC model.

    If it is a cube with its bands last, its attribute `cube` is that array, which reads far faster.
    """
    name, *options = fspath(source).split(OPTION)
    dataset = done(gdal.OpenEx(name, gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR, open_options=options))
    if not dataset.RasterCount:
        raise done.error(several_rasters(dataset))
    if driver_name(dataset) in ("netCDF", "HDF5Image") and (cube := _cube_with_bands_last(dataset, name)):
        dataset = done(cube.AsClassicDataset(1, 0))
        dataset.cube = cube
    elif (dataset.GetGCPCount() or dataset.GetMetadata("RPC")) and not Grid.of(dataset).georeferenced:
        unwarped = dataset
        dataset = done(gdal.AutoCreateWarpedVRT(unwarped))
        dataset.unwarped = unwarped
    return dataset


@contextmanager
def with_end_marker(jpeg: FilePath) -> Iterator[str]:
    """A copy in GDAL's memory with the marker that some cameras leave out."""
    name = f"/vsimem/anomaly-{uuid.uuid4().hex}.jpg"
    with open(jpeg, "rb") as file:
        gdal.FileFromMemBuffer(name, file.read() + b"\xff\xd9")
    try:
        yield name
    finally:
        gdal.Unlink(name)


def driver_name(dataset: gdal.Dataset) -> str:
    return dataset.GetDriver().ShortName if dataset.GetDriver() else ""


def several_rasters(container: gdal.Dataset) -> str:
    names = ", ".join(name for name, _ in container.GetSubDatasets()[:8])
    return tr("it holds several rasters; choose one of them: {names}", names=names)


def _cube_with_bands_last(dataset: gdal.Dataset, name: str) -> gdal.MDArray | None:
    """GDAL takes the last two axes for rows and columns, whatever they are named."""
    group = gdal.OpenEx(dataset.GetFileList()[0], gdal.OF_MULTIDIM_RASTER)
    if group is None or dataset.RasterCount == 1:
        return None
    variable = name.rpartition(":")[2] if name.upper().startswith(("NETCDF:", "HDF5:")) else ""
    variable = variable or dataset.GetRasterBand(1).GetMetadataItem("NETCDF_VARNAME")
    root = group.GetRootGroup()
    paths = [variable] if variable else root.GetMDArrayNames()
    for array in filter(None, (root.OpenMDArrayFromFullname("/" + path.lstrip("/")) for path in paths)):
        axes = array.GetDimensions()
        if len(axes) == 3 and SPECTRAL_AXIS.search(axes[2].GetName()):
            return array
    return None


def files_of(source: FilePath) -> set[str]:
    """Every file that a raster or vector `source` rests on: sidecars, archives, and VRTs' sources at any depth."""
    found: set[str] = set()
    waiting = [fspath(source).split("|")[0]]
    while waiting:
        name = waiting.pop()
        with gdal_calls(name):
            try:
                dataset = gdal.OpenEx(name)
            except RuntimeError:
                dataset = None
            listed = {name, *((dataset and dataset.GetFileList()) or ())} - found
        found |= listed
        waiting += [file for file in listed - {name} if not file.lower().endswith((".tif", ".tiff", ".jpg", ".jp2"))]
    return {_on_disk(file) for file in found}


def _on_disk(name: str) -> str:
    """The archive, for a file in one."""
    if not name.startswith("/vsi"):
        return name
    path = re.sub(r"^(/vsi\w+/\{?)+|\}", "", name)
    while not os.path.isfile(path) and path != os.path.dirname(path):
        path = os.path.dirname(path)
    return path


def is_ours(dataset: gdal.Dataset) -> bool:
    """Whether it is a result of this toolbox, such as scores."""
    return (dataset.GetMetadataItem(MAKER_TAG) or "").split(":")[0] == MAKER


def fingerprint(source: FilePath) -> str:
    """Ten digits that tell this image from any other, whatever it is named and wherever it lies."""
    with gdal_calls(source) as done:
        dataset = open_dataset(source, done)
        rows, columns = dataset.RasterYSize, dataset.RasterXSize
        digest, files = hashlib.sha256(f"{rows} {columns}".encode()), dataset.GetFileList() or [""]
        if driver_name(dataset) in STREAMS and os.path.isfile(files[0]):
            with open(files[0], "rb") as file:
                file.seek(-min(TAIL_BYTES, os.path.getsize(files[0]) // 2), os.SEEK_END)
                digest.update(file.read())
            return digest.hexdigest()[:10]
        height, width, band = min(PROBE_SIDE, rows), min(PROBE_SIDE, columns), dataset.GetRasterBand(1)
        shares = (np.arange(PROBES) + 1) / (PROBES + 1)
        flat = True
        for top in (shares * (rows - height)).astype(int).tolist():
            for left in (shares * (columns - width)).astype(int).tolist():
                probe = done(band.ReadAsArray(left, top, width, height)).astype(float)
                digest.update(probe.tobytes())
                flat &= not np.ptp(probe) > 0
        if flat:  # a sparse mosaic
            digest.update(repr(Grid.of(dataset).transform).encode())
    return digest.hexdigest()[:10]
