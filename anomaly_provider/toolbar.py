"""The button that opens the review panel, and the offer to open it when detections arrive."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from qgis.core import Qgis, QgsMapLayer, QgsProject, QgsVectorLayer
from qgis.gui import QgsMessageBarItem
from qgis.PyQt import sip
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QIcon
from qgis.PyQt.QtWidgets import QAction, QPushButton

from ..algorithms.framework import requirements
from ..algorithms.framework.base import ICONS
from ..algorithms.review.hits import is_detections
from ..engine.messages import tr

if TYPE_CHECKING:
    from .panel.dock import ReviewPanel

MENU, OFFER_SECONDS = "Anomaly Toolbox", 60


class ReviewButton:
    def __init__(self, iface: Any) -> None:
        self._iface, self._offered = iface, ""
        self._message: QgsMessageBarItem | None = None
        self.panel: ReviewPanel | None = None
        self.action = QAction(QIcon(str(ICONS / "anomaly.svg")), tr("Review detections"), iface.mainWindow())
        self.action.triggered.connect(lambda: self.open(iface.activeLayer()))
        iface.addToolBarIcon(self.action)
        iface.addPluginToMenu(MENU, self.action)
        QgsProject.instance().layersAdded.connect(self._offer)

    def remove(self) -> None:
        QgsProject.instance().layersAdded.disconnect(self._offer)
        self._withdraw_offer()
        self._iface.removeToolBarIcon(self.action)
        self._iface.removePluginMenu(MENU, self.action)
        if self.panel is not None:
            self.panel.close_down()
            self._iface.removeDockWidget(self.panel)
            self.panel.deleteLater()
            self.panel = None

    def open(self, layer: QgsMapLayer | None) -> None:
        """At `layer`, if that holds detections."""
        if problem := requirements.problem(("numba", "cv2", "scipy", "PIL")):
            self._iface.messageBar().pushMessage(MENU, problem, Qgis.MessageLevel.Critical, 0)
            return
        if self.panel is None:
            from .panel.dock import ReviewPanel

            self.panel = ReviewPanel(self._iface.mapCanvas())
            self._iface.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.panel)
        self.panel.setUserVisible(True)
        if _holds_detections(layer):
            self.panel.open(layer)
        self.panel.setFocus()

    def _offer(self, layers: list[QgsMapLayer]) -> None:
        if (layer := next(filter(_holds_detections, layers), None)) is None:
            return
        self._withdraw_offer()
        bar, button = self._iface.messageBar(), QPushButton(tr("Review detections"))
        self._offered, self._message = layer.id(), QgsMessageBarItem(MENU, tr("Detections are ready."))
        self._message.layout().addWidget(button)
        self._message.setDuration(OFFER_SECONDS)
        button.clicked.connect(self._accept_offer)
        bar.pushItem(self._message)

    def _accept_offer(self) -> None:
        self.open(QgsProject.instance().mapLayer(self._offered))
        self._withdraw_offer()

    def _withdraw_offer(self) -> None:
        if self._message is not None and not sip.isdeleted(self._message):
            self._iface.messageBar().popWidget(self._message)
        self._message = None


def _holds_detections(layer: QgsMapLayer | None) -> bool:
    return isinstance(layer, QgsVectorLayer) and is_detections(layer.fields())
