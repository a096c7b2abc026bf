"""What the engine says to users: errors, and the hook that translates them."""

from __future__ import annotations

from collections.abc import Collection
from typing import Callable

_translate: Callable[[str], str] = str


class ToolError(ValueError):
    """A job cannot be done as asked. The text names the cause, for the user."""


class Cancelled(Exception):
    """The user stopped the job."""


def set_translator(translate: Callable[[str], str]) -> None:
    """Pass every later message through `translate`."""
    global _translate
    _translate = translate


def tr(text: str, /, **values: object) -> str:
    """Translate `text`, then fill its ``{fields}``."""
    translated = _translate(text)
    return translated.format(**values) if values else translated


def require_choice(name: str, value: object, options: Collection[str]) -> None:
    """Refuse a misspelt option of a Python call."""
    if value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}")
