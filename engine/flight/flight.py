"""A whole flight: search each frame once, align the frames, and rank what they show."""

from __future__ import annotations

import math
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from ..files.folders import IMAGES, VIDEOS, Listing, label, list_folder
from ..job import Job
from ..messages import ToolError, require_choice, tr
from ..people.colours import ColourMatch, parse_colours
from ..people.weights import installed_network
from ..raster.access import FilePath
from ..review.summary import Summary
from . import people, ranking
from .alignment.align import align
from .alignment.links import find_links
from .area import Area
from .camera import Camera, Options
from .fixed import flag_fixed_spots
from .frames import GROUND, Frame
from .ground import Terrain
from .hits import Hit, make_hits
from .library import Library
from .records import PROBLEM, Arrays, Record, Task, prefixes
from .runners import on_cluster, on_threads
from .sources import stills, video

MOST_SET_ASIDE = 100
NAMED_FRAMES = 3  # in a warning


@dataclass
class Flight:
    """
    Attributes
    ----------
    folder : Path
        From which the hits' paths count.
    detections : list of Hit
        Best first.
    set_aside : list of Hit
        The spots that stay at one pixel and, being demoted, are not among `detections`.
    failed : dict
        Why each picture, video or folder that was not searched, or not to its end, was not.
    warnings : list of str
        What else a reviewer must know.
    """

    folder: Path
    detections: list[Hit]
    set_aside: list[Hit]
    frames: list[Frame] = field(repr=False)
    failed: dict[str, str]
    warnings: list[str]
    library: Library = field(repr=False)

    @property
    def summary(self) -> Summary:
        times = sorted(frame.camera.taken.replace(":", "-", 2) for frame in self.frames if frame.camera.taken) or [""]
        name = self.folder.name if len({frame.path for frame in self.frames}) > 1 else self.frames[0].path.name
        return Summary(name, len(self.frames), times[0], times[-1], self.failed, len(self.failed), self.warnings)

    def video_frame(self, path: Path, seconds: float) -> np.ndarray:
        """BGR pixels, from the cache if the frame was searched."""
        same = (f for f in self.frames if abs((f.record.seconds or 0) - seconds) < 1e-3 and f.path == path)
        return self.library.pixels(frame) if (frame := next(same, None)) else video.read_frame(path, seconds)


def search_flight(
    folder: FilePath,
    options: Options = Options(),
    *,
    limit: int = 200,
    look_for: str = "people",
    colours: str | Sequence[str] = (),
    network: bool = True,
    area: Sequence[bytes] | None = None,
    dem: FilePath | None = None,
    take_off: float | None = None,
    scheduler: str = "",
    job: Job = Job(),
) -> Flight:
    """Search a drone's photos and videos, and give one ranked list of places to walk to.

    Parameters
    ----------
    folder : path
        A folder with its subfolders, or one photo, video or orthomosaic.
    options : Options
        The target's size, and values that replace the tags.
    limit : int
        The best this many objects are listed.
    look_for : {"people", "anything"}
        With "people", three places in four go to what looks most like a person.
    colours : str or sequence of str
        Such as "red jacket, blue jeans". Objects of these colours get every other place.
    network : bool
        Use the pretrained network, if `install_network` has been run.
    area : sequence of bytes, optional
        WKB polygons in longitude and latitude. What is placed on the ground outside them is left out.
    dem : path, optional
        Elevations. `take_off` is the launch point's, in metres; unset, that under the earliest frame.
    scheduler : str
        The address of a Dask scheduler.

    Returns
    -------
    Flight
    """
    require_choice("look_for", look_for, ("people", "anything"))
    shades, wants_people = parse_colours(colours), look_for == "people"
    pretrained = installed_network() if network and wants_people else None
    root, (paths, left_out) = _listing(Path(os.path.abspath(folder)))
    tasks = [part for path in job.silent().each(paths) for part in _tasks(Task(path, options, wants_people))]
    terrain, library = None, Library()
    if dem is not None:
        tasks, terrain = _over_terrain(tasks, dem, take_off, job.silent())
    frames, failed = _search(tasks, root, library, scheduler, job.part(0, 0.6))
    failed.update({label(path, root): cause for path, cause in left_out.items()})
    if not frames:
        name, cause = next(iter(failed.items()), ("", tr("The folder holds only results of this toolbox.")))
        raise ToolError(tr("No frame could be searched. {name}: {cause}", name=name, cause=cause))
    for frame in frames if terrain else ():
        frame.record.camera = replace(frame.camera, ground=_ground_under(frame.camera, terrain))
    align(frames, find_links(frames, library, job.part(0.6, 0.65)), terrain, job.part(0.65, 0.7))
    flag_fixed_spots(frames, job)
    usable = _in_area(frames, area, job.silent())
    if wants_people:
        people.judge(frames, usable, library, pretrained, job.part(0.7, 0.9))
        if network and not pretrained and any(frame.kind == "colour" for frame in frames):
            job.on_note(tr("People would be listed sooner with the pretrained network. Run installnetwork once."))
    objects, spots = ranking.rank(frames, usable, limit, ColourMatch(shades) if shades else None, job.silent())
    hits = make_hits([*objects, *spots[:MOST_SET_ASIDE]], library, job.part(0.9, 1))
    if library.unsaved:
        job.on_note(tr("The cache is full or cannot be written, so this search cannot be resumed."))
    detections, failed = hits[: len(objects)], dict(sorted(failed.items()))
    return Flight(root, detections, hits[len(objects) :], frames, failed, _warnings(frames, hits, detections), library)


