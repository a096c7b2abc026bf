"""Time the tools beside their peers, file to file, on generated images or on an image of yours."""

import argparse

import numpy as np

from benchmarks import peers
from benchmarks.cores import cores, switches
from benchmarks.inputs import image, label, table
from benchmarks.interfaces import interfaces
from benchmarks.timing import finish, header, new, row, seconds

from dev import host, scenes  # isort: skip
from anomaly_toolbox.engine.cluster import METHODS
from anomaly_toolbox.engine.density import KERNELS
from anomaly_toolbox.engine.similarity.rows import Field, Population

TITLES = "tool", "input", "seconds", "peer", "its seconds", "times faster"


def tool(name, path, **parameters):
    return seconds(lambda: host.run(name, INPUT=path, OUTPUT=new(), **parameters))


def compare(name, described, ours, peer, theirs):
    row(name, described, ours, peer, theirs, theirs / ours)


def detectors(forms):
    header(*TITLES)
    for described, path in forms:
        usual = peers.spectral_rx(path)
        listed = seconds(lambda path=path: host.run("findanomalies", INPUT=path, OUTPUT=new(), DETECTIONS=new(".gpkg")))
        compare("findanomalies, with detections", described, listed, "Spectral Python rx", usual)
        for name in ("findanomalies", "kde", "rx"):
            compare(name, described, tool(name, path), "Spectral Python rx", usual)
        compare("kknn", described, tool("kknn", path), "SciPy top-hat", peers.top_hat(path))
        row("read and write", described, peers.read_and_write(path), "", "", "")


def photo():
    detectors(
        [("12 MP JPEG", scenes.save(new(".jpg"), scenes.read(image(3, "uint8", 3000, 4000)), driver="JPEG", grid=None))]
    )


def forms():
    kinds = [
        (1, "uint16", 1500),
        (3, "uint8", 1500),
        (3, "float32", 1500),
        (10, "uint16", 700),
        (224, "uint16", 150),
        (224, "float32", 150),
    ]
    listed = [
        (bands, dtype, round(side * zoom), round(side * zoom)) for bands, dtype, side in kinds for zoom in (0.7, 2.21)
    ]
    detectors((label(*form), image(*form)) for form in listed)


