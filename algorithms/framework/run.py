"""One execution of a tool: its settings and inputs, and where its outputs go."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeatureRequest,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingOutputLayerDefinition,
    QgsProperty,
)

from ...engine.files.staging import Staging
from ...engine.job import Job
from ...engine.messages import ToolError, tr
from . import destinations
from .inputs import Input, RasterInput, VectorInput, is_given

if TYPE_CHECKING:
    from ...engine.raster import Raster


class Run:
    def __init__(
        self,
        tool: QgsProcessingAlgorithm,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
        inputs: dict[str, Input],
    ) -> None:
        self.tool, self.parameters, self.context, self.feedback = tool, parameters, context, feedback
        self.inputs = inputs
        self.job = Job(lambda done: feedback.setProgress(100 * done), feedback.pushInfo, feedback.isCanceled)
        self.staging = Staging()
        self.results: dict[str, Any] = {}
        self.files: dict[str, str] = {}  # the outputs that are staged
        self.targets: dict[str, destinations.Target] = {}  # those of them that hold features

    def _as(self, kind: str, name: str) -> Any:
        return getattr(self.tool, f"parameterAs{kind}")(self.parameters, name, self.context)

    def has(self, name: str) -> bool:
        return self.tool.parameterDefinition(name) is not None

    def given(self, name: str) -> bool:
        return is_given(self.parameters.get(name))

    def __getitem__(self, name: str) -> Any:
        """The value of a plain parameter: a choice gives its key, an unset number None."""
        definition: Any = self.tool.parameterDefinition(name)
        kind = definition.type()
        if kind == "enum":
            return definition.metadata()["keys"][self._as("Enum", name)]
        if kind == "number":
            if definition.defaultValue() is None and not self.given(name):
                return None
            return self._as("Int" if definition.dataType() == definition.Type.Integer else "Double", name)
        if kind == "band":
            return (
                max(self._as("Int", name), 1) if name == "BAND" else self._as("Ints", name) if self.given(name) else []
            )
        if kind == "field":
            return [
                field
                for field in self._as("Strings" if hasattr(self.tool, "parameterAsStrings") else "Fields", name)
                if field
            ]
        return self._as({"boolean": "Boolean", "file": "File"}.get(kind, "String"), name)

    def settings(self) -> dict[str, str]:
        """The tool and its plain settings, for an output's metadata. Sources are left out: they can hold passwords."""
        plain = [
            d.name()
            for d in self.tool.parameterDefinitions()
            if d.type() in ("enum", "number", "band", "field", "boolean")
        ]
        return {
            "TOOL": f"anomaly:{self.tool.name()}",
            **{name: str(self[name]) for name in plain if self[name] is not None},
        }

    def destination(self, name: str) -> str:
        """Where the user sent an output; empty if it is not wanted."""
        value = self.parameters.get(name)
        value = value.sink if isinstance(value, QgsProcessingOutputLayerDefinition) else value
        if isinstance(value, QgsProperty):
            return value.valueAsString(self.context.expressionContext())[0]
        return str(value) if self.given(name) else ""

    def reserve_outputs(self) -> None:
        """Find each output's file, and refuse what cannot be written before any work is done."""
        for each in self.inputs.values():
            if isinstance(each, ToolError):
                raise each
        self.staging.protect(self._input_files())
        for definition in self.tool.destinationParameterDefinitions():
            name, kind, destination = definition.name(), definition.type(), self.destination(definition.name())
            value, table = self.parameters.get(name), ""
            appends = isinstance(value, QgsProcessingOutputLayerDefinition) and value.useRemapping()
            if kind == "sink" and not appends and (address := destinations.table_address(destination)):
                path, table = address
                self._refuse_if_input(path, table)
                if not path.lower().endswith(".gpkg"):
                    continue
            elif not destination or (kind == "sink" and (appends or destinations.NOT_A_FILE.match(destination))):
                self._refuse_if_input(destination.partition(":")[2])
                continue
            else:
                path = self._as("FileOutput" if kind == "fileDestination" else "OutputLayer", name)
                path += "" if Path(path).suffix else "." + definition.defaultFileExtension()
            self.files[name] = self.results[name] = path
            if kind == "sink":
                self.targets[name] = destinations.reserve_vector(path, table, self.staging)
                self._load_as(name, self.targets[name].source)
            else:
                destinations.reserve_whole(path, self.staging)

    def _input_files(self) -> Iterator[str]:
        from ...engine.raster.source import files_of

        if any(self.destination(output.name()) for output in self.tool.destinationParameterDefinitions()):
            for each in self.inputs.values():
                source = each.source if isinstance(each, RasterInput) else getattr(each, "file", "")
                yield from files_of(source) if source else ()

    def _refuse_if_input(self, address: str, table: str = "") -> None:
        """For a table in a file, or in a database at `address`."""
        for each in self.inputs.values():
            if isinstance(each, VectorInput) and destinations.is_table_of(each, address, table):
                raise ToolError(tr("The output would replace its input, {path}. Choose another name.", path=each.name))

    def _load_as(self, name: str, source: str) -> None:
        """Have the output returned, and loaded if that is wanted, by `source`."""
        value, waiting = self.parameters[name], self.context.layersToLoadOnCompletion()
        details = waiting.pop(self.results[name], None)
        if details is None and isinstance(value, QgsProcessingOutputLayerDefinition) and value.destinationProject:
            title = value.destinationName or self.tool.parameterDefinition(name).description()
            details = QgsProcessingContext.LayerDetails(title, value.destinationProject, name)
        if details is not None and source != self.results[name]:
            self.context.setLayersToLoadOnCompletion({**waiting, source: details})
        self.results[name] = source

    def drop(self, name: str) -> None:
        """Withdraw a file output that this run will not write."""
        path = self.files.pop(name, None)
        self.results.pop(name, None)
        self.context.setLayersToLoadOnCompletion(
            {k: v for k, v in self.context.layersToLoadOnCompletion().items() if k != path}
        )

    def staged(self, name: str) -> Path:
        """Where to write the output `name`."""
        return self.staging.path(self.files[name], self.targets[name].part if name in self.targets else "")

    def vector_input(self, name: str) -> VectorInput:
        found = self.inputs.get(name)
        if not isinstance(found, VectorInput):
            raise ToolError(self.tool.invalidSourceError(self.parameters, name))
        return found

    def raster_input(self, name: str) -> RasterInput:
        found = self.inputs.get(name)
        if not isinstance(found, RasterInput):
            cause = tr("it is not a raster.")
            raise ToolError(tr("Cannot read {path}: {cause}", path=self.parameters.get(name), cause=cause))
        return found

    def shapes(self, name: str, crs: QgsCoordinateReferenceSystem) -> list[bytes]:
        """The geometries of a vector input in `crs`, as WKB."""
        layer, request = self.vector_input(name), QgsFeatureRequest().setNoAttributes()
        if crs.isValid() and layer.crs.isValid():
            request.setDestinationCrs(crs, self.context.transformContext())
        return [bytes(f.geometry().asWkb()) for f in layer.features.getFeatures(request) if not f.geometry().isEmpty()]

    def raster_path(self, name: str) -> str | None:
        return self.raster_input(name).source if self.given(name) else None

    def raster(self, job: Job, name: str = "INPUT", **options: Any) -> Raster:
        """Open a raster parameter, with the layer's own nodata and CRS and any `pixel_choice`."""
        from ...engine.raster import open_raster

        layer = self.raster_input(name)
        if self.has("BANDS"):
            options.setdefault("bands", self["BANDS"])
        if self.has("EXCLUDE"):
            options = {"exclude": self.raster_path("EXCLUDE"), "exclude_preset": self["EXCLUDE_PRESET"], **options}
        if self.has("AREA") and self.given("AREA") and "area" not in options:
            options["area"] = self.shapes("AREA", layer.crs)
        return open_raster(layer.source, nodata=layer.nodata, crs=wkt(layer.crs) or None, job=job, **options)

    def write_text(self, name: str, text: str) -> None:
        self.staged(name).write_text(text, encoding="utf-8", errors="replace")

    def input_name(self) -> str:
        layer = self.inputs.get("INPUT")
        return getattr(layer, "name", None) or os.path.basename(self._as("String", "INPUT"))


def wkt(crs: QgsCoordinateReferenceSystem) -> str:
    return crs.toWkt(QgsCoordinateReferenceSystem.WktVariant.WKT_PREFERRED_GDAL) if crs.isValid() else ""
