"""From a photo's tags to its `Camera`. Each maker's conventions are in a file of their own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ..camera import Camera
from . import autel, dji, parrot, pix4d, sensefly, skydio, standard, teal
from .file import read_tags

READERS = (standard, pix4d, dji, autel, parrot, sensefly, skydio, teal)  # a later one overrules an earlier


def read_camera(path: Path, size: tuple[int, int], xmp: str, metadata: Mapping[str, str]) -> Camera:
    """`xmp` is the file's XMP packet, and `metadata` GDAL's. Tags that cannot be read count as absent."""
    tags, camera = read_tags(path, size, xmp, metadata), Camera(size)
    for reader in READERS:
        camera = replace(camera, **{name: value for name, value in reader.read(tags).items() if value is not None})
    return camera
