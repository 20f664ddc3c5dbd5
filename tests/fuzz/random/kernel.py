"""A test kernel as a list of pieces, so that the part of it behind one output can be cut out."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Iterable, Literal

from grammar.halfs import helpers_for, with_halfs, without_halfs

Place = Literal["file", "parameter", "body"]


@dataclass
class Output:
    """`count` numbers of the scalar type `element`, at `offset` in each work-item's part of the output buffer."""
    offset: int
    element: str
    count: int


@dataclass
class Piece:
    """A declaration in the file, a parameter of the kernel, or a statement in its body.

    A statement that declares nothing can be dropped, and the kernel still has one defined result.
    """
    place: Place
    text: str
    writes: list[str]  # The names that it declares or assigns to.
    note: str = ""  # The value that the host passes, for a reader.
    argument: str = ""  # For a parameter: its value, as runner.cpp takes it.
    outputs: list[Output] = field(default_factory=list)

    def names(self) -> frozenset[str]:
        return _names_in(self.text)


@lru_cache(maxsize=1024)
def _names_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\b[A-Za-z_]\w*", text))


@dataclass
class Kernel:
    """Each piece comes after those that it depends on."""
    name: str
    items: int
    group_size: int
    output_size: int  # In bytes, for each work-item.
    input: str  # In hexadecimal.
    pieces: list[Piece]

    @staticmethod
    def from_json(members: dict[str, Any]) -> "Kernel":
        pieces = [replace(Piece(**piece), outputs=[Output(**output) for output in piece["outputs"]])
                  for piece in members["pieces"]]
        return replace(Kernel(**members), pieces=pieces)

    def length(self) -> int:
        return sum(len(piece.text) for piece in self.pieces)

    def pieces_in(self, place: Place) -> list[Piece]:
        return [piece for piece in self.pieces if piece.place == place]

    def slice(self, roots: list[Piece]) -> "Kernel":
        """The kernel with only these pieces, and the earlier ones that write a name which they use, and so on."""
        kept: list[Piece] = []
        needed: set[str] = set()
        for piece in reversed(self.pieces):
            if any(piece is root for root in roots) or needed.intersection(piece.writes):
                kept.append(piece)
                needed |= piece.names()
        return replace(self, pieces=kept[::-1])

    def without_unused_pieces(self) -> "Kernel":
        return self.slice([piece for piece in self.pieces if piece.outputs])

    def definition(self, notes: bool) -> str:
        def note_of(piece: Piece) -> str:
            return f" /* {piece.note} */" if notes and piece.note else ""

        parameters = ["global uchar* out, global uchar* in, constant uchar* constant_in"]
        parameters += [piece.text + note_of(piece) for piece in self.pieces_in("parameter")]
        body = [f"out += get_global_id(0) * {self.output_size};"] if self.items > 1 else []
        body += [piece.text + note_of(piece) for piece in self.pieces_in("body")]
        return f"kernel void {self.name}(" + ",\n        ".join(parameters) + ") " + braces(body)


def braces(statements: Iterable[str]) -> str:
    return "{\n" + "".join(f"    {line}\n" for statement in statements for line in statement.split("\n")) + "}"


def program_text(kernels: list[Kernel], emulate_halfs: bool = False, notes: bool = False) -> str:
    """One program with all the kernels. A declaration that several of them have appears once."""
    parts: list[str] = []
    for kernel in kernels:
        parts += [piece.text for piece in kernel.pieces_in("file")] + [kernel.definition(notes)]
    marked = "\n".join(dict.fromkeys(parts)) + "\n"
    text = without_halfs(marked) if emulate_halfs else with_halfs(marked)
    text = helpers_for(text, emulate_halfs) + text
    has_halfs = with_halfs(marked) != without_halfs(marked)
    extensions = {"fp16": has_halfs and not emulate_halfs, "fp64": "double" in text,
                  "int64_base_atomics": "atom_" in text}
    return "".join(f"#pragma OPENCL EXTENSION cl_khr_{name} : enable\n" for name in extensions
                   if extensions[name]) + text
