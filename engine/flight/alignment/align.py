"""Giving each frame its pose: from the pictures where they overlap, otherwise from its tags or the track."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.spatial.transform import Rotation

from ... import geodesy
from ...job import Job
from ...messages import tr
from ..frames import Frame
from ..ground import Pose, Terrain
from .adjust import Adjustment, State
from .links import Pair, by_series
from .priors import UNKNOWN, UNTAGGED_PITCH, Priors, heading_between
from .start import first_poses
from .ties import Ties

FALSE_LINK = 4  # standard deviations of a pair's median residual
WRONG_HEADING = np.radians(20)
MOST_HEIGHT_DOUBT, MOST_HEADING_DOUBT = 0.35, np.radians(35)  # beyond which untagged frames stay unplaced
LEAST_RELIEF = 1.0  # metres
LEAST_TAUGHT = 3  # linked frames from which the others learn how good the tags are
USUAL_HEIGHT = 50
SPREAD_OF_MEDIAN = 1.48  # a normal deviation over the median of its absolute value


def align(frames: Sequence[Frame], pairs: Sequence[Pair], terrain: Terrain | None, job: Job) -> None:
    """Set the `pose` of each frame that can be laid on the ground."""
    located = [frame for frame in frames if frame.record.grid is None and frame.camera.position]
    if not located:
        return
    index = {frame: number for number, frame in enumerate(located)}
    pairs = [pair for pair in pairs if pair.first in index and pair.second in index]
    priors = Priors.of([frame.camera for frame in located], terrain.take_off if terrain else None)
    grounds = np.array([frame.camera.ground for frame in located], float)
    solver = _solved(priors, Ties.of(pairs, index), grounds, located, terrain, job.part(0, 0.5))
    if len(false := _false_pairs(solver)):
        for first, second, _ in (pairs[number] for number in false):
            del first.links[second], second.links[first]
        solver = _solved(
            priors, solver.ties.only(~np.isin(solver.ties.pair, false)), grounds, located, terrain, job.part(0.5, 0.8)
        )
    linked = np.isin(np.arange(len(located)), [solver.ties.first, solver.ties.second])
    turned = np.abs(heading_between(solver.state.rotations, priors.rotation)) > WRONG_HEADING
    wrong = linked & turned & (priors.heading_error < UNKNOWN)
    for series in by_series(located):
        _learn_from_links(solver, np.array([index[frame] for frame in series]), linked, located)
    solver.run(job.part(0.8, 1), (1,) * 6)
    _set_poses(solver, located, linked, terrain)
    if aligned := sum(frame.pose is not None for frame, is_linked in zip(located, linked) if is_linked):
        job.on_note(tr("{count} of {total} frames are aligned by their pictures.", count=aligned, total=len(located)))
    if wrong.any():
        job.on_note(tr("The pictures corrected the heading of {count} frames.", count=np.count_nonzero(wrong)))


def _blocks(ties: Ties, count: int) -> np.ndarray:
    graph = sparse.coo_matrix((np.ones(len(ties.first)), (ties.first, ties.second)), (count, count))
    return connected_components(graph, directed=False)[1]


def _solved(
    priors: Priors, ties: Ties, grounds: np.ndarray, frames: list[Frame], terrain: Terrain | None, job: Job
) -> Adjustment:
    blocks = _blocks(ties, len(frames))
    rotations, clearances = first_poses(priors, ties, blocks, grounds)
    heights = np.where(clearances > 2, clearances, USUAL_HEIGHT) + grounds
    differences = np.nan_to_num(heights - priors.height)
    levels = (np.bincount(blocks, differences) / np.bincount(blocks))[blocks]
    centres = np.column_stack([np.zeros((len(frames), 2)), -heights])
    solver = Adjustment(priors, ties, blocks, grounds, State(centres, rotations, levels, np.zeros(len(frames))))
    for widenings in ((32, 16, 8), (8, 4, 4)) if terrain else ():
        _read_elevations(solver, frames, terrain, job.silent())
        solver.run(job.silent(), widenings)
    _read_elevations(solver, frames, terrain, job.silent())
    solver.run(job)
    return solver


def _pose(states: Sequence[State], number: int, frame: Frame, relief: float, terrain: Terrain | None) -> Pose:
    assert frame.camera.position
    centres, rotations, log_zooms = (
        np.array([getattr(state, name)[number] for state in states]) for name in ("centres", "rotations", "log_zooms")
    )
    return Pose(frame.camera.position, centres, rotations, np.exp(log_zooms), frame.camera.ground, relief, terrain)


def _read_elevations(solver: Adjustment, frames: list[Frame], terrain: Terrain | None, job: Job) -> None:
    ties = solver.ties
    order = np.argsort(ties.first, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(ties.first[order])) + 1)
    for own in job.each(groups if terrain and len(order) else []):
        pose = _pose([solver.state], ties.first[own[0]], frames[ties.first[own[0]]], 0, terrain)
        if pose.clearance > 1:
            found = -pose.intersect(ties.ours[own])[:, 2]
            ties.elevation[own] = np.where(np.isnan(found), ties.elevation[own], found)


def _false_pairs(solver: Adjustment) -> np.ndarray:
    """Those that most of their own ties contradict, or that pull a frame far from its GPS position."""
    ties, (plain, slopes) = solver.ties, solver.tie_residuals()
    far = np.hypot(*np.einsum("nij,nj->in", solver.whitening(slopes), plain)) > FALSE_LINK
    pulled = np.hypot(*solver.state.centres[:, :2].T) > np.maximum(10 * solver.priors.position_error, solver.clearances)
    far |= pulled[ties.first] | pulled[ties.second]
    return np.flatnonzero(2 * np.bincount(ties.pair, far) > np.bincount(ties.pair))


def _learn_from_links(solver: Adjustment, series: np.ndarray, linked: np.ndarray, frames: list[Frame]) -> None:
    """Linked frames show how noisy one camera's tags are, and stand in for the tags that its other frames lack."""
    priors, state, taught, rest = solver.priors, solver.state, series[linked[series]], series[~linked[series]]
    if len(taught) < LEAST_TAUGHT:
        return
    residuals = np.abs(solver.tag_residuals(state)[taught])
    freedom = np.sqrt(len(taught) / (len(taught) - 2))  # a block's place, heading and scale absorb some
    for errors, part in (
        (priors.position_error, np.s_[:2]),
        (priors.height_error, np.s_[2:3]),
        (priors.heading_error, np.s_[6:7]),
    ):
        errors[series] *= np.clip(freedom * SPREAD_OF_MEDIAN * np.median(residuals[:, part]), 1, 6)
    has_pitch = priors.tilt_error[:, 0] < UNTAGGED_PITCH
    priors.tilt_error[rest] *= np.clip(np.quantile(np.linalg.norm(residuals[:, 3:6], axis=1), 0.9) / 2.15, 1, 15)
    if not len(rest):
        return
    nearest = taught[np.minimum(np.searchsorted(taught, rest), len(taught) - 1)]
    positions = np.array([frames[number].camera.position for number in series])
    east, north = geodesy.offset(np.roll(positions, 1, 0), positions).T
    track = np.zeros(len(frames))
    track[series] = np.arctan2(*(np.append(each[1], each[1:]) for each in (east, north)))
    headings = heading_between(state.rotations, np.broadcast_to(state.rotations[taught[0]], state.rotations.shape))
    crab = np.angle(np.exp(1j * (headings - track))[taught].sum())
    by_track = np.quantile(np.abs(np.angle(np.exp(1j * (headings - track - crab))[taught])), 0.9) / 1.64
    by_tags = np.quantile(np.abs(heading_between(state.rotations, priors.rotation)[taught]), 0.9) / 1.64
    clearances = solver.clearances
    for number, other in zip(rest, nearest):
        if not has_pitch[number]:
            spread = np.maximum(state.rotations[taught, 2].std(axis=0), 0.05)
            turn = heading_between(priors.rotation[[number]], state.rotations[[other]])[0]
            priors.rotation[number], priors.tilt_error[number] = (
                _turned(state.rotations[other], turn),
                np.minimum(spread, 0.4),
            )
        if priors.heading_error[number] < UNKNOWN and by_tags <= max(by_track, WRONG_HEADING):
            priors.heading_error[number] = max(priors.heading_error[number], by_tags)
        else:
            own = heading_between(priors.rotation[[number]], state.rotations[[taught[0]]])[0]
            priors.rotation[number] = _turned(priors.rotation[number], track[number] + crab - own)
            priors.heading_error[number] = max(by_track, WRONG_HEADING / 2)
        if np.isnan(priors.height[number] + priors.height[other]):
            priors.height[number], spread = -state.centres[other, 2], clearances[taught].std()
        else:
            priors.height[number] += state.levels[other]
            spread = state.levels[taught].std()
        priors.height_error[number], priors.level_error[number] = 3, np.hypot(spread, 0.1 * clearances[other])
        state.centres[number, 2], state.rotations[number], state.levels[number] = (
            -priors.height[number],
            priors.rotation[number],
            0,
        )
        priors.focal_error[number] = min(priors.focal_error[number], 0.1)
        state.log_zooms[number] = 0 if frames[number].camera.focal else state.log_zooms[other]


