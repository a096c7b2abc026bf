"""What a cluster model writes, for a raster or a table."""

from __future__ import annotations

from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from ...engine.cluster.methods import METHODS, Method
from ...engine.messages import tr
from ..framework import outputs, styles
from ..framework import parameters as p
from ..framework.run import Run
from ..framework.tables import Features
from .methods import wording

if TYPE_CHECKING:
    import numpy as np

    from ...engine.cluster import Fit, Model
    from ...engine.job import Job
    from ...engine.raster import Raster


def labels(*, raster: bool, optional: bool = False, interval: bool = False) -> list[p.Parameter]:
    shares, widest = (
        tr("How much each cluster shares in a pixel or row; they sum to 1."),
        tr("The widest interval among the memberships."),
    )
    if raster:
        return [
            p.raster_output("OUTPUT", tr("Clusters"), tr("Numbered from 1 by size; 0 is nodata."), optional=optional),
            p.raster_output("MEMBERSHIPS", tr("Memberships"), shares),
            *([p.raster_output("UNCERTAINTY", tr("Uncertainty"), widest)] if interval else []),
        ]
    return [
        p.feature_output(
            "OUTPUT",
            tr("Clusters"),
            tr("The rows with their cluster, numbered from 1 by size."),
            p.TABLE,
            optional=optional,
        ),
        p.feature_output("MEMBERSHIPS", tr("Memberships"), shares, p.TABLE),
    ]


def report(*, shown: bool = False) -> p.Parameter:
    return p.file_output(
        "REPORT", tr("Report"), tr("Each cluster's size, centre and weights, and the validity."), "html", shown=shown
    )


def findings(method: Method) -> list[p.Parameter]:
    kept = p.feature_output(
        "KEPT", tr("Kept features"), tr("The features that remain, with their global weights."), p.TABLE
    )
    return [
        p.feature_output(
            "CENTRES", tr("Centres"), tr("Each cluster's mean of each feature, in the input's units."), p.TABLE
        ),
        p.feature_output("WEIGHTS", tr("Weights"), tr("How much each feature defines each cluster."), p.TABLE),
        *([kept] if method.reduces_features else []),
        p.file_output("MODEL", tr("Cluster model"), tr("For labelling other data in the same way."), "json"),
        report(shown=method.tendency_only),
    ]


def write_raster(run: Run, raster: Raster, model: Model, fit: Fit | None, job: Job) -> None:
    run.figures["CLUSTER_COUNT"] = model.count
    if not run.outputs.files.keys() & {"OUTPUT", "MEMBERSHIPS", "UNCERTAINTY", "REPORT"}:
        return
    from ...engine.cluster.accuracy import hectares
    from ...engine.numerics.planes import PendingPlane
    from ...engine.raster.read import CLASS_NAME

    shape, legend = raster.image.shape, model.legend()
    palette = [(0, 0, 0, 0), *((*bytes.fromhex(colour[1:]), 255) for colour, _ in legend)]
    names = {CLASS_NAME.format(number): name for number, name in enumerate(model.names, 1) if not name.isdigit()}
    labelled = {"nodata": 0, "palette": palette, "metadata": {**run.settings.summary(), **names}}
    forms: dict[str, tuple[tuple[int, ...], str, styles.RasterStyle, dict[str, Any]]] = {
        "OUTPUT": (shape, "uint8", styles.classes(legend), labelled),
        "MEMBERSHIPS": ((model.count, *shape), "float32", styles.scores(0, 1), {"names": model.names}),
        "UNCERTAINTY": (shape, "float32", styles.scores(0, 0.12), {}),
    }
    planes, writers = {}, []
    for name, (size, dtype, style, options) in forms.items():
        if name in run.outputs.files or (name == "OUTPUT" and "REPORT" in run.outputs.files):
            planes[name] = PendingPlane(size, dtype)
            writers.append(outputs.raster_writer(run, name, planes[name], raster.grid, raster.window, style, **options))
    with outputs.writing_beside(*writers):
        try:
            sizes = model.label_into(
                raster.image, planes.get("OUTPUT"), planes.get("MEMBERSHIPS"), planes.get("UNCERTAINTY"), job
            )
        finally:
            for plane in planes.values():
                plane.close()
    misfit = "" if fit else _warn_of(run, model.image_misfit(raster.image, sizes))
    if "REPORT" in run.outputs.files:
        areas = hectares(lambda window: planes["OUTPUT"][window.key], raster.grid.part(raster.window), job.silent())
        _write_report(run, model, sizes, areas, fit, misfit)


def _warn_of(run: Run, misfit: str) -> str:
    run.figures["MISFIT"] = int(bool(misfit))
    if misfit:
        run.warn(misfit)
    return misfit


def write_table(run: Run, table: Features, values: np.ndarray, model: Model, fit: Fit | None) -> None:
    import numpy as np

    result = model.label_table(values)
    shares, clusters = np.asarray(result.memberships), [label or None for label in np.asarray(result.labels).tolist()]
    added = {"cluster": (int, clusters), "membership": (float, shares.max(axis=0).tolist())}
    if METHODS[model.method].interval_valued:
        added["uncertainty"] = float, np.asarray(result.uncertainty).tolist()
    if fit is None or run.settings.given("NAMES"):
        added["cluster_name"] = str, [cluster and model.names[cluster - 1] for cluster in clusters]
    style = styles.categories(table.added_name("cluster"), model.legend())
    table.write("OUTPUT", added, style)
    if run.outputs.wanted("MEMBERSHIPS"):
        table.write("MEMBERSHIPS", {f"member_{n}": (float, row.tolist()) for n, row in enumerate(shares, 1)})
    run.figures["CLUSTER_COUNT"] = model.count
    _write_report(run, model, result.sizes, {}, fit, "" if fit else _warn_of(run, model.misfit(values.T, result.sizes)))


def _write_report(
    run: Run, model: Model, sizes: np.ndarray, areas: dict[float, float], fit: Fit | None, misfit: str
) -> None:
    if "REPORT" in run.outputs.files:
        from ...engine.cluster.report import report as page

        about = wording(model.method).title, run.inputs.name(), misfit
        run.outputs.write_text("REPORT", page(model, sizes, areas, fit, *about))


def write_findings(run: Run, fit: Fit) -> None:
    model = fit.model
    for name, values in (("CENTRES", model.means), ("WEIGHTS", model.partition.weights)):
        if run.outputs.wanted(name):
            fields, rows = (
                outputs.make_fields({"cluster": int}),
                (values if len(values) == model.count else model.by_cluster(values)).tolist(),
            )
            for feature in model.features:
                fields = outputs.make_fields({feature: float}, fields)
            outputs.write_features(run, name, fields, ((None, [n, *row]) for n, row in enumerate(rows, 1)))
    if fit.relevance is not None:
        listed = zip_longest(model.features, model.bands, fit.relevance.tolist())
        kept = [(None, row) for row in listed if row[2]]
        outputs.write_features(run, "KEPT", outputs.make_fields({"feature": str, "band": int, "weight": float}), kept)
        run.figures["KEPT_COUNT"] = len(kept)
        run.job.on_note(tr("Kept features") + ": " + ", ".join(row[0] for _, row in kept))
    if "MODEL" in run.outputs.files:
        run.outputs.write_text("MODEL", model.to_json())
    if fit.tendency is not None and METHODS[model.method].tendency_only:
        run.figures.update(
            SILHOUETTE=fit.tendency.silhouettes[fit.tendency.best], HAS_CLUSTERS=int(fit.tendency.clustered)
        )
