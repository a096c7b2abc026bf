"""Bringing forward the hits that look like the confirmed ones, by kernel ridge regression on their chips."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from ..job import Job
from ..messages import ToolError, tr
from ..numerics.linear import product
from ..people import descriptor, network
from ..people.weights import installed_network
from .marks import CONFIRMED, UNREVIEWED, Hit, status_of
from .views import chip_view, length_of

RIDGE = 0.3
PRIOR, PRIOR_RANKS = 0.3, 20  # the chance of the first hit, and the ranks over which that falls
MARGIN = 0.15  # of a chip, on each side, that is left out
SHAPE_WEIGHT = 0.25  # of score and size, beside the picture
MOST_MARKS, BATCH = 3000, 256


def describe_hits(hits: Sequence[Hit], use_network: bool = True, job: Job = Job()) -> np.ndarray:
    """Rows of about unit length, that are near for hits that look alike."""
    pretrained = installed_network() if use_network else None
    if not any(hit.get("chip") for hit in hits):
        raise ToolError(tr("The detections have no pictures to compare. A search saves them in a GeoPackage."))

    def described(start: int) -> list[np.ndarray]:
        chips = [_middle(hit) for hit in hits[start : start + BATCH]]
        plain = descriptor.describe_chips(_resized(chips, descriptor.SIDE))
        return [plain, pretrained.features(_resized(chips, network.SIDE), job.serial())] if pretrained else [plain]

    blocks = [_standard(np.concatenate(parts)) for parts in zip(*job.collect(described, range(0, len(hits), BATCH)))]
    shape = np.log([(max(hit.get("score") or 0, 0.01), length_of(hit)) for hit in hits])
    features = np.hstack([*blocks, SHAPE_WEIGHT * _standard(shape)])
    return features / np.maximum(np.linalg.norm(features, axis=1, keepdims=True), 1e-6)


def _middle(hit: Hit) -> np.ndarray:
    view = chip_view(hit)
    pixels = view.pixels if view else np.zeros((network.SIDE, network.SIDE, 3), np.uint8)
    edge = round(MARGIN * len(pixels))
    return pixels[edge:-edge, edge:-edge]


def _resized(chips: list[np.ndarray], side: int) -> np.ndarray:
    return np.stack([cv2.resize(chip, (side, side), interpolation=cv2.INTER_AREA) for chip in chips])


def _standard(features: np.ndarray) -> np.ndarray:
    scaled = (features - features.mean(axis=0)) / (features.std(axis=0) + 1e-4)
    return (scaled / features.shape[1] ** 0.5).astype(np.float32)


def has_confirmed(hits: Sequence[Hit]) -> bool:
    return any(status_of(hit) == CONFIRMED for hit in hits)


def new_ranks(hits: Sequence[Hit], features: Any) -> list[int]:
    """For `hits` in the order of their ranks. The unreviewed exchange theirs, and only once one is confirmed."""
    ranks = np.array([hit.get("rank") or place for place, hit in enumerate(hits, 1)])
    if not has_confirmed(hits):
        return ranks.tolist()
    features, statuses = np.asarray(features), np.array([status_of(hit) for hit in hits])
    waiting, marked = np.flatnonzero(statuses == UNREVIEWED), np.flatnonzero(statuses != UNREVIEWED)
    marked = marked[np.argsort(statuses[marked] != CONFIRMED, kind="stable")][:MOST_MARKS]
    first = np.array([hit.get("first_rank") or rank for hit, rank in zip(hits, ranks)])
    prior = PRIOR / np.sqrt(1 + first / PRIOR_RANKS)
    kernel = np.exp(2 * product(features, features[marked].T) - 2)  # exp(-d²) between rows of unit length
    surprise = (statuses[marked] == CONFIRMED) - prior[marked]
    weights = np.linalg.solve(kernel[marked] + RIDGE * np.eye(len(marked)), surprise)
    merit = prior[waiting] + kernel[waiting] @ weights
    ranks[waiting[np.argsort(-merit, kind="stable")]] = ranks[waiting]
    return ranks.tolist()


def rerank(hits: Sequence[Hit], *, network: bool = True, job: Job = Job()) -> list[Hit]:
    """Put the unreviewed hits that look like the confirmed ones first. Rejections alone change nothing.

    Parameters
    ----------
    hits : sequence of mappings
        Best first, each with a "chip", and a "status" if it is "confirmed" or "rejected".
    network : bool
        Use the pretrained network, if `install_network` has been run.

    Returns
    -------
    list of dict
        Copies with their new "rank", in that order.
    """
    features = describe_hits(hits, network, job) if has_confirmed(hits) else np.empty(0)
    ranked = [{**hit, "rank": rank} for hit, rank in zip(hits, new_ranks(hits, features))]
    return sorted(ranked, key=lambda hit: hit["rank"])
