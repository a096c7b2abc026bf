"""A whole flight: search each frame once, place what is seen, and rank it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..files.folders import label, list_folder
from ..job import Job
from ..messages import ToolError, tr
from ..raster.access import FilePath
from ..review.marks import identity
from . import ranking
from .area import Area
from .fixed import find_fixed_spots
from .frame import DEPTHS, Record, Task, camera_of, search_frame
from .frame import FrameOptions as Options
from .ground import Terrain
from .overlap import Overlaps
from .runners import on_cluster, on_threads
from .sightings import GROUND, Frame, Sighting
from .store import Store

CONTRADICTION = 15  # metres of disagreement between frames, beyond which their places are not averaged
MOST_SET_ASIDE = 100


@dataclass
class Flight:
    """
    Attributes
    ----------
    detections : list of dict
        Best first, each with rank, score, image, px, py, longitude, latitude and more.
    set_aside : list of dict
        The spots that stay at one pixel and, being demoted, are not among `detections`; in the same form.
    failed : dict
        Why each picture, video or folder that was not searched was not.
    thumbnails : dict
        A base64 JPEG of each frame that has a detection, by its path in the folder.
    """

    detections: list[dict[str, Any]]
    set_aside: list[dict[str, Any]]
    frames: list[Frame]
    failed: dict[str, str]
    thumbnails: dict[str, str]


def search_flight(
    folder: FilePath,
    options: Options = Options(),
    *,
    limit: int = 200,
    area: Sequence[bytes] | None = None,
    dem: FilePath | None = None,
    take_off: float | None = None,
    scheduler: str = "",
    job: Job = Job(),
) -> Flight:
    """Search every image in `folder` and its subfolders.

    Parameters
    ----------
    area : sequence of bytes, optional
        WKB polygons in longitude and latitude. What is placed on the ground outside them is left out.
    dem : path, optional
        Elevations. `take_off` is the launch point's, in metres; unset, that under the earliest frame.
    scheduler : str
        The address of a Dask scheduler.
    """
    paths, left_out = list_folder(folder)
    tasks, terrain = [Task(path, options) for path in paths], None
    if dem is not None:
        tasks, terrain = _over_terrain(tasks, dem, take_off, job.silent())
    search = _Search(folder, terrain, None if area is None else Area(area), scheduler)
    search.failed.update({label(path, folder): cause for path, cause in left_out.items()})
    spots = search.run(tasks, job)
    frames, thumbnails = search.frames, {}

    def listed(groups: Sequence[list[Sighting]]) -> list[dict[str, Any]]:
        found = []
        for rank, group in enumerate(job.silent().each(groups), 1):
            record = search.record(group[0].frame)
            thumbnails[group[0].frame.label] = record["thumbnail"]
            found.append(_detection(rank, group, record))
        return found

    for frame in frames:
        ranking.weigh_crowding(frame)
    ranking.demote(spots)
    overlaps = Overlaps(frames, lambda frame: search.record(frame)["landmarks"], terrain)
    objects = sorted([*ranking.merge(frames, limit, overlaps, job.silent()), *spots], key=lambda group: -group[0].score)
    if (doubt := max(frame.doubt for frame in frames)) > CONTRADICTION:
        job.on_note(
            tr(
                "Overlapping frames contradict their tags by up to {metres:.0f} m. Check the heading and height.",
                metres=doubt,
            )
        )
    set_aside = [group for group in objects[limit:] if group[0].fixed][:MOST_SET_ASIDE]
    return Flight(listed(objects[:limit]), listed(set_aside), frames, dict(sorted(search.failed.items())), thumbnails)


class _Search:
    """Gives each frame its best sightings among those that move with the ground and lie in the area."""

    def __init__(self, folder: FilePath, terrain: Terrain | None, area: Area | None, scheduler: str) -> None:
        self._folder, self._terrain, self._area, self._scheduler = folder, terrain, area, scheduler
        self._store = Store()
        self.frames: list[Frame] = []
        self.failed: dict[str, str] = {}

    def run(self, tasks: list[Task], job: Job) -> list[list[Sighting]]:
        """Returns the fixed spots. A frame whose candidates are mostly ruled out is searched again for more."""
        self.frames = self._frames(tasks, job.part(0, 0.9))
        if not self.frames:
            name, cause = next(iter(self.failed.items()), ("", tr("The folder holds only results of this toolbox.")))
            raise ToolError(tr("No frame could be searched. {name}: {cause}", name=name, cause=cause))
        spots = self._select()
        for depth in DEPTHS[1:]:
            short = [frame for frame in self.frames if frame.is_short() and (not self._area or self._area.meets(frame))]
            if not short:
                break
            deeper = self._frames([frame.task._replace(depth=depth) for frame in short], job.part(0.9, 1))
            replaced = {frame.path: frame for frame in deeper}
            self.frames = [replaced.get(frame.path, frame) for frame in self.frames]
            spots = self._select()
        placed = [frame for frame in self.frames if frame.footprint is not None]
        if self._area and placed and not any(map(self._area.meets, placed)):
            raise ToolError(tr("The area covers nothing of what the flight saw."))
        if self._store.unsaved:
            job.on_note(tr("The cache is full or cannot be written, so this search cannot be resumed."))
        return spots

    def record(self, frame: Frame) -> Record:
        record = self._store.load(frame.task) or search_frame(frame.task)  # someone may have emptied the cache
        if "error" in record:
            raise ToolError(tr("Cannot read {path}: {cause}", path=frame.label, cause=record["error"]))
        return record

    def _frames(self, tasks: list[Task], job: Job) -> list[Frame]:
        frames, rest = {}, []

        def take(task: Task, record: Record) -> None:
            if "error" in record:
                self.failed[label(task.path, self._folder)] = record["error"]
            elif not record.get("ours"):
                frames[task] = Frame.of(task, label(task.path, self._folder), record)
                frames[task].locate(self._terrain)

        for task in job.silent().each(tasks):
            if (record := self._store.load(task)) is None:
                rest.append(task)
            else:
                take(task, record)
        if frames and not self.frames:
            text = tr("{count} of {total} frames were searched before, and are not redone.")
            job.on_note(text.format(count=len(frames), total=len(tasks)))
        for task, record in (
            on_cluster(rest, job, self._scheduler) if self._scheduler and rest else on_threads(rest, job)
        ):
            if "error" not in record:
                self._store.save(task, record)
            take(task, record)
        return [frames[task] for task in tasks if task in frames]

    def _select(self) -> list[list[Sighting]]:
        def in_area(item: Sighting) -> bool:
            return not self._area or item.placed != GROUND or self._area.holds(item.position)

        spots = [list(filter(in_area, spot)) for spot in find_fixed_spots(self.frames)]
        for frame in self.frames:
            frame.sightings = [item for item in frame.candidates if not item.fixed and in_area(item)][: frame.places]
        return list(filter(None, spots))


def _over_terrain(
    tasks: list[Task], dem: FilePath, take_off: float | None, job: Job
) -> tuple[list[Task], Terrain | None]:
    """Give each task the elevation of its ground over the take-off point, which sets the frame's scale."""
    cameras = [camera_of(task) for task in job.each(tasks)]
    known = [camera for camera in cameras if camera and camera.located and camera.height is not None]
    if not known:
        return tasks, None
    terrain = Terrain(dem, take_off or 0)
    if take_off is None:
        terrain.take_off = terrain.under(min(known, key=lambda camera: camera.taken))
        if math.isnan(terrain.take_off):
            raise ToolError(
                tr("The DEM has no elevation under the first frame. Give the take-off elevation, or another DEM.")
            )
        text = tr("The take-off elevation is taken as {metres:.1f} m, that of the ground under the first frame.")
        job.on_note(text.format(metres=terrain.take_off))
    grounds = [terrain.under(camera) if camera and camera.located else 0 for camera in job.each(cameras)]
    return [task._replace(ground=round(float(g), 1)) for task, g in zip(tasks, np.nan_to_num(grounds))], terrain


