"""The widget that shows one hit."""

from __future__ import annotations

from typing import Any

import numpy as np
from qgis.PyQt.QtCore import QLineF, QPointF, QRectF, QSize, Qt, pyqtSignal
from qgis.PyQt.QtGui import QColor, QImage, QPainter, QPen
from qgis.PyQt.QtWidgets import QSizePolicy, QWidget

from ...engine.reports.ticks import round_below
from ...engine.review.views import View

BRIGHTER = (255 * np.linspace(0, 1, 256) ** 0.55).astype(np.uint8)
TICK, LEAST_GAP = 18, 12  # pixels of the screen


def as_image(pixels: np.ndarray) -> QImage:
    height, width = pixels.shape[:2]
    return QImage(pixels.tobytes(), width, height, 3 * width, QImage.Format.Format_RGB888).copy()


class HitPicture(QWidget):
    """Four ticks point at the hit from outside it."""

    clicked = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(240, 200)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.show_view(None)

    def sizeHint(self) -> QSize:
        return QSize(520, 420)

    def show_view(
        self, view: View | None, length: float = 0, span: float = 0, metres: float | None = None, bright: bool = False
    ) -> None:
        """`length` is the hit's and `span` what to show around it, in pixels of the frame; 0 shows all of the view."""
        self.view, self._length, self._span, self._metres = view, length, span, metres
        self._image = QImage() if view is None else as_image(BRIGHTER[view.pixels] if bright else view.pixels)
        self.update()

    def mouseReleaseEvent(self, event: Any) -> None:
        self.clicked.emit()

    def paintEvent(self, event: Any) -> None:
        painter, view, image = QPainter(self), self.view, self._image
        painter.fillRect(self.rect(), QColor("black"))
        if view is None:
            return
        if self._span:
            scale, middle = min(self.width(), self.height()) * view.step / self._span, QPointF(view.x, view.y)
        else:
            scale = min(self.width() / image.width(), self.height() / image.height())
            middle = QRectF(image.rect()).center()
        corner = QRectF(self.rect()).center() - middle * scale
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(corner.x(), corner.y(), image.width() * scale, image.height() * scale), image)
        hit = corner + QPointF(view.x, view.y) * scale
        gap = max((0.9 * self._length + 6) * scale / view.step, LEAST_GAP)
        for colour, width in (("black", 5), ("#ffe600", 2)):
            painter.setPen(QPen(QColor(colour), width))
            for way in (QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)):
                painter.drawLine(QLineF(hit + way * gap, hit + way * (gap + TICK)))
        if self._metres:
            self._paint_scale(painter, self._metres * view.step / scale)

    def _paint_scale(self, painter: QPainter, metres_per_pixel: float) -> None:
        metres, bottom = round_below(self.width() / 4 * metres_per_pixel), self.height()
        width = metres / metres_per_pixel
        painter.fillRect(QRectF(0, bottom - 38, max(width, 50) + 16, 38), QColor(0, 0, 0, 170))
        painter.fillRect(QRectF(8, bottom - 11, width, 4), QColor("white"))
        painter.setPen(QColor("white"))
        painter.drawText(QPointF(8, bottom - 17), f"{metres:g} m")
