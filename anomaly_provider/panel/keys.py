"""Which command a key gives, on any keyboard."""

from __future__ import annotations

import sys

from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QKeyEvent

from ...engine.review.facts import commands

# Where the letters lie on a US keyboard: as PC scan codes, and as macOS's virtual keys.
SCAN_CODES = {46: "C", 19: "R", 22: "U", 49: "N", 17: "W", 33: "F", 31: "S", 48: "B", 50: "M", 44: "Z"}
MAC_KEYS = {8: "C", 15: "R", 32: "U", 45: "N", 13: "W", 3: "F", 1: "S", 11: "B", 46: "M", 6: "Z"}
X11_OFFSET = 8
ARROWS = {Qt.Key.Key_Left: "previous", Qt.Key.Key_Right: "next"}


def _letter(event: QKeyEvent) -> str:
    """On a keyboard without Latin letters, a key's position counts."""
    if event.key() < 128:
        return chr(event.key())
    if sys.platform == "darwin":
        return MAC_KEYS.get(event.nativeVirtualKey(), "")
    return SCAN_CODES.get(event.nativeScanCode() - (0 if sys.platform == "win32" else X11_OFFSET), "")


def command_of(event: QKeyEvent) -> str:
    """Empty if it gives none."""
    if event.modifiers() & (Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier):
        return ""
    key = "Ctrl+" * bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier) + _letter(event)
    by_key = {own: name for name, (own, _) in commands().items()}
    return next((name for arrow, name in ARROWS.items() if event.key() == arrow), by_key.get(key, ""))
