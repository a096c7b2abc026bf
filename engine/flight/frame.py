"""The search of one frame. The same function runs on a thread or on a cluster, and gives plain data."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from ..detect.default import find_anomalies
from ..detect.describe import Display, describe, picture
from ..detect.objects import find_objects
from ..image import Image
from ..job import Job
from ..messages import Cancelled, ToolError
from ..raster import open_raster
from ..raster.read import Header, peek
from ..raster.source import fingerprint
from ..tiles import Window
from .camera import Camera, focal_from_film, read_camera
from .overlap import landmarks
from .score_map import ScoreMap

PER_FRAME = 20  # sightings that count
DEPTHS = (24, 200, 1600)  # candidates for those places: at first, and where too many are ruled out
FRAME_PIXELS, MOST_FRAMES_WORTH, MOST_CANDIDATES = 20e6, 50, 20_000
FINEST_NEEDED = 0.08  # metres a pixel; a frame twice as fine is decoded at half its size
SIZE_TOLERANCE = 2  # octaves around the expected size: targets also hide in part, or are wreckage
THUMBNAIL = 320
LUMINANCE = np.array([0.299, 0.587, 0.114], np.float32)

Record = dict[str, Any]


@dataclass(frozen=True)
class FrameOptions:
    """All that a frame's result depends on, beside its file. None keeps what the tags say."""

    target_metres: float = 0.7
    height: float | None = None
    heading: float | None = None
    pitch: float | None = None
    focal_35mm: float | None = None

    def applied(self, camera: Camera) -> Camera:
        focal = self.focal_35mm and focal_from_film(self.focal_35mm, camera.size)
        given = {"height": self.height, "yaw": self.heading, "pitch": self.pitch, "focal": focal}
        camera = replace(camera, **{name: value for name, value in given.items() if value is not None})  # type: ignore[arg-type]
        return (
            camera if self.heading is None or abs(camera.roll) < 90 else replace(camera, roll=camera.roll % 360 - 180)
        )


class Task(NamedTuple):
    """One frame to search. `ground` is the elevation under it over the take-off point, and `depth` one of `DEPTHS`."""

    path: Path
    options: FrameOptions
    ground: float = 0
    depth: int = DEPTHS[0]


def search_frame(task: Task, job: Job = Job(threads=1)) -> Record:
    """The frame's camera, grid and sightings; or "ours" if it is a result of this toolbox, or else an "error"."""
    try:
        return _search(task, job)
    except Cancelled:
        raise
    except Exception as error:  # one frame must never stop a search
        return {"error": str(error).replace(str(task.path), task.path.name) or type(error).__name__}


def camera_of(task: Task) -> Camera | None:
    """None if the file cannot be read, which its search will report."""
    try:
        return _camera(task, peek(task.path))
    except ToolError:
        return None


def frames_worth(camera: Camera) -> float:
    """A mosaic counts as many frames."""
    return max(1, camera.size[0] * camera.size[1] / FRAME_PIXELS)


def _camera(task: Task, header: Header) -> Camera:
    size = header.grid.shape[1], header.grid.shape[0]
    if header.grid.on_map:
        return Camera(size)
    return replace(task.options.applied(read_camera(task.path, size, header.xmp, header.metadata)), ground=task.ground)


def _search(task: Task, job: Job) -> Record:
    path, options, header = task.path, task.options, peek(task.path)
    if header.ours:
        return {"ours": True}
    grid, mapped, camera = header.grid, header.grid.on_map, _camera(task, header)
    size = camera.size
    resolution = grid.pixel_metres() if mapped else camera.resolution()
    shrink = (
        2 if resolution and 2 * resolution <= min(FINEST_NEEDED, options.target_metres / 8) and min(size) >= 1500 else 1
    )
    raster = open_raster(path, shrink=shrink, job=job)
    image, scale = raster.image, np.divide(grid.shape, raster.grid.shape)
    target = min(options.target_metres / resolution / shrink, 200) if resolution else 0
    searched = _temperatures(image) if camera.thermal else image
    scores = find_anomalies(searched, target_size=target, tolerance=SIZE_TOLERANCE, job=job)
    limit = min(int(task.depth * min(frames_worth(camera), MOST_FRAMES_WORTH)), MOST_CANDIDATES)
    found = find_objects(scores, image.positions, limit=limit, job=job)
    describe(image, found, job)
    sightings = []
    for item in found:
        row, column = (np.add((item.row, item.column), raster.window[:2]) + 0.5) * scale
        place = {"px": int(column), "py": int(row), "strength": item.score, "pixels": item.length * shrink}
        sightings.append({**place, **item.attributes})
    return {
        "camera": asdict(camera),
        "grid": asdict(grid) if mapped else None,
        "kind": "thermal" if camera.thermal or image.bands == 1 else "colour",
        "fingerprint": fingerprint(path),
        "sightings": sightings,
        "has_more": len(found) == limit,
        "score_map": ScoreMap.of(scores, raster.window, raster.grid.shape, shrink).to_json(),
        **_overview(image, raster.window, raster.grid.shape, shrink),
    }


def _temperatures(image: Image) -> Image:
    """A false-colour frame as grey, if its palette brightens with heat. A rainbow palette stays colour."""
    if image.bands != 3:
        return image
    sample = image.sample.astype(np.float32)
    ordered = sample[:, np.argsort(LUMINANCE @ sample)]
    if np.abs(np.diff(ordered)).mean() > 0.25 * sample.std(axis=1).mean():
        return image
    return Image.from_array(np.einsum("k,kij->ij", LUMINANCE, image.floats(Window.whole(image.shape))))


def _overview(image: Image, window: Window, shape: tuple[int, int], shrink: int) -> Record:
    """A small picture of the whole frame, its landmarks, and a glimpse that tells whether the view has changed."""
    step = max(shape) / (2 * THUMBNAIL)
    rows, columns = (
        np.arange(step / 2, max(side, step), step).astype(int) - start for side, start in zip(shape, window)
    )
    colours = cv2.blur(Display(image).at(rows, columns), (2, 2))
    glimpse = colours[:: max(1, len(rows) // 12), :: max(1, len(columns) // 16), 1]
    return {
        "thumbnail": picture(colours, (-(-len(columns) // 2), -(-len(rows) // 2))),
        "landmarks": landmarks(colours, step * shrink),
        "glimpse": glimpse.ravel().tolist(),
    }
