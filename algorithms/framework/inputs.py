"""What a tool needs of its input layers. It is taken on the layers' own thread, before the work starts on another."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import Any, Union

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeatureRequest,
    QgsFields,
    QgsMapLayer,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingUtils,
    QgsProviderRegistry,
    QgsRasterLayer,
    QgsVectorLayer,
    QgsVectorLayerFeatureSource,
)

from ...engine.messages import ToolError, tr

LAYER_KINDS = ("raster", "source", "layer")  # of parameters


@dataclass(frozen=True)
class RasterInput:
    """`nodata` holds the ranges of the bands for which the layer's settings differ from the file's."""

    name: str
    source: str
    crs: QgsCoordinateReferenceSystem
    band_count: int
    nodata: dict[int, list[tuple[float, float]]]


@dataclass(frozen=True)
class VectorInput:
    """`features` has `getFeatures`. `file` is empty for a database, and `table` for a file's first layer."""

    name: str
    source: str
    crs: QgsCoordinateReferenceSystem
    features: Any
    fields: QgsFields
    geometry_type: Any
    count: int
    selected: list[int]
    storage: str = ""
    encoding: str = ""
    file: str = ""
    table: str = ""


Input = Union[RasterInput, VectorInput, ToolError]


def is_given(value: Any) -> bool:
    return not (value is None or (isinstance(value, (str, list)) and not value) or str(value) == "NULL")


def take_inputs(
    tool: QgsProcessingAlgorithm, parameters: dict[str, Any], context: QgsProcessingContext
) -> dict[str, Input]:
    """Each given layer; or the error to raise when the work starts, since QGIS does not pass on an earlier one."""
    inputs: dict[str, Input] = {}
    for definition in tool.parameterDefinitions():
        name, value = definition.name(), parameters.get(definition.name())
        if definition.type() not in LAYER_KINDS or not is_given(value):
            continue
        layer = _layer(tool, parameters, name, context)
        if isinstance(layer, QgsRasterLayer):
            inputs[name] = _raster(layer)
        elif (
            definition.type() == "source" and (source := tool.parameterAsSource(parameters, name, context)) is not None
        ):
            source.setInvalidGeometryCheck(QgsFeatureRequest.InvalidGeometryCheck.GeometryNoCheck)
            inputs[name] = _vector(layer, source, source)
        elif isinstance(layer, QgsVectorLayer):
            inputs[name] = _vector(layer, layer, QgsVectorLayerFeatureSource(layer))
        else:
            inputs[name] = ToolError(why_no_layer(value) or tool.invalidSourceError(parameters, name))
    return inputs


def _layer(
    tool: QgsProcessingAlgorithm, parameters: dict[str, Any], name: str, context: QgsProcessingContext
) -> QgsMapLayer | None:
    value, kind = parameters[name], tool.parameterDefinition(name).type()
    if isinstance(value, QgsProcessingFeatureSourceDefinition):
        return QgsProcessingUtils.mapLayerFromString(
            value.source.valueAsString(context.expressionContext())[0], context
        )
    find = {
        "raster": tool.parameterAsRasterLayer,
        "source": tool.parameterAsVectorLayer,
        "layer": tool.parameterAsLayer,
    }
    return find[kind](parameters, name, context)


def why_no_layer(value: Any) -> str:
    """What GDAL has against a file that QGIS cannot load. For a container, that lists the rasters to choose from."""
    if not isinstance(value, str) or not os.path.isfile(value):
        return ""
    from osgeo import gdal

    try:
        names = [name for name, _ in gdal.OpenEx(value, gdal.OF_RASTER).GetSubDatasets()]
    except (RuntimeError, AttributeError):
        return ""
    cause = tr("it holds several rasters; choose one of them: {names}", names=", ".join(names[:8]))
    return tr("Cannot read {path}: {cause}", path=value, cause=cause) if names else ""


def _raster(layer: QgsRasterLayer) -> Input:
    if layer.providerType() != "gdal":
        text = tr("{name} is a map service, not a file of pixel values. Export the part you need as GeoTIFF.")
        return ToolError(text.format(name=layer.name()))
    provider, nodata = layer.dataProvider(), {}
    for band in range(1, layer.bandCount() + 1):
        ranges = [(r.min(), r.max()) for r in provider.userNoDataValues(band)]
        declared, used = provider.sourceHasNoDataValue(band), provider.useSourceNoDataValue(band)
        if ranges or (declared and not used):
            ranges = [(low if low == low else -1e300, high if high == high else 1e300) for low, high in ranges]
            nodata[band] = ranges + [(provider.sourceNoDataValue(band),) * 2] * (declared and used)
    return RasterInput(layer.name(), layer.source(), layer.crs(), layer.bandCount(), nodata)


def _vector(layer: QgsVectorLayer | None, described: Any, features: Any) -> VectorInput:
    facts = described.sourceCrs(), features, described.fields(), described.wkbType(), described.featureCount()
    if layer is None:
        return VectorInput(described.sourceName(), "", *facts, [])
    parts = QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())
    provider, file = layer.dataProvider(), (parts.get("vsiPrefix") or "") + (parts.get("path") or "")
    storage = provider.storageType() if layer.providerType() == "ogr" else ""
    return VectorInput(
        layer.name(),
        layer.source(),
        *facts,
        layer.selectedFeatureIds(),
        storage,
        provider.encoding(),
        file,
        parts.get("layerName") or "",
    )
