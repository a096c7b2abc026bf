"""Skydio. Its forward-left-up frame starts at the take-off point."""

from __future__ import annotations

from .file import Fields, Tags
from .standard import zoom


def read(tags: Tags) -> Fields:
    def number(name: str) -> float | None:
        return tags.number(f"drone-skydio:{name}")

    focal, middle = number("CalibratedFocalLength/X"), number("CalibratedOpticalCenter/X")
    radial = tags.numbers("drone-skydio:DewarpData")
    return {
        "sensor": "thermal" if tags.text("drone-skydio:CameraSource") == "INFRARED" else None,
        "height": number("CameraPositionFLU/Z"),
        **{axis: number(f"CameraOrientationNED/{axis}") for axis in ("yaw", "pitch", "roll")},
        "focal": focal * max(tags.size) / (2 * middle) * zoom(tags) if focal and middle else None,
        "distortion": (*radial[:2], 0, 0, radial[2]) if len(radial) == 3 else None,
    }
