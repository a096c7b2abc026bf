"""A video as the frames that it takes to see all ground at least twice."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from ...image import Image
from ...job import Job
from ...messages import ToolError, tr
from ...review.facts import clock
from ...scene import Scene
from ..camera import Camera
from ..picture import Picture, shrink_for
from ..records import Task
from ..tags.standard import is_thermal_name
from ..thermal import as_heat
from .stills import Shot
from .subtitles import Telemetry, subtitles_of

PART_SECONDS = 20  # of a video, in one task
USUAL_RATE, MOST_FRAMES = 30, 10**7
PROBE_SECONDS, PROBE_WIDTH = 0.2, 256
MOST_MOVE = 0.4  # share of the frame by which the view moves between two frames that are searched
HOVER_SECONDS = 4  # someone may walk into a view that does not move
LOST_SECONDS = 0.8  # between frames whose motion cannot be followed, as over water
TRACKED_SHARE, TRACK_ERROR = 0.2, 1.0  # of the grid's points, that must come back to within these pixels
END_SECONDS = 1  # by which a container's count of frames may be too high
TAIL_BYTES = 1 << 16
GREY_LEVELS = 6  # by which compression parts the bands of a grey video


@contextmanager
def _opened(path: Path) -> Iterator[tuple[cv2.VideoCapture, float, int]]:
    """The video, its frames a second, and its number of frames or else 0."""
    video = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
    try:
        if not video.isOpened():
            raise ToolError(tr("The video cannot be opened. It is cut short, or its format is not known."))
        rate, count = video.get(cv2.CAP_PROP_FPS), video.get(cv2.CAP_PROP_FRAME_COUNT)
        yield video, rate if 0 < rate < 1000 else USUAL_RATE, int(count) if 0 < count < MOST_FRAMES else 0
    finally:
        video.release()


def split(task: Task) -> list[Task]:
    """Parts that can be searched apart, and so resumed and shared out. The last one runs to the end."""
    try:
        with _opened(task.path) as (_, rate, count):
            starts = np.linspace(0, count, max(math.ceil(count / rate / PART_SECONDS), 1), endpoint=False)
    except ToolError:
        starts = np.zeros(1)
    edges = [*starts.astype(int).tolist(), None]
    return [task._replace(start=start, stop=stop) for start, stop in zip(edges, edges[1:])]


def read(task: Task, job: Job) -> Iterator[Shot]:
    """Raises after the frames that could be read, if the video breaks."""
    with _opened(task.path) as (video, rate, count):
        chooser, number = _Chooser(rate), task.start or 0
        if number:
            video.set(cv2.CAP_PROP_POS_FRAMES, number)

        def shots(frames: list[tuple[int, np.ndarray]]) -> Iterator[Shot]:
            for place, pixels in frames:
                picture = picture_of(task, pixels, camera_at(task, place / rate, pixels.shape[1::-1]), job)
                yield Shot(picture, fingerprint_at(task.path, place / rate), None, place, place / rate, pixels)

        while number != task.stop and video.grab():
            job.check()
            if (chooser.is_due(number) or number + 1 == count) and (pixels := video.retrieve()[1]) is not None:
                yield from shots(chooser.offer(number, pixels))
            number += 1
        if number != task.stop:
            yield from shots(chooser.finish())
    if number < min(task.stop or count, count - END_SECONDS * rate) or not number:
        raise ToolError(tr("The video is broken at {time}.", time=clock(number / rate)))


def camera_at(task: Task, seconds: float, size: tuple[int, ...]) -> Camera:
    width, height = size
    sensor = "thermal" if is_thermal_name(task.path.stem, (width, height)) else ""
    subtitles = subtitles_of(task.path)
    telemetry = _telemetry(task.path, subtitles and subtitles.stat().st_mtime_ns)
    bare = Camera((width, height), "video", sensor=sensor, ground=task.ground)
    return task.options.applied(telemetry.camera(seconds, bare))


def camera_of(task: Task) -> Camera | None:
    """At the start of a part; None if the video cannot be opened."""
    with suppress(ToolError), _opened(task.path) as (video, rate, _):
        size = [int(video.get(side)) for side in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT)]
        return camera_at(task, (task.start or 0) / rate, tuple(size))
    return None


@lru_cache(maxsize=2)
def _telemetry(video: Path, modified: int | None) -> Telemetry:
    return Telemetry(video)


def picture_of(task: Task, pixels: np.ndarray, camera: Camera, job: Job) -> Picture:
    """From a frame's BGR `pixels`."""
    shrink = shrink_for(camera.resolution(), camera.size, task.options)
    if shrink > 1:
        pixels = cv2.resize(pixels, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    planes = np.stack(cv2.split(pixels)[::-1])
    image = Image(planes, names=["red", "green", "blue"], job=job.silent(), keep_redundant=True)
    scene = Scene(image, image.whole_shape, image.box)
    is_grey = np.ptp(image.sample, axis=0).max() <= GREY_LEVELS
    heat = as_heat(scene, replace(camera, sensor="thermal") if is_grey else camera, None)
    return Picture(heat, camera, shrink, camera.resolution())


def read_frame(path: Path, seconds: float) -> np.ndarray:
    """The BGR pixels of one frame."""
    with _opened(path) as (video, rate, _):
        video.set(cv2.CAP_PROP_POS_FRAMES, round(seconds * rate))
        if (pixels := video.read()[1]) is None:
            raise ToolError(tr("The video is broken at {time}.", time=clock(seconds)))
    return pixels


def fingerprint_at(path: Path, seconds: float) -> str:
    """Of one frame, whatever the video is named."""
    try:
        with path.open("rb") as file:
            file.seek(path.stat().st_size // 2)
            return hashlib.sha256(file.read(TAIL_BYTES) + f"{seconds:.3f}".encode()).hexdigest()[:10]
    except OSError as error:
        raise ToolError(tr("Cannot read {path}: {cause}", path=path, cause=error.strerror)) from error


class _Chooser:
    """Follows the view on small copies of a few frames a second, and says which frames to search."""

    def __init__(self, rate: float) -> None:
        self._rate, self._step = rate, max(round(PROBE_SECONDS * rate), 1)
        self._last: tuple[int, np.ndarray] | None = None  # the latest probe
        self._small = np.empty(0)
        self._chosen, self._moved, self._lost = -1, np.zeros(2), False

    def is_due(self, number: int) -> bool:
        return self._last is None or number - self._last[0] >= self._step

    def offer(self, number: int, pixels: np.ndarray) -> list[tuple[int, np.ndarray]]:
        size = PROBE_WIDTH, max(round(PROBE_WIDTH * pixels.shape[0] / pixels.shape[1]), 16)
        twice = cv2.resize(pixels, (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_LINEAR)
        small, chosen = cv2.cvtColor(cv2.resize(twice, size, interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2GRAY), []
        move = None if self._last is None else _move(self._small, small)
        if move is not None and np.abs(self._moved + move).max() > MOST_MOVE:
            chosen = self.finish()
        self._last, self._small = (number, pixels), small
        self._moved += 0 if move is None else move
        self._lost |= move is None
        waited = (number - self._chosen) / self._rate
        if self._chosen < 0 or waited >= (LOST_SECONDS if self._lost else HOVER_SECONDS):
            chosen += self.finish()
        return chosen

    def finish(self) -> list[tuple[int, np.ndarray]]:
        """Choose the latest probe, unless it has been."""
        if self._last is None or self._last[0] == self._chosen:
            return []
        self._chosen, self._moved, self._lost = self._last[0], np.zeros(2), False
        return [self._last]


def _move(before: np.ndarray, after: np.ndarray) -> np.ndarray | None:
    """The shares of width and height by which the view's faster parts moved; None if they cannot be followed."""
    size = np.array(before.shape[::-1])
    grid = (np.mgrid[0.1:0.9:12j, 0.1:0.9:8j].reshape(2, -1).T * size).astype(np.float32)
    there, found, _ = cv2.calcOpticalFlowPyrLK(before, after, grid, None, winSize=(15, 15))
    back, returned, _ = cv2.calcOpticalFlowPyrLK(after, before, there, None, winSize=(15, 15))
    tracked = (found & returned).ravel().astype(bool) & (np.hypot(*(back - grid).T) < TRACK_ERROR)
    if tracked.mean() < TRACKED_SHARE:
        return None
    moves = (there - grid)[tracked] / size
    return moves[np.argsort(np.abs(moves).max(axis=1))[int(0.75 * len(moves))]]
