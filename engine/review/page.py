"""The review page: one HTML file that works offline."""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..detect.describe import picture
from ..flight.runners import each_frame
from ..flight.sources.video import read_frame
from ..job import Job
from ..messages import ToolError, tr
from ..reports.html import Markup, page, tag
from ..tiles import Window
from . import facts, views
from .coordinates import coordinates
from .exchange import COLUMNS
from .marks import Hit, status_labels, status_of
from .summary import Summary

PICTURED, SIGHTINGS = 500, 3  # hits that get more than their chip, and their sightings that do
SURROUND_SIDE, FRAME_SIDE, FRAME_QUALITY = 512, 720, 55

Entry = dict[str, Any]  # a hit, as the page's script takes it


def review_page(
    hits: Sequence[Hit], summary: Summary, job: Job = Job(), read_video: views.VideoReader = read_frame
) -> str:
    """For ranked `hits` with a longitude and a latitude."""
    entries = [_entry(hit) for hit in hits]
    frames = _add_views(hits[:PICTURED], entries, job, read_video)
    key = hashlib.sha256(ascii([entry["row"]["identity"] for entry in entries]).encode()).hexdigest()[:16]
    data = {"hits": entries, "frames": frames, "key": key, "columns": COLUMNS, "words": _words()}
    assets = {kind: Path(__file__).with_name(f"page.{kind}").read_text(encoding="utf-8") for kind in ("css", "js")}
    embedded = Markup(json.dumps(data).replace("<", "\\u003c"))
    scripts = tag("script", embedded, type="application/json", id="data"), tag("script", Markup(assets["js"]))
    return page(tr("Search of {name}", name=summary.name), *_body(summary), *scripts, style=assets["css"])


def _words() -> dict[str, str]:
    return {
        **status_labels(),
        "progress": facts.progress({status: f"{{{status}}}" for status in status_labels()}),
        "empty": tr("No detection to show."),
        "unsaved": tr("This browser keeps no marks. Export them before you close the page."),
        "copied": tr("Copied"),
    }


def _body(summary: Summary) -> list[Markup]:
    def buttons(*names: str) -> Markup:
        chosen = ((name, *facts.commands()[name]) for name in names)
        return tag("nav", *(tag("button", label, tag("kbd", key), data_do=name) for name, key, label in chosen))

    options = (tag("option", label, value=status) for status, label in {"": tr("All"), **status_labels()}.items())
    head = tag(
        "header",
        tag("output", id="progress"),
        tag("select", *options, id="filter", aria_label=tr("Show")),
        tag("button", tr("Export marks"), data_do="export"),
        tag("button", tr("Print confirmed"), data_do="print"),
    )
    about = tag(
        "aside",
        buttons("confirm", "reject", "clear"),
        tag("h2", tag("span", id="name"), " ", tag("span", id="status")),
        tag("textarea", id="note", rows=2, placeholder=tr("Note") + " (N)", aria_label=tr("Note")),
        buttons("previous", "next", "undo"),
        buttons("wider", "frame", "sighting", "brighten"),
        tag("div", id="facts"),
    )
    problems, warnings = summary.problems(), []
    if problems:
        title = tag("summary", tr("Warnings of the search: {count}", count=len(problems)))
        warnings = [tag("details", title, tag("ul", *(tag("li", line) for line in problems)), open="")]
    main = tag("main", tag("div", tag("canvas", id="view"), tag("div", id="strip"), id="pictures"), about)
    return [head, *warnings, tag("p", id="alert", role="alert"), main, tag("section", id="printed")]


def _entry(hit: Hit) -> Entry:
    places, chip = coordinates(hit), views.chip_view(hit)
    row = {**hit, "path": hit.get("path") or hit.get("image"), "utm": places.get("UTM"), "mgrs": places.get("MGRS")}
    return {
        "row": {name: row.get(name) for name in COLUMNS} | {"status": status_of(hit), "note": hit.get("note") or ""},
        "lines": [facts.figures(hit), facts.seen_in(hit)],
        "places": places,
        "accuracy": facts.accuracy(hit),
        "doubtful": hit.get("longitude") is None or facts.is_at_drone(hit),
        "length": views.length_of(hit),
        "close": views.close_span(hit),
        "metres": views.metres_per_pixel(hit),
        "chip": chip and {"picture": hit["chip"], "x": chip.x, "y": chip.y, "step": chip.step},
        "views": {},
    }


def _add_views(hits: Sequence[Hit], entries: list[Entry], job: Job, read_video: views.VideoReader) -> dict[str, str]:
    """Read each frame once. Returns the reduced frames, which hits share."""
    by_frame, frames = defaultdict(list), {}
    for hit, entry in zip(hits, entries):
        for order, place in enumerate(views.places_of(hit)[:SIGHTINGS]):
            by_frame[place._replace(px=0, py=0)].append((entry, order, place))

    def add(numbered: tuple[int, list[tuple[Entry, int, views.Place]]], job: Job) -> None:
        number, sightings = numbered
        wholes: dict[Window, tuple[str, float]] = {}
        with suppress(ToolError):  # a marked hit's frame may be gone; it keeps its chip
            original = views.Original(sightings[0][2], read_video)
            for entry, order, place in sorted(sightings, key=lambda each: each[2].py):
                if not original.shows(place):
                    continue
                view = original.surround(place, entry["length"], SURROUND_SIDE)
                entry["views"][order] = {"picture": picture(view.pixels), "x": view.x, "y": view.y, "step": view.step}
                if order:
                    continue
                if (window := original.whole_window(place)) not in wholes:
                    view = original.whole(place, FRAME_SIDE)
                    wholes[window] = f"{number}.{len(wholes)}", view.step
                    frames[wholes[window][0]] = picture(view.pixels, quality=FRAME_QUALITY)
                name, step = wholes[window]
                x, y = (place.px - window.left) / step, (place.py - window.top) / step
                entry.update(whole={"frame": name, "x": x, "y": y, "step": step}, link=_link(place))
                entry["metres"] = entry["metres"] or original.pixel_metres

    each_frame(add, list(enumerate(by_frame.values())), job)
    for entry in entries:
        entry["views"] = [view for _, view in sorted(entry["views"].items())]
    return dict(sorted(frames.items()))


def _link(place: views.Place) -> str:
    address = Path(place.source.split("|")[0]).absolute().as_uri()
    return address if place.seconds is None else f"{address}#t={place.seconds}"
