"""Judging how like a person each of a flight's candidates is.

Figures are drawn into some of the flight's own frames, and the detector's hits on them are the positives. Plain
features judge all candidates; a pretrained network, if there is one, then judges the most likely.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Callable

import cv2
import numpy as np

from ..image import Image
from ..job import Job
from ..people import classifiers, descriptor
from ..people.classifiers import FOLDS, CrossFitted
from ..people.figures import View, draw_people
from ..people.network import SIDE, Network
from ..scene import Scene
from ..tiles import Window
from .candidates import find_candidates
from .frames import Frame
from .library import Library
from .picture import Picture
from .runners import each_frame
from .search import score, with_shape

COPIES, COPIES_A_FRAME, FIGURES, DRAWN_SHAPE = 24, 8, 40, (900, 1400)
JPEG_QUALITY = 85
LEAST_POSITIVES, MOST_NEGATIVES, FITTED_FRAMES = 30, 6000, 90
PLAIN_RIDGE, NETWORK_RIDGE, PURGE = 0.01, 0.12, 0.03
PLAIN_SHARE = 0.2  # of the plain log odds, that is added to the network's
SHORTLIST = 80  # candidates a frame, on average, that the network judges
STRENGTH_WEIGHT = 0.5  # of the logarithm of a candidate's score, in choosing them
ALWAYS_JUDGED = 12  # of a frame's strongest

Features = Callable[[Frame, Job], np.ndarray]


def judge(
    frames: Sequence[Frame], usable: Mapping[Frame, np.ndarray], library: Library, network: Network | None, job: Job
) -> None:
    """Set the `person` of each frame's `usable` candidates. Colour and thermal frames get a ranker each."""
    for kind, part in (("colour", job.part(0, 0.8)), ("thermal", job.part(0.8, 1))):
        own = [frame for frame in frames if frame.kind == kind and usable[frame].any()]
        if sum(usable[frame].sum() for frame in own) >= LEAST_POSITIVES:
            _Judge(own, usable, library, network if kind == "colour" else None).run(part)


def _spread(frames: Sequence[Frame], count: int) -> list[Frame]:
    return [frames[index] for index in np.unique(np.linspace(0, len(frames) - 1, count).round().astype(int))]


