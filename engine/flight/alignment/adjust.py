"""A bundle adjustment (Triggs et al. 2000) whose points lie near the modelled ground, with robust priors from the tags.

Each frame has a centre and a rotation. Each block of linked frames also has one error of its heights and one of its
focal length. A point that is higher or lower than the model moves along a known line in the picture, so along that line
its residual counts for less.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu
from scipy.spatial.transform import Rotation

from ...job import Job
from .priors import UNKNOWN, Priors, heading_between
from .ties import LEAST_DESCENT, Ties

TIE_ERROR = 0.004  # in units of the focal length; it also covers distortion that no tag describes
RELIEF_SHARE = 0.04  # of the height
WIDENINGS = (32, 16, 16, 8, 8, 4, 4, 2, 2, *[1] * 12)  # of the ties' error, step by step
SETTLED = 2e-3  # the largest step, in radians or shares of the height
LONGEST_STEP = 0.3
CAUCHY = 2.5  # standard deviations at which a residual's weight is halved
DIFFERENCE = 1e-5  # for numerical derivatives
DRAWS = 48
FREE_HEIGHT, FREE_HEADING = 1.0, 2.0  # shares and radians, by which what nothing measures is uncertain
OWN, SHARED = 6, 2  # unknowns of a frame, and of a block


@dataclass
class State:
    """For each frame. `levels` and `log_zooms` are the same throughout a block."""

    centres: np.ndarray
    rotations: np.ndarray
    levels: np.ndarray
    log_zooms: np.ndarray

    def moved(self, steps: np.ndarray) -> State:
        """By `steps` of shape (frames, OWN + SHARED)."""
        turns = Rotation.from_rotvec(steps[:, 3:6]).as_matrix()
        rotations = np.einsum("nij,njk->nik", turns, self.rotations)
        return State(self.centres + steps[:, :3], rotations, self.levels + steps[:, 6], self.log_zooms + steps[:, 7])

    def nudged(self, unknown: int) -> State:
        return self.moved(np.tile(DIFFERENCE * np.eye(OWN + SHARED)[unknown], (len(self.centres), 1)))


def reprojection(ties: Ties, ours: State, theirs: State) -> np.ndarray:
    """Where the second frame would see each point of the first, less where it does."""
    rotations = ours.rotations[ties.first]
    zoom, other_zoom = np.exp(ours.log_zooms[ties.first]), np.exp(theirs.log_zooms[ties.second])
    rays = rotations[:, :, 0] + np.einsum("nij,nj->ni", rotations[:, :, 1:], ties.ours / zoom[:, None])
    centres = ours.centres[ties.first]
    falls = np.maximum(-ties.elevation - centres[:, 2], 0.1)
    points = centres + rays * (falls / np.maximum(rays[:, 2], LEAST_DESCENT))[:, None]
    seen = np.einsum("nij,ni->nj", theirs.rotations[ties.second], points - theirs.centres[ties.second] - ties.baseline)
    return seen[:, 1:] / np.maximum(seen[:, :1], 0.1 * falls[:, None]) * other_zoom[:, None] - ties.theirs


class Adjustment:
    """`blocks` numbers each frame's block, and `grounds` is the elevation under it."""

    def __init__(self, priors: Priors, ties: Ties, blocks: np.ndarray, grounds: np.ndarray, state: State) -> None:
        self.priors, self.ties, self.state, self._blocks, self._grounds = priors, ties, state, blocks, grounds
        count = len(blocks)
        self._columns = np.hstack(
            [np.arange(OWN * count).reshape(count, OWN), OWN * count + SHARED * blocks[:, None] + np.arange(SHARED)]
        )
        self._members = np.bincount(blocks)[blocks]

    @property
    def clearances(self) -> np.ndarray:
        return np.maximum(-self.state.centres[:, 2] - self._grounds, 1)

    def tag_residuals(self, state: State) -> np.ndarray:
        """In standard deviations: north, east, height, tilt (3), heading, and the block's level and focal length."""
        priors, share = self.priors, np.sqrt(self._members)
        has_height = ~np.isnan(priors.height)
        return np.column_stack(
            [
                state.centres[:, :2] / priors.position_error[:, None],
                np.where(has_height, -state.centres[:, 2] - state.levels - priors.height, 0) / priors.height_error,
                (state.rotations[:, 2] - priors.rotation[:, 2]) / priors.tilt_error,
                heading_between(state.rotations, priors.rotation) / priors.heading_error,
                state.levels / priors.level_error / share,
                state.log_zooms / priors.focal_error / share,
            ]
        )

    def tie_residuals(self) -> tuple[np.ndarray, np.ndarray]:
        """Each tie's residual, and how it changes for each metre by which its point is higher."""
        plain = reprojection(self.ties, self.state, self.state)
        higher = reprojection(replace(self.ties, elevation=self.ties.elevation + DIFFERENCE), self.state, self.state)
        return plain, (higher - plain) / DIFFERENCE

    def whitening(self, slopes: np.ndarray, widening: float = 1) -> np.ndarray:
        """For each tie, the 2 x 2 matrix that brings its residual to standard deviations."""
        lengths, across = np.hypot(*slopes.T) + 1e-12, widening * TIE_ERROR
        along = np.hypot(across, RELIEF_SHARE * self.clearances[self.ties.first] * lengths)
        x, y = slopes.T / lengths
        return np.stack([np.stack([x / along, y / along], 1), np.stack([-y / across, x / across], 1)], 1)

    def _linearised(self, widening: float) -> tuple[sparse.csr_matrix, np.ndarray]:
        state, ties, unknowns = self.state, self.ties, range(OWN + SHARED)
        nudged = [state.nudged(unknown) for unknown in unknowns]
        plain, slopes = self.tie_residuals()
        whitening = self.whitening(slopes, widening)
        residuals = np.einsum("nij,nj->ni", whitening, plain)
        weights = (1 + np.square(residuals).sum(axis=1) / CAUCHY**2) ** -0.5
        changes = [reprojection(ties, each, state) for each in nudged] + [
            reprojection(ties, state, each) for each in nudged
        ]
        by_tie = np.einsum("nij,knj,n->nik", whitening, (changes - plain) / DIFFERENCE, weights)
        tie_columns = np.hstack([self._columns[ties.first], self._columns[ties.second]])

        tags = self.tag_residuals(state)
        squares = np.square(tags)
        squares[:, :2], squares[:, 3:6] = (
            squares[:, part].sum(axis=1, keepdims=True) for part in (np.s_[:2], np.s_[3:6])
        )
        squares[:, 7:] *= self._members[:, None]
        tag_weights = (1 + squares / CAUCHY**2) ** -0.5
        differences = np.stack([self.tag_residuals(each) - tags for each in nudged], axis=2) / DIFFERENCE
        differences[:, 6] = np.where(
            np.abs(differences[:, 6]) > 1 / np.sqrt(DIFFERENCE), 0, differences[:, 6]
        )  # at 180

        free = np.zeros((len(tags), 2, OWN + SHARED))  # keeps the system regular
        free[:, 0, 2], free[:, 1, 5] = 1 / (FREE_HEIGHT * self.clearances), 1 / FREE_HEADING
        by_tag = np.concatenate([differences * tag_weights[..., None], free], axis=1)
        matrix = sparse.vstack([self._sparse(by_tie, tie_columns), self._sparse(by_tag, self._columns)], "csr")
        misfits = residuals * weights[:, None], np.hstack([tags * tag_weights, np.zeros((len(tags), 2))])
        return matrix, np.concatenate([each.ravel() for each in misfits])

    def _sparse(self, values: np.ndarray, columns: np.ndarray) -> sparse.coo_matrix:
        """From `values` of shape (groups, rows, entries), whose groups have these `columns`."""
        rows = np.arange(values.shape[0] * values.shape[1]).reshape(*values.shape[:2], 1)
        places = (each.ravel() for each in np.broadcast_arrays(rows, columns[:, None]))
        return sparse.coo_matrix((values.ravel(), tuple(places)), (rows.size, self._columns.max() + 1))

    @staticmethod
    def _solve(matrix: sparse.csr_matrix, targets: np.ndarray) -> np.ndarray:
        normal = (matrix.T @ matrix + sparse.identity(matrix.shape[1]) / UNKNOWN**2).tocsc()
        factors = splu(normal, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
        return factors.solve(matrix.T @ targets)

    def run(self, job: Job, widenings: tuple[int, ...] = WIDENINGS) -> None:
        """Gauss-Newton steps, each shortened for a block that it would move too far."""
        for widening in job.each(widenings if len(self.ties.first) else ()):
            matrix, residuals = self._linearised(widening)
            steps = self._solve(matrix, -residuals)[self._columns]
            sizes = np.abs(np.column_stack([steps[:, :3] / self.clearances[:, None], steps[:, 3:6], steps[:, 7]]))
            longest = np.zeros(self._blocks.max() + 1)
            np.maximum.at(longest, self._blocks, sizes.max(axis=1))
            self.state = self.state.moved(steps / np.maximum(longest / LONGEST_STEP, 1)[self._blocks, None])
            if widening == 1 and longest.max() < SETTLED:
                break

    def draws(self) -> list[State]:
        """Seeded samples of the posterior: what the solution would be under other errors of the same size."""
        matrix = self._linearised(1)[0]
        random = np.random.default_rng(0)
        steps = self._solve(matrix, random.standard_normal((matrix.shape[0], DRAWS), np.float32).astype(float))
        return [self.state.moved(each[self._columns]) for each in steps.T]
