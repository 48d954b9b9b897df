"""The primitives for Numba's CPU compiler and for numba-cuda, which both build LLVM IR."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import binding, ir
from numba.core import cgutils, errors, types
from numba.core.datamodel import models
from numba.core.targetconfig import ConfigStack
from numba.core.typing import signature
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, overload, overload_method, register_model

from .. import _native
from .._device_functions import DeviceFunction
from . import _engines, _replay, _rng, _typing, _xoroshiro
from ._primitives import (
    JITABLE,
    PRIMITIVES,
    RNG_KINDS,
    Primitive,
    check_index,
    result_kinds,
    takes_rng,
)

I32, I64 = ir.IntType(32), ir.IntType(64)
IR_TYPES = {"u32": I32, "u64": I64, "i64": I64, "f32": ir.FloatType(), "f64": ir.DoubleType()}
RNG_STRUCT = ir.LiteralStructType([IR_TYPES[kind] for kind in RNG_KINDS])


class RngType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("isorand.Rng")


class RngModel(models.DataModel):  # type: ignore[misc]
    """A pointer to a stack slot, which the optimiser turns into registers. It is returned by
    value, into a slot of the caller's, since the callee's is gone by then."""

    def get_value_type(self) -> Any:
        return RNG_STRUCT.as_pointer()

    def get_data_type(self) -> Any:
        # A container would hand out copies, and each copy would repeat the same numbers.
        raise errors.TypingError("an Rng cannot be kept in a container: use Rng.store and load_rng")

    def as_argument(self, builder: Any, value: Any) -> Any:
        return value

    from_argument = as_argument

    def get_return_type(self) -> Any:
        return RNG_STRUCT

    def as_return(self, builder: Any, value: Any) -> Any:
        return builder.load(value)

    def from_return(self, builder: Any, value: Any) -> Any:
        return cgutils.alloca_once_value(builder, value)


def _on_gpu(builder: Any) -> bool:
    return bool(builder.module.triple.startswith("nvptx"))


def _unpack(builder: Any, struct: Any) -> list[Any]:
    return [builder.extract_value(struct, index) for index in range(len(struct.type))]


def _inline_assembly(builder: Any, function: DeviceFunction, inputs: list[Any]) -> list[Any]:
    inputs = function.operands(inputs, partial(_inline_assembly, builder))
    outputs = [IR_TYPES[kind] for kind in function.outputs]
    result = outputs[0] if len(outputs) == 1 else ir.LiteralStructType(outputs)
    prototype = ir.FunctionType(result, [value.type for value in inputs])
    call = builder.asm(
        prototype, function.assembly, function.constraints, inputs, side_effect=False
    )
    # Without these, a state in an array is stored and loaded again around every draw.
    call.attributes.add("readnone")
    call.attributes.add("nounwind")
    results = [call] if len(outputs) == 1 else _unpack(builder, call)
    for output, source, mask in function.flags:
        results[output] = builder.xor(I32(0) if source is None else inputs[source], I32(mask))
    return results


def _call_extension(builder: Any, function: DeviceFunction, inputs: list[Any]) -> list[Any]:
    slots = cgutils.alloca_once(builder, ir.ArrayType(I64, _native.SLOTS), zfill=False)
    slots.align = 8

    def slot(index: int, ir_type: Any) -> Any:
        return builder.bitcast(cgutils.gep_inbounds(builder, slots, 0, index), ir_type.as_pointer())

    # A load stalls unless it is as wide as the store before it. So whole slots are stored, and
    # every access is atomic, which keeps it from being merged with its neighbour.
    for index, value in enumerate(inputs):
        if value.type in (I32, ir.FloatType()):
            value = builder.zext(builder.bitcast(value, I32), I64)
        builder.store_atomic(value, slot(index, value.type), "unordered", 8)
    prototype = ir.FunctionType(ir.VoidType(), [slots.type])
    builder.call(
        cgutils.get_or_insert_function(builder.module, prototype, _symbol(function)), [slots]
    )
    results = [slot(index, IR_TYPES[kind]) for index, kind in enumerate(function.outputs)]
    return [builder.load_atomic(result, "unordered", 8) for result in results]


def _inline_or_call(builder: Any, function: DeviceFunction, inputs: list[Any]) -> list[Any]:
    if not _replay.can_replay(function):
        return _call_extension(builder, function, inputs)
    bits = [
        builder.bitcast(value, ir.IntType(int(kind[1:])))
        for value, kind in zip(inputs, function.inputs, strict=True)
    ]
    outputs = zip(_replay.replay(builder, function, bits), function.outputs, strict=True)
    return [builder.bitcast(value, IR_TYPES[kind]) for value, kind in outputs]


def _symbol(function: DeviceFunction) -> str:
    """Code refers to a name and not an address, so that `cache=True` works."""
    return f"isorand_{function.name}"


def _lower(primitive: Primitive, context: Any, builder: Any, typed: Any, values: Any) -> Any:
    function = _typing.function_of(primitive, typed.args[0])
    inputs = list(values[1:])
    if takes_rng(function):
        inputs[:1] = _unpack(builder, builder.load(values[1]))
    outputs = (_inline_assembly if _on_gpu(builder) else _inline_or_call)(builder, function, inputs)
    if takes_rng(function):
        state, outputs = outputs[: len(RNG_KINDS)], outputs[len(RNG_KINDS) :]
        builder.store(cgutils.make_anonymous_struct(builder, state), values[1])
    if result_kinds(function) == RNG_KINDS:
        return cgutils.alloca_once_value(builder, cgutils.make_anonymous_struct(builder, outputs))
    if len(outputs) == 1:
        return outputs[0]
    return context.make_tuple(builder, typed.return_type, outputs)


def _lower_check_index(context: Any, builder: Any, typed: Any, values: Any) -> Any:
    if not _on_gpu(builder) or context.enable_debuginfo:
        array = context.make_array(typed.args[0])(context, builder, values[0])
        length, index = builder.extract_value(array.shape, 0), values[1]
        outside = builder.icmp_unsigned(
            ">=", builder.add(index, length), builder.add(length, length)
        )
        with cgutils.if_unlikely(builder, outside):
            context.call_conv.return_user_exc(
                builder, IndexError, ("state index is out of bounds",)
            )
    return context.get_dummy_value()


def _register_builtin(key: Any, type_call: Callable[..., Any], lower: Callable[..., Any]) -> None:
    def generic(template: Any, arguments: Any, keywords: Any) -> Any:
        return type_call(*arguments)

    template = type(key.__name__, (AbstractTemplate,), {"key": key, "generic": generic})
    infer_global(key, types.Function(template))
    lower_builtin(key, types.VarArg(types.Any))(lower)


def _register_primitive(primitive: Primitive) -> None:
    def type_call(*arguments: Any) -> Any:
        return signature(*_typing.types_of_call(primitive, arguments, types, RngType()))

    def lower(*arguments: Any) -> Any:
        return _lower(primitive, *arguments)

    _register_builtin(primitive, type_call, lower)
    for function in primitive.functions:
        binding.add_symbol(_symbol(function), function.address)


def _in_debug_kernel() -> bool:
    flags = ConfigStack.top_or_none()
    return hasattr(flags, "compute_capability") and bool(flags.debuginfo)


def _overload(function: Callable[..., Any], body: Callable[..., Any]) -> None:
    """A kernel's `debug` reaches only code that is inlined into it, and only from there can it name
    an exception. Inlining is five times slower to compile, so it is kept for that case."""

    def needs_inlining() -> bool:
        return "index" in inspect.signature(body).parameters and _in_debug_kernel()

    overload(function)(_typing.always(body, unless=needs_inlining))
    overload(function, inline="always")(_typing.always(body, unless=lambda: not needs_inlining()))


def _register() -> None:
    register_model(RngType)(RngModel)
    for primitive in PRIMITIVES:
        _register_primitive(primitive)
    _register_builtin(
        check_index, lambda array, _: signature(types.none, array, types.int64), _lower_check_index
    )
    stand_ins: dict[Any, Any] = {
        _rng.Rng: _rng.new_rng,
        _engines.init_xoroshiro128p_states_cpu: _xoroshiro.init_states_in_turn,
    }
    for function, body in ({function: function for function in JITABLE} | stand_ins).items():
        _overload(function, body)
    for name, method in _rng.METHODS.items():
        inline = "always" if name == "store" else "never"
        overload_method(RngType, name, inline=inline)(_typing.always(method))


_register()
