"""The review panel: it turns keys and buttons into marks, and keeps all at the current hit."""

from __future__ import annotations

import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Callable

from qgis.core import QgsProject, QgsVectorLayer
from qgis.gui import QgsDockWidget, QgsMapCanvas
from qgis.PyQt.QtCore import QEvent, Qt, QTimer, pyqtSignal

from ...algorithms.review.hits import is_detections
from ...engine.messages import ToolError, tr
from ...engine.review import learning
from ...engine.review.marks import CONFIRMED, REJECTED, UNREVIEWED, Hit, status_of
from ...engine.review.summary import Summary
from . import files
from .form import Form
from .keys import command_of
from .marker import MapMarker
from .review import Review
from .viewing import Viewing

DOUBLE_CLICK_SECONDS, NOTE_SAVED_MS = 0.45, 400


class ReviewPanel(QgsDockWidget):
    _described = pyqtSignal(object, object, object)  # a review, its hits' ids, and a future of their features

    def __init__(self, canvas: QgsMapCanvas) -> None:
        super().__init__(tr("Review detections"))
        self.setObjectName("AnomalyReview")
        self.review: Review | None = None
        self.form = Form(self._press, self._choose)
        self._viewing, self._marker, self._pool = Viewing(self.form), MapMarker(canvas), ThreadPoolExecutor(1)
        self._shown, self._just_confirmed, self._resume_at = "", "", ""  # ids
        self._last_click, self._offered = -DOUBLE_CLICK_SECONDS, set[str]()
        self._note_timer, self._reload_timer = self._timer(NOTE_SAVED_MS, self._save_note), self._timer(0, self._reload)
        self.setWidget(self.form)
        self.setFocusProxy(self.form.picture)
        self._connect()
        self._list_layers()

    def _timer(self, milliseconds: int, slot: Callable[[], None]) -> QTimer:
        timer = QTimer(self)
        timer.setSingleShot(True)
        timer.setInterval(milliseconds)
        timer.timeout.connect(slot)
        return timer

    # These slots are methods: Qt may still call them while Python collects the panel, and a lambda would crash then.
    def _save_note(self) -> None:
        self.do("keep_note")

    def _reload(self) -> None:
        self.do("reload")

    def _connect(self) -> None:
        form, project = self.form, QgsProject.instance()
        form.picture.installEventFilter(self)
        form.picture.clicked.connect(lambda: self.do("next_zoom"))
        form.note.textChanged.connect(self._note_timer.start)
        form.note.left.connect(self._save_note)
        form.note.finished.connect(lambda: self.do("finish_note"))
        form.filter.activated.connect(lambda: self._press("filter"))
        form.layers.activated.connect(lambda: self.open(project.mapLayer(form.layers.currentData())))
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
        self._viewing.loader.close()
        self._pool.shutdown()
        self._marker.remove()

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
            self._viewing.loader.forget()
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
            **self._viewing.actions(),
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
        self._lasting()
        resume_at = self._shown if self._just_confirmed else ""
        self._go_to(self._just_confirmed)
        self._show()
        self._resume_at = resume_at
        self.form.note.setFocus()
        self.form.note.moveCursor(self.form.note.textCursor().MoveOperation.End)

    def _finish_note(self) -> None:
        self._lasting()
        self._go_to(self._resume_at)
        self.form.picture.setFocus()

    def _keep_note(self) -> None:
        document = self.form.note.document()
        name, note = self._shown, self.form.note.toPlainText()
        if self.review and document.isModified() and note != (self.review.with_id(name) or {}).get("note", ""):
            document.setModified(False)
            try:
                self.review.save({name: {"note": note}})
            except ToolError:
                document.setModified(self.review.with_id(name) is not None)
                raise

    def _locate(self) -> None:
        assert self.review and self.review.current
        files.ask_for_frames(self, self.review.layer, self.review.current)
        self._viewing.loader.forget()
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
            self._viewing.start_over()
            self._follow()
        self.form.show_review(self.review)
        self.form.buttons["warnings"].setVisible(bool(self._problems()))
        self._viewing.show(self.review)

    def _follow(self) -> None:
        self._marker.follow(self.review if self.isVisible() else None)
