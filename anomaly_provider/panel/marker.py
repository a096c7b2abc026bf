"""The map follows the current hit."""

from __future__ import annotations

from qgis.gui import QgsMapCanvas, QgsVertexMarker
from qgis.PyQt.QtGui import QColor

from ...algorithms.review.hits import GEOMETRY
from .review import Review


class MapMarker:
    def __init__(self, canvas: QgsMapCanvas) -> None:
        self._canvas, self._box = canvas, QgsVertexMarker(canvas)
        self._box.setIconType(QgsVertexMarker.IconType.ICON_BOX)
        self._box.setIconSize(44)
        self._box.setPenWidth(3)
        self._box.setColor(QColor("#ff00c8"))

    def follow(self, review: Review | None) -> None:
        """The scale stays as the user has set it."""
        if review is None or review.current is None or review.current[GEOMETRY] is None:
            self._box.hide()
            return
        layer, settings = review.layer, self._canvas.mapSettings()
        point = settings.layerToMapCoordinates(layer, review.current[GEOMETRY].centroid().asPoint())
        self._box.setCenter(point)
        self._box.show()
        if self._canvas.extent().isEmpty():
            self._canvas.setExtent(settings.layerExtentToOutputExtent(layer, layer.extent()))
        self._canvas.setCenter(point)
        self._canvas.refresh()

    def remove(self) -> None:
        self._canvas.scene().removeItem(self._box)
