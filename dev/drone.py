"""Frames of a generated world, rendered through a known camera and tagged as a DJI drone tags them."""

import io
import math

import cv2
import numpy as np
from osgeo import osr
from PIL import Image
from PIL.TiffImagePlugin import IFDRational
from scipy.spatial.transform import Rotation

from dev import scenes

LONGITUDE, LATITUDE = -16.5, 64.2
LOCAL = f"+proj=aeqd +lon_0={LONGITUDE} +lat_0={LATITUDE} +datum=WGS84"
FILM = 24  # mm
XMP = (
    '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    '<rdf:Description xmlns:drone-dji="http://www.dji.com/drone-dji/1.0/" {}/></rdf:RDF></x:xmpmeta>'
)


def local_crs():
    system = osr.SpatialReference()
    system.ImportFromProj4(LOCAL)
    return system


def to_degrees(east, north):
    return osr.CoordinateTransformation(local_crs(), scenes.crs(4326)).TransformPoint(east, north)[:2]


def to_metres(longitude, latitude):
    return osr.CoordinateTransformation(scenes.crs(4326), local_crs()).TransformPoint(longitude, latitude)[:2]


def render(targets, *, east=0, north=0, height=40, yaw=0, pitch=-90, roll=0, size=(800, 600), seed=0):
    """Ground with a jacket at each (east, north, elevation), projected from the world into the frame."""
    frame = scenes.ground(size[::-1], seed)
    focal = FILM / 43.27 * math.hypot(*size)
    body = Rotation.from_euler("ZYX", [yaw, pitch, roll], degrees=True)
    for index, (x, y, z) in enumerate(targets):
        ahead, right, down = body.inv().apply([y - north, x - east, height - z])
        if ahead > 0:
            centre = np.array([right, down]) * focal / ahead + np.array(size) / 2 - 0.5
            radius = max(3, 0.4 * focal / ahead)
            cv2.circle(
                frame,
                np.rint(16 * centre).astype(int).tolist(),
                round(16 * radius),
                scenes.JACKETS[index % 4],
                -1,
                shift=4,
            )
    return frame


def save(
    path, frame, *, east=0, north=0, height=40, yaw=0, pitch=-90, roll=0, gps=True, gimbal=True, orientation=1, **tags
):
    """Write a JPEG with EXIF and XMP. Further `tags` go into the XMP."""
    exif = Image.Exif()
    exif[0x0110], exif[0x0112], exif[0x8769] = "FC0000", orientation, {0xA405: FILM}
    if gps:
        degrees = to_degrees(east, north)
        longitude, latitude = (
            (IFDRational(int(abs(value))), IFDRational(0), IFDRational(round(abs(value) % 1 * 36e6), 10**4))
            for value in degrees
        )
        exif[0x8825] = {1: "N", 2: latitude, 3: "W" if degrees[0] < 0 else "E", 4: longitude}
    if gimbal:
        tags.update(RelativeAltitude=f"{height:+}", GimbalYawDegree=yaw, GimbalPitchDegree=pitch, GimbalRollDegree=roll)
    packet = (
        b"http://ns.adobe.com/xap/1.0/\0"
        + XMP.format(" ".join(f'drone-dji:{k}="{v}"' for k, v in tags.items())).encode()
    )
    buffer = io.BytesIO()
    Image.fromarray(frame).save(buffer, "JPEG", quality=92, exif=exif)
    jpeg = buffer.getvalue()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(jpeg[:20] + b"\xff\xe1" + (len(packet) + 2).to_bytes(2, "big") + packet + jpeg[20:])
    return path


def shoot(path, targets, seed=0, **pose):
    return save(path, render(targets, seed=seed, **pose), **pose)


def view(world, metres, *, east=0, north=0, height=40, yaw=0, pitch=-90, roll=0, size=(800, 600)):
    """A level `world` as the camera sees it. Its middle is the origin, north is up, and a pixel is `metres`."""
    focal = FILM / 43.27 * math.hypot(*size)
    rays = np.array([[0, 0, focal], [1, 0, 0.5 - size[0] / 2], [0, 1, 0.5 - size[1] / 2]])
    to_ground = np.array([[0, height, east], [-height, 0, -north], [0, 0, metres]])
    centred = np.array([[1, 0, world.shape[1] / 2 - 0.5], [0, 1, world.shape[0] / 2 - 0.5], [0, 0, 1]])
    homography = centred @ to_ground @ Rotation.from_euler("ZYX", [yaw, pitch, roll], degrees=True).as_matrix() @ rays
    return cv2.warpPerspective(world, homography, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def film(path, frames, places=(), rate=10, height=40):
    """Write RGB `frames` as an MP4, and if there is an (east, north) for each, DJI's subtitles beside it."""
    writer = None
    for frame in frames:
        writer = writer or cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"mp4v"), rate, frame.shape[1::-1])
        writer.write(np.ascontiguousarray(frame[..., ::-1]))
    writer.release()
    entries = []
    for number, place in enumerate(places):
        start, end = (
            f"00:{n // rate // 60:02}:{n // rate % 60:02},{n % rate * 1000 // rate:03}" for n in (number, number + 1)
        )
        longitude, latitude = to_degrees(*place)
        entries.append(
            f"{number + 1}\n{start} --> {end}\n[focal_len: 24.00] [latitude: {latitude:.6f}] "
            f"[longitude: {longitude:.6f}] "
            f"[rel_alt: {height} abs_alt: 140] [gb_yaw: 0.0 gb_pitch: -90.0 gb_roll: 0.0]\n"
        )
    if entries:
        path.with_suffix(".SRT").write_text("\n".join(entries))
    return path
