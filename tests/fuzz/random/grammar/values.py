"""Random values of any type, as initialisers and as the bytes that the host passes."""

import struct
from random import Random
from typing import NamedTuple

from grammar.cl_types import Number, Type, parts
from grammar.halfs import either

# Each real number in a variable is a multiple of 1/64, and no larger than this. reals.py says why.
REAL_LIMITS = {"half": 2.0 ** 15, "float": 2.0 ** 64, "double": 2.0 ** 64}

_DIGITS = {"half": 11, "float": 24, "double": 53}
_FORMATS = {"char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i", "uint": "I", "long": "q", "ulong": "Q",
            "half": "e", "float": "f", "double": "d"}

# Padding is not zero, so that a read at a wrong offset shows.
PADDING = b"\xa5"


class Value(NamedTuple):
    text: str  # An initialiser. For a number it is an expression too.
    data: bytes


def decode(element: str, data: bytes) -> list[float]:
    return [number for number, in struct.iter_unpack("<" + _FORMATS[element], data)]


def literal(type_: Number, number: float) -> str:
    """An expression of exactly this type, with the number in each element."""
    scalar = _scalar_literal(type_.scalar, number)
    return scalar if type_.width == 1 else f"(({type_})({scalar}))"


def _scalar_literal(type_: Number, number: float) -> str:
    if type_.element == "half":
        bits = int.from_bytes(struct.pack("<e", number), "little")
        return either(f"((half){float(number)!r}f)", f"((ushort){bits})")
    if type_.is_promoted:
        return f"(({type_}){number})"
    if not type_.is_integer:
        text = repr(float(number)) + ("f" if type_.element == "float" else "")
    else:
        suffix = {"int": "", "uint": "u", "long": "L", "ulong": "UL"}[type_.element]
        if number == type_.lowest and number < 0:
            return f"({number + 1}{suffix} - 1)"
        text = (hex(int(number)) if type_.is_unsigned and number > 999 else str(number)) + suffix
    return f"({text})" if text.startswith("-") else text


def random_integer(rng: Random, type_: Number) -> int:
    """Often one at which an operation changes its behaviour: a limit, a power of two, or a shift count too large."""
    kind = rng.randrange(10)
    if kind == 0:
        number = rng.choice([0, 1, -1, type_.lowest, type_.highest])
    elif kind == 1:
        number = rng.choice([1, -1]) * (1 << rng.randrange(type_.bits)) + rng.randint(-1, 1)
    elif kind == 2:
        number = rng.randint(-20, 140)
    elif kind == 3:
        number = rng.getrandbits(rng.randint(1, type_.bits))
    else:
        number = rng.getrandbits(type_.bits)
    return (number - type_.lowest) % (1 << type_.bits) + type_.lowest


def random_real(rng: Random, type_: Number) -> float:
    digits = _DIGITS[type_.element]
    kind = rng.randrange(8)
    if kind == 0:
        number = rng.choice([0.0, 0.5, 1.0, 1.5, 2.5, 127.5, 255.5, 2.0 ** rng.choice([7, 8, 15, 16, 31, 32, 63, 64])])
    elif kind < 4:
        number = rng.getrandbits(rng.randint(4, min(digits, 16))) / 64
    else:
        number = rng.getrandbits(digits) * 2.0 ** (rng.randint(-6, 0) if kind < 7 else rng.randint(0, 40))
    return rng.choice([1, 1, -1]) * min(number, REAL_LIMITS[type_.element])


def random_value(rng: Random, type_: Type, partial: bool = False, zero: bool = False) -> Value:
    """With `partial`, the initialiser may leave the last parts of an array or a struct out, which makes them zero."""
    if isinstance(type_, Number):
        draw = random_integer if type_.is_integer else random_real
        numbers = [0 if zero else draw(rng, type_) for _ in range(type_.width)]
        data = struct.pack(f"<{type_.width}{_FORMATS[type_.element]}", *numbers).ljust(type_.size, PADDING)
        if type_.width == 1 or zero:
            return Value(literal(type_, numbers[0]), data)
        texts = [str(number) if type_.scalar.is_promoted else literal(type_.scalar, number)
                 for number in numbers]
        return Value(f"(({type_})({', '.join(texts)}))", data)

    members = parts(type_)
    written = 1 if zero else rng.randint(1, len(members)) if partial else len(members)
    buffer = bytearray(PADDING * type_.size)
    texts = []
    for index, (offset, member) in enumerate(members):
        value = random_value(rng, member, partial, zero or index >= written)
        buffer[offset:offset + member.size] = value.data
        texts.append(value.text)
    return Value("{" + ", ".join(texts[:written]) + "}", bytes(buffer))
