"""Describing a video, or a folder of its frames, by motion and colour."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from ..files.folders import IMAGES, VIDEOS, label, list_folder
from ..job import Job
from ..messages import ToolError, tr
from ..numerics.jit import jit
from .quantise import GREY_CHROMA, hsv_labels

BLOCK, REACH, MATCH = 16, 7, 20  # pixels, pixels, and grey levels of mean difference
STILL = 8  # the bin after the eight directions
WIDTH, PAIRS = 320, 60
SHIFTS = (
    np.array(
        sorted(np.ndindex(2 * REACH + 1, 2 * REACH + 1), key=lambda s: ((s[0] - REACH) ** 2 + (s[1] - REACH) ** 2, s))
    )
    - REACH
)
SECTORS = np.append(STILL, (np.degrees(np.arctan2(-SHIFTS[1:, 0], SHIFTS[1:, 1])) % 360 + 1e-9) // 45).astype(int)


class Clip(NamedTuple):
    """Two histograms that sum to 1."""

    motion: np.ndarray
    colour: np.ndarray

    def similarity_to(self, other: Clip) -> tuple[float, float]:
        """Of motion and of colour, from 0 to 1.

        Most blocks of most clips are still, so half of motion's is that of the moving blocks' directions alone.
        """
        motion, colour = (float(np.minimum(ours, theirs).sum()) for ours, theirs in zip(self, other))
        ours, theirs = (clip.motion[:STILL] / max(clip.motion[:STILL].sum(), 0.01) for clip in (self, other))
        return (motion + 1 - float(np.abs(ours - theirs).sum()) / 2) / 2, colour


class RankedClip(NamedTuple):
    """Similarities from 0 to 1; or None, with the `problem` that kept the clip from being read."""

    similarity: float | None
    motion: float | None
    colour: float | None
    clip: str
    problem: str | None = None


def rank_clips(folder: str | Path, example: str | Path, *, motion: float = 0.5, job: Job = Job()) -> list[RankedClip]:
    """Rank video clips by how like an example's their motion and colours are.

    Parameters
    ----------
    folder : path
        Holds videos, or subfolders of frames.
    example : path
        A video, a folder of frames, or one frame of that folder.
    motion : float
        1 ranks by motion alone, 0 by colour alone.

    Returns
    -------
    list of RankedClip
        Best first, and those that cannot be read last.
    """
    example, clips = Path(example), find_clips(folder)
    wanted = describe_clip(example.parent if example.suffix.lower() in IMAGES else example, job)

    def compare(clip: Path) -> RankedClip:
        try:
            moving, colour = wanted.similarity_to(describe_clip(clip, job))
        except ToolError as error:
            return RankedClip(None, None, None, label(clip, folder), str(error))
        return RankedClip(motion * moving + (1 - motion) * colour, moving, colour, label(clip, folder))

    return sorted(job.map(compare, clips), key=lambda row: 1 if row.similarity is None else -row.similarity)


def find_clips(folder: str | Path) -> list[Path]:
    """The videos in `folder`, and its subfolders that hold frames."""
    files = list_folder(folder, VIDEOS | IMAGES).files
    clips = {file if file.suffix.lower() in VIDEOS else file.parent for file in files} - {Path(folder)}
    if not clips:
        raise ToolError(tr("{path} holds no video and no subfolder of frames.", path=folder))
    return sorted(clips)


def describe_clip(path: Path, job: Job = Job()) -> Clip:
    """From up to `PAIRS` pairs of consecutive frames, spread over the clip."""
    motion, colour = np.zeros(STILL + 1), np.zeros(162)
    for pair in _frame_pairs(path):
        job.check()
        if any(frame is None for frame in pair):
            raise ToolError(tr("Cannot read {path}: {cause}", path=path, cause=tr("a frame is broken.")))
        scale = min(1, WIDTH / pair[0].shape[1])
        size = [max(1, round(side * scale)) for side in pair[0].shape[1::-1]]
        first, second = (cv2.resize(frame, size, interpolation=cv2.INTER_AREA) for frame in pair)
        motion += motion_counts(*(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY) for frame in (first, second)))
        labels = np.empty(size[0] * size[1], np.uint8)
        hsv_labels(np.ascontiguousarray(first.reshape(-1, 3).T[::-1], np.float32), 0.0, 1.0, GREY_CHROMA, 1, labels)
        colour += np.bincount(labels, minlength=len(colour))
    if not motion.any():
        raise ToolError(
            tr(
                "Cannot read {path}: {cause}",
                path=path,
                cause=tr("it has no two readable frames of 30 pixels or more."),
            )
        )
    return Clip(motion / motion.sum(), colour / colour.sum())


def _frame_pairs(path: Path) -> Iterator[list[np.ndarray]]:
    def starts(frames: int) -> list[int]:
        return np.unique(np.linspace(0, frames - 2, PAIRS).astype(int)).tolist() if frames > 1 else []

    if path.is_dir():
        files = sorted(
            (file for file in list_folder(path).files if file.parent == path),
            key=lambda file: (len(file.name), file.name),
        )
        for start in starts(len(files)):
            yield [
                cv2.imdecode(np.append(np.fromfile(file, np.uint8), np.uint8(0)), cv2.IMREAD_COLOR)
                for file in files[start : start + 2]
            ]
        return
    video = cv2.VideoCapture(str(path.resolve()))
    try:
        position, frame = 0, None
        for start in starts(int(video.get(cv2.CAP_PROP_FRAME_COUNT)) or PAIRS):
            if start - position > 100:
                video.set(cv2.CAP_PROP_POS_FRAMES, position := start)
            for _ in range(start - position):
                video.grab()
            first = frame if start < position else video.read()[1]
            position, frame = start + 2, video.read()[1]
            if frame is None or first is None:  # a container's count of frames is an estimate
                return
            yield [first, frame]
    finally:
        video.release()


def motion_counts(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Blocks moving in eight directions, counter-clockwise from the right, and those still or unmatched."""
    return np.bincount(SECTORS[_best_shifts(first, second, SHIFTS)], minlength=STILL + 1)


@jit
def _best_shifts(first: np.ndarray, second: np.ndarray, shifts: np.ndarray) -> np.ndarray:
    rows, columns = max((first.shape[0] - 2 * REACH) // BLOCK, 0), max((first.shape[1] - 2 * REACH) // BLOCK, 0)
    best, least = np.zeros(rows * columns, np.int64), np.full(rows * columns, MATCH * BLOCK * BLOCK)
    sums = np.empty(columns * BLOCK, np.int16)
    for row in range(rows):
        for shift in range(len(shifts)):
            sums[:] = 0
            for y in range(REACH + row * BLOCK, REACH + (row + 1) * BLOCK):
                ours, theirs = first[y, REACH:], second[y + shifts[shift, 0], REACH + shifts[shift, 1] :]
                for x in range(len(sums)):
                    sums[x] += max(ours[x], theirs[x]) - min(ours[x], theirs[x])
            for column in range(columns):
                total = sums[column * BLOCK : (column + 1) * BLOCK].sum()
                if total < least[row * columns + column]:
                    least[row * columns + column], best[row * columns + column] = total, shift
    return best
