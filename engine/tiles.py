"""Rectangles of pixels."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple


class Window(NamedTuple):
    """Rows `top` to `bottom` and columns `left` to `right`, the last of each excluded."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def whole(cls, shape: Sequence[int]) -> Window:
        """All of an array whose last two axes are rows and columns."""
        return cls(0, 0, shape[-2], shape[-1])

    @classmethod
    def around(cls, row: int, column: int, reach: int) -> Window:
        """One pixel, and `reach` more to each side."""
        return cls(row - reach, column - reach, row + reach + 1, column + reach + 1)

    def holds(self, row: int, column: int) -> bool:
        return self.top <= row < self.bottom and self.left <= column < self.right

    def meets(self, other: Window) -> bool:
        return (
            self.top < other.bottom and other.top < self.bottom and self.left < other.right and other.left < self.right
        )

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left

    @property
    def key(self) -> tuple[Any, slice, slice]:
        """The index of this window in an array's last two axes."""
        return ..., slice(self.top, self.bottom), slice(self.left, self.right)

    def grown(self, halo: int) -> Window:
        return Window(self.top - halo, self.left - halo, self.bottom + halo, self.right + halo)

    def moved(self, rows: int, columns: int) -> Window:
        return Window(self.top + rows, self.left + columns, self.bottom + rows, self.right + columns)

    def within(self, outer: Window) -> Window:
        """This window, counted from the corner of `outer`."""
        return self.moved(-outer.top, -outer.left)

    def clipped(self, shape: Sequence[int]) -> Window:
        """The part that lies in an array of `shape`; it may be empty."""
        rows, columns = shape[-2:]
        top, left = min(max(self.top, 0), rows), min(max(self.left, 0), columns)
        return Window(top, left, max(min(self.bottom, rows), top), max(min(self.right, columns), left))

    def reduced(self, factor: int) -> Window:
        """The cells that hold this window on a grid `factor` times coarser."""
        return Window(self.top // factor, self.left // factor, -(-self.bottom // factor), -(-self.right // factor))

    def enlarged(self, factor: int) -> Window:
        return Window(*(edge * factor for edge in self))


def tiles(shape: Sequence[int], height: int, width: int) -> list[Window]:
    """Cover an array of `shape` with windows, row after row."""
    rows, columns = shape[-2:]
    return [
        Window(top, left, min(top + height, rows), min(left + width, columns))
        for top in range(0, rows, height)
        for left in range(0, columns, width)
    ]


def strips(shape: Sequence[int], pixels: int = 1 << 22) -> list[Window]:
    """Cover an array of `shape` with full-width windows of about `pixels` each."""
    return tiles(shape, max(1, pixels // shape[-1]), shape[-1])
