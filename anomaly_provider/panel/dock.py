"""The review panel: it turns keys and buttons into marks, and keeps the picture and the map at the current hit."""

from __future__ import annotations

import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Callable

from qgis.core import QgsProject, QgsVectorLayer
from qgis.gui import QgsDockWidget, QgsMapCanvas, QgsVertexMarker
from qgis.PyQt.QtCore import QEvent, Qt, QTimer, pyqtSignal
from qgis.PyQt.QtGui import QColor

from ...algorithms.review.hits import GEOMETRY, is_detections
from ...engine.messages import ToolError, tr
from ...engine.review import learning, views
from ...engine.review.marks import CONFIRMED, REJECTED, UNREVIEWED, Hit, status_of
from ...engine.review.summary import Summary
from . import files
from .form import Form
from .keys import command_of
from .loader import Loader, Request
from .review import Review

DOUBLE_CLICK_SECONDS, NOTE_SAVED_MS, READ_AHEAD = 0.45, 400, 6
CLOSE, WIDER, FRAME = "close", "wider", "frame"


class ReviewPanel(QgsDockWidget):
    _described = pyqtSignal(object, object, object)  # a review, its hits' ids, and a future of their features

    def __init__(self, canvas: QgsMapCanvas) -> None:
        super().__init__(tr("Review detections"))
        self.setObjectName("AnomalyReview")
        self.review: Review | None = None
        self.form, self._canvas, self._loader = Form(self._press, self._choose), canvas, Loader()
        self._pool, self._marker = ThreadPoolExecutor(1), QgsVertexMarker(canvas)
        self._shown, self._just_confirmed, self._resume_at = "", "", ""  # ids
        self._zoom, self._sighting, self._bright = CLOSE, 0, False
        self._last_click, self._offered = -DOUBLE_CLICK_SECONDS, set[str]()
        self._note_timer, self._reload_timer = self._timer(NOTE_SAVED_MS, "keep_note"), self._timer(0, "reload")
        self.setWidget(self.form)
        self.setFocusProxy(self.form.picture)
        self._marker.setIconType(QgsVertexMarker.IconType.ICON_BOX)
        self._marker.setIconSize(44)
        self._marker.setPenWidth(3)
        self._marker.setColor(QColor("#ff00c8"))
        self._connect()
        self._list_layers()

    def _timer(self, milliseconds: int, command: str) -> QTimer:
        timer = QTimer(self)
        timer.setSingleShot(True)
        timer.setInterval(milliseconds)
        timer.timeout.connect(lambda: self.do(command))
        return timer

    def _connect(self) -> None:
        form, project = self.form, QgsProject.instance()
        form.picture.installEventFilter(self)
        form.picture.clicked.connect(lambda: self.do(WIDER if self._zoom == CLOSE else FRAME))
        form.note.textChanged.connect(self._note_timer.start)
        form.note.left.connect(lambda: self.do("keep_note"))
        form.note.finished.connect(lambda: self.do("finish_note"))
        form.filter.activated.connect(lambda: self._press("filter"))
        form.layers.activated.connect(lambda: self.open(project.mapLayer(form.layers.currentData())))
        self._loader.loaded.connect(self._show_picture, Qt.ConnectionType.QueuedConnection)
        self._described.connect(self._reorder, Qt.ConnectionType.QueuedConnection)
        self.visibilityChanged.connect(self._follow)
        for signal, slot in self._project_signals():
            signal.connect(slot)

    def _project_signals(self) -> list[tuple[Any, Callable[..., None]]]:
        project = QgsProject.instance()
        listed = [(signal, self._list_layers) for signal in (project.layersAdded, project.layersRemoved)]
        return [*listed, (project.layerWillBeRemoved[str], self._layer_goes)]

    def close_down(self) -> None:
        self.open(None)
        for signal, slot in self._project_signals():
            signal.disconnect(slot)
        self._loader.close()
        self._pool.shutdown()
        self._canvas.scene().removeItem(self._marker)

    def _list_layers(self) -> None:
        """With none open, the newest opens."""
        layers = [
            layer
            for layer in QgsProject.instance().mapLayers().values()
            if isinstance(layer, QgsVectorLayer) and is_detections(layer.fields())
        ]
        self.form.layers.clear()
        for layer in layers:
            self.form.layers.addItem(layer.name(), layer.id())
        self.open(self.review.layer if self.review else next(reversed(layers), None))

    def open(self, layer: QgsVectorLayer | None) -> None:
        self._attempt(self._keep_note)
        if self.review and self.review.layer is layer:
            self._reload_timer.start()  # a rerun may have written to its file
        else:
            for signal in self._layer_signals():
                signal.disconnect(self._layer_changed)
            self.review, self._shown = None if layer is None else Review(layer), ""
            for signal in self._layer_signals():
                signal.connect(self._layer_changed)
            self._loader.forget()
            self.form.filter.setCurrentIndex(0)
            self.form.say("\n".join(self._problems()[:3]))
        self.form.layers.setCurrentIndex(self.form.layers.findData(layer.id()) if layer is not None else -1)
        self._show()

    def _layer_signals(self) -> list[Any]:
        if self.review is None:
            return []
        layer = self.review.layer
        return [layer.dataChanged, layer.layerModified, layer.afterRollBack, layer.afterCommitChanges]

    def _layer_changed(self) -> None:
        if self.review and not self.review.is_saving:
            self._reload_timer.start()

    def _layer_goes(self, name: str) -> None:
        if self.review and self.review.layer.id() == name:
            self._offered.add(name)
            self.open(None)

    def _problems(self) -> list[str]:
        return Summary.of(self.review.hits).problems() if self.review else []

    def eventFilter(self, watched: Any, event: Any) -> bool:
        """The panel's keys come before QGIS's own shortcuts, and a held key gives one command."""
        if event.type() not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress) or not (name := command_of(event)):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress and (not event.isAutoRepeat() or name in ("previous", "next")):
            self.do(name)
        return True

    def _press(self, name: str) -> None:
        """A double click gives one mark."""
        self.form.picture.setFocus()
        if name in ("confirm", "reject"):
            if time.monotonic() - self._last_click < DOUBLE_CLICK_SECONDS:
                self._show()
                return
            self._last_click = time.monotonic()
        self.do(name)

    def _choose(self, hit: Hit) -> None:
        self._attempt(self._keep_note)
        self._go_to(hit["id"])
        self._press("keep_note")

    def _attempt(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except ToolError as error:
            self.form.say(str(error))
            return False
        return True

    def do(self, name: str) -> None:
        """Carry out a command. A note that cannot be saved stays in its field."""
        if name == "search":
            self._search()
        elif self.review and self._attempt(self._keep_note):
            actions = {**self._review_actions(self.review), **(self._hit_actions() if self.review.current else {})}
            self._attempt(actions.get(name, lambda: None))
            self._show()

    def _review_actions(self, review: Review) -> dict[str, Callable[[], object]]:
        return {
            "reload": review.reload,
            "undo": review.undo,
            "filter": lambda: review.filter(self.form.filter.currentData()),
            "warnings": lambda: self.form.say("" if self.form.message.text() else "\n".join(self._problems())),
            "importmarks": lambda: self.form.say(files.import_marks(self, self._lasting().layer)),
            "handover": lambda: self.form.say(files.hand_over(self, review.layer, review.hits)),
        }

    def _hit_actions(self) -> dict[str, Callable[[], object]]:
        review = self.review
        assert review
        return {
            "confirm": lambda: self._mark(CONFIRMED),
            "reject": lambda: self._mark(REJECTED),
            "clear": lambda: self._mark(UNREVIEWED),
            "previous": lambda: review.step(-1),
            "next": lambda: review.step(1),
            "note": self._begin_note,
            "finish_note": self._finish_note,
            WIDER: lambda: setattr(self, "_zoom", CLOSE if self._zoom == WIDER else WIDER),
            FRAME: lambda: setattr(self, "_zoom", CLOSE if self._zoom == FRAME else FRAME),
            "sighting": lambda: setattr(self, "_sighting", self._sighting + 1),
            "brighten": lambda: setattr(self, "_bright", not self._bright),
            "more": self._describe,
            "locate": self._locate,
        }

    def _lasting(self) -> Review:
        """The review, after a temporary layer has been offered a file, once."""
        assert self.review
        if self.review.layer.id() not in self._offered and files.needs_file(self.review.layer):
            self._offered.add(self.review.layer.id())
            files.offer_file(self, self.review.layer)
            self.review.reload()
        return self.review

    def _go_to(self, name: str) -> None:
        if self.review:
            self.review.current = self.review.with_id(name) or self.review.current

    def _mark(self, status: str) -> None:
        name = self._shown
        self._lasting().mark(status)
        self.form.say("")
        self._show()
        self._just_confirmed = name if status == CONFIRMED else ""

    def _begin_note(self) -> None:
        """Straight after confirming, the note is meant for that hit. Finishing it leads back."""
        resume_at = self._shown if self._just_confirmed else ""
        self._go_to(self._just_confirmed)
        self._show()
        self._resume_at = resume_at
        self.form.note.setFocus()
        self.form.note.moveCursor(self.form.note.textCursor().MoveOperation.End)

    def _finish_note(self) -> None:
        self._go_to(self._resume_at)
        self.form.picture.setFocus()

    def _keep_note(self) -> None:
        document = self.form.note.document()
        if self.review and self._shown and document.isModified():
            name, note = self._shown, self.form.note.toPlainText()
            document.setModified(False)
            try:
                self.review.save({name: {"note": note}})
            except ToolError:
                document.setModified(self.review.with_id(name) is not None)
                raise
            self._lasting()

    def _locate(self) -> None:
        assert self.review and self.review.current
        files.ask_for_frames(self, self.review.layer, self.review.current)
        self._loader.forget()
        self.form.say("")

    def _search(self) -> None:
        import processing

        processing.execAlgorithmDialog("anomaly:searchflight")

    def _describe(self) -> None:
        review = self._lasting()
        if not learning.has_confirmed(review.hits):
            raise ToolError(tr("No detection is confirmed, so the order stays."))
        names = [hit["id"] for hit in review.hits]
        self.form.say(tr("Comparing the pictures..."))
        features = self._pool.submit(learning.describe_hits, list(review.hits))
        features.add_done_callback(lambda done: self._described.emit(review, names, done))

    def _reorder(self, review: Review, names: list[str], features: Future[Any]) -> None:
        def reorder() -> None:
            self._keep_note()
            rows = dict(zip(names, features.result()))
            hits = [hit for hit in review.hits if hit["id"] in rows]
            ranks = dict(zip((hit["id"] for hit in hits), learning.new_ranks(hits, [rows[hit["id"]] for hit in hits])))
            waiting = sorted((hit["id"] for hit in hits if status_of(hit) == UNREVIEWED), key=ranks.__getitem__)
            if self._shown in waiting:  # it stays in view, since a key may be on its way to it
                ranks.update(zip(dict.fromkeys([self._shown, *waiting]), [ranks[name] for name in waiting]))
            elif waiting:
                self._go_to(waiting[0])
            review.set_ranks(ranks)
            self.form.say(tr("Those most like the confirmed come next."))

        if review is self.review:
            self._attempt(reorder)
            self._show()

    def _show(self) -> None:
        hit = self.review.current if self.review else None
        if (name := hit["id"] if hit else "") != self._shown:
            self._shown, self._just_confirmed, self._resume_at = name, "", ""
            self._zoom, self._sighting = CLOSE, 0
            self._follow()
        self.form.show_review(self.review)
        self.form.buttons["warnings"].setVisible(bool(self._problems()))
        coming = self.review.around(0, READ_AHEAD)[1:] if self.review else []
        wanted = [self._request(hit, self._sighting, self._zoom), *(self._request(each, 0, CLOSE) for each in coming)]
        self._loader.want([each for each in (*wanted, self._request(hit, self._sighting, FRAME)) if each])
        self._show_picture()

    def _places(self, hit: Hit | None) -> list[views.Place]:
        return views.places_of(hit, files.moved_to(self.review.layer, hit)) if self.review and hit else []

    def _request(self, hit: Hit | None, sighting: int, zoom: str) -> Request | None:
        places = self._places(hit)
        return Request(places[sighting % len(places)], views.length_of(hit), zoom == FRAME) if hit and places else None

    def _show_picture(self) -> None:
        """The layer's own small picture stands in until the original is read."""
        hit, buttons = self.review.current if self.review else None, self.form.buttons
        request, places = self._request(hit, self._sighting, self._zoom), self._places(hit)
        picture, is_other = (
            self._loader.ready(request) if request else None,
            bool(request and request.place != places[0]),
        )
        pressed = {
            WIDER: self._zoom == WIDER,
            FRAME: self._zoom == FRAME,
            "sighting": is_other,
            "brighten": self._bright,
        }
        for name, is_pressed in pressed.items():
            buttons[name].setChecked(is_pressed)
        buttons["sighting"].setEnabled(len(places) > 1)
        buttons["locate"].setVisible(bool(hit and (not places or (picture and picture.problem))))
        if picture and picture.problem and not self.form.message.text():
            self.form.say(picture.problem)
        if hit is None:
            self.form.picture.show_view(None)
            return
        view = (picture and picture.view) or views.chip_view(hit)
        metres = None if is_other else views.metres_per_pixel(hit) or (picture.pixel_metres if picture else None)
        span = views.close_span(hit) if self._zoom == CLOSE else 0
        self.form.picture.show_view(view, views.length_of(hit), span, metres, self._bright)

    def _follow(self) -> None:
        hit = self.review.current if self.review else None
        self._marker.setVisible(bool(hit and hit[GEOMETRY] is not None and self.isVisible()))
        if self.review and hit and self._marker.isVisible():
            point = self._canvas.mapSettings().layerToMapCoordinates(
                self.review.layer, hit[GEOMETRY].centroid().asPoint()
            )
            self._marker.setCenter(point)
            if self._canvas.extent().isEmpty():
                self._canvas.setExtent(
                    self._canvas.mapSettings().layerExtentToOutputExtent(self.review.layer, self.review.layer.extent())
                )
            self._canvas.setCenter(point)
            self._canvas.refresh()
