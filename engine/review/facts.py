"""What a reviewer is told of a hit and of the keys, in the panel and in the page alike."""

from __future__ import annotations

from collections.abc import Mapping

from ..messages import tr
from .marks import Hit, status_labels


def is_at_drone(hit: Hit) -> bool:
    return hit.get("placed") == "camera"


def accuracy(hit: Hit) -> str:
    """What a team must know of the hit's position."""
    if hit.get("longitude") is None:
        return tr("Not placed: its position is not known.")
    if is_at_drone(hit):
        return tr("This is the drone's position, not the object's.")
    return tr("Within {metres:g} m.", metres=hit["error_m"]) if hit.get("error_m") else ""


def clock(seconds: float) -> str:
    return f"{int(seconds // 60)}:{seconds % 60:04.1f}"


def seen_in(hit: Hit) -> str:
    """Its frame, and the time in a video."""
    name, seconds = str(hit.get("path") or hit.get("image") or ""), hit.get("time_s")
    return name if seconds is None else f"{name} {clock(seconds)}"


def figures(hit: Hit) -> str:
    """Each with its label."""
    forms = {
        "rank": tr("Rank {value}"),
        "score": tr("Anomaly score {value:.1f}"),
        "person": tr("Like a person {value:.0%}"),
        "length_m": tr("Length {value:.1f} m"),
        "seen": tr("Sightings {value}"),
    }
    parts = [form.format(value=hit[name]) for name, form in forms.items() if hit.get(name) is not None]
    if change := {"appeared": tr("Appeared"), "vanished": tr("Vanished")}.get(hit.get("change") or ""):
        parts.append(change)
    if hit.get("fixed"):
        parts.append(tr("It stays at one pixel while the ground moves."))
    return " \u00b7 ".join(parts)


def progress(counts: Mapping[str, object]) -> str:
    """From the number of hits of each status."""
    text = tr("{unreviewed} left, {confirmed} confirmed, {rejected} rejected")
    return text.format(**{status: counts[status] for status in status_labels()})


def commands() -> dict[str, tuple[str, str]]:
    """The key and label of each."""
    return {
        "confirm": ("C", tr("Confirm")),
        "reject": ("R", tr("Reject")),
        "clear": ("U", tr("Unmark")),
        "note": ("N", tr("Note")),
        "previous": ("\u2190", tr("Previous")),
        "next": ("\u2192", tr("Next")),
        "undo": ("Ctrl+Z", tr("Undo")),
        "wider": ("W", tr("Wider")),
        "frame": ("F", tr("Whole frame")),
        "sighting": ("S", tr("Other sighting")),
        "brighten": ("B", tr("Brighten")),
        "more": ("M", tr("More like the confirmed")),
    }
