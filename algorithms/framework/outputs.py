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
    QgsMapLayer,
    QgsPointXY,
    QgsProcessingLayerPostProcessorInterface,
    QgsVectorFileWriter,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import QMetaType, QVariant
from qgis.PyQt.QtXml import QDomDocument

from ...engine.files.staging import cannot_write
from ...engine.messages import ToolError, tr
from . import styles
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
    if name in run.files and not (name in run.targets and run.targets[name].source != run.files[name]):
        for ending, text in ((".qml", document * beside), (".qmd", metadata)):
            if text:
                run.staged(name).with_suffix(ending).write_text(text, encoding="utf-8")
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
    from ...engine import raster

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
    key: str = "",
) -> None:
    """Write the vector output `name`, if it is wanted.

    The first `copied` fields are the user's, and stay as they are. The field `key` numbers a GeoPackage's features.
    """
    from ...engine.files import containers

    if not run.destination(name):
        return
    crs, target, key = crs or QgsCoordinateReferenceSystem(), run.targets.get(name), key or _unused("fid", fields)
    if target is None:
        run.job.check()
        sink, run.results[name] = run.tool.parameterAsSink(run.parameters, name, run.context, fields, kind, crs)
        _fill(run, name, sink, fields, rows, kind)
        del sink
        _apply_style(run, name, style or [])
        return
    if target.file.lower().endswith(".csv"):
        rows = ((shape, [*values[:copied], *map(_inert, values[copied:])]) for shape, values in rows)
    path = run.staged(name)
    with nullcontext(str(path)) if target.table else containers.through_memory(path, target.file) as place:
        _fill(run, name, _file_writer(run, place, target, fields, kind, crs, key), fields, rows, kind)
    document = _apply_style(run, name, style or [], beside=not target.table)
    if target.table:
        containers.finish_package(path, target.file, document)


def _fill(run: Run, name: str, sink: Any, fields: QgsFields, rows: Iterable[Row], kind: Any) -> None:
    feature = QgsFeature(fields)
    for count, (geometry, attributes) in enumerate(rows):
        if not count % 1000 and name in run.files:
            run.job.check()
        if kind != NO_GEOMETRY:
            feature.setGeometry(geometry or QgsGeometry())
        feature.setAttributes(list(attributes))
        if not sink.addFeature(feature, sink.Flag.FastInsert):
            raise cannot_write(run.destination(name), sink.lastError())
    if not sink.flushBuffer():
        raise cannot_write(run.destination(name), sink.lastError())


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
    options.layerOptions = {
        "GPKG": [f"FID={key}"],
        "ESRI Shapefile": ["ENCODING=UTF-8"],
        "CSV": ["GEOMETRY=AS_XY" if kind == POINT else "GEOMETRY=AS_WKT"] * (kind != NO_GEOMETRY),
    }.get(options.driverName, [])
    writer = QgsVectorFileWriter.create(path, fields, kind, crs, run.context.transformContext(), options)
    if writer.hasError() != QgsVectorFileWriter.WriterError.NoError:
        raise cannot_write(target.file, writer.errorMessage())
    return writer
