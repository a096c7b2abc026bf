"""Which picture of the current hit is shown, and reading the coming ones."""

from __future__ import annotations

from typing import Callable

from qgis.PyQt.QtCore import QObject, Qt

from ...engine.review import views
from ...engine.review.marks import Hit
from . import files
from .form import Form
from .loader import Loader, Request
from .review import Review

READ_AHEAD = 6
CLOSE, WIDER, FRAME = "close", "wider", "frame"


class Viewing(QObject):
    def __init__(self, form: Form) -> None:
        super().__init__(form)
        self.loader, self._form = Loader(), form
        self._review: Review | None = None
        self._zoom, self._sighting, self._bright = CLOSE, 0, False
        self.loader.loaded.connect(self._draw, Qt.ConnectionType.QueuedConnection)

    def actions(self) -> dict[str, Callable[[], object]]:
        return {
            WIDER: lambda: self._toggle(WIDER),
            FRAME: lambda: self._toggle(FRAME),
            "next_zoom": lambda: self._toggle(WIDER if self._zoom == CLOSE else FRAME),
            "sighting": self._next_sighting,
            "brighten": self._brighten,
        }

    def _toggle(self, zoom: str) -> None:
        self._zoom = CLOSE if self._zoom == zoom else zoom

    def _next_sighting(self) -> None:
        self._sighting += 1

    def _brighten(self) -> None:
        self._bright = not self._bright

    def start_over(self) -> None:
        """For another hit."""
        self._zoom, self._sighting = CLOSE, 0

    def show(self, review: Review | None) -> None:
        self._review = review
        hit, coming = (review.current, review.around(0, READ_AHEAD)[1:]) if review else (None, [])
        wanted = [self._request(hit, self._sighting, self._zoom), *(self._request(each, 0, CLOSE) for each in coming)]
        self.loader.want([each for each in (*wanted, self._request(hit, self._sighting, FRAME)) if each])
        self._draw()

    def _places(self, hit: Hit | None) -> list[views.Place]:
        return views.places_of(hit, files.moved_to(self._review.layer, hit)) if self._review and hit else []

    def _request(self, hit: Hit | None, sighting: int, zoom: str) -> Request | None:
        places = self._places(hit)
        return Request(places[sighting % len(places)], views.length_of(hit), zoom == FRAME) if hit and places else None

    def _draw(self) -> None:
        """The layer's own small picture stands in until the original is read."""
        hit, form = self._review.current if self._review else None, self._form
        request, places = self._request(hit, self._sighting, self._zoom), self._places(hit)
        picture = self.loader.ready(request) if request else None
        is_other = request is not None and request.place != places[0]
        for zoom in (WIDER, FRAME):
            form.buttons[zoom].setChecked(self._zoom == zoom)
        form.buttons["brighten"].setChecked(self._bright)
        form.buttons["sighting"].setChecked(is_other)
        form.buttons["sighting"].setEnabled(len(places) > 1)
        form.buttons["locate"].setVisible(bool(hit and (not places or (picture and picture.problem))))
        if picture and picture.problem and not form.message.text():
            form.say(picture.problem)
        if hit is None:
            form.picture.show_view(None)
            return
        view = (picture and picture.view) or views.chip_view(hit)
        metres = None if is_other else views.metres_per_pixel(hit) or (picture.pixel_metres if picture else None)
        span = views.close_span(hit) if self._zoom == CLOSE else 0
        form.picture.show_view(view, views.length_of(hit), span, metres, self._bright)
