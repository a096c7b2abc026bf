"""Every tool through Python, Processing and `qgis_process`, on a small input and on ten times as much."""

import numpy as np

from benchmarks.inputs import card, clips, image, table
from benchmarks.timing import header, new, row, seconds

from dev import host, scenes  # isort: skip
import anomaly_toolbox as at
from anomaly_toolbox.engine.cluster import METHODS

CLUSTERERS = {kind.METHOD: kind for kind in (at.FCM, at.FCoC, at.IVFCoC, at.MHFCoC, at.FRFCM, at.FRFCoC, at.SACT)}


def _detector(detect, *more):
    return lambda given: detect(given["INPUT"], *(given[name] for name in more)).save_scores(new())


def _rows(given):
    return np.loadtxt(given["INPUT"], delimiter=",", skiprows=1)


SCRIPTS = {  # as the Python API's page shows, with NumPy to read a table
    **{name: _detector(getattr(at, name)) for name in ("kde", "ikde", "rx", "kknn")},
    "findanomalies": _detector(at.find_anomalies),
    "findspectrum": _detector(at.find_spectrum, "SPECTRUM"),
    "findchanges": _detector(at.find_changes, "BEFORE"),
    "findanomaliestable": lambda given: at.find_anomalies_table(_rows(given)),
    "findsimilar": lambda given: at.find_similar(given["INPUT"], [at.Window(80, 80, 120, 120)]),
    "searchflight": lambda given: at.search_flight(given["INPUT"]),
    "rerank": lambda given: at.rerank(scenes.features(given["INPUT"])),
    "msm": lambda given: at.msm(rows := _rows(given), rows[:1]),
    **{name: lambda given, kind=kind: kind(6).fit(given["INPUT"]) for name, kind in CLUSTERERS.items()},
    **{name + "table": lambda given, kind=kind: kind(6).fit(_rows(given)) for name, kind in CLUSTERERS.items()},
}


def _reviewed(times):
    """A layer of 200 hits `times`, its footprints, and marks for a tenth of them, which are also imported."""
    options = {"MAX_DETECTIONS": 200 * times, "DETECTIONS": new(".gpkg"), "FOOTPRINTS": new(".gpkg")}
    found, marks = host.run("searchflight", INPUT=card(3 * times), **options), new(".csv")
    rows = scenes.features(found["DETECTIONS"])[: 20 * times]
    lines = (f"{r['path']},{r['px']},{r['py']},{'rejected' if r['rank'] % 10 else 'confirmed'},\n" for r in rows)
    marks.write_text("path,px,py,status,note\n" + "".join(lines))
    host.run("importmarks", INPUT=found["DETECTIONS"], MARKS=marks)
    return {"INPUT": found["DETECTIONS"]}, found["FOOTPRINTS"], marks


def cases(times):
    """Each tool's parameters, on `times` a 640 x 512 photo, 5,000 rows, 3 frames or 3 clips. An ending is an output."""
    photo, rows = image(3, "uint8", round(512 * times**0.5), round(640 * times**0.5)), table(5000 * times)
    box = scenes.save_shapes(new(".gpkg"), [scenes.box(80, 80, 120, 120)])
    scores = host.run("findanomalies", INPUT=photo, OUTPUT=new())["OUTPUT"]
    classes = host.run("fcoc", INPUT=photo, CLUSTERS=6, OUTPUT=new(), MODEL=new(".json"))
    groups = host.run("fcoctable", INPUT=rows, CLUSTERS=6, OUTPUT=new(".gpkg"), MODEL=new(".json"))
    (product := new("")).mkdir()
    for band in range(3):
        scenes.save(product / f"scene_B{band + 1}.tif", scenes.read(photo)[..., band])
    raster, layer = {"INPUT": photo, "OUTPUT": ".tif"}, {"INPUT": rows, "OUTPUT": ".gpkg"}
    (hits, footprints, marks), cube = _reviewed(times), image(224, "uint16", *[round(100 * times**0.5)] * 2)
    np.savetxt(spectrum := new(".csv"), np.linspace(0.1, 0.6, 224))
    return {
        "findspectrum": {**raster, "INPUT": cube, "SPECTRUM": spectrum},
        "findchanges": {**raster, "BEFORE": scenes.save(new(), np.roll(scenes.read(photo) // 2, 2, 1))},
        "findanomaliestable": layer,
        "rerank": {**hits, "OUTPUT": ".gpkg"},
        "importmarks": {**hits, "MARKS": marks},
        "handover": {**hits, "FOOTPRINTS": footprints, "WAYPOINTS": ".gpx", "BRIEF": ".pdf"},
        **dict.fromkeys(("findanomalies", "kde", "ikde", "gpkdt", "gpmc", "gppc", "rx", "kknn"), raster),
        **{name: {**raster, "CLUSTERS": 6} for name in METHODS},
        **{name + "table": {**layer, "CLUSTERS": 6} for name in METHODS},
        "applyclusters": {**raster, "MODEL": classes["MODEL"]},
        "applyclusterstable": {**layer, "MODEL": groups["MODEL"]},
        "editclusters": {"INPUT": classes["MODEL"], "MERGE": "1+2", "OUTPUT": ".json"},
        "clustervalidity": {"INPUT": photo, "LABELS": classes["OUTPUT"], "OUTPUT": ".html"},
        "clustervaliditytable": {"INPUT": groups["OUTPUT"], "LABELS": "cluster", "OUTPUT": ".html"},
        "stackbands": {"INPUT": product, "OUTPUT": ".vrt"},
        "extractdetections": {"INPUT": scores, "OUTPUT": ".gpkg"},
        "evaluate": {"INPUT": scores, "TRUTH": box, "OUTPUT": ".html"},
        "searchflight": {"INPUT": card(3 * times), "DETECTIONS": ".gpkg", "REPORT": ".html"},
        "msm": {**layer, "REFERENCE": table(1)},
        "msmneighbours": {**layer, "INPUT": table(500 * times)},
        "findsimilar": {**raster, "QUERY": box},
        "similarclips": {"INPUT": clips(3 * times), "QUERY": clips(3) / "1", "OUTPUT": ".gpkg"},
    }


def _fresh(parameters):
    """With new outputs, and with frames that no earlier run has stored."""
    for frame in parameters["INPUT"].iterdir() if "REPORT" in parameters else ():
        frame.touch()
    return {name: new(value) if str(value).startswith(".") else value for name, value in parameters.items()}


def interfaces(*names):
    command, small, large = host.Command(new("")), cases(1), cases(10)
    assert {*small, "installnetwork"} == {tool.name() for tool in host.tools()}
    header("tool", "Python", "x 10", "Processing", "x 10", "qgis_process: first run", "warm", "x 10", "its own start")
    for name in names or small:
        both = small[name], large[name]
        python = [seconds(lambda n=name, p=p: SCRIPTS[n](_fresh(p)), 1) if name in SCRIPTS else "" for p in both]
        inside = [seconds(lambda n=name, p=p: host.run(n, **_fresh(p)), 1) for p in both]
        command.environment["XDG_CACHE_HOME"] = str(new(""))
        runs = [lambda n=name, p=p: command.run(n, **_fresh(p)) for p in both]
        first = seconds(runs[0], most=1)
        outside = [seconds(job, most=3) for job in (*runs, lambda: command("help", "native:buffer"))]
        row(name, *python, *inside, first, *outside)
    frame = scenes.ground((512, 640))[..., 1]
    print(f"\nkknn takes {1000 * seconds(lambda: at.kknn(frame)):.0f} ms on a 640 x 512 array.")
