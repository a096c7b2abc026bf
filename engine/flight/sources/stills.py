"""A photo or an orthomosaic as one frame."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...job import Job
from ...messages import ToolError
from ...raster import Grid, open_raster
from ...raster.read import Header, peek
from ...raster.source import fingerprint
from ..camera import Camera
from ..picture import Picture, shrink_for
from ..records import Task
from ..tags import read_camera
from ..thermal import as_heat


class Shot(NamedTuple):
    """A frame that is ready to be searched. Only a video's has a `number`, `seconds` and BGR `pixels`."""

    picture: Picture
    fingerprint: str
    grid: Grid | None = None
    number: int | None = None
    seconds: float | None = None
    pixels: np.ndarray | None = None


def read(task: Task, job: Job) -> Iterator[Shot]:
    """Nothing for a result of this toolbox."""
    header = peek(task.path)
    if not header.ours:
        yield Shot(picture_of(task, job, header), fingerprint(task.path), header.grid)


def picture_of(task: Task, job: Job, header: Header | None = None) -> Picture:
    header = header or peek(task.path)
    camera = _camera(task, header)
    resolution = header.grid.pixel_metres() if header.grid.on_map else camera.resolution()
    shrink = shrink_for(resolution, camera.size, task.options)
    raster = open_raster(task.path, shrink=shrink, job=job)
    return Picture(as_heat(raster, camera, task.path, beyond=True), camera, shrink, resolution)


def camera_of(task: Task) -> Camera | None:
    """None if the file cannot be read, which its search will report."""
    try:
        return _camera(task, peek(task.path))
    except ToolError:
        return None


def _camera(task: Task, header: Header) -> Camera:
    size = header.grid.shape[1], header.grid.shape[0]
    if header.grid.on_map:
        return Camera(size)
    return replace(task.options.applied(read_camera(task.path, size, header.xmp, header.metadata)), ground=task.ground)
