"""A photo's EXIF and XMP tags, by name."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

import PIL.Image
from PIL import ExifTags

Fields = dict[str, Any]  # of a `Camera`; None changes nothing
CODES = {name: code for code, name in ExifTags.TAGS.items()}


@dataclass
class Tags:
    """
    Attributes
    ----------
    exif : dict
        By Pillow's names, the GPS tags among them.
    xmp : dict
        By prefix and name in lower case, as "drone-dji:gimbalyawdegree". A slash leads into a structure.
    """

    path: Path
    size: tuple[int, int]
    exif: dict[str, Any]
    xmp: dict[str, str]

    def text(self, name: str) -> str:
        """An XMP tag if its name has a prefix, otherwise an EXIF tag; empty if it is absent."""
        return self.xmp.get(name.lower(), "") if ":" in name else str(self.exif.get(name, "")).strip("\0 ")

    def number(self, name: str) -> float | None:
        return as_number(self.text(name))

    def numbers(self, name: str) -> list[float]:
        """Those after the last semicolon, separated by commas; empty if any is none."""
        found = [as_number(part) for part in self.text(name).rpartition(";")[2].split(",")]
        return [] if None in found else [value or 0.0 for value in found]

    def made_by(self, maker: str) -> bool:
        return maker.lower() in self.text("Make").lower()


def as_number(value: Any) -> float | None:
    with suppress(TypeError, ValueError, ArithmeticError):
        number = float(Fraction(value.replace(" ", "")) if isinstance(value, str) and "/" in value else value)
        return number if math.isfinite(number) else None
    return None


def read_tags(path: Path, size: tuple[int, int], xmp: str, metadata: Mapping[str, str]) -> Tags:
    exif = _copied_by_gdal(metadata)
    # Pillow raises many kinds, on damaged tags and on rasters that it does not know.
    with suppress(Exception), PIL.Image.open(path) as image:
        main = image.getexif()
        tags = {**main, **main.get_ifd(CODES["ExifOffset"])}
        exif.update({ExifTags.TAGS.get(code, ""): value for code, value in tags.items()})
        exif.update({ExifTags.GPSTAGS.get(code, ""): value for code, value in main.get_ifd(CODES["GPSInfo"]).items()})
    packet, reader = xmp or exif.get("XMLPacket", ""), _XmpReader()
    with suppress(AssertionError):  # its answer to a broken declaration
        reader.feed(packet.decode(errors="replace") if isinstance(packet, bytes) else str(packet))
    return Tags(path, size, exif, reader.values)


def _copied_by_gdal(metadata: Mapping[str, str]) -> dict[str, Any]:
    """In a copy GDAL keeps EXIF as metadata, with a rational as "(1.5)"."""
    tags: dict[str, Any] = {}
    for key, text in metadata.items():
        if key.startswith("EXIF_"):
            numbers = tuple(re.findall(r"\((.*?)\)", text))
            tags[key.removeprefix("EXIF_")] = numbers if len(numbers) > 1 else numbers[0] if numbers else text
    return tags


class _XmpReader(HTMLParser):
    """Some cameras write XML that a strict parser refuses, and makers agree on prefixes better than on namespaces."""

    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, str] = {}
        self._open: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if not tag.startswith(("rdf:", "x:")):
            self._open.append(tag)
        self.values.update({self._key(name): (value or "").strip() for name, value in attrs})

    def handle_endtag(self, tag: str) -> None:
        if self._open[-1:] == [tag]:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        if self._open and data.strip():
            key = self._key()
            self.values[key] = f"{self.values[key]},{data.strip()}" if self.values.get(key) else data.strip()

    def _key(self, *more: str) -> str:
        first, *inner = *self._open[:4], *more
        return "/".join([first, *(name.rpartition(":")[2] for name in inner)])
