"""What a search saw and did not see, and its map."""

from __future__ import annotations

from dataclasses import dataclass

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsGeometry,
    QgsPointXY,
    QgsRectangle,
)
from qgis.PyQt.QtCore import QPointF, QRectF, Qt
from qgis.PyQt.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen, QPolygonF

from ...engine.messages import tr
from ...engine.reports.ticks import round_below
from ...engine.review.marks import CONFIRMED, REJECTED, UNREVIEWED, Hit, status_labels, status_of
from ...engine.review.waypoints import waypoint_name
from ..framework.run import Run

WIDTH, HEIGHT, LEGEND_HEIGHT, MARGIN, TEXT = 1600, 900, 60, 70, 26  # pixels
LEAST_EXTENT = 60  # metres
SEEN, GAP = "#cfe3f1", "#f6c9a8"
MARKERS = {REJECTED: ("#999999", 4), UNREVIEWED: ("#e08a00", 6), CONFIRMED: ("#c40000", 12)}  # colour and radius
DEGREES = "EPSG:4326"


@dataclass
class Coverage:
    """In metres, on an equal-area projection around the search.

    Attributes
    ----------
    gaps : QgsGeometry
        What was not seen: of the area to be searched if there is one, or else between the footprints.
    """

    seen: QgsGeometry
    gaps: QgsGeometry
    has_area: bool
    points: list[tuple[QgsPointXY, Hit]]

    @classmethod
    def of(cls, run: Run, hits: list[Hit]) -> Coverage | None:
        """None if nothing has a place on the earth."""
        degrees, placed = QgsCoordinateReferenceSystem(DEGREES), [hit for hit in hits if hit["longitude"] is not None]

        def shapes(name: str, crs: QgsCoordinateReferenceSystem) -> list[QgsGeometry]:
            if not run.settings.given(name):
                return []
            features = run.inputs.vector(name).features.getFeatures(run.inputs.request(name, crs))
            return [feature.geometry().makeValid() for feature in features if feature.hasGeometry()]

        centres = [QgsPointXY(hit["longitude"], hit["latitude"]) for hit in placed]
        if not (known := centres or [shape.centroid().asPoint() for shape in shapes("FOOTPRINTS", degrees)]):
            return None
        local = QgsCoordinateReferenceSystem.fromProj(
            f"+proj=laea +lat_0={known[0].y()} +lon_0={known[0].x()} +datum=WGS84 +units=m"
        )
        transform = QgsCoordinateTransform(degrees, local, run.settings.context.transformContext())
        seen, area = (QgsGeometry.unaryUnion(shapes(name, local)) for name in ("FOOTPRINTS", "AREA"))
        gaps = (seen.convexHull() if area.isEmpty() else area).difference(seen) if not seen.isEmpty() else QgsGeometry()
        return cls(seen, gaps, not area.isEmpty(), list(zip(map(transform.transform, centres), placed)))

    def _extent(self) -> QgsRectangle:
        boxes = [shape.boundingBox() for shape in (self.seen, self.gaps) if not shape.isEmpty()]
        xs = [point.x() for point, _ in self.points] + [x for box in boxes for x in (box.xMinimum(), box.xMaximum())]
        ys = [point.y() for point, _ in self.points] + [y for box in boxes for y in (box.yMinimum(), box.yMaximum())]
        return QgsRectangle(min(xs), min(ys), max(xs), max(ys))

    def map(self) -> QImage:
        """North is up."""
        image, extent = QImage(WIDTH, HEIGHT + LEGEND_HEIGHT, QImage.Format.Format_RGB32), self._extent()
        scale = min(
            (side - 2 * MARGIN) / max(metres, LEAST_EXTENT)
            for side, metres in ((WIDTH, extent.width()), (HEIGHT, extent.height()))
        )

        def on_paper(point: QgsPointXY) -> QPointF:
            centre = extent.center()
            return QPointF(WIDTH / 2 + scale * (point.x() - centre.x()), HEIGHT / 2 - scale * (point.y() - centre.y()))

        image.fill(QColor("white"))
        painter, font = QPainter(image), QFont()
        font.setPixelSize(TEXT)
        painter.setFont(font)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for shape, colour in ((self.gaps, GAP), (self.seen, SEEN)):
            path = QPainterPath()
            for part in () if shape.isEmpty() else shape.asGeometryCollection():
                for ring in part.asPolygon() if part.area() else ():
                    path.addPolygon(QPolygonF(list(map(on_paper, ring))))
            painter.fillPath(path, QColor(colour))
            painter.strokePath(path, QPen(QColor(colour).darker(130), 2))
        for status in MARKERS:
            for point, hit in self.points:
                if status_of(hit) == status:
                    _marker(painter, on_paper(point), status)
        _label(painter, [(on_paper(point), hit) for point, hit in self.points if status_of(hit) == CONFIRMED])
        self._surround(painter, scale)
        painter.end()
        return image

    def _surround(self, painter: QPainter, scale: float) -> None:
        """The frame, the north arrow, the scale bar and the legend."""
        black, metres, left, line = QColor("black"), round_below(WIDTH / 5 / scale), 10.0, HEIGHT + 40.0
        painter.setPen(QPen(black, 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(1, 1, WIDTH - 2, HEIGHT - 2))
        painter.drawText(QPointF(WIDTH - 70, 45), "N \u2191")
        painter.fillRect(QRectF(20, HEIGHT - 24, metres * scale, 8), black)
        painter.drawText(QPointF(20, HEIGHT - 32), f"{metres:g} m")
        fills = {} if self.seen.isEmpty() else {SEEN: tr("Seen"), GAP: tr("Not seen")}
        for key, label in {**fills, **status_labels()}.items():
            if key in MARKERS:
                _marker(painter, QPointF(left + 15, line - 9), key)
            else:
                painter.fillRect(QRectF(left, line - 22, 30, 26), QColor(key))
            painter.setPen(black)
            painter.drawText(QPointF(left + 40, line), label)
            left += 80 + painter.fontMetrics().horizontalAdvance(label)


def _marker(painter: QPainter, centre: QPointF, status: str) -> None:
    colour, radius = MARKERS[status]
    painter.setPen(QPen(QColor("white"), 2))
    painter.setBrush(QColor(colour))
    painter.drawEllipse(centre, radius, radius)


def _label(painter: QPainter, confirmed: list[tuple[QPointF, Hit]]) -> None:
    """A label that would cover another moves down, with a line to its point."""
    boxes: list[QRectF] = []
    painter.setPen(QPen(QColor("black"), 1))
    for centre, hit in sorted(confirmed, key=lambda each: each[0].y()):
        width = painter.fontMetrics().horizontalAdvance(waypoint_name(hit)) + 8
        left = centre.x() + 18 if centre.x() + 18 + width < WIDTH else centre.x() - 18 - width
        box = QRectF(left, centre.y() - TEXT, width, TEXT + 4)
        while any(box.intersects(other) for other in boxes):
            box.translate(0, TEXT + 5)
        boxes.append(box)
        painter.drawLine(centre, QPointF(box.left() if left > centre.x() else box.right(), box.center().y()))
        painter.fillRect(box, QColor(255, 255, 255, 215))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, waypoint_name(hit))
