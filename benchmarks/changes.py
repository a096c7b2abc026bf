"""`findchanges` beside a plain difference, on objects planted into one of two real overlapping frames.

python -m benchmarks.changes FOLDER...
"""

import sys
from pathlib import Path

import cv2
import numpy as np

import dev  # noqa: F401  # isort: skip
import anomaly_toolbox as at
from anomaly_toolbox.engine.flight.alignment.keypoints import find_keypoints, link

PAIRS, OBJECTS, FALSE_ALARMS = 6, 12, 5


def planted(frame, inside, random):
    """Ellipses of 6 to 20 pixels: half in any colour, and half in a dull one taken from the frame."""
    frame, places = frame.copy(), np.argwhere(inside)
    places = places[random.choice(len(places), OBJECTS)]
    for number, (row, column) in enumerate(places.tolist()):
        colour = random.integers(0, 256, 3) if number % 2 else frame[tuple(random.integers(frame.shape[:2]))] * 0.6
        axes = random.integers(3, 11, 2).tolist()
        cv2.ellipse(frame, (column, row), axes, random.uniform(0, 180), 0, 360, colour.tolist(), -1, cv2.LINE_AA)
    return frame, places


def share_found(result, places):
    points = np.array([(item.row, item.column) for item in result.detections])
    near = np.abs(points[:, None] - places).max(axis=2) <= 12
    return near[np.cumsum(~near.any(axis=1)) <= FALSE_ALARMS].any(axis=0).mean()


def measure(folder):
    random, shares = np.random.default_rng(0), []
    frames = [path for path in sorted(Path(folder).iterdir()) if path.suffix.lower() == ".jpg"]
    for paths in zip(frames, frames[1:]):
        before, after = (cv2.imread(str(path))[..., ::-1].copy() for path in paths)
        found = link(
            find_keypoints(before[..., 1]), find_keypoints(after[..., 1]), max(after.shape), may_be_still=False
        )
        if found is None or len(shares) == PAIRS:
            continue
        warped = cv2.warpPerspective(
            np.dstack([before, before[..., 0] * 0 + 255]), found.homography, after.shape[1::-1]
        )
        inside = cv2.erode(warped[..., 3], np.ones((41, 41)), borderValue=0) == 255
        after, places = planted(after, inside, random)
        difference = cv2.GaussianBlur(np.linalg.norm(np.float32(after) - warped[..., :3], axis=2), (0, 0), 1.5)
        results = at.find_changes(after, before), at.extract_detections(np.where(inside, difference, np.nan))
        shares.append([share_found(result, places) for result in results])
    return len(shares), *np.mean(shares, axis=0)


if __name__ == "__main__":
    print(f"Share of planted objects found within {FALSE_ALARMS} false alarms")
    for folder in sys.argv[1:]:
        print("{}: {} pairs, findchanges {:.2f}, plain difference {:.2f}".format(Path(folder).name, *measure(folder)))
