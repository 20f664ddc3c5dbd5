"""Fills the holes in a pattern such as "add_sat({x}, {y})" for one type.

| hole              | stands for                                                                  |
| x, y, z           | A new expression at each use                                                |
| a, b, c           | A variable, the same one at each use                                        |
| n                 | The same, as a shift count; for a scalar it may have another type           |
| s                 | An expression of the scalar type                                            |
| signed, unsigned  | An expression of the signed or unsigned integer type of the same size       |
| T                 | The type                                                                    |
| #7                | That literal                                                                |
| bits, top         | The number of bits in an element, and one less                              |
| k, rest           | A literal between 1 and top, and bits - k                                   |
| mask, power, some | A literal: low bits that are all set; a power of two; any from 2 up         |
| min, max          | The type's limits                                                           |
"""

import re

from grammar.cl_types import Number
from grammar.conversions import half_as_float
from grammar.scope import Scope
from grammar.values import literal, random_integer


def calls_built_in(pattern: str) -> bool:
    return bool(re.search(r"\w\(", pattern))


def fill(scope: Scope, pattern: str, type_: Number, depth: int) -> str:
    rng = scope.rng
    k = rng.choice([rng.randint(1, type_.bits - 1), 8 * rng.randint(1, 7) % type_.bits or 4])
    numbers = {"bits": type_.bits, "top": type_.bits - 1, "k": k, "rest": type_.bits - k, "min": type_.lowest,
               "max": type_.highest, "mask": (1 << rng.randint(1, type_.bits - 1)) - 1,
               "power": 1 << rng.randint(1, type_.bits - 2),
               "some": max(2, min(type_.highest, abs(random_integer(rng, type_.signed))))}
    named: dict[str, str] = {}

    def operand(hole: str) -> str:
        if hole in numbers:
            return literal(type_, numbers[hole])
        if hole.startswith("#"):
            return literal(type_, int(hole[1:]))
        if hole in ("x", "y", "z", "s"):
            return scope.value(type_.scalar if hole == "s" else type_, depth - 1)
        if hole not in named:
            is_other = hole == "n" and type_.width == 1 and scope.chance(0.5)
            named[hole] = scope.named_value(type_.of("uint") if is_other else type_, depth - 1)
        return named[hole]

    def replacement(match: re.Match[str]) -> str:
        hole = match[1]
        if hole == "T":
            return str(type_)
        if hole in ("signed", "unsigned"):
            return scope.value(type_.signed if hole == "signed" else type_.unsigned, depth - 1)
        return half_as_float(type_.scalar if hole == "s" else type_, operand(hole), calls_built_in(pattern))

    return re.sub(r"\{([#\w-]+)\}", replacement, pattern)
