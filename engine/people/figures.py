"""Simple human figures, drawn into a flight's own frames as examples of what to look for."""

from __future__ import annotations

import colorsys
import math
from typing import NamedTuple

import cv2
import numpy as np

from ..tiles import Window

OVERSAMPLING = 3
HEIGHT_PIXELS = (12, 90)  # of a person, where the frame's scale is not known
PERSON_METRES = 1.75
SCALES = (3, 80)  # pixels a metre, within which figures are drawn
DEPRESSION = (15, 90)  # degrees by which the camera looks down, where that is not known
POSES = {"standing": 0.6, "sitting": 0.13, "crouching": 0.07, "lying": 0.2}
SKIN = ((232, 190, 160), (198, 140, 105), (140, 92, 65), (85, 55, 42))
HAIR = ((20, 18, 18), (28, 22, 20), (60, 42, 30), (150, 125, 85), (150, 150, 150))
BLUR = (0.25, 0.6)  # pixels; cameras sharpen, so more blur makes real people look unlike the figures
SPACING = 12  # pixels between two figures
WARM_HEIGHT_PIXELS, WARMTH = (10, 45), (0.4, 1.0)  # in a thermal frame; shares of the way from the ground to white


class Capsule(NamedTuple):
    """Ends as (right, forward, up) in metres."""

    start: np.ndarray
    end: np.ndarray
    radius: float
    colour: np.ndarray


class View(NamedTuple):
    """What is known of how a frame shows people. `pitch` is in degrees, -90 being straight down."""

    pixels_per_metre: float | None = None
    pitch: float | None = None
    thermal: bool = False


def _cloth(random: np.random.Generator, dark_share: float) -> np.ndarray:
    kind = random.random()
    if kind < dark_share:
        saturation, value = random.uniform(0, 0.5), random.uniform(0.05, 0.3)
    elif kind < dark_share + 0.2:
        saturation, value = random.uniform(0, 0.2), random.uniform(0.55, 1)
    else:
        saturation, value = random.uniform(0.25, 0.9), random.uniform(0.35, 0.95)
    hue = random.normal(0.61, 0.04) if random.random() < 0.3 else random.random()  # much clothing is blue
    return 255 * np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value))


def _direction(forward: float, outward: float) -> np.ndarray:
    """A unit vector that hangs down, swung by these angles in radians."""
    return np.array([math.sin(outward), math.cos(outward) * math.sin(forward), -math.cos(outward) * math.cos(forward)])


def _body(random: np.random.Generator, pose: str) -> list[Capsule]:
    """It stands, sits or lies on the ground at the origin, facing forward."""
    top, trousers, shoes = _cloth(random, 0.33), _cloth(random, 0.65), _cloth(random, 0.6)
    skin, hair = (np.array(choices[random.integers(len(choices))], float) for choices in (SKIN, HAIR))
    lean = {"sitting": random.uniform(-0.2, 0.4), "crouching": random.uniform(0.4, 1)}.get(pose, random.normal(0, 0.07))
    spine, hip, stride = -_direction(-lean, 0), np.zeros(3), random.uniform(-0.45, 0.45)
    neck, head, across = 0.5 * spine, 0.68 * spine, np.array([1.0, 0, 0])
    crown = head + (0, -0.025, 0.035)
    parts = [Capsule(head, head + 0.02 * spine, 0.095, skin), Capsule(crown, crown, 0.1, hair)]
    forearm, shin = (skin if random.random() < share else cloth for share, cloth in ((0.45, top), (0.2, trousers)))
    spread = 0.5 if pose == "lying" else 0.12
    for side in (-1, 1):
        thigh, knee_bend = side * stride, random.uniform(0, 0.4)
        if pose in ("sitting", "crouching"):
            thigh, knee_bend = (
                random.uniform(1.4, 2.1),
                random.uniform(1.9, 2.5) if pose == "crouching" else random.uniform(0, 1.8),
            )
        outward, joint = side * random.uniform(0, spread / 2), hip + side * 0.085 * across
        knee = joint + 0.44 * _direction(thigh, outward)
        ankle = knee + 0.43 * _direction(thigh - knee_bend, outward)
        shoulder, swing, raised = (
            neck + side * 0.2 * across,
            -side * stride + lean,
            side * random.uniform(0.05, 2 * spread),
        )
        elbow = shoulder + 0.29 * _direction(swing, raised)
        hand = elbow + 0.3 * _direction(swing + random.uniform(0, 1.2), raised / 2)
        parts += [
            Capsule(joint, neck + side * 0.08 * across - 0.03 * spine, 0.115, top),
            Capsule(joint - 0.08 * spine, knee, 0.08, trousers),
            Capsule(knee, ankle, 0.06, shin),
            Capsule(ankle, ankle + (0, 0.14, 0), 0.045, shoes),
            Capsule(shoulder, elbow, 0.052, top),
            Capsule(elbow, hand, 0.042, forearm),
        ]
    if random.random() < 0.2:
        parts.append(Capsule(0.2 * spine - (0, 0.18, 0), 0.38 * spine - (0, 0.18, 0), 0.14, _cloth(random, 0.5)))
    turn = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]]) * random.choice((-1, 1)) if pose == "lying" else np.eye(3)
    lowest = min((turn @ end)[2] for part in parts for end in part[:2])
    return [
        part._replace(start=turn @ part.start - (0, 0, lowest), end=turn @ part.end - (0, 0, lowest)) for part in parts
    ]


