"""First poses for linked frames, which need no heading or height from the tags.

Seen from straight above, a frame maps a direction z, as a complex number, to its GPS position plus s z.
The one unknown s holds its height and heading, so all frames together are one linear least-squares problem.
"""

from __future__ import annotations

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve
from scipy.spatial.transform import Rotation

from .priors import UNKNOWN, UNTAGGED_PITCH, Priors, rotation_of
from .ties import LEAST_DESCENT, Ties

PITCHES = (-90, -70, -50, -30)  # that are tried for a block, beside its tags
TAGS_PREFERRED = 1.5  # times the residual that another pitch must beat
TAG_WEIGHT = 0.02  # beside a tie's; it decides only where the drone hovered
ROUNDS = 4


def first_poses(priors: Priors, ties: Ties, blocks: np.ndarray, grounds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each frame's rotation, and its height over the ground; NaN for a height that nothing tells."""
    has_heading = (priors.heading_error < UNKNOWN) & (priors.level_error < UNKNOWN)
    tagged = np.where(priors.level_error < UNKNOWN, priors.height - grounds, np.nan)
    rotations, heights = priors.rotation.copy(), tagged.copy()
    if not len(ties.first):
        return rotations, heights
    linked = np.isin(np.arange(len(blocks)), [ties.first, ties.second])
    least = np.full(blocks.max() + 1, np.inf)
    has_pitch = priors.tilt_error[:, 0] < UNTAGGED_PITCH
    for pitch in (None, *PITCHES):
        tilts = priors.rotation if pitch is None else np.broadcast_to(rotation_of(0, pitch, 0), rotations.shape)
        scales, misfit = _solve(tilts, ties, np.where(has_heading & (pitch is None), tagged, 0))
        cost = np.bincount(blocks[ties.first], misfit, len(least)) + 1e-3 * np.bincount(
            blocks[ties.first], None, len(least)
        )
        cost *= 1 if pitch is None else np.where(np.bincount(blocks, has_pitch) > 0, TAGS_PREFERRED**2, 1)
        better = (cost < least)[blocks] & linked
        least = np.minimum(cost, least)
        if better.any():
            turns = Rotation.from_euler("Z", np.angle(scales[better])[:, None]).as_matrix()
            rotations[better], heights[better] = turns @ tilts[better], np.abs(scales[better])
    return rotations, heights


def _solve(tilts: np.ndarray, ties: Ties, tagged: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each frame's s, and each tie's misfit as a share of the height, from 0 to 1."""
    sides = []
    for frames, directions in ((ties.first, ties.ours), (ties.second, ties.theirs)):
        rays = tilts[frames, :, 0] + np.einsum("nij,nj->ni", tilts[frames, :, 1:], directions)
        sides.append((rays[:, 0] + 1j * rays[:, 1]) / np.maximum(rays[:, 2], LEAST_DESCENT))
    rows, baseline = np.arange(len(ties.first)), ties.baseline[:, 0] + 1j * ties.baseline[:, 1]
    places = np.tile(rows, 2), np.concatenate([ties.first, ties.second])
    system = sparse.csr_matrix((np.concatenate([sides[0], -sides[1]]), places), (len(rows), len(tilts)))
    pull, weights = np.where(tagged > 0, TAG_WEIGHT, 1e-6), 1 / (1 + np.abs(sides[0] * sides[1]))
    for _ in range(ROUNDS):
        weighted = system.conj().T @ sparse.diags(weights)
        scales = spsolve((weighted @ system + sparse.diags(pull)).tocsc(), weighted @ baseline + pull * tagged)
        apart = np.abs(system @ scales - baseline)
        weights = 1 / (1 + np.abs(sides[0] * sides[1])) / (1 + (apart / (3 * np.median(apart) + 1)) ** 2)
    return scales, np.minimum(apart / np.maximum(np.hypot(*ties.baseline[:, :2].T), 1), 1) ** 2
