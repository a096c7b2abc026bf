"""Vectors of 32 single-precision lanes for numba kernels.

Kernels that keep several running results in registers are written with these, since compilers vectorise such loops
unreliably. LLVM splits a vector into whatever registers the processor has. Vectors take ``+ - * /`` and comparisons,
also with plain numbers. They exist only inside compiled code.
"""

from __future__ import annotations

import operator
from typing import Any, Callable

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANES = 32

Vector = Any

_INT = ir.IntType(32)
_FLOATS, _INTS, _FLAGS = (ir.VectorType(lane, LANES) for lane in (ir.FloatType(), _INT, ir.IntType(1)))


class _VectorType(types.Type):
    def __init__(self, name: str, lanes: ir.Type) -> None:
        super().__init__(f"{__name__}.{name}")
        self.lanes = lanes


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(manager, kind, kind.lanes)


_VECTOR, _MASK = _VectorType("Vector", _FLOATS), _VectorType("Mask", _FLAGS)


def _broadcast(builder: ir.IRBuilder, scalar: ir.Value) -> ir.Value:
    empty = ir.Constant(ir.VectorType(scalar.type, LANES), None)
    first = builder.insert_element(empty, scalar, _INT(0))
    return builder.shuffle_vector(first, empty, _INTS(None))


def _call(builder: ir.IRBuilder, name: str, result: ir.Type, *arguments: ir.Value) -> ir.Value:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}"), arguments)


def _emitter(result: types.Type, kinds: tuple[types.Type, ...], emit: Callable[..., ir.Value]) -> tuple[Any, Any]:
    """What an intrinsic returns. `emit` receives the builder and the arguments, of which numbers become vectors."""

    def generate(context: Any, builder: ir.IRBuilder, _: Any, values: list[ir.Value]) -> ir.Value:
        vectors = [
            value
            if kind in (_VECTOR, _MASK)
            else _broadcast(builder, context.cast(builder, value, kind, types.float32))
            for value, kind in zip(values, kinds)
        ]
        return emit(builder, *vectors)

    return result(*kinds), generate


@intrinsic
def splat(_: Any, number: Any) -> Vector:
    """`number` in every lane."""
    return _emitter(_VECTOR, (number,), lambda _, vector: vector)


@intrinsic
def sqrt(_: Any, vector: Any) -> Vector:
    return _emitter(_VECTOR, (vector,), lambda builder, x: _call(builder, f"sqrt.v{LANES}f32", _FLOATS, x))


@intrinsic
def floor(_: Any, vector: Any) -> Vector:
    return _emitter(_VECTOR, (vector,), lambda builder, x: _call(builder, f"floor.v{LANES}f32", _FLOATS, x))


@intrinsic
def to_bits(_: Any, vector: Any) -> Vector:
    """Each lane's bit pattern as a number, rounded."""
    return _emitter(_VECTOR, (vector,), lambda builder, x: builder.sitofp(builder.bitcast(x, _INTS), _FLOATS))


@intrinsic
def from_bits(_: Any, vector: Any) -> Vector:
    """The reverse of `to_bits`."""
    return _emitter(_VECTOR, (vector,), lambda builder, x: builder.bitcast(builder.fptosi(x, _INTS), _FLOATS))


@intrinsic
def deinterleave(_: Any, first: Any, second: Any) -> tuple[Vector, Vector]:
    """The even and the odd places of two vectors in a row."""

    def split(builder: ir.IRBuilder, a: ir.Value, b: ir.Value) -> ir.Value:
        picks = (_INTS(list(range(start, 2 * LANES, 2))) for start in (0, 1))
        return cgutils.pack_array(builder, [builder.shuffle_vector(a, b, pick) for pick in picks])

    return _emitter(types.UniTuple(_VECTOR, 2), (first, second), split)


@intrinsic
def where(_: Any, mask: Any, chosen: Any, otherwise: Any) -> Vector:
    return _emitter(_VECTOR, (mask, chosen, otherwise), ir.IRBuilder.select)


@intrinsic
def any_lane(_: Any, mask: Any) -> Any:
    bits = ir.IntType(LANES)
    return _emitter(
        types.boolean, (mask,), lambda builder, x: builder.icmp_unsigned("!=", builder.bitcast(x, bits), bits(0))
    )


@intrinsic
def total(_: Any, vector: Any) -> Any:
    """The sum of the lanes."""

    def fold(builder: ir.IRBuilder, x: ir.Value) -> ir.Value:
        for step in range(1, LANES.bit_length()):
            partners = _INTS([lane ^ (LANES >> step) for lane in range(LANES)])
            x = builder.fadd(x, builder.shuffle_vector(x, x, partners))
        return builder.extract_element(x, _INT(0))

    return _emitter(types.float32, (vector,), fold)


