"""Searching a drone's photos and videos, and placing what is found on the ground."""

from typing import TYPE_CHECKING

from ..lazy import lazy_names

if TYPE_CHECKING:
    from .camera import Options
    from .flight import Flight, search_flight
    from .hits import Hit

__all__ = ["Flight", "Hit", "Options", "search_flight"]
__getattr__ = lazy_names(__name__, {".camera": ["Options"], ".flight": ["Flight", "search_flight"], ".hits": ["Hit"]})
