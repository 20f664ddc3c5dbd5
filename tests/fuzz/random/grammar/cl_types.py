"""OpenCL C's types, with their layout in memory."""

from dataclasses import dataclass
from typing import Callable, Iterator, Union

from grammar.halfs import either

SIGNED = {8: "char", 16: "short", 32: "int", 64: "long"}
INTEGERS = [prefix + name for name in SIGNED.values() for prefix in ("", "u")]
BITS = {"half": 16, "float": 32, "double": 64,
        **{prefix + name: bits for bits, name in SIGNED.items() for prefix in ("", "u")}}


@dataclass(frozen=True)
class Number:
    """A scalar, if the width is 1, or a vector."""
    element: str
    width: int = 1

    def __str__(self) -> str:
        return either(self.name, "ushort" + self.suffix) if self.element == "half" else self.name

    @property
    def suffix(self) -> str:
        return str(self.width) if self.width > 1 else ""

    @property
    def name(self) -> str:
        return self.element + self.suffix

    @property
    def bits(self) -> int:
        return BITS[self.element]

    @property
    def size(self) -> int:
        return self.bits // 8 * (4 if self.width == 3 else self.width)

    @property
    def alignment(self) -> int:
        return self.size

    @property
    def is_integer(self) -> bool:
        return self.element in INTEGERS

    @property
    def is_unsigned(self) -> bool:
        return self.element.startswith("u")

    @property
    def is_promoted(self) -> bool:
        """Whether operators first convert it to int."""
        return self.is_integer and self.width == 1 and self.bits < 32

    @property
    def lowest(self) -> int:
        return 0 if self.is_unsigned else -(1 << self.bits - 1)

    @property
    def highest(self) -> int:
        return self.lowest + (1 << self.bits) - 1

    @property
    def scalar(self) -> "Number":
        return Number(self.element)

    @property
    def signed(self) -> "Number":
        return self.of(SIGNED[self.bits])

    @property
    def unsigned(self) -> "Number":
        return self.of("u" + SIGNED[self.bits])

    def of(self, element: str) -> "Number":
        return Number(element, self.width)

    def with_bits(self, bits: int) -> "Number":
        return self.of(("u" if self.is_unsigned else "") + SIGNED[bits])


@dataclass(frozen=True)
class Array:
    element: "Type"
    length: int

    @property
    def size(self) -> int:
        return self.element.size * self.length

    @property
    def alignment(self) -> int:
        return self.element.alignment


@dataclass(frozen=True)
class Record:
    """A struct or a union, whose members are called m0, m1 and so on."""
    name: str
    members: tuple["Type", ...]
    is_union: bool = False
    packed: bool = False
    aligned: int = 0

    def __str__(self) -> str:
        return self.name

    @property
    def alignment(self) -> int:
        return max(self.aligned, *(1 if self.packed else member.alignment for member in self.members))

    @property
    def offsets(self) -> list[int]:
        offsets: list[int] = []
        end = 0
        for member in self.members:
            offsets.append(0 if self.is_union else end if self.packed else round_up(end, member.alignment))
            end = offsets[-1] + member.size
        return offsets

    @property
    def size(self) -> int:
        return round_up(self.offsets[-1] + self.members[-1].size, self.alignment)

    def definition(self) -> str:
        attributes = ["packed"] * self.packed + [f"aligned({self.aligned})"] * bool(self.aligned)
        head = "union" if self.is_union else "struct"
        if attributes:
            head += f" __attribute__(({', '.join(attributes)}))"
        members = " ".join(declare(member, f"m{index}") + ";" for index, member in enumerate(self.members))
        return f"typedef {head} {{ {members} }} {self.name};"


Type = Union[Number, Array, Record]

INT = Number("int")
UINT = Number("uint")


def round_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


def declare(type_: Type, name: str) -> str:
    if isinstance(type_, Array):
        return declare(type_.element, f"{name}[{type_.length}]")
    return f"{type_} {name}"


def declare_pointer(type_: Type, name: str = "") -> str:
    """Without a name, this is the type for a cast."""
    return declare(type_, f"(*{name})") if isinstance(type_, Array) else f"{type_}* {name}".rstrip()


def parts(type_: Union[Array, Record]) -> list[tuple[int, Type]]:
    """The offset and type of each part that an initialiser sets. For a union that is the first member."""
    if isinstance(type_, Array):
        return [(index * type_.element.size, type_.element) for index in range(type_.length)]
    return list(zip(type_.offsets, type_.members))[:1 if type_.is_union else None]


def numbers_in(type_: Type, start: int = 0) -> Iterator[tuple[int, Number]]:
    if isinstance(type_, Number):
        yield start, type_
    else:
        for offset, part in parts(type_):
            yield from numbers_in(part, start + offset)


def contains(type_: Type, wanted: Callable[[Type], bool]) -> bool:
    if wanted(type_):
        return True
    if isinstance(type_, Array):
        return contains(type_.element, wanted)
    return isinstance(type_, Record) and any(contains(member, wanted) for member in type_.members)