def _listing(given: Path) -> tuple[Path, Listing]:
    if given.is_file():
        return given.parent, Listing([given], {})
    return given, list_folder(given, IMAGES | VIDEOS)


def _tasks(task: Task) -> list[Task]:
    return video.split(task) if task.path.suffix.lower() in VIDEOS else [task]


def _search(
    tasks: list[Task], root: Path, library: Library, scheduler: str, job: Job
) -> tuple[list[Frame], dict[str, str]]:
    """The frames in the tasks' order, and the first problem of each file."""
    frames: dict[Task, list[Frame]] = {}
    problems: dict[Task, str] = {}

    def take(task: Task, arrays: Arrays) -> None:
        name = label(task.path, root)
        frames[task] = [Frame(task, prefix, name, Record.from_arrays(arrays, prefix)) for prefix in prefixes(arrays)]
        if PROBLEM in arrays:
            problems[task] = arrays[PROBLEM].item()

    for task in job.silent().each(tasks):
        with library.opened(task) as arrays:
            if arrays is not None:
                take(task, arrays)
                library.renew(task)
    if done := sum(map(len, frames.values())):
        job.on_note(tr("{count} frames were searched before, and are not redone.", count=done))
    rest = [task for task in tasks if task not in frames]
    for task, arrays in on_cluster(rest, job, scheduler) if scheduler and rest else on_threads(rest, job):
        if PROBLEM not in arrays or prefixes(arrays):
            library.save(task, arrays)
        take(task, arrays)
    failed = {label(task.path, root): problems[task] for task in reversed(tasks) if task in problems}
    return [frame for task in tasks for frame in frames[task]], failed


def _in_area(frames: list[Frame], shapes: Sequence[bytes] | None, job: Job) -> dict[Frame, np.ndarray]:
    if shapes is None:
        return {frame: np.ones(len(frame.record.candidates), bool) for frame in frames}
    area, placed = Area(shapes), [frame for frame in frames if frame.footprint is not None]
    if placed and not any(map(area.meets, placed)):
        raise ToolError(tr("The area covers nothing of what the flight saw."))
    return {frame: area.candidates_inside(frame) for frame in job.each(frames)}


def _ground_under(camera: Camera | None, terrain: Terrain | None) -> float:
    elevation = terrain.under(camera.position) if terrain and camera and camera.position else 0
    return 0 if math.isnan(elevation) else round(elevation, 1)


def _over_terrain(
    tasks: list[Task], dem: FilePath, take_off: float | None, job: Job
) -> tuple[list[Task], Terrain | None]:
    """Give each task the elevation of its ground over the take-off point, which sets the frame's scale."""
    cameras = [(stills if task.start is None else video).camera_of(task) for task in job.each(tasks)]
    known = [camera for camera in cameras if camera and camera.position]
    if not known:
        return tasks, None
    terrain = Terrain(dem, take_off or 0)
    if take_off is None:
        terrain.take_off = terrain.under(min(known, key=lambda camera: camera.taken).position)
        if math.isnan(terrain.take_off):
            raise ToolError(
                tr("The DEM has no elevation under the first frame. Give the take-off elevation, or another DEM.")
            )
        text = tr("The take-off elevation is taken as {metres:.1f} m, that of the ground under the first frame.")
        job.on_note(text.format(metres=terrain.take_off))
    grounds = [_ground_under(camera, terrain) for camera in job.each(cameras)]
    return [task._replace(ground=ground) for task, ground in zip(tasks, grounds)], terrain


def _warnings(frames: list[Frame], hits: list[Hit], detections: list[Hit]) -> list[str]:
    warnings, lacking = [], {frame: frame.lacks() for frame in frames if frame.footprint is None}
    if unplaced := sum(hit.placed != GROUND for hit in detections):
        text = tr(
            "{count} of {total} detections are not placed on the ground. They have the drone's position, or none."
        )
        warnings.append(text.format(count=unplaced, total=len(detections)))
    for missing, count in Counter(lacking.values()).items():
        names = list(dict.fromkeys(frame.label for frame, own in lacking.items() if own == missing))[:NAMED_FRAMES]
        text = tr("{count} frames cannot be laid on the ground, such as {names}. They lack {missing}.")
        warnings.append(text.format(count=count, names=", ".join(names), missing=missing))
    if fixed := sum(hit.fixed for hit in hits):
        warnings.append(tr("{count} spots stay at one pixel while the ground moves, and rank lower.", count=fixed))
    return warnings