def _detection(rank: int, group: list[Sighting], record: Record) -> dict[str, Any]:
    """An object as its best sighting shows it, at the mean of its sightings' places."""
    best, position = group[0], group[0].position
    if position is not None and len(group) > 1 and best.frame.doubt <= CONTRADICTION and not best.fixed:
        places = np.array([item.position for item in group])
        places[:, 0] = np.unwrap(places[:, 0], period=360)
        position = tuple(np.average(places, axis=0, weights=[(item.error or 1) ** -2 for item in group]).tolist())
    shown = group[: ranking.LISTED_SIGHTINGS]
    return {
        "rank": rank,
        "score": best.score,
        "strength": best.strength,
        "image": best.frame.label.rpartition("/")[2],
        "path": best.frame.label,
        "px": best.px,
        "py": best.py,
        "size": best.frame.camera.size,
        "kind": best.frame.kind,
        "placed": best.placed,
        "fixed": int(best.fixed),
        "longitude": position and (position[0] + 180) % 360 - 180,
        "latitude": position and position[1],
        "error_m": best.error and round(max(min(item.error or math.inf for item in group), best.frame.doubt), 1),
        "length_m": best.metres and round(best.metres, 2),
        "seen": len(group),
        "sightings": "; ".join(f"{item.frame.label} ({item.px}, {item.py})" for item in shown),
        "identity": identity((item.frame.fingerprint, item.px, item.py) for item in shown),
        **{key: record["sightings"][best.index][key] for key in ("contrast", "rarity", "colour", "chip")},
    }
