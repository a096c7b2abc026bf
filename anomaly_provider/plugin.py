"""Registers the provider, the review button, and the translation for the user's language."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from qgis.core import QgsApplication
from qgis.PyQt.QtCore import QLocale, QTranslator

from ..engine.messages import set_translator
from .provider import AnomalyProvider

if TYPE_CHECKING:
    from .toolbar import ReviewButton

TRANSLATIONS = Path(__file__).parents[1] / "i18n"
CONTEXT = "AnomalyToolbox"


def use_language(locale: str) -> None:
    """Speak the language of `locale`, or English if it has no translation."""
    translator = QTranslator()
    translator.load(f"anomaly_{QLocale(locale).name().split('_')[0]}", str(TRANSLATIONS))
    set_translator(lambda text: translator.translate(CONTEXT, text) or text)


class AnomalyPlugin:
    def __init__(self, iface: Any) -> None:
        self._iface = iface
        self.review_button: ReviewButton | None = None
        self._provider: AnomalyProvider | None = None
        use_language(QgsApplication.locale())

    def initProcessing(self) -> None:
        if self._provider is None:
            self._provider = AnomalyProvider()
            QgsApplication.processingRegistry().addProvider(self._provider)

    def initGui(self) -> None:
        self.initProcessing()
        if self._iface is not None:
            from .toolbar import ReviewButton

            self.review_button = ReviewButton(self._iface)

    def unload(self) -> None:
        if self.review_button is not None:
            self.review_button.remove()
            self.review_button = None
        if self._provider is not None:
            QgsApplication.processingRegistry().removeProvider(self._provider)
            self._provider = None
