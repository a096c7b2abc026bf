"""The options of all clustering methods."""

from __future__ import annotations

from dataclasses import dataclass

from ..messages import require_choice
from .methods import METHODS, Method

MOST_CLUSTERS = 255


@dataclass(frozen=True)
class Settings:
    """How to cluster.

    Attributes
    ----------
    method : str
        A key of `METHODS`.
    clusters : int
        0 lets SACT choose, up to `most_clusters` (0: 12 for an image, 60 for a table).
    start : {"kmeans", "sact"}
    scaling : {"auto", "none", "standard", "root", "unit"}
    smooth : bool
        Co-clustering of an image averages each pixel with its like neighbours.
    fuzzifier : float
        Of FCM and FRFCM.
    interval : (float, float)
        IVFCoC's two fuzzifiers.
    softness : float
        Multiplies the temperature of co-clustering's memberships.
    fitness : {"coefficient", "objective"}
        Of the swarm: MHFCoC or HFCoC.
    keep : int
        Features that FRFCM and FRFCoC keep; 0 is automatic.
    temperature, weight_temperature : float
        Co-clustering's Tu and Tv, for the scaled sample; 0 takes them from its scatter.
    tolerance, max_iterations : float, int
        Iteration ends when no membership changes by more, or after so many updates.
    particles : int
        Of the swarm.
    """

    method: str = "fcoc"
    clusters: int = 0
    seed: int = 0
    most_clusters: int = 0
    start: str = "kmeans"
    scaling: str = "auto"
    smooth: bool = True
    fuzzifier: float = 2
    interval: tuple[float, float] = (1.5, 2.5)
    softness: float = 1
    fitness: str = "coefficient"
    keep: int = 0
    temperature: float = 0
    weight_temperature: float = 0
    tolerance: float = 2e-3
    max_iterations: int = 60
    particles: int = 24

    def __post_init__(self) -> None:
        require_choice("method", self.method, METHODS)
        require_choice("start", self.start, ("kmeans", "sact"))
        require_choice("scaling", self.scaling, ("auto", "none", "standard", "root", "unit"))
        require_choice("fitness", self.fitness, ("coefficient", "objective"))
        if not 0 <= self.clusters <= MOST_CLUSTERS:
            raise ValueError(f"clusters must be 0 to {MOST_CLUSTERS}")
        if min(self.fuzzifier, *self.interval) <= 1 or self.softness <= 0:
            raise ValueError("fuzzifiers must be above 1, and softness above 0")
        if (
            min(self.temperature, self.weight_temperature, self.tolerance) < 0
            or min(self.max_iterations, self.particles) < 1
        ):
            raise ValueError("temperatures and tolerance must be 0 or more, and iterations and particles 1 or more")

    @property
    def traits(self) -> Method:
        return METHODS[self.method]
