"""Files that hold several layers, and vector files on their way to the disk."""

from __future__ import annotations

import os
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from osgeo import gdal, ogr

from ..raster.access import gdal_calls
from ..raster.source import MAKER_TAG
from .staging import cannot_write

CONTAINERS = (".gpkg", ".sqlite", ".db", ".xlsx", ".xlsm", ".ods", ".nc")
STYLES = "layer_styles"  # QGIS's table
RASTER = ""  # stands for the name of a raster
CHUNK_BYTES = 1 << 24


def layers_in(path: str | Path) -> dict[str, list[str]]:
    """The columns of each layer of a container, of which a raster has none; nothing for any other file."""
    if Path(path).suffix.lower() not in CONTAINERS or not os.path.isfile(path):
        return {}
    with gdal_calls(path), suppress(RuntimeError):
        if dataset := gdal.OpenEx(os.fspath(path), gdal.OF_VECTOR | gdal.OF_RASTER):
            layers = (dataset.GetLayer(index) for index in range(dataset.GetLayerCount()))
            found = {layer.GetName(): [layer.GetFIDColumn(), *(f.name for f in layer.schema)] for layer in layers}
            rasters = [name for name, _ in dataset.GetSubDatasets()] or [RASTER] * bool(dataset.RasterCount)
            return {name: fields for name, fields in found.items() if name != STYLES} | {name: [] for name in rasters}
    return {}


def is_one_result(path: str | Path) -> bool:
    """Whether it is a raster of ours, which netCDF holds as a layer for each band."""
    with gdal_calls(path), suppress(RuntimeError):
        dataset = gdal.OpenEx(os.fspath(path), gdal.OF_RASTER)
        return bool(dataset) and any(key.endswith(MAKER_TAG) for key in dataset.GetMetadata())
    return False


def check_package(path: Path, shown_as: str) -> None:
    """Make sure that a GeoPackage was written whole: GDAL does not report a commit that fails."""
    try:
        with closing(sqlite3.connect(path)) as package:
            package.execute("PRAGMA journal_mode=DELETE")  # QGIS leaves it with a write-ahead log
            (verdict,) = package.execute("PRAGMA quick_check").fetchone()
            (tables,) = package.execute("SELECT count(*) FROM gpkg_contents").fetchone()
    except sqlite3.Error as error:
        raise cannot_write(shown_as, error) from error
    if verdict != "ok" or not tables:
        raise cannot_write(shown_as, verdict)


def install_table(staged: Path, final: Path) -> None:
    """Put a staged GeoPackage's table into `final`, in one transaction. Its other layers, and who has it open, stay."""
    if not layers_in(final):
        for ending in ("-wal", "-shm", "-journal"):
            final.with_name(final.name + ending).unlink(missing_ok=True)
        os.replace(staged, final)
        return
    with gdal_calls(final, writing=True) as done:
        source = done(gdal.OpenEx(os.fspath(staged), gdal.OF_VECTOR))
        target = done(gdal.OpenEx(os.fspath(final), gdal.OF_VECTOR | gdal.OF_UPDATE))
        table = source.GetLayerByName(next(iter(layers_in(staged))))
        target.StartTransaction()
        try:
            options = ["OVERWRITE=YES", f"FID={table.GetFIDColumn()}"]
            done(_copy_table(table, target, options))
            _copy_style(source, target, table.GetName())
            done.verify()
        except BaseException:
            target.RollbackTransaction()
            raise
        done(None if target.CommitTransaction() else 0)
        del target
        done.verify()


def _copy_table(table: ogr.Layer, target: gdal.Dataset, options: list[str]) -> ogr.Layer | None:
    """None if it failed. GDAL's `CopyLayer` cannot run inside a transaction."""
    copy = target.CreateLayer(table.GetName(), table.GetSpatialRef(), table.GetGeomType(), options)
    if copy is None or any(copy.CreateField(field) for field in table.schema):
        return None
    for feature in table:
        row = ogr.Feature(copy.GetLayerDefn())
        row.SetFrom(feature)
        row.SetFID(feature.GetFID())
        if copy.CreateFeature(row):
            return None
    return copy


def _copy_style(source: gdal.Dataset, target: gdal.Dataset, table: str) -> None:
    ours, theirs = source.GetLayerByName(STYLES), target.GetLayerByName(STYLES)
    if ours is not None and theirs is None:
        _copy_table(ours, target, [f"FID={ours.GetFIDColumn()}"])
    elif ours is not None:
        for row in [row for row in theirs if (row["f_table_name"], row["styleName"]) == (table, "default")]:
            theirs.DeleteFeature(row.GetFID())
        row = ogr.Feature(theirs.GetLayerDefn())
        row.SetFrom(ours.GetNextFeature())
        theirs.CreateFeature(row)


@contextmanager
def through_memory(path: Path, shown_as: str) -> Iterator[str]:
    """Yield a name in GDAL's memory, and then copy what was written there to `path` and beside it.

    Most of GDAL's vector drivers do not notice a write that fails.
    """
    folder = f"/vsimem/anomaly-{uuid.uuid4().hex}"
    gdal.Mkdir(folder, 0o755)
    try:
        yield f"{folder}/{path.name}"
        names = gdal.ReadDir(folder) or []
        for name in names:  # QGIS adds a driver's usual extension to any other
            _copy_out(f"{folder}/{name}", path if len(names) == 1 else path.with_name(name))
        if not path.is_file():
            raise cannot_write(shown_as, ", ".join(names))
    except OSError as error:
        raise cannot_write(shown_as, error.strerror) from error
    finally:
        gdal.RmdirRecursive(folder)


def _copy_out(source: str, target: Path) -> None:
    file: Any = gdal.VSIFOpenL(source, "rb")
    try:
        with target.open("wb") as copy:
            while chunk := gdal.VSIFReadL(1, CHUNK_BYTES, file):
                copy.write(chunk)
    finally:
        gdal.VSIFCloseL(file)
