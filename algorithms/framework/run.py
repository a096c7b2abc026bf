"""One execution of a tool."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Callable

from ...engine.job import Job
from .destinations import Destinations
from .inputs import Inputs
from .settings import Settings


@dataclass
class Run:
    """`figures` collects the numbers that the tool returns, and `warn` writes a warning to its log."""

    settings: Settings
    inputs: Inputs
    outputs: Destinations
    job: Job
    warn: Callable[[str], None]
    figures: dict[str, Any] = field(default_factory=dict)
