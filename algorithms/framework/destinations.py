"""Where an output goes, and whether it may. All of it is settled before the work starts."""

from __future__ import annotations

import gc
import os
import re
from dataclasses import dataclass
from pathlib import Path

from qgis.core import (
    QgsDataSourceUri,
    QgsProcessingContext,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsProperty,
    QgsProviderRegistry,
    QgsVectorFileWriter,
    QgsVectorLayer,
)
from qgis.PyQt import sip

from ...engine.files.staging import Staging, cannot_write
from ...engine.messages import ToolError, tr
from .inputs import Inputs, VectorInput
from .settings import Settings

NOT_A_FILE = re.compile(r"TEMPORARY_OUTPUT$|[a-zA-Z]\w+:")  # memory:, ogr:, postgres: and the like
VECTOR_DRIVERS = (  # those that keep fields and are single files or a few
    *("GPKG", "ESRI Shapefile", "GeoJSON", "GeoJSONSeq", "CSV", "KML", "LIBKML", "GPX", "GML", "FlatGeobuf"),
    *("XLSX", "ODS", "SQLite", "SpatiaLite", "MapInfo File", "MapInfo MIF", "Parquet", "PGDUMP", "PGDump"),
)


@dataclass(frozen=True)
class Target:
    """A file that a vector output goes to. In a GeoPackage it has a `table`, which is `named` if the user chose it."""

    file: str
    table: str = ""
    named: bool = False
    shared: bool = False  # the file has other layers

    @property
    def source(self) -> str:
        """What QGIS opens it by."""
        return f"{self.file}|layername={self.table}" if self.named or self.shared else self.file

    @property
    def part(self) -> str:
        return self.table if self.named else ""


class Destinations:
    """A run's outputs, by the names of their parameters.

    Attributes
    ----------
    files : dict
        The outputs that are staged.
    targets : dict
        Those of them that hold features.
    sources : dict
        What the tool returns for each output.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings, self.staging = settings, Staging()
        self.files: dict[str, str] = {}
        self.targets: dict[str, Target] = {}
        self.sources: dict[str, str] = {}

    def wanted(self, name: str) -> str:
        """Where the user sent an output; empty if nowhere."""
        value = self._settings.values.get(name)
        value = value.sink if isinstance(value, QgsProcessingOutputLayerDefinition) else value
        if isinstance(value, QgsProperty):
            return value.valueAsString(self._settings.context.expressionContext())[0]
        return str(value) if self._settings.given(name) else ""

    def reserve(self, inputs: Inputs) -> None:
        """Find each output's file, and refuse what cannot be written."""
        tool, values, context = self._settings.tool, self._settings.values, self._settings.context
        definitions = [each for each in tool.destinationParameterDefinitions() if self.wanted(each.name())]
        self.staging.protect(inputs.files() if definitions else ())
        for definition in definitions:
            name, is_vector, table = definition.name(), definition.type() == "sink", ""
            destination, value = self.wanted(name), values.get(name)
            appends = isinstance(value, QgsProcessingOutputLayerDefinition) and value.useRemapping()
            if is_vector and not appends and (address := table_address(destination)):
                path, table = address
                _refuse_if_input(inputs, path, table)
                if not path.lower().endswith(".gpkg"):
                    continue
            elif is_vector and (appends or NOT_A_FILE.match(destination)):
                _refuse_if_input(inputs, destination.partition(":")[2])
                continue
            else:
                is_layer = definition.type() != "fileDestination"
                path = (tool.parameterAsOutputLayer if is_layer else tool.parameterAsFileOutput)(values, name, context)
                path += "" if Path(path).suffix else "." + definition.defaultFileExtension()
            self.files[name] = self.sources[name] = path
            if is_vector:
                self.targets[name] = reserve_vector(path, table, self.staging)
                self._load_as(name, self.targets[name].source)
            else:
                reserve_whole(path, self.staging)

    def _load_as(self, name: str, source: str) -> None:
        """Have the output returned, and loaded if that is wanted, by `source`."""
        value, context = self._settings.values[name], self._settings.context
        waiting = context.layersToLoadOnCompletion()
        details = waiting.pop(self.sources[name], None)
        is_new = details is None or source != self.sources[name]
        if details is None and isinstance(value, QgsProcessingOutputLayerDefinition) and value.destinationProject:
            title = value.destinationName or self._settings.label(name)
            details = QgsProcessingContext.LayerDetails(title, value.destinationProject, name)
        if details is not None and is_new:
            context.setLayersToLoadOnCompletion({**waiting, source: details})
        self.sources[name] = source

    def drop(self, name: str) -> None:
        """Withdraw a file output that this run will not write."""
        path, context = self.files.pop(name, None), self._settings.context
        self.sources.pop(name, None)
        context.setLayersToLoadOnCompletion({k: v for k, v in context.layersToLoadOnCompletion().items() if k != path})

    def staged(self, name: str) -> Path:
        """Where to write the output `name`."""
        return self.staging.path(self.files[name], self.targets[name].part if name in self.targets else "")

    def write_text(self, name: str, text: str) -> None:
        """If the output is wanted."""
        if name in self.files:
            self.staged(name).write_text(text, encoding="utf-8", errors="replace")


