"""Elementary functions of `simd` vectors."""

from __future__ import annotations

from .jit import inline
from .simd import Vector, floor, from_bits, sqrt, to_bits, where

LN_2 = 0.69314718
ONE_BITS, ROOT_HALF_BITS, EXPONENT_UNIT = 0x3F800000, 0x3F3504F3, 1 << 23  # of IEEE 754 single precision
LEAST_EXPONENT = -60  # below, products would be subnormal, which slows a processor manyfold
LARGEST_ROOT = 1e15  # whose square is finite with room to spare


@inline
def _power_of_two(exponent: Vector) -> Vector:
    return from_bits(exponent * EXPONENT_UNIT + ONE_BITS)


@inline
def log(x: Vector) -> Vector:
    """ln x for a positive, normal x, to 1e-6."""
    exponent = floor((to_bits(x) - ROOT_HALF_BITS) * (1 / EXPONENT_UNIT))
    mantissa = x * _power_of_two(0 - exponent)
    s = (mantissa - 1) / (mantissa + 1)
    t = s * s
    return exponent * LN_2 + s * (2 + t * (2 / 3 + t * (2 / 5 + t * (2 / 7))))


@inline
def exp(x: Vector) -> Vector:
    """e to the x for x below 80, to a relative 1e-5. NaN, and all below `LEAST_EXPONENT`, count as that."""
    in_octaves = where(x > LEAST_EXPONENT, x, LEAST_EXPONENT) * (1 / LN_2)
    octave = floor(in_octaves + 0.5)
    r = (in_octaves - octave) * LN_2
    return _power_of_two(octave) * (1 + r * (1 + r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120))))))


@inline
def asinh(x: Vector) -> Vector:
    """The inverse hyperbolic sine, to 1e-6; NaN stays NaN."""
    size = minimum(where(x < 0, 0 - x, x), LARGEST_ROOT)
    result = log(size + sqrt(size * size + 1))
    return where(x > 0, result, where(x < 0, 0 - result, x))


@inline
def square(x: Vector) -> Vector:
    return x * x


@inline
def minimum(new: Vector, kept: Vector) -> Vector:
    """`kept` if either is NaN."""
    return where(new < kept, new, kept)


@inline
def in_order(kept: Vector, new: Vector) -> tuple[Vector, Vector]:
    """The smaller and the larger; a `new` NaN counts as larger."""
    return minimum(new, kept), where(kept > new, kept, new)
