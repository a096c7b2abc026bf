"""Getting a style and metadata onto an output: when it loads, and in files that go with it."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import Any, Callable

from qgis.core import (
    QgsFields,
    QgsLayerMetadata,
    QgsMapLayer,
    QgsMemoryProviderUtils,
    QgsProcessingLayerPostProcessorInterface,
    QgsVectorLayer,
)

from ...engine.files.staging import cannot_write
from . import styles
from .inputs import open_vector
from .run import Run


class _Styler(QgsProcessingLayerPostProcessorInterface):
    def __init__(self, style: Callable[[Any], None] | None, metadata: QgsLayerMetadata) -> None:
        super().__init__()
        self._style, self._metadata = style, metadata

    def postProcessLayer(self, layer: QgsMapLayer, *_: Any) -> None:
        if self._style:
            self._style(layer)
        self._metadata.setCrs(layer.crs())
        layer.setMetadata(self._metadata)
        layer.triggerRepaint()
        _lift_points(layer)


_stylers: list[_Styler] = []  # or Python would collect them before QGIS calls them
ON_TOP = "anomaly/on_top"  # a layer's custom property


def _lift_points(layer: QgsMapLayer) -> None:
    """Older QGIS stacks a run's outputs by their file names, so scores and footprints may land on the detections."""
    node = layer.project() and layer.project().layerTreeRoot().findLayer(layer)
    if not node or layer.customProperty(ON_TOP):
        return
    group = node.parent()
    below = group.children()[group.children().index(node) + 1 :]
    if below and hasattr(below[0], "layer") and below[0].layer() and below[0].layer().customProperty(ON_TOP):
        group.insertChildNode(group.children().index(node), below[0].clone())
        group.removeChildNode(below[0])


def _on_load(run: Run, name: str, style: Callable[[Any], None] | None) -> None:
    metadata, context = styles.metadata(run.settings.label(name), run.settings.summary()), run.settings.context
    if context.willLoadLayerOnCompletion(source := run.outputs.sources[name]):
        _stylers.append(_Styler(style, metadata))
        context.layerToLoadOnCompletionDetails(source).setPostProcessor(_stylers[-1])
    if run.outputs.files.get(name) == source:  # and it is not one table of several
        _write_beside(run, name, ".qmd", styles.as_xml(metadata.writeMetadataXml))


def _write_beside(run: Run, name: str, ending: str, text: str) -> None:
    run.outputs.staged(name).with_suffix(ending).write_text(text, encoding="utf-8")


def style_raster(run: Run, name: str, style: styles.RasterStyle | None) -> None:
    _on_load(run, name, None if style is None else lambda layer: layer.setRenderer(style()))
    if style:
        renderer = style()
        _write_beside(
            run, name, ".qml", styles.as_xml(lambda pipe, document: renderer.writeXml(document, pipe), "pipe")
        )


def style_vector(run: Run, name: str, style: styles.VectorStyle | None, fields: QgsFields, kind: Any) -> None:
    """A GeoPackage holds its style itself, and any other file gets a .qml."""
    _on_load(run, name, style)
    if style is None or name not in run.outputs.targets:
        return
    path, target = run.outputs.staged(name), run.outputs.targets[name]
    layer = open_vector(str(path)) if target.table else QgsMemoryProviderUtils.createMemoryLayer("", fields, kind)
    style(layer)
    if not target.table:
        message, saved = layer.saveNamedStyle(str(Path(path).with_suffix(".qml")))
        problem = "" if saved else message
    else:
        problem = save_style_in_package(layer)
    if problem:
        raise cannot_write(target.file, problem)


def save_style_in_package(layer: QgsVectorLayer) -> str:
    """As its GeoPackage's default. Returns the problem, if there is one."""
    with warnings.catch_warnings():  # its successor exists only since QGIS 3.44
        warnings.simplefilter("ignore", DeprecationWarning)
        return layer.saveStyleToDatabase("default", "", True, "")
