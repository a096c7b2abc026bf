"""Writing a run's layers: staged where they are files, and styled wherever they go."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsField,
    QgsFields,
    QgsGeometry,
    QgsPointXY,
    QgsVectorFileWriter,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import QMetaType, QVariant

from ...engine.files.staging import cannot_write
from ...engine.messages import ToolError, tr
from . import styles, styling
from .destinations import Target
from .run import Run

if TYPE_CHECKING:
    from ...engine.numerics.planes import PendingPlane, Plane
    from ...engine.raster import Grid
    from ...engine.tiles import Window

NO_CRS = 'LOCAL_CS["Undefined Cartesian SRS",UNIT["metre",1]]'  # a GeoPackage with none reloads as geographic
NO_GEOMETRY, POINT, POLYGON = QgsWkbTypes.Type.NoGeometry, QgsWkbTypes.Type.Point, QgsWkbTypes.Type.MultiPolygon
FIELD_TYPES: dict[type, Any] = (
    {int: QMetaType.Type.LongLong, float: QMetaType.Type.Double, str: QMetaType.Type.QString}
    if Qgis.QGIS_VERSION_INT >= 33800
    else {int: QVariant.LongLong, float: QVariant.Double, str: QVariant.String}
)

Row = tuple[Any, Sequence[Any]]  # a geometry or None, and attributes


def write_raster(
    run: Run,
    name: str,
    values: Plane,
    grid: Grid,
    window: Window | None,
    style: styles.RasterStyle | None,
    **options: Any,
) -> None:
    """Write the raster output `name`, if it is wanted."""
    raster_writer(run, name, values, grid, window, style, **options)()


def raster_writer(
    run: Run,
    name: str,
    values: Plane | PendingPlane,
    grid: Grid,
    window: Window | None,
    style: styles.RasterStyle | None,
    **options: Any,
) -> Callable[[], None]:
    """Style the raster output `name`, and return what writes it. That may run on any thread."""
    from ...engine import raster

    if name not in run.outputs.files:
        return lambda: None
    styling.style_raster(run, name, style)
    options = {"job": run.job.silent(), "metadata": run.settings.summary(), **options}
    return partial(
        raster.write_raster, run.outputs.files[name], values, grid, window, staging=run.outputs.staging, **options
    )


@contextmanager
def writing_beside(*writers: Callable[[], None]) -> Iterator[Callable[[], None]]:
    """Run `writers` on threads of their own during the block. Calling what it yields waits for them sooner."""
    with ThreadPoolExecutor(max(len(writers), 1)) as pool:
        tasks = [pool.submit(writer) for writer in writers]

        def finish() -> None:
            for task in tasks:
                task.result()

        yield finish
        finish()


def crs_of(grid: Grid) -> QgsCoordinateReferenceSystem:
    return QgsCoordinateReferenceSystem.fromWkt(grid.crs or NO_CRS)


def geometry_of(wkb: bytes) -> QgsGeometry:
    geometry = QgsGeometry()
    geometry.fromWkb(wkb)
    return geometry


def polygon(corners: Sequence[Sequence[float]]) -> QgsGeometry:
    return QgsGeometry.fromMultiPolygonXY([[[QgsPointXY(float(x), float(y)) for x, y in (*corners, corners[0])]]])


def make_fields(columns: Mapping[str, type], existing: QgsFields | None = None) -> QgsFields:
    """`existing` fields and then `columns`. A column whose name is taken gets a number, as in `cluster_2`."""
    fields = QgsFields(existing) if existing is not None else QgsFields()
    for name, kind in columns.items():
        fields.append(QgsField(unused_name(name, fields.names()), FIELD_TYPES[kind]))
    return fields


def unused_name(name: str, names: Iterable[str]) -> str:
    """`name`, with a number if it is among `names` in any case."""
    taken = {each.lower() for each in names}
    return next(n for n in (name, *(f"{name}_{i}" for i in range(2, len(taken) + 3))) if n.lower() not in taken)


def write_features(
    run: Run,
    name: str,
    fields: QgsFields,
    rows: Iterable[Row],
    kind: Any = NO_GEOMETRY,
    crs: QgsCoordinateReferenceSystem | None = None,
    style: styles.VectorStyle | None = None,
    *,
    copied: int = 0,
    key: str = "",
) -> None:
    """Write the vector output `name`, if it is wanted.

    The first `copied` fields are the user's, and stay as they are. The field `key` numbers a GeoPackage's features.
    """
    from ...engine.files import containers

    if not run.outputs.wanted(name):
        return
    crs, target, key = (
        crs or QgsCoordinateReferenceSystem(),
        run.outputs.targets.get(name),
        key or unused_name("fid", fields.names()),
    )
    if target is None:
        run.job.check()
        tool, values, context = run.settings.tool, run.settings.values, run.settings.context
        sink, run.outputs.sources[name] = tool.parameterAsSink(values, name, context, fields, kind, crs)
        _fill(run, name, sink, fields, rows, kind)
        del sink
        styling.style_vector(run, name, style, fields, kind)
        return
    if target.file.lower().endswith(".csv"):
        rows = ((shape, [*values[:copied], *map(_inert, values[copied:])]) for shape, values in rows)
    path = run.outputs.staged(name)
    with nullcontext(str(path)) if target.table else containers.through_memory(path, target.file) as place:
        _fill(run, name, _file_writer(run, place, target, fields, kind, crs, key), fields, rows, kind)
    styling.style_vector(run, name, style, fields, kind)
    if target.table:
        containers.check_package(path, target.file)


def _fill(run: Run, name: str, sink: Any, fields: QgsFields, rows: Iterable[Row], kind: Any) -> None:
    feature = QgsFeature(fields)
    for count, (geometry, attributes) in enumerate(rows):
        if not count % 1000 and name in run.outputs.files:
            run.job.check()
        if kind != NO_GEOMETRY:
            feature.setGeometry(geometry or QgsGeometry())
        feature.setAttributes(list(attributes))
        if not sink.addFeature(feature, sink.Flag.FastInsert):
            raise cannot_write(run.outputs.wanted(name), sink.lastError())
    if not sink.flushBuffer():
        raise cannot_write(run.outputs.wanted(name), sink.lastError())


def _inert(value: Any) -> Any:
    """A spreadsheet would run a file's name that starts like a formula."""
    return "'" + value if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value