def _define(operation: Any, result: types.Type, emit: Callable[..., ir.Value]) -> None:
    @intrinsic
    def apply(_: Any, a: Any, b: Any) -> Vector:
        return _emitter(result, (a, b), emit)

    @overload(operation)
    def on_vectors(a: Any, b: Any) -> Any:
        def implementation(a: Any, b: Any) -> Any:
            return apply(a, b)

        return implementation if _VECTOR in (a, b) else None


def _arithmetic(instruction: str) -> Callable[..., ir.Value]:
    return lambda builder, a, b: getattr(builder, instruction)(a, b, flags=["contract"])


def _comparison(sign: str) -> Callable[..., ir.Value]:
    return lambda builder, a, b: builder.fcmp_ordered(sign, a, b)


for _name, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    for _prefix in ("", "i"):
        _define(getattr(operator, _prefix + _name), _VECTOR, _arithmetic(_instruction))
for _name, _sign in {"lt": "<", "gt": ">", "eq": "=="}.items():
    _define(getattr(operator, _name), _MASK, _comparison(_sign))


def _locate(context: Any, builder: ir.IRBuilder, kinds: Any, values: Any) -> tuple[ir.Value, ir.Value, ir.Value]:
    """The address of ``array[index]``, whether the row has a whole vector from there on, and which lanes it has."""
    array = context.make_array(kinds[0])(context, builder, values[0])
    parts = cgutils.unpack_tuple(builder, values[1])
    index = [context.cast(builder, part, kind, types.intp) for part, kind in zip(parts, kinds[1])]
    address = cgutils.get_item_pointer(context, builder, kinds[0], array, index)
    left = builder.sub(cgutils.unpack_tuple(builder, array.shape)[-1], index[-1])
    present = builder.icmp_signed("<", _INTS(list(range(LANES))), _broadcast(builder, builder.trunc(left, _INT)))
    return (
        builder.bitcast(address, _lanes_of(context, kinds[0]).as_pointer()),
        builder.icmp_signed(">=", left, left.type(LANES)),
        present,
    )


def _lanes_of(context: Any, array: Any) -> ir.VectorType:
    return ir.VectorType(context.get_data_type(array.dtype), LANES)


def _is_block(array: Any, index: Any) -> bool:
    return array.layout == "C" and array.ndim == len(index)


@intrinsic
def load(_: Any, array: Any, index: Any) -> Vector:
    """The values from the tuple `index` on, along the last axis of a C-ordered array; 0 past the row's end."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        address, whole, present = _locate(context, builder, signature.args, values)
        stored, integer = _lanes_of(context, array), isinstance(array.dtype, types.Integer)
        result, alignment = cgutils.alloca_once(builder, stored), array.dtype.bitwidth // 8
        with builder.if_else(whole, likely=True) as (within_row, at_end):
            with within_row:
                builder.store(builder.load(address, align=alignment), result)
            with at_end:
                kind = f"v{LANES}{'i' if integer else 'f'}{array.dtype.bitwidth}"
                arguments = address, _INT(alignment), present, stored(None)
                builder.store(_call(builder, f"masked.load.{kind}.p0{kind}", stored, *arguments), result)
        convert = builder.fptrunc if not integer else builder.sitofp if array.dtype.signed else builder.uitofp
        return convert(builder.load(result), _FLOATS)

    return (_VECTOR(array, index), generate) if _is_block(array, index) else None


@intrinsic
def store(_: Any, array: Any, index: Any, vector: Any) -> Any:
    """The reverse of `load`, for float32. Lanes past the row's end are dropped."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> None:
        address, whole, present = _locate(context, builder, signature.args, values)
        with builder.if_else(whole, likely=True) as (within_row, at_end):
            with within_row:
                builder.store(values[2], address, align=4)
            with at_end:
                name = f"masked.store.v{LANES}f32.p0v{LANES}f32"
                _call(builder, name, ir.VoidType(), values[2], address, _INT(4), present)

    return (
        (types.none(array, index, _VECTOR), generate)
        if _is_block(array, index) and array.dtype == types.float32
        else None
    )


@intrinsic
def count_ones(_: Any, word: Any) -> Any:
    """The set bits of one integer. In a plain loop LLVM vectorises it."""
    return word(word), lambda context, builder, signature, values: builder.ctpop(values[0])
