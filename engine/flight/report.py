"""The review page of a flight: one HTML file that works offline."""

from __future__ import annotations

import hashlib
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any

from osgeo import osr

from ..messages import tr
from ..raster.grid import WGS84, transformation
from ..reports.html import Markup, page, table, tag
from .flight import Flight
from .sightings import AT_CAMERA, GROUND

BANDS = "CDEFGHJKLMNPQRSTUVWXX"


@lru_cache(maxsize=8)
def _to_utm(code: int, thread: int) -> osr.CoordinateTransformation:
    """One for each `thread`, as GDAL asks."""
    return transformation(WGS84, f"EPSG:{code}")


def utm(longitude: float, latitude: float) -> str:
    """Zone, latitude band, easting and northing, as a hand-held receiver takes them; empty near the poles."""
    if not -80 <= latitude <= 84:
        return ""
    zone = int((longitude + 180) // 6) % 60 + 1
    if 56 <= latitude < 64 and 3 <= longitude < 12:  # Norway
        zone = 32
    elif latitude >= 72 and 0 <= longitude < 42:  # Svalbard
        zone = 31 + 2 * int((longitude + 3) // 12)
    code = (32600 if latitude >= 0 else 32700) + zone
    east, north, _ = _to_utm(code, threading.get_ident()).TransformPoint(longitude, latitude)
    return f"{zone}{BANDS[int((latitude + 80) // 8)]} {east:.0f} {north:.0f}"


def _place(item: dict[str, Any]) -> list[Markup]:
    if item["longitude"] is None:
        return [tag("p", tr("Not placed: the frame has no position."), class_="doubt")]
    copies = (f"{item['latitude']:.6f}, {item['longitude']:.6f}", utm(item["longitude"], item["latitude"]))
    remark = tag("span", f"\u00b1{item['error_m']} m")
    if item["placed"] == AT_CAMERA:
        remark = tag("span", tr("This is the camera's position, not the object's."), class_="doubt")
    return [tag("p", *(tag("button", text, class_="copy", title=tr("Copy")) for text in copies if text), remark)]


def _card(item: dict[str, Any], frames: dict[str, int], *, marks: bool) -> Markup:
    width, height = item["size"]
    ring = tag("i", style=f"left:{100 * item['px'] / width:.1f}%;top:{100 * item['py'] / height:.1f}%")
    facts = [f"{tr('Score')} {item['score']:.1f}"] * marks + [f"{item['length_m']} m"] * (item["placed"] == GROUND)
    facts += [tr("It stays at one pixel while the ground moves.")] * item["fixed"]
    statuses = {"confirmed": tr("Confirmed"), "rejected": tr("Rejected"), "unreviewed": tr("Unreviewed")}
    controls = [tag("button", name, data_mark=status) for status, name in statuses.items()]
    return tag(
        "article",
        tag("img", src="data:image/jpeg;base64," + item["chip"], width=192, height=192, loading="lazy", alt=""),
        tag("div", ring, class_=f"frame f{frames[item['path']]}", style=f"aspect-ratio:{width}/{height}"),
        tag(
            "div",
            tag("h3", f"{item['rank']}. " if marks else "", item["path"]),
            tag("p", ", ".join(facts)),
            *(_place(item) if marks else []),
            tag("p", item["sightings"], class_="seen"),
            *([tag("p", *controls, tag("input", placeholder=tr("Note"), aria_label=tr("Note")))] if marks else []),
        ),
        tabindex=-1,
        **{
            f"data_{key}": "" if item[key] is None else item[key]
            for key in ("rank", "path", "px", "py", "latitude", "longitude", "placed")
        },
    )


def report(flight: Flight, folder: str) -> str:
    """Marks stay in the browser under a key made from `folder`, so that a rerun's page shows them again."""
    frames = {path: number for number, path in enumerate(flight.thumbnails)}
    assets = {kind: Path(__file__).with_name(f"report.{kind}").read_text(encoding="utf-8") for kind in ("css", "js")}
    pictures = "".join(
        f".f{frames[path]}{{background-image:url(data:image/jpeg;base64,{data})}}"
        for path, data in flight.thumbnails.items()
    )
    unplaced = sum(frame.footprint is None for frame in flight.frames)
    body = [
        tag(
            "p",
            tr(
                "Frames searched: {count}. Without a footprint: {unplaced}. Not searched: {failed}.",
                count=len(flight.frames),
                unplaced=unplaced,
                failed=len(flight.failed),
            ),
        ),
        tag(
            "nav",
            tr("Arrow keys step. C confirms, R rejects, U clears, N writes a note."),
            tag("output"),
            tag("button", tr("Export marks"), id="export"),
        ),
    ]
    if flight.failed:
        body.append(
            tag(
                "details",
                tag("summary", tr("Not searched")),
                table(flight.failed.items()),
                open="",
            )
        )
    key = hashlib.sha256(ascii(str(Path(folder).resolve())).encode()).hexdigest()[:16]
    body.append(tag("main", *(_card(item, frames, marks=True) for item in flight.detections), data_key=key))
    if flight.set_aside:
        body.append(tag("h2", tr("Set aside: spots that stay at one pixel while the ground moves")))
        body += (_card(item, frames, marks=False) for item in flight.set_aside)
    body.append(tag("script", Markup(assets["js"])))
    return page(tr("Search of {name}", name=Path(folder).resolve().name), *body, style=assets["css"] + pictures)
