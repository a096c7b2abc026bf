"""What more cores give, and what a switch between two methods costs. Both time the engine, from array to array."""

import time
from functools import partial
from unittest import mock

import numpy as np

from benchmarks.inputs import image, label
from benchmarks.timing import header, row, seconds

from dev import scenes  # isort: skip
from anomaly_toolbox.engine.cluster import Settings, fit_image
from anomaly_toolbox.engine.density import kde
from anomaly_toolbox.engine.detect.default import find_anomalies
from anomaly_toolbox.engine.detect.describe import describe
from anomaly_toolbox.engine.detect.objects import find_objects
from anomaly_toolbox.engine.image import Image
from anomaly_toolbox.engine.job import Job
from anomaly_toolbox.engine.similarity.rows import Field, Population


def _image(*form):
    return Image.from_array(scenes.read(image(*form)))


def _detect(image, job):
    describe(image, find_objects(find_anomalies(image, job=job), image.positions, job=job), job)


def _cluster(image, job):
    fit_image(image, Settings("mhfcoc", 6), job=job).model.label_image(image, job=job)


def serial_share(work):
    """The share of the time that a job of 16 threads would spend outside the steps that it shares among them.

    Those steps are run on one thread here, so the figure is the same on any number of cores.
    """
    shared, depth, collect = [], [], Job.collect

    def timed(job, function, items):
        started, splits = time.perf_counter(), len(items) > 1 and not any(depth)
        depth.append(splits)
        results = collect(job.serial(), function, items)
        depth.pop()
        shared.append((time.perf_counter() - started) * splits)
        return results

    with mock.patch.object(Job, "collect", timed):
        started = time.perf_counter()
        work(Job(threads=16))
        return 1 - sum(shared) / (time.perf_counter() - started)


def cores():
    header("method", "input", "seconds on one core", "serial share", f"gain from {Job().threads} cores")
    photo = 3, "uint8", 3000, 4000
    for name, form, work in [
        ("findanomalies, with detections", photo, _detect),
        ("kde, automatic", photo, lambda image, job: kde(image, job=job)),
        ("kde, exact", photo, lambda image, job: kde(image, bandwidth=10, job=job)),
        ("kde, exact", (3, "float32", 1000, 1000), lambda image, job: kde(image, bandwidth=0.04, job=job)),
        ("kde, exact", (6, "uint8", 600, 600), lambda image, job: kde(image, bandwidth=10, job=job)),
        ("mhfcoc", (10, "uint16", 3000, 3000), _cluster),
    ]:
        run = partial(work, _image(*form))
        alone, together = (seconds(partial(run, job)) for job in (Job(threads=1), Job()))
        row(name, label(*form), alone, f"{np.median([serial_share(run) for _ in range(3)]):.1%}", alone / together)


def switches():
    """Each line times the same job just before and just after the size at which the method changes."""

    def table(rows):
        return Population([Field("", "numeric", values) for values in np.random.default_rng(0).normal(size=(3, rows))])

    def on_bands(function, dtype="uint16", **options):
        return lambda bands: partial(function, _image(bands, dtype, 600, 600), job=Job(), **options)

    def on_levels(levels):
        photo = Image.from_array(scenes.read(image(3, "uint16", 600, 600)) // (4096 // levels))
        return partial(kde, photo, bandwidth=levels / 25)

    def on_floats(bands):
        return partial(kde, Image.from_array(scenes.read(image(4, "float32", 600, 600))[..., :bands]), bandwidth=0.01)

    header("switch", "before", "after", "seconds before", "seconds after")
    for name, sizes, prepare in [
        ("msmneighbours: distinct values", (2048, 2049), lambda rows: lambda: table(rows).neighbours(5)),
        ("msm: references", (1, 2), lambda count: lambda: table(2000).rank(np.arange(3.0 * count).reshape(-1, 3))),
        ("exact kde: levels of RGB", (256, 512), on_levels),
        ("exact kde: bands of floats", (3, 4), on_floats),
        ("findanomalies: bands", (19, 20), on_bands(find_anomalies)),
        ("mhfcoc: bands", (16, 17), on_bands(_cluster)),
        ("mhfcoc: bands", (32, 33), on_bands(_cluster)),
    ]:
        row(name, *sizes, *(seconds(prepare(size)) for size in sizes))
