"""The clustering methods, as combinations of a few traits. This module imports no numerics."""

from __future__ import annotations

from typing import NamedTuple


class Method(NamedTuple):
    """
    Attributes
    ----------
    co_clustering : bool
        Each cluster has its own feature weights, and memberships are a softmax. Otherwise they are Bezdek's.
    interval_valued : bool
        Two fuzzifiers bound each membership.
    swarm : bool
        A particle swarm finds the initial centres.
    reduces_features : bool
        Global weights decide which features are kept.
    square_root : bool
        Automatic scaling takes the square root of a raster's bands, which maps land cover better.
    tendency_only : bool
        The partition that SACT finds is the result.
    """

    co_clustering: bool = False
    interval_valued: bool = False
    swarm: bool = False
    reduces_features: bool = False
    square_root: bool = False
    tendency_only: bool = False


METHODS = {
    "fcm": Method(),
    "fcoc": Method(co_clustering=True),
    "ivfcoc": Method(co_clustering=True, interval_valued=True),
    "mhfcoc": Method(co_clustering=True, swarm=True, square_root=True),
    "frfcm": Method(reduces_features=True),
    "frfcoc": Method(co_clustering=True, reduces_features=True, square_root=True),
    "sact": Method(tendency_only=True),
}