def targets():
    header(*TITLES)
    for form in [(224, "uint16", 100, 100), (224, "uint16", 217, 512), (10, "uint16", 1500, 1500)]:
        path, target = image(*form), np.linspace(1000, 6000, form[0])
        np.savetxt(spectrum := new(".csv"), target)
        for number, name in enumerate(("ace", "matched_filter", "spectral_angles")):
            ours = tool("findspectrum", path, SPECTRUM=spectrum, METHOD=number)
            compare(
                "findspectrum", label(*form), ours, f"Spectral Python {name}", peers.spectral_match(path, name, target)
            )
    for form in [(3, "uint8", 900, 1200), (3, "uint8", 3000, 4000)]:
        path = image(*form)
        before = scenes.save(new(), np.roll(scenes.read(path) // 2, 2, 1))
        compare(
            "findchanges",
            label(*form),
            tool("findchanges", path, BEFORE=before),
            "plain difference",
            peers.difference(path, before),
        )


def density():
    header(*TITLES)
    for form, bandwidth in [
        ((3, "uint8", 3000, 4000), 10),
        ((3, "uint16", 700, 700), 160),
        ((3, "uint16", 2210, 2210), 160),
        ((3, "float32", 700, 700), 0.04),
        ((1, "float32", 1000, 1000), 0.04),
        ((6, "uint8", 600, 600), 10),
        ((224, "uint16", 217, 512), 600),
    ]:
        path = image(*form)
        for number, kernel in enumerate(KERNELS):
            if not number or (kernel == "epanechnikov" and form[2] <= 1000) or form[:2] == (3, "uint8"):
                width = bandwidth / 2 / {"hypercube": 0.5, "gaussian": 3}.get(kernel, 1)  # all reach about as far
                ours = tool("kde", path, KERNEL=number, BANDWIDTH=width)
                if kernel == "hypercube":
                    compare(f"kde, {kernel}", label(*form), ours, "SciPy cKDTree", peers.kd_tree(path, width))
                elif kernel == "epanechnikov" and form[1] == "uint8":
                    compare(
                        f"kde, {kernel}", label(*form), ours, "scikit-learn", peers.kernel_density(path, width, kernel)
                    )
                else:
                    row(f"kde, {kernel}", label(*form), ours, "", "", "")
    path = image(3, "uint8", 1500, 2000)
    for name in ("ikde", "gpkdt", "gpmc", "gppc"):
        compare(
            name, label(3, "uint8", 1500, 2000), tool(name, path, BANDWIDTH=10), "OpenCV SIFT alone", peers.sift(path)
        )


def clusters():
    header("tool", "input", "seconds", "times KMeans", "times scikit-fuzzy")
    for form in [(6, "uint8", 900, 900), (224, "uint16", 217, 512)]:
        path = image(*form)
        hard, soft = peers.k_means(path, 6), peers.c_means(path, 6)
        for name in METHODS:
            ours = tool(name, path, CLUSTERS=6)
            row(name, label(*form), ours, hard / ours, soft / ours)


def similarity():
    import gower

    header(*TITLES)
    random, size = np.random.default_rng(0), 100_000
    columns = [("nominal", random.integers(0, n, size)) for n in (3, 10, 200)] + [
        ("ordinal", random.integers(0, 7, size))
    ]
    columns += [
        ("numeric", values)
        for values in (
            *random.normal(size=(3, size)),
            random.lognormal(size=size),
            *random.integers(0, [[1000], [10**5]], (2, size)),
        )
    ]
    fields, rows = (
        [Field("", kind, values * 1.0) for kind, values in columns],
        np.transpose([values for _, values in columns]),
    )
    nominal = np.array([kind == "nominal" for kind, _ in columns])
    theirs = seconds(lambda: gower.gower_matrix(rows[:1], rows, cat_features=nominal).argsort(kind="stable"))
    for measure in ("msm", "meanp", "gower"):
        ours = seconds(lambda measure=measure: Population(fields, measure).rank(rows[0]))
        compare(
            f"{measure}, engine",
            "100,000 x 10",
            ours,
            *(("gower", theirs) if measure == "gower" else ("gower's other measure", theirs)),
        )
    path, example = image(3, "uint8", 3000, 4000), scenes.save_shapes(new(".gpkg"), [scenes.box(980, 1980, 1020, 2020)])
    compare(
        "findsimilar, histogram",
        "12 MP, 40 px",
        tool("findsimilar", path, QUERY=example),
        "OpenCV calcHist",
        peers.window_histograms(path, 40),
    )
    for name, choice in {
        "quadratic form": {"DISTANCE": 3},
        "MSM": {"DISTANCE": 4},
        "autocorrelogram": {"DESCRIPTOR": 1},
        "correlogram": {"DESCRIPTOR": 2},
    }.items():
        row(f"findsimilar, {name}", "12 MP, 40 px", tool("findsimilar", path, QUERY=example, **choice), "", "", "")


def tables():
    header("tool", "10,000 rows of CSV, seconds", "100,000 rows")
    paths = [table(size) for size in (1, 10_000, 100_000)]
    for name, extra in {"msm": {"REFERENCE": paths[0]}, "fcoctable": {"CLUSTERS": 6}, "sacttable": {}}.items():
        row(
            name,
            *(seconds(lambda p=p, n=name, e=extra: host.run(n, INPUT=p, OUTPUT=new(".gpkg"), **e)) for p in paths[1:]),
        )


def main():
    parts = {
        part.__name__: part
        for part in (photo, forms, targets, density, clusters, similarity, tables, cores, switches, interfaces)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {' '.join(parts)}; by default all")
    parser.add_argument("--image", help="time the detectors on this image instead")
    arguments = parser.parse_args()
    host.start()
    if arguments.image:
        detectors([("yours", arguments.image)])
    for name in arguments.parts or ([] if arguments.image else parts):
        print(f"\n## {name}\n")
        parts[name]()
    finish()


if __name__ == "__main__":
    main()