def _file_writer(
    run: Run, path: str, target: Target, fields: QgsFields, kind: Any, crs: QgsCoordinateReferenceSystem, key: str
) -> Any:
    options = QgsVectorFileWriter.SaveVectorOptions()
    options.driverName = QgsVectorFileWriter.driverForExtension(Path(path).suffix)
    options.fileEncoding, options.layerName = "UTF-8", target.table
    if options.driverName in ("GPX", "KML", "LIBKML") and kind != NO_GEOMETRY and not crs.ellipsoidAcronym():
        raise ToolError(tr("KML and GPX need places on the earth, and this image has no CRS. Use .gpkg."))
    options.datasourceOptions = {"GPX": ["GPX_USE_EXTENSIONS=YES"]}.get(options.driverName, [])
    options.layerOptions = {"GPKG": [f"FID={key}"], "ESRI Shapefile": ["ENCODING=UTF-8"]}.get(options.driverName, [])
    if options.driverName == "CSV" and kind != NO_GEOMETRY:
        options.layerOptions = ["GEOMETRY=AS_XY" if kind == POINT else "GEOMETRY=AS_WKT"]
    writer = QgsVectorFileWriter.create(path, fields, kind, crs, run.settings.context.transformContext(), options)
    if writer.hasError() != QgsVectorFileWriter.WriterError.NoError:
        raise cannot_write(target.file, writer.errorMessage())
    return writer
