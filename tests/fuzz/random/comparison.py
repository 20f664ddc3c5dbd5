"""Compares two output buffers of a kernel, statement by statement."""

from typing import NamedTuple

from grammar.cl_types import BITS
from grammar.values import decode
from kernel import Kernel, Output, Piece


class Difference(NamedTuple):
    statement: Piece
    output: Output  # The first of the statement's outputs that differs.
    item: int


def _digits(kernel: Kernel, buffer: str, output: Output, item: int) -> str:
    start = item * kernel.output_size + output.offset
    return buffer[2 * start:2 * start + output.count * BITS[output.element] // 4]


def differences(kernel: Kernel, first: str, second: str) -> list[Difference]:
    """At most one for each statement. Padding does not count."""
    found = []
    for piece in kernel.pieces if first != second else []:
        found += [Difference(piece, output, item) for item in range(kernel.items) for output in piece.outputs
                  if _digits(kernel, first, output, item) != _digits(kernel, second, output, item)][:1]
    return found


def value_at(kernel: Kernel, buffer: str, where: Difference) -> str:
    data = bytes.fromhex(_digits(kernel, buffer, where.output, where.item))
    return ", ".join(str(number) for number in decode(where.output.element, data))