def _turned(rotation: np.ndarray, radians: float) -> np.ndarray:
    return Rotation.from_euler("Z", radians).as_matrix() @ rotation


def _set_poses(solver: Adjustment, frames: list[Frame], linked: np.ndarray, terrain: Terrain | None) -> None:
    states, priors, ties = [solver.state, *solver.draws()], solver.priors, solver.ties
    blocks, (plain, slopes) = _blocks(ties, len(frames)), solver.tie_residuals()
    # The least-squares height of the ties' points over the model, which a short baseline hardly shows.
    moments = (
        np.square((plain * slopes).sum(axis=1)) / (np.square(slopes).sum(axis=1) + 1e-12),
        np.square(slopes).sum(axis=1),
    )
    seen, evidence = (np.bincount(ties.first, each, len(frames)) for each in moments)
    reliefs = np.clip(
        np.sqrt(seen / (evidence + 1e-4)), LEAST_RELIEF, np.maximum(0.3 * solver.clearances, LEAST_RELIEF)
    )
    heights = np.std([state.centres[:, 2] for state in states], axis=0) / solver.clearances
    headings = np.std([heading_between(state.rotations, solver.state.rotations) for state in states], axis=0)
    tagged = (
        (priors.heading_error < UNKNOWN) & (priors.level_error < UNKNOWN) & (priors.tilt_error[:, 0] < UNTAGGED_PITCH)
    )
    measured = linked & (heights < MOST_HEIGHT_DOUBT) & (headings < MOST_HEADING_DOUBT)
    for number, frame in enumerate(frames):
        pose = _pose(states, number, frame, reliefs[number], terrain)
        has_lens = frame.camera.focal or priors.focal_error[number] <= 0.1
        if pose.clearance > 1 and (measured[number] or (tagged[number] and has_lens)):
            frame.pose, pose.block = pose, int(blocks[number]) if linked[number] else None
