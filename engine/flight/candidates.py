"""The places in one frame that may be targets: the detector's best objects, and many more peaks of its scores."""

from __future__ import annotations

from itertools import islice

import numpy as np

from ..detect.objects import find_objects, peaks
from ..image import Image
from ..job import Job
from ..numerics.jit import jit
from ..numerics.planes import Plane, gather, read_padded
from ..tiles import Window

OBJECT, PEAK, PART = range(3)  # a part is a peak that lies on one of the objects
COLOUR_SAMPLES = np.array([(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]) / 4  # in lengths from the centre
# Positions count from the outer corner of the searched image, in its pixels.
CANDIDATE = np.dtype(
    [*((name, "f4") for name in ("x", "y", "strength", "length", "width")), ("kind", "u1"), ("colours", "u1", (5, 3))]
)
OBJECTS = 24
PIXELS_PER_PEAK, PEAKS = 2500, (400, 600)
FRAME_PIXELS, MOST_FRAMES_WORTH = 20e6, 50
PEAK_SPACING = 6  # pixels
LONGEST = 47  # pixels from a peak, out to which its extent is sought
EDGE, VALLEY = 0.55, 1.15  # its extent ends at this share of its score, or where scores rise again by this ratio


def frames_worth(pixels: float) -> float:
    """A mosaic counts as many frames."""
    return float(np.clip(pixels / FRAME_PIXELS, 1, MOST_FRAMES_WORTH))


def find_candidates(scores: Plane, image: Image, job: Job) -> np.ndarray:
    """Rows of `CANDIDATE` without their colours, strongest first."""
    worth = frames_worth(image.count)
    objects = find_objects(scores, image.positions, limit=int(OBJECTS * worth), job=job)
    count = int(np.clip(image.count / PIXELS_PER_PEAK, *PEAKS) * worth)
    sample = gather(scores, *image.positions)
    highest = islice(peaks(scores, sample, float(np.median(sample)), 100 * count, job, PEAK_SPACING), count)
    strength, row, column = np.reshape(list(highest), (-1, 3)).T
    is_own, kind = np.zeros(len(row), bool), np.full(len(row), PEAK)
    for item in objects:
        top, left, bottom, right = item.box.grown(2)
        on_it = (top <= row) & (row < bottom) & (left <= column) & (column < right)
        is_own |= on_it & (strength == np.float32(item.score))
        kind[on_it] = PART
    weakest = objects[-1].score if len(objects) == int(OBJECTS * worth) else -np.inf
    kind[strength >= weakest] = PART  # or it would be an object
    found = np.zeros(len(row) + len(objects), CANDIDATE)
    centres = np.concatenate(
        [np.stack([row, column], axis=1), np.reshape([(o.row, o.column) for o in objects], (-1, 2))]
    )
    found["y"], found["x"] = centres.T + 0.5
    found["strength"], found["kind"] = [*strength, *(item.score for item in objects)], [*kind, *[OBJECT] * len(objects)]
    extents = _extents(scores, row.astype(int), column.astype(int))
    sizes = np.reshape([(item.length, item.width) for item in objects], (-1, 2))
    found["length"], found["width"] = np.concatenate([extents, sizes]).T
    found = found[~np.append(is_own, np.zeros(len(objects), bool))]
    return found[np.argsort(-found["strength"], kind="stable")]


def _extents(scores: Plane, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    if isinstance(scores, np.ndarray):
        return ray_extents(scores, rows, columns)
    centre = np.array([LONGEST])
    blocks = (read_padded(scores, Window.around(*place, LONGEST)) for place in zip(rows.tolist(), columns.tolist()))
    return np.reshape([ray_extents(block, centre, centre) for block in blocks], (-1, 2))


@jit
def ray_extents(scores: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """The longest and shortest of four chords through each peak."""
    extents, chords = np.empty((len(rows), 2)), np.empty(4)
    for peak in range(len(rows)):
        chords[:] = 0
        for ray in range(8):
            down, right, top = np.sin(ray * np.pi / 4), np.cos(ray * np.pi / 4), scores[rows[peak], columns[peak]]
            lowest, step = top, 1
            while step < LONGEST:
                y, x = rows[peak] + round(down * step), columns[peak] + round(right * step)
                inside = 0 <= y < scores.shape[0] and 0 <= x < scores.shape[1]
                if not (inside and EDGE * top <= scores[y, x] <= VALLEY * lowest):
                    break
                lowest, step = min(lowest, scores[y, x]), step + 1
            chords[ray % 4] += step - 0.5
        extents[peak, 0], extents[peak, 1] = chords.max(), chords.min()
    return extents


def sample_colours(picture: np.ndarray, x: np.ndarray, y: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """For a `picture` of shape (3, rows, columns), the mean of 2 x 2 pixels at each of `COLOUR_SAMPLES`."""
    points = np.stack([y, x], axis=1)[:, None] + COLOUR_SAMPLES * lengths[:, None, None]
    corners = (np.clip(points + step, 0, np.subtract(picture.shape[1:], 1)).astype(int) for step in _CORNERS)
    return np.moveaxis(np.mean([picture[:, at[..., 0], at[..., 1]] for at in corners], axis=0), 0, -1).round()


_CORNERS = np.array([(-1, -1), (-1, 0), (0, -1), (0, 0)])
