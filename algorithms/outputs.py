"""Writing a run's layers: staged where they are files, and styled wherever they go."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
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
    QgsMapLayer,
    QgsPointXY,
    QgsProcessingLayerPostProcessorInterface,
    QgsVectorFileWriter,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import QMetaType, QVariant
from qgis.PyQt.QtXml import QDomDocument

from ..engine.messages import ToolError, tr
from . import styles
from .run import Run

if TYPE_CHECKING:
    from ..engine.planes import PendingPlane, Plane
    from ..engine.raster import Grid
    from ..engine.tiles import Window

NO_CRS = 'LOCAL_CS["Undefined Cartesian SRS",UNIT["metre",1]]'  # a GeoPackage with none reloads as geographic
NO_GEOMETRY, POINT, POLYGON = QgsWkbTypes.Type.NoGeometry, QgsWkbTypes.Type.Point, QgsWkbTypes.Type.MultiPolygon
FIELD_TYPES: dict[type, Any] = (
    {int: QMetaType.Type.LongLong, float: QMetaType.Type.Double, str: QMetaType.Type.QString}
    if Qgis.QGIS_VERSION_INT >= 33800
    else {int: QVariant.LongLong, float: QVariant.Double, str: QVariant.String}
)
STYLE_TABLE = """CREATE TABLE layer_styles (
    id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, f_table_catalog TEXT DEFAULT '', f_table_schema TEXT DEFAULT '',
    f_table_name TEXT, f_geometry_column TEXT DEFAULT 'geom', styleName TEXT DEFAULT 'default', styleQML TEXT,
    styleSLD TEXT, useAsDefault BOOLEAN DEFAULT 1, description TEXT, owner TEXT, ui TEXT, update_time DATETIME)"""

Row = tuple[Any, Sequence[Any]]  # a geometry or None, and attributes


class _Styler(QgsProcessingLayerPostProcessorInterface):
    def __init__(self, style: str, metadata: str) -> None:
        super().__init__()
        self._texts = style, metadata

    def postProcessLayer(self, layer: QgsMapLayer, *_: Any) -> None:
        style, metadata = documents = QDomDocument(), QDomDocument()
        for document, text in zip(documents, self._texts):
            document.setContent(text)
        if self._texts[0]:
            layer.importNamedStyle(style)
        facts = layer.metadata()
        facts.readMetadataXml(metadata.documentElement())
        facts.setCrs(layer.crs())
        layer.setMetadata(facts)
        layer.triggerRepaint()


_stylers: list[_Styler] = []  # or Python would collect them before QGIS calls them


def _apply_style(run: Run, name: str, style: styles.Style, *, beside: bool = True) -> str:
    """Style an output when it loads, and through files beside it. Returns the style's document."""
    document = styles.qml(style) if style else ""
    metadata = styles.qmd(run.tool.parameterDefinition(name).description(), run.settings())
    if run.context.willLoadLayerOnCompletion(run.results[name]):
        _stylers.append(_Styler(document, metadata))
        run.context.layerToLoadOnCompletionDetails(run.results[name]).setPostProcessor(_stylers[-1])
    if name in run.files and not run.staging.shares_stem_with_input(run.files[name]):
        for ending, text in ((".qml", document * beside), (".qmd", metadata)):
            sidecar = run.staging.path(run.files[name]).with_suffix(ending)
            if text and not sidecar.exists():
                sidecar.write_text(text, encoding="utf-8")
    return document


def write_raster(
    run: Run, name: str, values: Plane, grid: Grid, window: Window | None, style: styles.Style, **options: Any
) -> None:
    """Write the raster output `name`, if it is wanted."""
    raster_writer(run, name, values, grid, window, style, **options)()


def raster_writer(
    run: Run,
    name: str,
    values: Plane | PendingPlane,
    grid: Grid,
    window: Window | None,
    style: styles.Style,
    **options: Any,
) -> Callable[[], None]:
    """Style the raster output `name`, and return what writes it. That may run on any thread."""
    from ..engine import raster

    if name not in run.files:
        return lambda: None
    _apply_style(run, name, style)
    options = {"job": run.job.silent(), "metadata": run.settings(), **options}
    return partial(raster.write_raster, run.files[name], values, grid, window, staging=run.staging, **options)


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


def shape_of(kind: Any) -> str:
    """ "point", "line" or "polygon"; empty for a table."""
    name = QgsWkbTypes.geometryDisplayString(QgsWkbTypes.geometryType(kind)).lower()
    return name if name in ("point", "line", "polygon") else ""


