"""Round numbers for axes and scale bars."""

from __future__ import annotations

import math

MOST_STEPS = 6


def round_below(value: float) -> float:
    """The greatest of 1, 2 or 5 times a power of ten that does not exceed `value`."""
    power = 10.0 ** math.floor(math.log10(value))
    return next((digit * power for digit in (5, 2) if digit * power <= value), power)


def round_ticks(low: float, high: float, *, whole: bool = False) -> list[float]:
    """Evenly spaced round values that span `low` to `high`. With `whole`, they are whole numbers."""
    span = high - low if high - low > 1e-9 * abs(high) else abs(high) or 1
    step = max(round_below(2.5 * span / MOST_STEPS), 1 if whole else 0)
    first = math.floor(low / step + 1e-9)
    return [step * count for count in range(first, max(math.ceil(high / step - 1e-9), first + 1) + 1)]


def tick_labels(ticks: list[float]) -> list[str]:
    """With as few digits as tell them apart exactly."""
    digits = math.floor(math.log10(max(map(abs, ticks)))) - math.floor(math.log10(ticks[1] - ticks[0]) + 1e-9) + 1
    return [f"{tick:.{max(digits, 5)}g}" for tick in ticks]
