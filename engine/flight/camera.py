"""Where a frame was taken, how the camera pointed, and how its lens maps rays to pixels."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

FILM_DIAGONAL = 43.27  # mm
USUAL_FILM_FOCAL, USUAL_THERMAL_FOCAL = 26, 45  # mm, where no tag gives it
POSITION_ERROR = 1.5  # metres along each axis, by which a drone's GPS varies within a flight
UNDISTORT_STEPS = 25


@dataclass(frozen=True)
class Camera:
    """What the tags say; None where they do not.

    Attributes
    ----------
    size : (int, int)
        Width and height as stored.
    sensor : {"", "thermal", "band"}
        "band" is one file of a multispectral capture.
    height, altitude : float
        Metres above the take-off point, and above the sea or the ellipsoid.
    yaw, pitch, roll : float
        Degrees of the gimbal, applied in this order in a north-east-down frame: yaw clockwise
        from north, and pitch -90 straight down.
    fixed_down : bool
        The angles are the aircraft's, and the camera looks down from it with its top forward.
    focal : float
        In pixels.
    centre : (float, float)
        Pixels from the middle of the frame to the principal point.
    distortion : tuple of float
        Brown's k1, k2, p1, p2 and k3, as OpenCV orders them.
    ground : float
        Metres by which the ground under the camera lies above the take-off point.
    """

    size: tuple[int, int]
    model: str = ""
    taken: str = ""
    sensor: str = ""
    palette: str = ""
    orientation: int = 1
    longitude: float | None = None
    latitude: float | None = None
    position_error: float = POSITION_ERROR
    height: float | None = None
    altitude: float | None = None
    yaw: float | None = None
    pitch: float | None = None
    roll: float = 0
    fixed_down: bool = False
    focal: float | None = None
    centre: tuple[float, ...] = (0, 0)
    distortion: tuple[float, ...] = ()
    ground: float = 0

    @property
    def position(self) -> tuple[float, float] | None:
        return None if self.longitude is None or self.latitude is None else (self.longitude, self.latitude)

    @property
    def clearance(self) -> float | None:
        """Metres over the ground, if they are known and more than on a table."""
        return None if self.height is None or self.height - self.ground <= 1 else self.height - self.ground

    @property
    def view_pitch(self) -> float | None:
        """Of the optical axis."""
        return None if self.pitch is None else self.pitch - 90 * self.fixed_down

    @property
    def likely_focal(self) -> float:
        usual = USUAL_THERMAL_FOCAL if self.sensor == "thermal" else USUAL_FILM_FOCAL
        return self.focal or focal_from_film(usual, self.size)

    def resolution(self) -> float | None:
        """Metres a pixel at the frame's centre, if it looks down steeply enough for one figure to serve."""
        if self.focal is None or self.view_pitch is None or self.view_pitch > -45 or self.clearance is None:
            return None
        return self.clearance / self.focal / math.sin(math.radians(-self.view_pitch))

    def directions(self, points: np.ndarray) -> np.ndarray:
        """For rows of (x, y) in the stored frame, rows of (right, down) at a distance of 1 along the optical axis."""
        seen = ideal = (points - np.divide(self.size, 2) - self.centre) / self.likely_focal
        for _ in range(UNDISTORT_STEPS if self.distortion else 0):
            (k1, k2, p1, p2, k3), (x, y) = self.distortion, ideal.T
            squared = x * x + y * y
            radial = np.maximum(1 + squared * (k1 + squared * (k2 + squared * k3)), 0.5)
            tangential = 2 * p1 * x * y + p2 * (squared + 2 * x * x), p1 * (squared + 2 * y * y) + 2 * p2 * x * y
            ideal = (seen - np.transpose(tangential)) / radial[:, None]
        upright = ideal[:, ::-1] if self.orientation > 4 else ideal  # the gimbal's angles describe the upright picture
        return upright * (-1 if self.orientation in (2, 3, 6, 7) else 1, -1 if self.orientation in (3, 4, 7, 8) else 1)


def focal_from_film(millimetres: float, size: tuple[int, int]) -> float:
    """Pixels from a 35 mm equivalent, which refers to the sensor's diagonal. A 16:9 frame is cut from a 4:3 sensor."""
    long, short = max(size), min(size)
    return millimetres / FILM_DIAGONAL * math.hypot(long, short if long < 1.6 * short else 0.75 * long)


@dataclass(frozen=True)
class Options:
    """How each frame is searched.

    Attributes
    ----------
    target_metres : float
        The size that is favoured where the ground resolution is known.
    height, heading, pitch, focal_35mm : float, optional
        Replace what the tags of every frame say.
    """

    target_metres: float = 0.7
    height: float | None = None
    heading: float | None = None
    pitch: float | None = None
    focal_35mm: float | None = None

    def applied(self, camera: Camera) -> Camera:
        if self.height is not None:
            camera = replace(camera, height=self.height)
        if self.focal_35mm is not None:
            camera = replace(camera, focal=focal_from_film(self.focal_35mm, camera.size))
        if self.pitch is not None:
            camera = replace(camera, pitch=self.pitch, roll=0 if camera.fixed_down else camera.roll, fixed_down=False)
        if self.heading is not None:  # a gimbal past straight down reports half a turn of both yaw and roll
            camera = replace(camera, yaw=self.heading, roll=(camera.roll + 90) % 180 - 90)
        return camera
