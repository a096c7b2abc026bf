"""The clustering methods as users see them. Each gives one tool for rasters and one for tables."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from ...engine.cluster.methods import METHODS, Method
from ...engine.messages import tr
from ..framework import parameters as p
from ..framework.run import Run

if TYPE_CHECKING:
    from ...engine.cluster import Settings


class Wording(NamedTuple):
    title: str
    help: str


def wording(method: str) -> Wording:
    return {
        "fcm": Wording(
            tr("Fuzzy c-means (FCM)"),
            tr("Choose this as the usual baseline: soft clusters in which all features count alike."),
        ),
        "fcoc": Wording(
            tr("Fuzzy co-clustering (FCoC)"),
            tr("Choose this for quick classes, and to learn which features define each of them."),
        ),
        "ivfcoc": Wording(
            tr("Interval-valued co-clustering (IVFCoC)"),
            tr("Choose this to see where the classes are uncertain: each membership is an interval."),
        ),
        "mhfcoc": Wording(
            tr("Swarm co-clustering (MHFCoC)"),
            tr("Start here for land cover: a particle swarm seeks the clearest classes, and finds small ones too."),
        ),
        "frfcm": Wording(
            tr("Feature-reducing c-means (FRFCM)"),
            tr("Choose this to find the few features that suffice for fuzzy c-means."),
        ),
        "frfcoc": Wording(
            tr("Feature-reducing co-clustering (FRFCoC)"),
            tr(
                "Choose this for hyperspectral or wide data, to get classes and the few features that suffice for them."
            ),
        ),
        "sact": Wording(
            tr("Number of clusters (SACT)"),
            tr(
                "Choose this to learn whether there are clusters at all, and how many. "
                "If there are none, the count is 1."
            ),
        ),
    }[method]


def parameters(method: Method, *, raster: bool) -> list[p.Parameter]:
    scalings = {
        "auto": tr("Automatic"),
        "none": tr("None"),
        "standard": tr("Equal variance"),
        "root": tr("Square root"),
        "unit": tr("Unit length"),
    }
    starts = {"kmeans": "k-means++", "sact": "SACT"}
    expert = [
        p.seed(),
        p.integer(
            "MOST_CLUSTERS",
            tr("Most clusters"),
            tr("The largest count that SACT tries. 0 is 12 for rasters, 60 for tables."),
            default=0,
            maximum=255,
        ),
        p.choice(
            "SCALING",
            tr("Scaling"),
            tr("Automatic gives fields, and bands of different units, equal variance. Unit length ignores brightness."),
            scalings,
        ),
    ]
    if not method.tendency_only:
        expert.append(
            p.choice("START", tr("Start"), tr("Where the first centres come from when the count is given."), starts)
        )
    if not (method.co_clustering or method.tendency_only):
        expert.append(
            p.number(
                "FUZZIFIER",
                tr("Fuzzifier"),
                tr("Larger gives softer memberships."),
                default=2,
                minimum=1.05,
                maximum=10,
            )
        )
    if method.co_clustering:
        expert.append(
            p.number(
                "SOFTNESS", tr("Softness"), tr("Larger gives softer memberships."), default=1, minimum=0.01, maximum=100
            )
        )
        if raster:
            expert.append(
                p.boolean(
                    "SMOOTH",
                    tr("Calm noise"),
                    tr("Average each pixel with its like neighbours. Edges stay."),
                    default=True,
                )
            )
    if method.interval_valued:
        hint = tr("The two fuzzifiers bound each membership.")
        expert += [
            p.number("M1", tr("Lower fuzzifier"), hint, default=1.5, minimum=1.01, maximum=10),
            p.number("M2", tr("Upper fuzzifier"), hint, default=2.5, minimum=1.01, maximum=10),
        ]
    if method.swarm:
        fitness = {"coefficient": tr("Partition coefficient (MHFCoC)"), "objective": tr("Objective (HFCoC)")}
        expert.append(p.choice("FITNESS", tr("Fitness"), tr("What the swarm seeks."), fitness))
        expert.append(p.gpu(tr("The swarm then runs there, as published. A single run is faster without.")))
    if method.reduces_features:
        hint = tr("0 keeps a fifth of more than 20 features; of fewer, those with at least half the mean weight.")
        expert.append(p.integer("KEEP", tr("Features to keep"), hint, default=0))
    return [
        p.integer("CLUSTERS", tr("Number of clusters"), tr("0 lets SACT choose."), default=0, maximum=255),
        *p.advanced(*expert, *_research_parameters(method)),
    ]


def settings(run: Run, method: str) -> Settings:
    from ...engine.cluster import Settings

    names = (parameter.name() for parameter in parameters(METHODS[method], raster=run.settings.has("BANDS")))
    values: dict[str, Any] = {name.lower(): run.settings.plain_value(name) for name in names if name != "GPU"}
    if METHODS[method].interval_valued:
        values["interval"] = tuple(sorted((values.pop("m1"), values.pop("m2"))))
    return Settings(method, **values)


def _research_parameters(method: Method) -> list[p.Parameter]:
    """What the papers state for their tables."""
    if method.tendency_only:
        return []
    tolerance = tr("Iteration ends when no membership changes by more.")
    found = [
        p.number("TOLERANCE", tr("Tolerance"), tolerance, default=0.002, maximum=1),
        p.integer(
            "MAX_ITERATIONS", tr("Most iterations"), tr("It ends after so many."), default=60, minimum=1, maximum=10**5
        ),
    ]
    if method.co_clustering:
        hint = tr("For the scaled sample. 0 takes it from the scatter.")
        found += [
            p.number("TEMPERATURE", tr("Membership temperature (Tu)"), hint, default=0, maximum=1e30),
            p.number("WEIGHT_TEMPERATURE", tr("Weight temperature (Tv)"), hint, default=0, maximum=1e30),
        ]
    if method.swarm:
        hint = tr("Each is a set of centres.")
        found.append(p.integer("PARTICLES", tr("Particles"), hint, default=24, minimum=1, maximum=1000))
    return found