def _sprite(random: np.random.Generator, scale: float, depression: float, sun: np.ndarray) -> np.ndarray:
    """Premultiplied RGB, the figure's cover and its shadow's, at `scale` pixels a metre. Its feet are the centre."""
    parts = _body(random, random.choice(list(POSES), p=list(POSES.values())))
    heading, half = random.uniform(0, 2 * np.pi), math.ceil(1.9 * scale)
    turn = np.array([[math.cos(heading), -math.sin(heading), 0], [math.sin(heading), math.cos(heading), 0], [0, 0, 1]])
    ends = np.array([part[:2] for part in parts]) @ turn.T
    sin, cos = math.sin(depression), math.cos(depression)
    camera = np.array([[1, 0, 0], [0, -sin, -cos], [0, cos, -sin]])  # right, down and away
    oversampling = OVERSAMPLING if scale < 20 else 2
    canvas, shadow = (np.zeros((2 * half * oversampling,) * 2 + (bands,), np.uint8) for bands in (4, 1))

    def stroke(target: np.ndarray, points: np.ndarray, radius: float, colour: tuple[float, ...]) -> None:
        start, end = np.rint((points[:, :2] * scale + half) * oversampling).astype(int).tolist()
        cv2.line(target, start, end, colour, max(1, round(2 * radius * scale * oversampling)))

    seen, on_ground = ends @ camera.T, (ends - ends[..., 2:] * sun / sun[2]) @ camera.T
    towards_sun = (camera @ sun)[:2] / np.linalg.norm(sun)
    for index in np.argsort(-seen[..., 2].mean(axis=1)):
        _, _, radius, colour = parts[index]
        stroke(shadow, on_ground[index], radius, (255,))
        stroke(canvas, seen[index], radius, (*(colour * random.uniform(0.6, 0.8)), 255))
        stroke(canvas, seen[index, :, :2] + 0.3 * radius * towards_sun, 0.65 * radius, (*colour, 255))
    layers = [cv2.resize(layer, (2 * half,) * 2, interpolation=cv2.INTER_AREA) for layer in (canvas, shadow)]
    return cv2.GaussianBlur(np.dstack(layers).astype(np.float32), (0, 0), random.uniform(*BLUR))


def draw_people(picture: np.ndarray, count: int, view: View, random: np.random.Generator) -> list[Window]:
    """Draw up to `count` figures into an 8-bit RGB `picture`, apart from each other, and return their boxes."""
    azimuth, shade = random.uniform(0, 2 * np.pi), max(random.uniform(-0.3, 0.6), 0.08)
    sun = np.array([math.cos(azimuth), math.sin(azimuth), random.uniform(0.8, 3)])
    light = np.clip(np.percentile(picture[::8, ::8].max(axis=2), 90) / 190, 0.25, 1.1)
    heights = WARM_HEIGHT_PIXELS if view.thermal else HEIGHT_PIXELS
    boxes: list[Window] = []
    for _ in range(count):
        scale = math.exp(random.uniform(*np.log(heights))) / PERSON_METRES
        if view.pixels_per_metre:
            scale = float(np.clip(view.pixels_per_metre, *SCALES)) * random.uniform(0.7, 1.3)
        depression = random.uniform(*DEPRESSION) if view.pitch is None else random.normal(-view.pitch, 15)
        sprite = _sprite(random, scale, math.radians(depression), sun)
        whole = Window.whole(sprite.shape[:2]).moved(
            *(random.integers(0, picture.shape[:2]) - len(sprite) // 2).tolist()
        )
        left, top, width, height = cv2.boundingRect((sprite[..., 3] > 64).view(np.uint8))
        box = Window(top, left, top + height, left + width).moved(whole.top, whole.left)
        if not width or box.clipped(picture.shape[:2]) != box or any(map(box.grown(SPACING).meets, boxes)):
            continue
        inside = whole.clipped(picture.shape[:2])
        part, ground = sprite[inside.within(whole).key[1:]], picture[inside.key[1:]]
        change = _warm(part, ground, random) if view.thermal else _lit(part, ground, light, shade, random)
        ground[:] = np.clip(ground + change, 0, 255)
        boxes.append(box)
    return boxes


def _lit(sprite: np.ndarray, ground: np.ndarray, light: float, shade: float, random: np.random.Generator) -> np.ndarray:
    """What a figure and its shadow add to the ground, sharpened as a camera would."""
    cover, shadow, haze = sprite[..., 3:4] / 255, sprite[..., 4:] / 255, random.uniform(0.03, 0.25)
    figure = (1 - haze) * light * random.uniform(0.75, 1.1) * sprite[..., :3] + haze * cover * ground.mean(axis=(0, 1))
    change = ground * ((1 - cover) * (1 - shade * shadow) - 1) + figure
    return change + random.random() * (change - cv2.GaussianBlur(change, (0, 0), 1.2))


def _warm(sprite: np.ndarray, ground: np.ndarray, random: np.random.Generator) -> np.ndarray:
    cover = cv2.GaussianBlur(sprite[..., 3] / 255, (0, 0), random.uniform(0.5, 1))[..., None]
    return cover * random.uniform(*WARMTH) * (255.0 - ground)
