"""The search of one file. The same function runs on a thread or on a cluster."""

from __future__ import annotations

import cv2
import numpy as np

from ..detect.default import find_anomalies
from ..image import Image
from ..job import Job
from ..messages import Cancelled
from ..numerics.planes import Plane
from ..people.descriptor import SIDE, describe_chips
from ..tiles import Window
from .alignment.keypoints import find_keypoints
from .candidates import find_candidates
from .picture import Picture
from .records import PROBLEM, Record, Task
from .score_map import ScoreMap
from .sources import stills, video

SIZE_TOLERANCE = 2  # octaves around the expected size: targets also hide in part, or are wreckage
GLIMPSE = (24, 32)
KEPT_QUALITY = 92  # of a video frame's JPEG


def search_task(task: Task, job: Job = Job(threads=1)) -> dict[str, np.ndarray]:
    """The arrays of each frame under a prefix of its own, and the `PROBLEM` that ended the reading, if any."""
    arrays: dict[str, np.ndarray] = {}
    try:
        for count, shot in enumerate((stills if task.start is None else video).read(task, job)):
            found = _search(shot, task, job)
            if shot.pixels is not None:  # seeking in a video costs more than its search
                found["pixels"] = cv2.imencode(".jpg", shot.pixels, [cv2.IMWRITE_JPEG_QUALITY, KEPT_QUALITY])[1]
            arrays.update({f"{count}.{name}": values for name, values in found.items()})
    except Cancelled:
        raise
    except Exception as error:  # one file must never stop a search
        arrays[PROBLEM] = np.array(str(error).replace(str(task.path), task.path.name) or type(error).__name__)
    return arrays


def score(image: Image, target_size: float, job: Job) -> Plane:
    return find_anomalies(image, target_size=target_size, tolerance=SIZE_TOLERANCE, job=job)


def with_shape(features: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """Features of the candidates' chips, with the logarithms of their score, length and width."""
    shape = np.stack([candidates[name] for name in ("strength", "length", "width")], axis=1)
    return np.hstack([features, np.log(np.maximum(shape, 1e-3))]).astype(np.float16)


def _search(shot: stills.Shot, task: Task, job: Job) -> dict[str, np.ndarray]:
    picture, scene = shot.picture, shot.picture.scene
    scores = score(picture.image, picture.target_size(task.options), job)
    candidates = find_candidates(scores, picture.image, job)
    candidates = candidates[candidates["strength"] > 0]
    picture.add_colours(candidates)
    grid = shot.grid if shot.grid and shot.grid.on_map else None
    record = Record(
        camera=picture.camera,
        grid=grid,
        kind=picture.kind,
        fingerprint=shot.fingerprint,
        number=shot.number,
        seconds=shot.seconds,
        corner=(scene.window.left, scene.window.top),
        shrink=picture.shrink,
        candidates=candidates,
        score_map=ScoreMap.of(scores, scene.window, scene.shape, picture.shrink),
        glimpse=_glimpse(picture),
    )
    arrays = record.to_arrays()
    if task.people and len(candidates):
        arrays["features"] = with_shape(describe_chips(picture.chips(candidates, SIDE)), candidates)
    if grid is None and (picture.camera.position or shot.number is not None):
        keypoints = find_keypoints(picture.colours(Window.whole(picture.image.shape))[1])
        keypoints["point"] = (keypoints["point"] + record.corner) * picture.shrink
        arrays["keypoints"] = keypoints
    return arrays


def _glimpse(picture: Picture) -> np.ndarray:
    rows, columns = ((np.arange(count) + 0.5) * side / count for count, side in zip(GLIMPSE, picture.image.shape))
    return picture.display.at(rows.astype(int), columns.astype(int))