def _refuse_if_input(inputs: Inputs, address: str, table: str = "") -> None:
    """For a table in a file, or in a database at `address`."""
    for layer in inputs.vectors():
        if is_table_of(layer, address, table):
            raise ToolError(tr("The output would replace its input, {path}. Choose another name.", path=layer.name))


def table_address(destination: str) -> tuple[str, str] | None:
    """The file and table of a destination such as ``ogr:dbname='all.gpkg' table="found"``."""
    if not destination.startswith("ogr:"):
        return None
    uri = QgsDataSourceUri(destination.removeprefix("ogr:"))
    return uri.database(), uri.table() or Path(uri.database()).stem


def is_table_of(layer: VectorInput, address: str, table: str) -> bool:
    """Whether `layer` is read from the `table` of the file at `address`, or without one from that database table."""
    from ...engine.files import containers

    if not table:
        ours, theirs = (QgsDataSourceUri(text) for text in (address, layer.source))
        keys = [(uri.host(), uri.database(), uri.schema() or "public", uri.table()) for uri in (ours, theirs)]
        return bool(ours.table()) and keys[0] == keys[1]
    if not (os.path.isfile(address) and os.path.isfile(layer.file) and os.path.samefile(address, layer.file)):
        return False
    return (layer.table or next(iter(containers.layers_in(address)), table)).lower() == table.lower()


def reserve_vector(file: str, table: str, staging: Staging) -> Target:
    from ...engine.files import containers

    if QgsVectorFileWriter.driverForExtension(Path(file).suffix) not in VECTOR_DRIVERS:
        raise cannot_write(file, tr("its extension names no vector format that keeps fields. Use .gpkg."))
    refuse_if_edited(file, table)
    if Path(file).suffix.lower() != ".gpkg":
        reserve_whole(file, staging)
        return Target(file)
    layers, named = containers.layers_in(file), bool(table)
    reviewed = [name for name, fields in layers.items() if {"rank", "status", "px"} <= set(fields)]
    table = table or Path(file).stem
    table = next((name for name in layers if name.lower() == table.lower()), table)
    if not named and table not in layers and len(reviewed) == 1:  # the file was renamed
        table = reviewed[0]
    target = Target(file, table, named, bool(layers.keys() - {table}))
    staging.reserve(file, target.part, containers.install_table)
    return target


def reserve_whole(file: str, staging: Staging) -> None:
    """For an output that replaces its file."""
    from ...engine.files import containers

    staging.reserve(file)
    layers = containers.layers_in(file)
    vectors_in_package = Path(file).suffix.lower() == ".gpkg" and any(layers.values())
    if vectors_in_package or (len(layers) > 1 and not containers.is_one_result(file)):
        raise cannot_write(
            file, tr("it holds other layers: {names}. Choose another name.", names=", ".join(layers)[:200])
        )


def refuse_if_edited(file: str, table: str = "") -> None:
    """Edits that are not yet saved would go to a file that is gone, or to the wrong features."""
    if not os.path.isfile(file):
        return
    scripts_own = (each for each in gc.get_objects() if type(each) is QgsVectorLayer)
    for layer in {*QgsProject.instance().mapLayers().values(), *scripts_own}:
        if isinstance(layer, QgsVectorLayer) and not sip.isdeleted(layer) and layer.isEditable():
            parts = QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())
            path, own = parts.get("path") or "", parts.get("layerName") or table
            if os.path.isfile(path) and os.path.samefile(path, file) and (not table or own.lower() == table.lower()):
                raise ToolError(
                    tr("{path} is being edited. Save the edits and stop editing, then run again.", path=file)
                )
