"""The panel's widgets, and how they show a review."""

from __future__ import annotations

from functools import partial
from typing import Any, Callable

from qgis.PyQt.QtCore import QSize, Qt, pyqtSignal
from qgis.PyQt.QtGui import QIcon, QPixmap
from qgis.PyQt.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from ...algorithms.review.hits import chip_image
from ...engine.messages import tr
from ...engine.review import facts
from ...engine.review.coordinates import coordinates
from ...engine.review.marks import CONFIRMED, REJECTED, UNREVIEWED, Hit, status_labels, status_of
from .picture import HitPicture
from .review import Review

STRIP, THUMBNAIL = 8, 52
BORDERS = {CONFIRMED: "#00b8cc", REJECTED: "#555555", UNREVIEWED: "transparent"}


class NoteEdit(QPlainTextEdit):
    """Enter or Escape finishes it, and Shift+Enter starts a line."""

    finished, left = pyqtSignal(), pyqtSignal()

    def keyPressEvent(self, event: Any) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        elif is_enter or event.key() == Qt.Key.Key_Escape:
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: Any) -> None:
        super().focusOutEvent(event)
        self.left.emit()


def _label(style: str = "") -> QLabel:
    """It shows users' text as text."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    label.setWordWrap(True)
    label.setStyleSheet(style)
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return label


class Form(QWidget):
    """`press` gets the name of a button's command, and `choose` a hit of the strip."""

    def __init__(self, press: Callable[[str], None], choose: Callable[[Hit], None]) -> None:
        super().__init__()
        self.layers, self.filter, self.picture, self.note = QComboBox(), QComboBox(), HitPicture(), NoteEdit()
        self.title, self.progress, self.facts = _label("font-weight:bold;font-size:15pt"), _label(), _label()
        self.message = _label("background:#ffe2b8;color:black;padding:4px")
        self.progress.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.layers.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for status, label in {"": tr("All"), **status_labels()}.items():
            self.filter.addItem(label, status)
        self.note.setPlaceholderText(tr("Note") + " (N)")
        self.note.setFixedHeight(3 * self.note.fontMetrics().lineSpacing())
        labels = {name: f"{label} ({key})" for name, (key, label) in facts.commands().items() if name != "note"}
        labels.update(search=tr("Search a flight"), locate=tr("Find the frames"), warnings=tr("Warnings"))
        labels.update(importmarks=tr("Import marks"), handover=tr("Hand over"))
        self.buttons = {name: QPushButton(label) for name, label in labels.items()}
        for name, button in self.buttons.items():
            button.setCheckable(name in ("confirm", "reject", "wider", "frame", "sighting", "brighten"))
            button.clicked.connect(lambda _=False, name=name: press(name))
        self.strip, self._in_strip = [QToolButton() for _ in range(STRIP)], list[Hit]()
        for place, button in enumerate(self.strip):
            button.setIconSize(QSize(THUMBNAIL, THUMBNAIL))
            button.clicked.connect(partial(lambda place, _=False: choose(self._in_strip[place]), place))
        for widget in (*self.buttons.values(), *self.strip, self.layers, self.filter):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # or Space would press it again
        self._arrange()

    def _arrange(self) -> None:
        rows: list[list[Any]] = [
            [self.layers, self.filter, "search"],
            [self.title, self.progress],
            [self.picture],
            [*self.strip, None],
            ["confirm", "reject", "clear", "undo"],
            ["wider", "frame", "sighting", "brighten"],
            ["previous", "next", "more"],
            [self.note],
            [self.facts],
            [self.message],
            ["locate", "warnings", "importmarks", "handover"],
        ]
        column = QVBoxLayout(self)
        column.setSpacing(4)
        for items in rows:
            row = QHBoxLayout()
            for item in items:
                if item is None:
                    row.addStretch()
                else:
                    row.addWidget(self.buttons.get(item, item), int(item is self.layers))
            column.addLayout(row, int(self.picture in items))

    def say(self, text: str) -> None:
        self.message.setText(text)
        self.message.setVisible(bool(text))

    def show_review(self, review: Review | None) -> None:
        hit = review.current if review else None
        for name, button in self.buttons.items():
            button.setEnabled(name == "search" or bool(review if name in ("importmarks", "handover") else hit))
        self.note.setEnabled(bool(hit))
        self._show_strip(review.around(1, STRIP)[:STRIP] if review else [], hit)
        self.progress.setText(facts.progress(review.counts()) if review else "")
        if review is None or hit is None:
            self.title.clear()
            self.note.clear()
            self.facts.setText(tr("No detection to show."))
            return
        status = status_of(hit)
        self.title.setText(f"{hit['id']}  {status_labels()[status]}")
        self.buttons["confirm"].setChecked(status == CONFIRMED)
        self.buttons["reject"].setChecked(status == REJECTED)
        self.buttons["undo"].setEnabled(bool(review.undone))
        if self.note.toPlainText() != (note := str(hit.get("note") or "")):
            self.note.setPlainText(note)
        places = "   ".join(f"{label} {text}".replace(" ", "\u00a0") for label, text in coordinates(hit).items())
        self.facts.setText("\n".join([facts.figures(hit), places, f"{facts.accuracy(hit)}  {facts.seen_in(hit)}"]))

    def _show_strip(self, hits: list[Hit], current: Hit | None) -> None:
        self._in_strip = hits
        for button in self.strip[len(hits) :]:
            button.hide()
        for button, hit in zip(self.strip, hits):
            button.setIcon(QIcon(QPixmap.fromImage(chip_image(hit))))
            button.setText(str(hit["id"]))
            button.setStyleSheet(f"border:3px solid {'#ffb000' if hit is current else BORDERS[status_of(hit)]}")
            button.show()
