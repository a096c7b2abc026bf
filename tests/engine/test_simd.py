"""Vectors, the functions on them, and how kernels are compiled."""

import re

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numba.core.registry import cpu_target

from anomaly_toolbox.engine.detect import rings
from anomaly_toolbox.engine.numerics import fastmath, jit, linear, simd
from anomaly_toolbox.engine.numerics.linear import gram, product


def lanewise(function):
    @numba.njit(**jit._OPTIONS)
    def apply(values):
        result = np.empty_like(values)
        for i in range(0, len(values), simd.LANES):
            simd.store(result, (i,), function(simd.load(values, (i,))))
        return result

    return apply


def test_fast_functions_are_accurate():
    x = np.geomspace(1e-20, 50, 2000, dtype=np.float32)
    np.testing.assert_allclose(lanewise(fastmath.log)(x), np.log(x), atol=5e-6)
    np.testing.assert_allclose(lanewise(fastmath.exp)(-x), np.exp(-x), rtol=1e-5)
    signed = np.float32([*x, *-x, 0, np.nan, 1e14])
    np.testing.assert_allclose(lanewise(fastmath.asinh)(signed), np.arcsinh(signed), atol=5e-6)


@numba.njit(**jit._OPTIONS)
def double_first_row(block, start):
    values = simd.load(block, (0, start))
    simd.store(block, (0, start), 2 * values)
    return simd.total(values)


@given(st.integers(1, 80), st.integers(0, 90))
def test_vectors_stop_at_the_end_of_their_row(width, start):
    block = np.arange(6 * width, dtype=np.float32).reshape(6, width)
    expected = block.copy()
    expected[0, start : start + simd.LANES] *= 2
    assert double_first_row(block, start) == expected[0, start : start + simd.LANES].sum() / 2
    np.testing.assert_array_equal(block, expected)


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i8", "f8"])
def test_any_type_loads_as_floats(dtype):
    values = np.arange(-20, 30).astype(dtype)
    summed = numba.njit(lambda row: simd.total(simd.load(row, (0,))) + simd.total(simd.load(row, (simd.LANES,))))
    assert summed(values) == pytest.approx(values.sum(dtype=float), rel=1e-6)


def test_vectors_refuse_arrays_of_another_type_or_layout():
    for block in (np.ones((2, 40)), np.ones((4, 80), np.float32)[:, ::2]):
        with pytest.raises(numba.TypingError):
            double_first_row(block, 0)


@given(st.integers(1, 30), st.sampled_from([1, 2, 3, 4, 11, 60]), st.integers(1, 70))
def test_projection_equals_the_matrix_product(bands, axes, count):
    random = np.random.default_rng(0)
    block, mean, matrix = random.random((bands, count), np.float32), random.random(bands), random.random((axes, bands))
    np.testing.assert_allclose(linear.project(block, mean, matrix), matrix @ (block - mean[:, None]), atol=1e-5)


def test_the_compiler_vectorises_our_plain_loops_and_is_left_as_it_was():
    settings = dict(vars(cpu_target.target_context.codegen()))
    compiled = numba.njit(**jit._OPTIONS)(rings.nearest_differences.py_func)
    compiled(np.zeros((7, 7), np.float32), rings.ring_offsets((3,), 12), 3, np.empty((3, 1, 1), np.float32))
    assert re.search(r"fcmp [a-z ]*olt <\d+ x float>", *compiled.inspect_llvm().values())
    assert vars(cpu_target.target_context.codegen()) == settings


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("orders", ["CC", "CF", "FC", "FF"])
def test_products_equal_numpys_in_any_layout(orders, dtype):
    first, second = (
        np.array(np.random.default_rng(0).normal(size=shape), dtype, order=order)
        for shape, order in zip([(5, 7), (7, 3)], orders)
    )
    np.testing.assert_allclose(product(first, second), first @ second, atol=1e-5)
    np.testing.assert_allclose(gram(first[:, ::2]), first[:, ::2] @ first[:, ::2].T, atol=1e-5)
    np.testing.assert_allclose(gram(first), first @ first.T, atol=1e-5)
