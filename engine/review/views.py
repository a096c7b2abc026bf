"""A hit as its original frame shows it: close, with its surroundings, and whole."""

from __future__ import annotations

import base64
import math
import re
from itertools import chain, repeat
from pathlib import Path
from typing import Callable, NamedTuple

import cv2
import numpy as np
from osgeo import gdal

from ..detect.describe import shown_bands
from ..flight.sources.video import fingerprint_at, read_frame
from ..messages import ToolError, tr
from ..raster.access import gdal_calls
from ..raster.grid import Grid
from ..raster.source import fingerprint, open_dataset
from ..tiles import Window
from .marks import SIGHTING, SIGHTING_IN_FORMAT_1, Hit

USUAL_LENGTH = 16  # pixels, where the layer has none
CLOSE, CLOSE_PIXELS = 5, 96  # lengths that a close-up spans, and its least span
SURROUND, SURROUND_PIXELS = 10, 288
LARGEST_FRAME, CONTEXT = 9000, 4000  # pixels; of a larger image, only this much around the hit stands for the whole
CHIP_LENGTHS, CHIP_PIXELS = 3, 40
LENIENT = {"GDAL_ERROR_ON_LIBJPEG_WARNING": "FALSE"}  # show what there is of a damaged picture
TIME = re.compile(r"(.*) at ([\d.]+) s")

VideoReader = Callable[[Path, float], np.ndarray]  # gives BGR pixels


class Place(NamedTuple):
    """A sighting: what GDAL opens or a video's file, the time in that, a column and a row, and a fingerprint."""

    source: str
    seconds: float | None
    px: int
    py: int
    fingerprint: str


class View(NamedTuple):
    """RGB `pixels`, in which the hit lies at (`x`, `y`). One of them spans `step` pixels of the frame."""

    pixels: np.ndarray
    x: float
    y: float
    step: float


def length_of(hit: Hit) -> float:
    """In the frame's pixels."""
    return hit.get("length_px") or 2 * math.sqrt(float(hit.get("pixels") or 0)) or USUAL_LENGTH


def close_span(hit: Hit) -> float:
    return max(CLOSE * length_of(hit), CLOSE_PIXELS)


def card_of(hit: Hit) -> str:
    """The folder from which a flight's paths count, with its last separator; empty if it is not known."""
    source, path = hit.get("source") or "", hit.get("path") or ""
    return source[: -len(path)] if path else ""


def places_of(hit: Hit, card: str = "") -> list[Place]:
    """Its sightings, the best first. `card` replaces a flight's folder, or a single image's file."""
    prints = chain((image for image, *_ in SIGHTING.findall(hit.get("identity") or "")), repeat(""))
    if not hit.get("path"):
        source = card or hit.get("source")
        return [Place(source, None, hit["px"], hit["py"], next(prints))] if source else []
    card, places = card or card_of(hit), []
    for name, px, py in SIGHTING_IN_FORMAT_1.findall(hit.get("sightings") or "") if card else ():
        timed = TIME.fullmatch(name)
        path, seconds = (timed[1], float(timed[2])) if timed else (name, None)
        places.append(Place(str(Path(card, path)), seconds, int(px), int(py), next(prints)))
    return places


def chip_view(hit: Hit) -> View | None:
    """From the small picture that the layer holds."""
    try:
        pixels = cv2.imdecode(np.frombuffer(base64.b64decode(hit["chip"]), np.uint8), cv2.IMREAD_COLOR)
    except (KeyError, TypeError, ValueError, cv2.error):
        return None
    if pixels is None:
        return None
    span, side = max(CHIP_LENGTHS * length_of(hit), CHIP_PIXELS), len(pixels)
    return View(np.ascontiguousarray(pixels[..., ::-1]), side / 2, side / 2, span / side)


