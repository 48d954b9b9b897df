"""Two ways to put a device function into numba-cuda-mlir's code, which give the same bits.

MLIR cannot say that inline assembly touches no memory, so a loop with some in it stores an array's
state on every pass. Link-time IR can say so, and the linker then inlines it. (For sm_100 and later,
CUDA 13.0 keeps the stores all the same.)
"""

import functools
from collections.abc import Sequence
from typing import Any

from numba_cuda_mlir import cuda
from numba_cuda_mlir._mlir import ir
from numba_cuda_mlir._mlir.dialects import arith, func, llvm
from numba_cuda_mlir.lowering_utilities import get_or_insert_function
from numba_cuda_mlir.numba_cuda.cudadrv import nvvm

from .._device_functions import FUNCTIONS, DeviceFunction

_MLIR_TYPES = {"u32": "i32", "u64": "i64", "i64": "i64", "f32": "f32", "f64": "f64"}
_LLVM_TYPES = _MLIR_TYPES | {"f32": "float", "f64": "double"}


def number_type(kind: str) -> Any:
    return ir.Type.parse(_MLIR_TYPES[kind])


def struct_type(kinds: Sequence[str]) -> Any:
    return llvm.StructType.get_literal([number_type(kind) for kind in kinds])


def pack(values: Sequence[Any], kinds: Sequence[str]) -> Any:
    struct = llvm.mlir_undef(struct_type(kinds))
    for index, value in enumerate(values):
        struct = llvm.insertvalue(struct, value, [index])
    return struct


def unpack(struct: Any, kinds: Sequence[str]) -> list[Any]:
    return [llvm.extractvalue(number_type(kind), struct, [n]) for n, kind in enumerate(kinds)]


def call(builder: Any, function: DeviceFunction, inputs: list[Any]) -> list[Any]:
    """The function's outputs."""
    if _draws_from_a_stored_state(function) and _may_link(builder.targetoptions):
        return _call_linked(builder, function, inputs)
    return _inline_assembly(function, inputs)


def _draws_from_a_stored_state(function: DeviceFunction) -> bool:
    """A classic engine's draws return its state, as its `advance` does, and then their values."""
    advance = FUNCTIONS.get(f"{function.name.partition('_')[0]}_advance")
    return advance is not None and len(function.outputs) > len(advance.outputs)


def _may_link(options: dict[str, Any]) -> bool:
    """Whether this is a kernel that is sure to go through link-time optimisation with us.

    A device function cannot know its caller's options, and PTX output is never linked.
    """
    refused = options.get("_lto_explicit") and not options.get("lto")
    return not (refused or any(map(options.get, ("device", "debug", "link", "_compile_output"))))


def _inline_assembly(function: DeviceFunction, inputs: list[Any]) -> list[Any]:
    inputs = function.operands(inputs, _inline_assembly)
    single = len(function.outputs) == 1
    result_type = number_type(function.outputs[0]) if single else struct_type(function.outputs)
    result = llvm.inline_asm(
        result_type, inputs, function.assembly, function.constraints, has_side_effects=False
    )
    results = [result] if single else unpack(result, function.outputs)
    # Spelled out, these are in the optimiser's sight, and it drops the branches on them.
    for output, source, mask in function.flags:
        bits = arith.constant(number_type("u32"), mask)
        results[output] = bits if source is None else arith.xori(inputs[source], bits)
    return results


def _call_linked(builder: Any, function: DeviceFunction, inputs: list[Any]) -> list[Any]:
    builder.link_external_item(_link_time_ir(function.name, builder.targetoptions["chip"]))
    outputs = [number_type(kind) for kind in function.outputs]
    slots = [builder.alloca(output) for output in outputs]
    prototype = ir.FunctionType.get([operand.type for operand in slots + inputs], [])
    get_or_insert_function(f"isorand_{function.name}", prototype, builder.mlir_gpu_module)
    func.call([], f"isorand_{function.name}", slots + inputs)
    return [llvm.load(output, slot) for output, slot in zip(outputs, slots, strict=True)]


@functools.cache
def _link_time_ir(name: str, chip: str) -> Any:
    """`void isorand_<name>(a pointer for each output, the inputs)`."""
    function, library = FUNCTIONS[name], nvvm.NVVM()
    outputs = [_LLVM_TYPES[kind] for kind in function.outputs]
    struct = f"{{{', '.join(outputs)}}}"
    slots = ", ".join(f"i8* %slot{n}" for n in range(len(outputs)))
    inputs = ", ".join(f"{_LLVM_TYPES[kind]} %input{n}" for n, kind in enumerate(function.inputs))
    assembly = function.assembly.replace("\n", r"\0A")
    lines = [
        'target triple = "nvptx64-nvidia-cuda"',
        f'target datalayout = "{library.data_layout}"',
        f"define void @isorand_{name}({slots}, {inputs}) alwaysinline {{",
        f'%all = call {struct} asm "{assembly}", "{function.constraints}"({inputs}) #0',
    ]
    for n, output in enumerate(outputs):
        lines += [
            f"%output{n} = extractvalue {struct} %all, {n}",
            f"%typed{n} = bitcast i8* %slot{n} to {output}*",
            f"store {output} %output{n}, {output}* %typed{n}",
        ]
    lines += [
        "ret void }",
        "attributes #0 = { readnone nounwind }",
        "!nvvmir.version = !{!0}",
        "!0 = !{{i32 {}, i32 {}}}".format(*library.get_ir_version()),
    ]
    options = {"arch": chip.replace("sm_", "compute_"), "gen-lto": None}
    return cuda.LTOIR(nvvm.compile_ir("\n".join(lines), **options), name=f"isorand_{name}.ltoir")
