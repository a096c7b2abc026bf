"""A thermal frame as heat: the sensor's own counts if the file has them, otherwise its palette undone."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import PIL.Image

from ..image import Image
from ..numerics.planes import read_padded
from ..raster.read import peek
from ..scene import Raster, Scene
from ..tiles import Window
from .camera import Camera
from .tags import read_camera
from .tags.standard import LARGEST_THERMAL

LUMINANCE = np.array([0.299, 0.587, 0.114], np.float32)
SENSOR_SHAPES = ((512, 640), (1024, 1280))
SAME_VIEW = 0.5  # correlation of the edges in a sensor frame and in the picture
MATCHED_SIZE = (320, 256)
ZOOMS = np.geomspace(1, 8, 106).tolist()  # 2% apart
WIDEST_BEYOND = 2  # times the picture's width
ONE_CURVE = 0.25  # of the colours' spread, by which those of equal brightness may differ
NOT_BY_BRIGHTNESS = re.compile("rainbow|medical|arctic|tint", re.I)
FLIR_RAW_RECORD = 1


def photo_as_heat(raster: Raster) -> Scene:
    """`as_heat` for any raster. A part of a picture is too little to find its place in the sensor's frame by."""
    path = Path(raster.source)
    if max(raster.shape) > LARGEST_THERMAL or raster.image.bands > 3 or raster.grid.on_map or not path.is_file():
        return raster
    header, is_whole = peek(path), raster.window == Window.whole(raster.shape)
    camera = read_camera(path, (raster.shape[1], raster.shape[0]), header.xmp, header.metadata)
    return as_heat(raster, camera, path if is_whole else None)


def as_heat(scene: Scene, camera: Camera, path: Path | None, *, beyond: bool = False) -> Scene:
    """One band that rises with heat, on the scene's pixels. If no such can be had, `scene` itself.

    A zoomed picture shows only a part of the sensor's frame. With `beyond`, the result's window includes the rest.
    """
    image = scene.image
    if camera.sensor != "thermal" or image.bands > 3:
        return scene
    values = image.floats(Window.whole(image.shape))
    grey = np.einsum("k,kij->ij", LUMINANCE, values) if image.bands == 3 else values.mean(axis=0)
    if (counts := next(_sensor_frames(path), None) if path else None) is not None:
        covered = _extent(counts, read_padded(grey, Window.whole(scene.shape).within(scene.window)))
        window = covered if beyond and covered.shape[1] <= WIDEST_BEYOND * scene.shape[1] else scene.window
        heat = read_padded(
            cv2.resize(counts, covered.shape[::-1], interpolation=cv2.INTER_CUBIC), window.within(covered)
        )
        heat = heat if beyond else heat + 0 * grey  # invalid pixels stay so
    elif image.bands > 1 and (NOT_BY_BRIGHTNESS.search(camera.palette) or not _is_one_curve(image)):
        return scene
    elif "black" in camera.palette.lower():
        heat, window = 255 - grey, scene.window
    elif image.bands > 1:
        heat, window = grey, scene.window
    else:
        return scene
    result = Image.from_array(heat)
    return replace(scene, image=result, window=result.box.moved(window.top, window.left))


def _is_one_curve(image: Image) -> bool:
    """Whether brightness tells the colour, as in a palette that brightens with heat."""
    sample = image.sample.astype(np.float32)
    ordered = sample[:, np.argsort(LUMINANCE @ sample if image.bands == 3 else sample.sum(axis=0))]
    return bool(np.abs(np.diff(ordered)).mean() <= ONE_CURVE * sample.std(axis=1).mean())


def _extent(counts: np.ndarray, picture: np.ndarray) -> Window:
    """The sensor's frame in the picture's pixels, by where their edges agree. They differ if it is zoomed."""

    def edges(values: np.ndarray, zoom: float) -> np.ndarray:
        size = [round(side / zoom) for side in MATCHED_SIZE]
        slopes = np.hypot(*np.gradient(cv2.resize(np.nan_to_num(values), size, interpolation=cv2.INTER_AREA)))
        return np.minimum(slopes, np.percentile(slopes, 85)).astype(np.float32)  # or burnt-in text would decide

    whole, best = edges(counts, 1), (SAME_VIEW, 1.0, (0, 0))
    for zoom in ZOOMS:
        _, agreement, _, corner = cv2.minMaxLoc(cv2.matchTemplate(whole, edges(picture, zoom), cv2.TM_CCOEFF_NORMED))
        if agreement > SAME_VIEW and zoom == 1:
            break
        best = max(best, (agreement, zoom, corner))
    _, zoom, (left, top) = best
    rows, columns = np.multiply(picture.shape, zoom)
    return Window(0, 0, round(rows), round(columns)).moved(
        -round(top * rows / MATCHED_SIZE[1]), -round(left * columns / MATCHED_SIZE[0])
    )


def _sensor_frames(path: Path) -> Iterator[np.ndarray]:
    return (frame.astype(np.float32) for frame in _stored_frames(path) if frame.min() < frame.max())


def _stored_frames(path: Path) -> Iterator[np.ndarray]:
    """DJI fills its APP3 or APP4 segments with the 16-bit frame, and FLIR has a container in APP1."""
    segments: list[tuple[str, bytes]] = []
    with suppress(OSError), PIL.Image.open(path) as picture:
        segments = getattr(picture, "applist", [])
    for marker in ("APP3", "APP4"):
        data = b"".join(content for name, content in segments if name == marker)
        yield from (np.frombuffer(data, "<u2").reshape(s) for s in SENSOR_SHAPES if len(data) == 2 * s[0] * s[1])
    with suppress(struct.error, ValueError):
        yield from _flir_frames(b"".join(content[8:] for _, content in segments if content.startswith(b"FLIR\0")))


def _flir_frames(data: bytes) -> Iterator[np.ndarray]:
    """The layout is ExifTool's: an index of records, in either byte order."""
    order = ">" if 100 <= struct.unpack_from(">I", data, 20)[0] < 200 else "<"
    index, count = struct.unpack_from(order + "II", data, 24)
    for entry in range(count):
        kind, start, length = struct.unpack_from(order + "H10xII", data, index + 32 * entry)
        if kind == FLIR_RAW_RECORD:
            own = "<" if data[start : start + 2] == b"\x02\x00" else ">"
            width, height = struct.unpack_from(own + "HH", data, start + 2)
            pixels = data[start + 32 : start + length]
            if not pixels.startswith(b"\x89PNG"):
                yield np.frombuffer(pixels, own + "u2", width * height).reshape(height, width)
            elif (decoded := cv2.imdecode(np.frombuffer(pixels, np.uint8), cv2.IMREAD_UNCHANGED)) is not None:
                yield min((decoded, decoded.byteswap()), key=lambda each: np.abs(np.diff(each.astype(int))).mean())
