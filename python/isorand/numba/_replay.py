"""Short device functions as LLVM IR for a CPU, where a call would cost more than they do.

The IR repeats the Rust function's PTX, an instruction for an instruction. Every register holds
an integer, and a float is its bits.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import ir

from .._device_functions import DeviceFunction

I64 = ir.IntType(64)
FLOATS = {32: ir.FloatType(), 64: ir.DoubleType()}
MANTISSA_BITS = {32: 23, 64: 52}
# Numba's `fastmath` leaves alone an instruction that has a flag.
EXACT = ("nnan",)

# A name, the widths of its result and of its operands, and then their registers or numbers.
Instruction = tuple[str, int, int, list[str]]


def _real(builder: Any, bits: Any) -> Any:
    return builder.bitcast(bits, FLOATS[bits.type.width])


def _resize(builder: Any, bits: Any, width: int) -> Any:
    return (builder.zext if width > bits.type.width else builder.trunc)(bits, ir.IntType(width))


def _funnel(builder: Any, low: Any, high: Any, shift: Any) -> Any:
    prototype = ir.FunctionType(low.type, [low.type] * 3)
    function = builder.module.declare_intrinsic("llvm.fshl", [low.type], prototype)
    return builder.call(function, [high, low, shift])


def _to_float(builder: Any, word: Any, width: int) -> Any:
    """x86 converts only signed words, and LLVM's own way round that is a branch on a random bit."""
    word = _resize(builder, word, 64)
    top = builder.lshr(word, I64(63))
    # The bit that is shifted out still counts in the rounding.
    halved = builder.or_(builder.lshr(word, top), builder.and_(word, top))
    bits = builder.bitcast(builder.sitofp(halved, FLOATS[width]), ir.IntType(width))
    doubling = builder.shl(top, I64(MANTISSA_BITS[width]))
    return builder.add(bits, _resize(builder, doubling, width))


def _less(builder: Any, a: Any, b: Any) -> Any:
    return builder.fcmp_ordered("<", _real(builder, a), _real(builder, b), flags=EXACT)


# Each is right for the operands that `_instructions` lets through.
OPERATIONS: dict[str, Callable[..., Any]] = {
    "mov": lambda _, a: a,
    "cvt": lambda _, a: a,
    "add": lambda on, a, b: on.add(a, b),
    "mul.lo": lambda on, a, b: on.mul(a, b),
    "mad.lo": lambda on, a, b, c: on.add(on.mul(a, b), c),
    "and": lambda on, a, b: on.and_(a, b),
    "or": lambda on, a, b: on.or_(a, b),
    "xor": lambda on, a, b: on.xor(a, b),
    "lop3": lambda on, a, b, c, _: on.xor(on.xor(a, b), c),
    "shl": lambda on, a, bits: on.shl(a, bits),
    "shr": lambda on, a, bits: on.lshr(a, bits),
    "bfe": lambda on, a, low, bits: on.and_(on.lshr(a, low), a.type(2**bits.constant - 1)),
    "shf.l.wrap": _funnel,
    "mul.rn": lambda on, a, b: on.fmul(_real(on, a), _real(on, b), flags=EXACT),
    "min": lambda on, a, b: on.select(_less(on, a, b), a, b),
}
_SPELLINGS = re.compile(
    r"(mov|and|or|xor|shf\.l\.wrap)\.b\d\d [^{]*|(add|mul\.lo|mad\.lo)\.s\d\d .*|lop3\.b.* 0x96"
    r"|(shl\.b|shr\.u)\d\d .* \d+|bfe\.u32 .* \d+, \d+|(mul\.rn|min)\.f\d\d .*"
    r"|cvt\.(u|rn\.f)\d\d\.u\d\d .*"
)
# A GPU does these two on the halves of a word, and LLVM would not put them together again.
_ROTATION_PAST_HALF = re.compile(
    r"mov.b64 \{(\w+), (\w+)\}, (?P<word>\w+); shf.l.wrap.b32 (\w+), \2, \1, (?P<bits>\d+); "
    r"shf.l.wrap.b32 (\w+), \1, \2, (?P=bits); mov.b64 (?P<result>\w+), \{\6, \4\};"
)
_XOR_OF_THREE = re.compile(
    r"mov.b64 \{a0, a1\}, (\w+); mov.b64 \{b0, b1\}, (\w+); mov.b64 \{c0, c1\}, (\w+); "
    r"lop3.b32 a0, a0, b0, c0, 0x96; lop3.b32 a1, a1, b1, c1, 0x96; mov.b64 (\w+), \{a0, a1\};"
)


def _on_whole_words(text: str) -> str:
    def rotation(found: re.Match[str]) -> str:
        word = found["word"]
        return f"shf.l.wrap.b64 {found['result']}, {word}, {word}, {32 + int(found['bits'])};"

    text = _ROTATION_PAST_HALF.sub(rotation, text)
    return _XOR_OF_THREE.sub(r"lop3.b64 \4, \1, \2, \3, 0x96;", text)


@cache
def _instructions(assembly: str) -> list[Instruction] | None:
    """None if there is a branch, or any other instruction that is not known here."""
    instructions = []
    for statement in _on_whole_words(assembly.replace("/**/", "").replace("\n", " ")).split(";"):
        statement = statement.lstrip("{} ")
        if not statement or statement.startswith(".reg"):
            continue
        if not _SPELLINGS.fullmatch(statement):
            return None
        opcode, names = statement.split(" ", 1)
        widths = [int(width) for width in re.findall(r"\.[bsuf](\d\d)", opcode)]
        name = re.sub(r"\.[bsuf]\d\d", "", opcode)
        instructions.append((name, widths[0], widths[-1], names.split(", ")))
    return instructions


def can_replay(function: DeviceFunction) -> bool:
    return function.first_step is None and _instructions(function.assembly) is not None


def replay(builder: Any, function: DeviceFunction, inputs: list[Any]) -> list[Any]:
    """The bits of the outputs, given those of the inputs."""
    registers = {f"${len(function.outputs) + n}": bits for n, bits in enumerate(inputs)}

    def read(name: str, width: int) -> Any:
        if name in registers:
            return registers[name]
        is_float = name.startswith(("0f", "0d"))
        return ir.IntType(width)(int(name[2:], 16) if is_float else int(name, 0))

    for name, width, operand_width, (result, *names) in _instructions(function.assembly) or ():
        operands = [read(operand, operand_width) for operand in names]
        if name == "cvt.rn":
            value = _to_float(builder, operands[0], width)
        else:
            value = OPERATIONS[name](builder, *operands)
        if value.type in FLOATS.values():
            value = builder.bitcast(value, ir.IntType(width))
        registers[result] = _resize(builder, value, width)
    return [registers[f"${n}"] for n in range(len(function.outputs))]
