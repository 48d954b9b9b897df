"""The primitives for numba-cuda-mlir, which has its own copy of Numba's types and builds MLIR."""

import operator
import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numba_cuda_mlir import extending
from numba_cuda_mlir._mlir import ir
from numba_cuda_mlir._mlir.dialects import arith, llvm
from numba_cuda_mlir.lowering.record import get_record_field_ptr
from numba_cuda_mlir.numba_cuda import types
from numba_cuda_mlir.numba_cuda.datamodel.models import PrimitiveModel
from numba_cuda_mlir.numba_cuda.np.numpy_support import from_dtype
from numba_cuda_mlir.numba_cuda.typing import signature
from numba_cuda_mlir.numba_cuda.typing.templates import AbstractTemplate

from . import _engines, _rng, _states, _typing, _xoroshiro
from ._import_hook import when_imported
from ._mlir_calls import call, number_type, pack, struct_type, unpack
from ._primitives import (
    JITABLE,
    PRIMITIVES,
    RNG_KINDS,
    Primitive,
    check_index,
    result_kinds,
    takes_rng,
)

_NUMBA_CUDA_ARRAYS = "numba.cuda.cudadrv.devicearray"


def _in_new_slot(builder: Any, struct: Any) -> Any:
    slot = builder.alloca(struct.type)
    llvm.store(struct, slot)
    return slot


class RngType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("isorand.Rng")


class RngModel(PrimitiveModel):  # type: ignore[misc]
    """A pointer to a stack slot, which the optimiser turns into registers. It is returned by
    value, into a slot of the caller's, since the callee's is gone by then."""

    def __init__(self, manager: Any, rng_type: RngType) -> None:
        super().__init__(manager, rng_type, llvm.PointerType.get())

    def get_return_type(self) -> Any:
        return struct_type(RNG_KINDS)

    def as_return(self, builder: Any, value: Any) -> Any:
        return llvm.load(struct_type(RNG_KINDS), value)

    def from_return(self, builder: Any, value: Any) -> Any:
        return _in_new_slot(builder, value)


def _converted(builder: Any, variable: Any, to_type: Any) -> Any:
    from_type = types.unliteral(builder.get_numba_type(variable))
    return builder.lower_cast(from_type, to_type, builder.load_var(variable))


def _lower(primitive: Primitive, builder: Any, arguments: Sequence[Any]) -> Any:
    given = [builder.get_numba_type(argument) for argument in arguments]
    function = _typing.function_of(primitive, given[0])
    _, _, *wanted = _typing.types_of_call(primitive, given, types, RngType())
    inputs = [_converted(builder, *pair) for pair in zip(arguments[1:], wanted, strict=True)]
    if takes_rng(function):
        slot = inputs[0]
        inputs[:1] = unpack(llvm.load(struct_type(RNG_KINDS), slot), RNG_KINDS)
    outputs = call(builder, function, inputs)
    if takes_rng(function):
        state, outputs = outputs[: len(RNG_KINDS)], outputs[len(RNG_KINDS) :]
        llvm.store(pack(state, RNG_KINDS), slot)
    if result_kinds(function) == RNG_KINDS:
        return _in_new_slot(builder, pack(outputs, RNG_KINDS))
    return outputs[0] if len(outputs) == 1 else tuple(outputs)


def _debugging() -> bool:
    """Compiles to the `debug` option of the function that it is inlined into."""
    raise NotImplementedError


def _lower_debugging(builder: Any, arguments: Sequence[Any]) -> Any:
    return arith.constant(ir.Type.parse("i1"), bool(builder.targetoptions.get("debug")))


def _check_index(array: Any, index: Any) -> None:
    if _debugging() and not -len(array) <= np.int64(index) < len(array):
        raise IndexError("state index is out of bounds")


def _register_builtin(key: Any, type_call: Callable[..., Any], lower: Callable[..., Any]) -> None:
    def generic(template: Any, arguments: Any, keywords: Any) -> Any:
        return type_call(*arguments)

    def assign(builder: Any, target: Any, arguments: Any, keywords: Any) -> None:
        builder.store_var(target, lower(builder, arguments))

    template = type(key.__name__, (AbstractTemplate,), {"key": key, "generic": generic})
    extending.typing_registry.register_global(key, types.Function(template))
    extending.lower_builtin(key, types.VarArg(types.Any))(assign)


def _register_primitive(primitive: Primitive) -> None:
    def type_call(*arguments: Any) -> Any:
        return signature(*_typing.types_of_call(primitive, arguments, types, RngType()))

    def lower(*arguments: Any) -> Any:
        return _lower(primitive, *arguments)

    _register_builtin(primitive, type_call, lower)


def _register_whole_words(dtype: np.dtype[Any]) -> None:
    """The compiler takes every record to be unaligned, and so moves its fields byte by byte."""
    record, word = from_dtype(dtype), from_dtype(dtype[0])

    def field(builder: Any, arguments: Any) -> Any:
        name = builder.get_numba_type(arguments[1]).literal_value
        return get_record_field_ptr(builder, builder.load_var(arguments[0]), record, name)[0]

    def read(builder: Any, target: Any, arguments: Any, keywords: Any) -> None:
        loaded = llvm.load(number_type(f"u{word.bitwidth}"), field(builder, arguments))
        builder.store_var(target, loaded)

    def write(builder: Any, target: Any, arguments: Any, keywords: Any) -> None:
        llvm.store(builder.load_var(arguments[2]), field(builder, arguments))

    for getitem in ("static_getitem", operator.getitem):
        extending.lower_builtin(getitem, record, types.StringLiteral)(read)
    for setitem in ("static_setitem", operator.setitem):
        extending.lower_builtin(setitem, record, types.StringLiteral, word)(write)


def _accept_numba_cuda_arrays() -> None:
    """A program on both compilers is given numba-cuda's arrays, whose types mean nothing here."""

    def type_of(array: Any, context: Any) -> Any:
        return types.Array(from_dtype(array.dtype), array.ndim, array._numba_type_.layout)

    # The simulator has no such class.
    if array_class := getattr(sys.modules[_NUMBA_CUDA_ARRAYS], "DeviceNDArray", None):
        extending.typeof_impl.register(array_class)(type_of)


def _register() -> None:
    when_imported(_NUMBA_CUDA_ARRAYS, _accept_numba_cuda_arrays)
    for dtype in [*_states.DTYPES, _rng.rng_dtype]:
        _register_whole_words(dtype)
    extending.register_model(RngType)(RngModel)
    for primitive in PRIMITIVES:
        _register_primitive(primitive)
    _register_builtin(_debugging, lambda: signature(types.boolean), _lower_debugging)
    stand_ins: dict[Any, Any] = {
        check_index: _check_index,
        _rng.Rng: _rng.new_rng,
        _engines.init_xoroshiro128p_states_cpu: _xoroshiro.init_states_in_turn,
    }
    # An overload that is called and not inlined can neither take a dtype nor see `debug`.
    options = {"typing_registry": extending.typing_registry, "inline": "always"}
    for function, body in ({function: function for function in JITABLE} | stand_ins).items():
        extending.overload(function, **options)(_typing.always(body))
    for name, method in _rng.METHODS.items():
        extending.overload_method(RngType, name, **options)(_typing.always(method))
    extending.refresh_registries(include_uninitialized_cuda=False)


_register()
