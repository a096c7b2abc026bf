"""Writing marks and ranks into a layer that QGIS has open."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from qgis.core import QgsVectorDataProvider, QgsVectorLayer

from ...engine.messages import ToolError, tr


def can_save(layer: QgsVectorLayer) -> bool:
    return bool(layer.dataProvider().capabilities() & QgsVectorDataProvider.Capability.ChangeAttributeValues)


def save_values(layer: QgsVectorLayer, changes: Mapping[int, Mapping[str, Any]]) -> None:
    """Save values, by feature and field, at once. Edits that the user has begun stay as they are, and unsaved."""
    provider = layer.dataProvider()
    stored = {
        number: {provider.fields().indexOf(name): None if value == "" else value for name, value in values.items()}
        for number, values in changes.items()
        if number >= 0  # or it exists only among the edits
    }
    provider.clearErrors()
    if stored and not (can_save(layer) and provider.changeAttributeValues(stored) and not provider.hasErrors()):
        cause = " ".join(provider.errors()) or tr("it is read-only. Save it as a GeoPackage.")
        raise ToolError(tr("The marks cannot be saved in {name}: {cause}", name=layer.name(), cause=cause))
    for number, values in changes.items() if layer.isEditable() else ():
        for name, value in values.items():
            if layer.getFeature(number)[name] != value:  # an unsaved edit hides it
                layer.changeAttributeValue(number, layer.fields().indexOf(name), value)
    layer.dataChanged.emit()
    layer.triggerRepaint()
