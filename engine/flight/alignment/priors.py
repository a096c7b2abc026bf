"""What the tags say of each pose, and how far they are trusted."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

from ..camera import Camera

UNKNOWN = 1e3  # as a standard deviation, in radians or shares
GIMBAL_TILT, GIMBAL_HEADING = np.radians([1.5, 3.5])
AIRCRAFT_TILT, AIRCRAFT_HEADING = np.radians([5, 10])
UNTAGGED_PITCH, UNTAGGED_ROLL = np.radians([30, 10])
BAROMETER, GPS_ALTITUDE = 1.0, 3.0  # metres, by which they vary within a flight
LEVEL_SHARE, LEAST_LEVEL = 0.08, 2.0  # the ground lies within this share of the height, or these metres, of its model
GEOID = 20  # metres by which an altitude and a DEM may differ in their datum
TAGGED_FOCAL, UNTAGGED_FOCAL = 0.02, 0.4  # shares


def rotation_of(yaw: float, pitch: float, roll: float, fixed_down: bool = False) -> np.ndarray:
    """From a camera's (forward, right, down) to (north, east, down)."""
    turn = Rotation.from_euler("ZYX", [yaw, pitch, roll], degrees=True)
    return (turn * Rotation.from_euler("Y", -90, degrees=True) if fixed_down else turn).as_matrix()


def heading_between(rotations: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Radians about the vertical that lead from `others` to `rotations`. It holds for a camera at any pitch."""
    turn = np.einsum("nij,nkj->nik", rotations, others)
    return np.arctan2(turn[:, 1, 0] - turn[:, 0, 1], turn[:, 0, 0] + turn[:, 1, 1])


@dataclass
class Priors:
    """A value and a standard deviation for each frame.

    Attributes
    ----------
    height : ndarray
        Metres over the level ground, or with a DEM over the take-off point; NaN if unknown. All frames of a block
        may be off by one amount, of about `level_error`.
    tilt_error : ndarray of shape (frames, 3)
        Of the direction of gravity along the camera's axes.
    """

    rotation: np.ndarray
    height: np.ndarray
    position_error: np.ndarray
    height_error: np.ndarray
    level_error: np.ndarray
    tilt_error: np.ndarray
    heading_error: np.ndarray
    focal_error: np.ndarray

    @classmethod
    def of(cls, cameras: Sequence[Camera], take_off: float | None) -> Priors:
        """`take_off` is the elevation of that point, if there is a DEM."""
        return cls(*map(np.array, zip(*(_prior(camera, take_off) for camera in cameras))))


def _prior(camera: Camera, take_off: float | None) -> tuple[object, ...]:
    tilt, heading = (AIRCRAFT_TILT, AIRCRAFT_HEADING) if camera.fixed_down else (GIMBAL_TILT, GIMBAL_HEADING)
    tilts = (tilt,) * 3 if camera.pitch is not None else (UNTAGGED_PITCH, UNTAGGED_ROLL, UNTAGGED_PITCH)
    rotation = rotation_of(
        camera.yaw or 0, -90 if camera.pitch is None else camera.pitch, camera.roll, camera.fixed_down
    )
    if camera.height is not None:
        level = LEAST_LEVEL if take_off is not None else max(LEAST_LEVEL, LEVEL_SHARE * camera.height)
        height = camera.height, BAROMETER, level if camera.clearance else UNKNOWN
    elif camera.altitude is not None:
        height = camera.altitude - (take_off or 0), GPS_ALTITUDE, UNKNOWN if take_off is None else GEOID
    else:
        height = np.nan, UNKNOWN, UNKNOWN
    heading, focal = UNKNOWN if camera.yaw is None else heading, TAGGED_FOCAL if camera.focal else UNTAGGED_FOCAL
    return rotation, height[0], camera.position_error, *height[1:], tilts, heading, focal
