"""The time of each stage of a flight's search, on a rendered survey; and a 4K video's, beside its length.

python -m benchmarks.stages [FRAMES...]
"""

import functools
import os
import sys
import time
from collections import Counter

import cv2
import numpy as np

from benchmarks.timing import header, new, row

from dev import drone, scenes  # isort: skip
import anomaly_toolbox as at
from anomaly_toolbox.engine.flight import flight, people, ranking
from anomaly_toolbox.engine.people.weights import installed_network

STAGES = {
    "search": [(flight, "_search")],
    "alignment": [(flight, "find_links"), (flight, "align")],
    "people": [(people, "judge")],
    "merging and pictures": [(flight, "flag_fixed_spots"), (ranking, "rank"), (flight, "make_hits")],
}
STRIP, METRES = 30, 0.05
spent = Counter()


def timed(stage, function):
    @functools.wraps(function)
    def wrapper(*arguments):
        began = time.perf_counter()
        result = function(*arguments)
        spent[stage] += time.perf_counter() - began
        return result

    return wrapper


def survey(count, size):
    """Strips with 60% overlap ahead and 40% to the side, from 80 m over ground that repeats only far apart."""
    folder, tile = new(""), scenes.ground((9000, 9000))
    world = cv2.copyMakeBorder(tile, 0, 3600, 0, 3600, cv2.BORDER_WRAP)
    for number in range(count):
        strip, step = divmod(number, STRIP)
        east, north = 70 * strip, 35 * (step if strip % 2 == 0 else STRIP - 1 - step)
        top, left = round(-north / METRES) % 9000, round(east / METRES) % 9000
        pose = {"height": 80, "yaw": 180 * strip}
        frame = drone.view(world[top : top + 3600, left : left + 3600], METRES, size=size, **pose)
        drone.save(folder / f"{number:04}.jpg", frame, east=east, north=north, **pose)
    return folder


def run(folder, **options):
    for path in folder.iterdir():
        path.touch()
    spent.clear()
    began = time.perf_counter()
    found = at.search_flight(folder, **options)
    return time.perf_counter() - began, len(found.frames)


def main(counts):
    os.environ["NUMBA_CACHE_DIR"] = os.environ["XDG_CACHE_HOME"] = str(new(""))
    for stage, functions in STAGES.items():
        for module, name in functions:
            setattr(module, name, timed(stage, getattr(module, name)))
    run(survey(4, (800, 600)))  # compiles
    header("frames", "network", "seconds a frame", *(f"{stage}, of the search" for stage in list(STAGES)[1:]))
    for count in counts:
        size = (4000, 3000) if count <= 500 else (1200, 900)
        folder = survey(count, size)
        for network in {False, bool(installed_network())}:
            total = run(folder, network=network)[0]
            shares = (spent[stage] / spent["search"] for stage in list(STAGES)[1:])
            row("{} of {} x {}".format(count, *size), network, total / count, *shares)
    (folder := new("")).mkdir()
    world, length = scenes.ground((2160, 3840 + 900 * 13)), 30  # 10 m/s from 60 m
    frames = (world[:, 13 * number : 13 * number + 3840] for number in range(30 * length))
    drone.film(folder / "a.mp4", frames, np.outer(range(30 * length), (1 / 3, 0)), rate=30, height=68)
    total, searched = run(folder)
    print(f"\n{length} s of 4K video: {searched} frames searched in {total:.1f} s")


if __name__ == "__main__":
    main([int(count) for count in sys.argv[1:]] or [300])
