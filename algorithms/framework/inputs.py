"""What a tool needs of its input layers. It is taken on the layers' own thread, before the work starts on another."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Union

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
from .settings import Settings, is_given

if TYPE_CHECKING:
    from ...engine.job import Job
    from ...engine.scene import Raster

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


class Inputs:
    """A run's input layers, by the names of their parameters."""

    def __init__(self, settings: Settings, layers: dict[str, Input]) -> None:
        for each in layers.values():
            if isinstance(each, ToolError):
                raise each
        self._settings, self._layers = settings, layers

    def vectors(self) -> list[VectorInput]:
        return [each for each in self._layers.values() if isinstance(each, VectorInput)]

    def is_vector(self, name: str) -> bool:
        return isinstance(self._layers.get(name), VectorInput)

    def vector(self, name: str) -> VectorInput:
        found = self._layers.get(name)
        if not isinstance(found, VectorInput):
            raise ToolError(self._settings.tool.invalidSourceError(self._settings.values, name))
        return found

    def raster(self, name: str) -> RasterInput:
        found = self._layers.get(name)
        if not isinstance(found, RasterInput):
            cause = tr("it is not a raster.")
            raise ToolError(tr("Cannot read {path}: {cause}", path=self._settings.values.get(name), cause=cause))
        return found

    def source(self, name: str) -> str | None:
        """What GDAL opens an optional raster by."""
        return self.raster(name).source if self._settings.given(name) else None

    def name(self) -> str:
        """Of the main input, for titles."""
        return getattr(self._layers.get("INPUT"), "name", None) or os.path.basename(self._settings.string("INPUT"))

    def files(self) -> Iterator[str]:
        """Every file that an input layer rests on."""
        from ...engine.raster.source import files_of

        for each in self._layers.values():
            if source := each.source if isinstance(each, RasterInput) else getattr(each, "file", ""):
                yield from files_of(source)

    def request(self, name: str, crs: QgsCoordinateReferenceSystem) -> QgsFeatureRequest:
        """For a vector input's features in `crs`."""
        request = QgsFeatureRequest()
        if crs.isValid() and self.vector(name).crs.isValid():
            request.setDestinationCrs(crs, self._settings.context.transformContext())
        return request

    def shapes(self, name: str, crs: QgsCoordinateReferenceSystem) -> list[bytes]:
        """The geometries of a vector input in `crs`, as WKB."""
        features = self.vector(name).features.getFeatures(self.request(name, crs).setNoAttributes())
        return [bytes(feature.geometry().asWkb()) for feature in features if not feature.geometry().isEmpty()]

    def on_grid(self, name: str, raster: Raster) -> Any:
        """A raster's source, or for a vector layer a reader of `raster`'s windows that gives 1 on its features."""
        from ...engine.raster.masks import burner

        if not self.is_vector(name):
            return self.source(name)
        return burner(raster.grid.part(raster.window), self.shapes(name, self.raster("INPUT").crs))

    def open_raster(self, job: Job, name: str = "INPUT", **options: Any) -> Raster:
        """Read a raster, with the layer's own nodata and CRS and any of the parameters of `pixel_choice`."""
        from ...engine.raster import open_raster

        layer, settings = self.raster(name), self._settings
        if settings.has("BANDS"):
            options.setdefault("bands", settings.bands())
        if settings.has("EXCLUDE"):
            options = {
                "exclude": self.source("EXCLUDE"),
                "exclude_preset": settings.choice("EXCLUDE_PRESET"),
                **options,
            }
        if settings.has("AREA") and settings.given("AREA") and "area" not in options:
            options["area"] = self.shapes("AREA", layer.crs)
        return open_raster(layer.source, nodata=layer.nodata, crs=self.crs(name), job=job, **options)

    def crs(self, name: str) -> str | None:
        """A raster layer's, as WKT."""
        crs = self.raster(name).crs
        return crs.toWkt(QgsCoordinateReferenceSystem.WktVariant.WKT_PREFERRED_GDAL) if crs.isValid() else None


def open_vector(source: str, provider: str = "ogr") -> QgsVectorLayer:
    """A layer of the calling thread's own, with no style and no question about its CRS."""
    options = QgsVectorLayer.LayerOptions(loadDefaultStyle=False)
    options.skipCrsValidation = True
    return QgsVectorLayer(source, "", provider, options)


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