class _Judge:
    def __init__(
        self, frames: list[Frame], usable: Mapping[Frame, np.ndarray], library: Library, network: Network | None
    ) -> None:
        self._frames, self._library, self._network = frames, library, network
        self._chosen = {frame: np.flatnonzero(usable[frame]) for frame in frames}
        self._order = {frame: order for order, frame in enumerate(frames)}

    def run(self, job: Job) -> None:
        hosts = _spread(self._frames, COPIES)
        copies = min(COPIES // len(hosts), COPIES_A_FRAME)
        drawn = each_frame(partial(self._positives, copies), hosts, job.part(0, 0.2))
        plain = np.concatenate([each["plain"] for each in drawn])
        if len(plain) < LEAST_POSITIVES:
            return
        negatives = self._negatives(self._plain_features, job.silent())
        linear = CrossFitted(partial(classifiers.logistic, ridge=PLAIN_RIDGE), plain, *negatives)
        layered = CrossFitted(classifiers.perceptron, plain, *negatives) if self._frames[0].kind == "colour" else linear
        for frame in job.part(0.2, 0.3).each(self._frames):
            features, folds = self._plain_features(frame, job), self._folds(frame)
            frame.person[self._chosen[frame]] = (linear(features, folds) + layered(features, folds)) / 2
        if self._network:
            self._shortlist()
            self._by_network(np.concatenate([each["network"] for each in drawn]), job.part(0.3, 1))

    def _folds(self, frame: Frame) -> np.ndarray:
        chosen = self._chosen[frame]
        return (
            np.full(len(chosen), self._order[frame]) if len(self._frames) >= FOLDS**2 else np.arange(len(chosen))
        ) % FOLDS

    def _negatives(self, features_of: Features, job: Job) -> tuple[np.ndarray, np.ndarray]:
        frames = _spread([frame for frame in self._frames if len(self._chosen[frame])], FITTED_FRAMES)
        features = np.concatenate(each_frame(features_of, frames, job))
        some = np.random.default_rng(0).permutation(len(features))[:MOST_NEGATIVES]
        return features[some], np.concatenate([self._folds(frame) for frame in frames])[some]

    def _plain_features(self, frame: Frame, job: Job) -> np.ndarray:
        return np.asarray(self._library.array(frame, "features"))[self._chosen[frame]]

    def _shortlist(self) -> None:
        merits = {
            frame: frame.person[chosen] + STRENGTH_WEIGHT * np.log(frame.record.candidates["strength"][chosen])
            for frame, chosen in self._chosen.items()
        }
        best = np.sort(np.concatenate(list(merits.values())))[::-1][: SHORTLIST * len(merits)]
        for frame, merit in merits.items():
            kept = (merit >= best[-1]) | (self._chosen[frame] < ALWAYS_JUDGED)
            frame.person[self._chosen[frame][~kept]] = np.nan
            self._chosen[frame] = self._chosen[frame][kept]

    def _by_network(self, positives: np.ndarray, job: Job) -> None:
        negatives = self._negatives(self._network_features, job.part(0, 0.3))
        model = CrossFitted(partial(classifiers.logistic, ridge=NETWORK_RIDGE), positives, *negatives, purge=PURGE)

        def rescore(frame: Frame, job: Job) -> None:
            chosen, odds = self._chosen[frame], model(self._network_features(frame, job), self._folds(frame))
            frame.person[chosen] = odds + PLAIN_SHARE * frame.person[chosen]

        each_frame(rescore, [frame for frame in self._frames if len(self._chosen[frame])], job.part(0.3, 1))

    def _seen_by_network(self, picture: Picture, candidates: np.ndarray, job: Job) -> np.ndarray:
        assert self._network
        return with_shape(self._network.features(picture.chips(candidates, SIDE), job), candidates)

    def _network_features(self, frame: Frame, job: Job) -> np.ndarray:
        chosen = self._chosen[frame]

        def compute() -> dict[str, np.ndarray]:
            picture = self._library.picture(frame, job)
            return {"features": self._seen_by_network(picture, frame.record.candidates[chosen], job)}

        return self._library.cached(frame.task, f"network {frame.prefix} {chosen.tolist()}", compute)["features"]

    def _positives(self, copies: int, frame: Frame, job: Job) -> Mapping[str, np.ndarray]:
        def compute() -> dict[str, np.ndarray]:
            whole, random = self._library.picture(frame, job), np.random.default_rng(int(frame.record.fingerprint, 16))
            found: dict[str, list[np.ndarray]] = {"plain": [], "network": []}
            for _ in range(copies):
                picture, hits = _drawn(whole, frame, random, job)
                found["plain"].append(with_shape(descriptor.describe_chips(picture.chips(hits, descriptor.SIDE)), hits))
                if self._network:
                    found["network"].append(self._seen_by_network(picture, hits, job))
            return {name: np.concatenate(parts) for name, parts in found.items() if parts}

        topic = f"figures {frame.prefix} {copies} {bool(self._network)} {_resolution(frame)}"
        return self._library.cached(frame.task, topic, compute)


def _resolution(frame: Frame) -> float | None:
    """Metres for a pixel at the frame's centre, to two digits. Alignment may know it where the tags do not."""
    metres = frame.places(np.divide([frame.camera.size], 2)).resolution[0]
    return float(f"{metres:.2g}") if np.isfinite(metres) else None


def _drawn(whole: Picture, frame: Frame, random: np.random.Generator, job: Job) -> tuple[Picture, np.ndarray]:
    """A part of the frame with figures in it, and the detector's strongest candidate on each that it finds."""
    middle = [int(each[random.integers(len(each))]) for each in whole.image.positions]
    shape = np.minimum(DRAWN_SHAPE, whole.image.shape)
    top, left = np.clip(middle - shape // 2, 0, whole.image.shape - shape).tolist()
    window = Window.whole(shape.tolist()).moved(top, left)
    colours = np.ascontiguousarray(np.moveaxis(whole.colours(window), 0, -1))
    scale = 1 / resolution / whole.shrink if (resolution := _resolution(frame)) else None
    boxes = draw_people(colours, FIGURES, View(scale, frame.camera.view_pitch, frame.kind == "thermal"), random)
    colours = cv2.imdecode(cv2.imencode(".jpg", colours[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1], 1)
    image = Image.from_array(
        colours[..., ::-1] if whole.image.bands > 1 else colours[..., 1], channel_axis=-1, keep_redundant=True
    )
    picture = replace(whole, scene=Scene(image, image.shape, image.box))
    candidates = find_candidates(score(image, picture.target_size(frame.task.options), job), image, job)
    x, y = candidates["x"], candidates["y"]
    on_figures = [
        np.flatnonzero((box.left <= x) & (x < box.right) & (box.top <= y) & (y < box.bottom)) for box in boxes
    ]
    return picture, candidates[[hits[0] for hits in on_figures if len(hits)]]
