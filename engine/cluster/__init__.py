"""Fuzzy clustering and co-clustering: fit on a sample, then label every pixel or row."""

from typing import TYPE_CHECKING

from ..lazy import lazy_names
from .methods import METHODS

if TYPE_CHECKING:
    from .fit import Fit, fit_image, fit_table
    from .model import Model
    from .settings import Settings

__all__ = ["METHODS", "Fit", "Model", "Settings", "fit_image", "fit_table"]
__getattr__ = lazy_names(
    __name__, {".fit": ["Fit", "fit_image", "fit_table"], ".model": ["Model"], ".settings": ["Settings"]}
)
