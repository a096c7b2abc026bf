"""Confirmed hits as files for GPS receivers, Google Earth and CalTopo."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..messages import ToolError, tr
from .facts import accuracy, is_at_drone, seen_in
from .marks import Hit

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
CREATOR = "Anomaly Toolbox"


def waypoint_name(hit: Hit) -> str:
    """Short, since some receivers show only a dozen letters."""
    return tr("{id} DRONE POS", id=hit["id"]) if is_at_drone(hit) else str(hit["id"])


def _description(hit: Hit) -> str:
    parts = accuracy(hit), str(hit.get("note") or ""), f"({seen_in(hit)})"
    return NOT_IN_XML.sub(" ", " ".join(filter(None, parts)))


def waypoints(hits: Sequence[Hit], ending: str) -> str:
    """The text of a ".gpx", ".kml", ".geojson" or ".json" file, for `hits` that have a longitude and a latitude."""
    writers = {".gpx": _gpx, ".kml": _kml, ".geojson": _geojson, ".json": _geojson}
    if ending.lower() not in writers:
        raise ToolError(tr("Waypoints are written as .gpx, .kml or .geojson."))
    return writers[ending.lower()](hits)


def _as_xml(root: Element) -> str:
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, "unicode")


def _gpx(hits: Sequence[Hit]) -> str:
    """Garmin's receivers show the comment, and most programs the description."""
    root = Element("gpx", version="1.1", creator=CREATOR, xmlns="http://www.topografix.com/GPX/1/1")
    for hit in hits:
        point = SubElement(root, "wpt", lat=f"{hit['latitude']:.7f}", lon=f"{hit['longitude']:.7f}")
        texts = waypoint_name(hit), _description(hit), _description(hit), "Flag, Red"
        for name, text in zip(("name", "cmt", "desc", "sym"), texts):
            SubElement(point, name).text = text
    return _as_xml(root)


def _kml(hits: Sequence[Hit]) -> str:
    """Readers take a description for HTML."""
    root = Element("kml", xmlns="http://www.opengis.net/kml/2.2")
    document = SubElement(root, "Document")
    SubElement(document, "name").text = CREATOR
    for hit in hits:
        mark = SubElement(document, "Placemark")
        SubElement(mark, "name").text = waypoint_name(hit)
        SubElement(mark, "description").text = html.escape(_description(hit), quote=False)
        SubElement(SubElement(mark, "Point"), "coordinates").text = f"{hit['longitude']:.7f},{hit['latitude']:.7f}"
    return _as_xml(root)


def _geojson(hits: Sequence[Hit]) -> str:
    """With the properties of the simplestyle convention, which CalTopo reads."""
    look = {"class": "Marker", "marker-symbol": "point", "marker-color": "FF0000"}
    features = [
        {
            "type": "Feature",
            "geometry": {"type": "Point", "coordinates": [round(hit["longitude"], 7), round(hit["latitude"], 7)]},
            "properties": {"title": waypoint_name(hit), "name": waypoint_name(hit), "description": _description(hit)}
            | look,
        }
        for hit in hits
    ]
    return json.dumps({"type": "FeatureCollection", "features": features}, ensure_ascii=False, indent=1)