class Original:
    """The frame of a `place`, for one thread. `pixel_metres` is None unless it is georeferenced."""

    def __init__(self, place: Place, read_video: VideoReader = read_frame) -> None:
        self._source, self._video, self.pixel_metres = place.source, None, None
        own = fingerprint(place.source) if place.seconds is None else fingerprint_at(Path(place.source), place.seconds)
        if place.fingerprint not in ("", own):  # cards are reused, and cameras repeat their names
            raise ToolError(tr("{path} is no longer the picture that was searched.", path=place.source))
        if place.seconds is not None:
            self._video = read_video(Path(place.source), place.seconds)
            self.shape = self._video.shape[:2]
            return
        with gdal_calls(place.source) as done:
            self._dataset = self._stored = open_dataset(place.source, done)
            if self._stored.GetRasterBand(1).GetColorTable():
                self._dataset = done(gdal.Translate("", self._stored, format="VRT", rgbExpand="rgb"))
            grid = Grid.of(self._dataset)
        self.shape, self.pixel_metres = grid.shape, grid.pixel_metres() if grid.on_earth else None
        bands = [self._dataset.GetRasterBand(number + 1) for number in range(self._dataset.RasterCount)]
        bands = [band for band in bands if band.GetColorInterpretation() != gdal.GCI_AlphaBand] or bands
        names = [b.GetDescription() or gdal.GetColorInterpretationName(b.GetColorInterpretation()) for b in bands]
        self._bands = [bands[index] for index in shown_bands(names)]

    def shows(self, place: Place) -> bool:
        """A thermal sensor may see more than its picture holds."""
        return Window.whole(self.shape).holds(place.py, place.px)

    def surround(self, place: Place, length: float, side: int) -> View:
        """At full resolution, unless that is more than `side` pixels."""
        return self._view(place, self._around(place, max(SURROUND * length, SURROUND_PIXELS)), side)

    def whole_window(self, place: Place) -> Window:
        if max(self.shape) <= LARGEST_FRAME:
            return Window.whole(self.shape)
        return self._around(place._replace(px=place.px // 1000 * 1000 + 500, py=place.py // 1000 * 1000 + 500), CONTEXT)

    def whole(self, place: Place, side: int) -> View:
        return self._view(place, self.whole_window(place), side)

    def _around(self, place: Place, span: float) -> Window:
        return Window.around(place.py, place.px, round(span / 2)).clipped(self.shape)

    def _view(self, place: Place, window: Window, side: int) -> View:
        step = max(max(window.shape) / side, 1)
        size = [max(round(each / step), 1) for each in window.shape[::-1]]
        if self._video is not None:
            pixels = cv2.resize(self._video[window.key[1:]], size, interpolation=cv2.INTER_AREA)[..., ::-1]
        else:
            pixels = self._read(window, size)
        x, y = (place.px + 0.5 - window.left) / step, (place.py + 0.5 - window.top) / step
        return View(np.ascontiguousarray(pixels), x, y, step)

    def _read(self, window: Window, size: list[int]) -> np.ndarray:
        with gdal_calls(self._source, options=LENIENT) as done:
            part = window.left, window.top, *window.shape[::-1]
            options = {"band_list": [band.GetBand() for band in self._bands], "resample_alg": gdal.GRIORA_Average}
            values = done(self._dataset.ReadAsArray(*part, buf_xsize=size[0], buf_ysize=size[1], **options))
        if values.dtype == np.uint8:
            return np.moveaxis(values, 0, -1)
        return np.dstack([_stretched(plane, band.GetNoDataValue()) for plane, band in zip(values, self._bands)])


def _stretched(values: np.ndarray, nodata: float | None) -> np.ndarray:
    valid = np.isfinite(values) & (values != nodata)
    low, high = np.percentile(values[valid], [0.2, 99.98]) if valid.any() else (0, 1)
    return np.clip(255 * (np.where(valid, values, low) - low) / max(high - low, 1e-30), 0, 255).astype(np.uint8)


def metres_per_pixel(hit: Hit) -> float | None:
    """Of the flight's frame in which the hit was seen best."""
    return hit["length_m"] / hit["length_px"] if hit.get("length_m") and hit.get("length_px") else None