def make_fields(columns: Mapping[str, type], existing: QgsFields | None = None) -> QgsFields:
    """`existing` fields and then `columns`. A column whose name is taken gets a number, as in `cluster_2`."""
    fields = QgsFields(existing) if existing is not None else QgsFields()
    for name, kind in columns.items():
        fields.append(QgsField(_unused(name, fields), FIELD_TYPES[kind]))
    return fields


def _unused(name: str, fields: QgsFields) -> str:
    taken = {field.lower() for field in fields.names()}
    return next(n for n in (name, *(f"{name}_{i}" for i in range(2, len(taken) + 3))) if n.lower() not in taken)


def write_features(
    run: Run,
    name: str,
    fields: QgsFields,
    rows: Iterable[Row],
    kind: Any = NO_GEOMETRY,
    crs: QgsCoordinateReferenceSystem | None = None,
    style: styles.Style | None = None,
    *,
    copied: int = 0,
) -> None:
    """Write the vector output `name`, if it is wanted. The first `copied` fields are the user's, and stay."""
    if not run.destination(name):
        return
    crs = crs or QgsCoordinateReferenceSystem()
    if name in run.files:
        path = run.staging.path(run.files[name])
        sink = _file_writer(run, path, fields, kind, crs)
    else:
        run.job.check()
        sink, run.results[name] = run.tool.parameterAsSink(run.parameters, name, run.context, fields, kind, crs)
    if run.files.get(name, "").lower().endswith(".csv"):
        rows = ((shape, [*values[:copied], *map(_inert, values[copied:])]) for shape, values in rows)
    feature = QgsFeature(fields)
    for count, (geometry, attributes) in enumerate(rows):
        if not count % 1000 and name in run.files:
            run.job.check()
        if kind != NO_GEOMETRY:
            feature.setGeometry(geometry or QgsGeometry())
        feature.setAttributes(list(attributes))
        if not sink.addFeature(feature, sink.Flag.FastInsert):
            raise ToolError(tr("Cannot write {path}: {cause}", path=run.destination(name), cause=sink.lastError()))
    sink.flushBuffer()
    del sink
    packaged = name in run.files and path.suffix.lower() == ".gpkg"
    document = _apply_style(run, name, style or [], beside=not packaged)
    if packaged:
        _finish_package(path, run.files[name], document)


def _inert(value: Any) -> Any:
    """A spreadsheet would run a file's name that starts like a formula."""
    return "'" + value if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value


def _file_writer(run: Run, path: Path, fields: QgsFields, kind: Any, crs: QgsCoordinateReferenceSystem) -> Any:
    options = QgsVectorFileWriter.SaveVectorOptions()
    options.driverName, options.fileEncoding = QgsVectorFileWriter.driverForExtension(path.suffix), "UTF-8"
    if not options.driverName:
        raise ToolError(
            tr("Cannot write {path}: {cause}", path=path.name, cause=tr("its extension names no vector format."))
        )
    if options.driverName in ("GPX", "KML", "LIBKML") and kind != NO_GEOMETRY and not crs.ellipsoidAcronym():
        raise ToolError(tr("KML and GPX need places on the earth, and this image has no CRS. Use .gpkg."))
    options.datasourceOptions = {"GPX": ["GPX_USE_EXTENSIONS=YES"]}.get(options.driverName, [])
    options.layerOptions = {
        "GPKG": [f"FID={_unused('fid', fields)}"],
        "CSV": ["GEOMETRY=AS_XY" if kind == POINT else "GEOMETRY=AS_WKT"] * (kind != NO_GEOMETRY),
    }.get(options.driverName, [])
    writer = QgsVectorFileWriter.create(str(path), fields, kind, crs, run.context.transformContext(), options)
    if writer.hasError() != QgsVectorFileWriter.WriterError.NoError:
        raise ToolError(tr("Cannot write {path}: {cause}", path=path.name, cause=writer.errorMessage()))
    return writer


def _finish_package(path: Path, final: str, document: str) -> None:
    """Make sure that a GeoPackage was written, and store its default style in it as QGIS does."""
    try:
        with closing(sqlite3.connect(path)) as package, package:
            package.execute("PRAGMA synchronous=OFF")
            ((layer,),) = package.execute("SELECT table_name FROM gpkg_contents").fetchall()
            if document:
                package.execute(STYLE_TABLE)
                package.execute("INSERT INTO layer_styles (f_table_name, styleQML) VALUES (?, ?)", (layer, document))
                package.execute(
                    "INSERT INTO gpkg_contents (table_name, data_type) VALUES ('layer_styles', 'attributes')"
                )
    except (sqlite3.Error, ValueError) as error:
        raise ToolError(tr("Cannot write {path}: {cause}", path=final, cause=error)) from error
