"""Writes random.cl, with random structs and signatures, and cases.inc, in which a host passes known values to them.

    generate.py <seed> <kernels> [<scalar type to leave out>...]

Each kernel copies every number in its arguments to `out`. host.c then compares those with what it passed.
"""

import random
import sys
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Iterator, Union

PREFIX = "kernels_typed_random_"
SCALARS = ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"]


@dataclass
class Number:
    scalar: str
    lanes: int = 1

    @property
    def name(self) -> str:
        return self.scalar + (str(self.lanes) if self.lanes > 1 else "")


@dataclass
class Enum:
    name: str
    values: list[int]


@dataclass
class Member:
    name: str  # Empty for an unnamed struct or union.
    type: "Type"
    extents: list[int]


@dataclass
class Struct:
    name: str  # Empty if it is defined inside another.
    is_union: bool
    members: list[Member] = field(default_factory=list)


Type = Union[Number, Enum, Struct]


@dataclass
class Leaf:
    """One scalar inside a value."""

    in_kernel: str
    in_host: str
    host_type: str
    value: int


def host_type(of: Type) -> str:
    return ("cl_" if isinstance(of, Number) else PREFIX) + of.name


class Generator:
    def __init__(self, seed: int, scalars: list[str]) -> None:
        self.dice, self.scalars = random.Random(seed), scalars
        self.definitions: list[str] = []
        self.count = 0

    def one_in(self, count: int) -> bool:
        return self.dice.randrange(count) == 0

    def new_name(self, letter: str) -> str:
        self.count += 1
        return f"{letter}{self.count}"

    def number(self) -> Number:
        return Number(self.dice.choice(self.scalars), self.dice.choice([1, 1, 1, 1, 1, 2, 3, 3, 4, 8, 16]))

    def enum(self) -> Enum:
        enum = Enum(self.new_name("E"), self.dice.sample(range(-3, 100), 3))
        values = ", ".join(f"{enum.name}_{i} = {value}" for i, value in enumerate(enum.values))
        self.definitions.append(f"typedef enum {{ {values} }} {enum.name};")
        return enum

    def attributes(self) -> str:
        chosen = ["packed"] * self.one_in(4) + [f"aligned({2 ** self.dice.randint(1, 6)})"] * self.one_in(5)
        return f" __attribute__(({', '.join(chosen)}))" if chosen else ""

    def struct_body(self, name: str, depth: int) -> tuple[Struct, str]:
        struct, lines = Struct(name, is_union=self.one_in(4)), []
        for _ in range(self.dice.randint(1, 4)):
            member = Member(self.new_name("m"), self.number(), [])
            if depth > 0 and self.one_in(5):
                member.type, spelling = self.struct_body("", depth - 1)
                member.name = "" if self.one_in(2) else member.name
            else:
                member.type = self.any_type(depth)
                spelling = member.type.name
            if member.name and self.one_in(4):
                member.extents = [self.dice.randint(1, 3) for _ in range(self.dice.randint(1, 2))]
            brackets = "".join(f"[{extent}]" for extent in member.extents)
            attributes = self.attributes() if member.name and self.one_in(3) else ""
            lines.append(f"{spelling} {member.name}{brackets}{attributes};")
            struct.members.append(member)
        return struct, f"{'union' if struct.is_union else 'struct'}{self.attributes()} {{ {' '.join(lines)} }}"

    def struct(self, depth: int) -> Struct:
        struct, text = self.struct_body(self.new_name("S"), depth)
        self.definitions.append(f"typedef {text} {struct.name};")
        return struct

    def any_type(self, depth: int) -> Type:
        if depth > 0 and self.one_in(4):
            return self.struct(depth - 1)
        return self.enum() if self.one_in(8) else self.number()

    def leaves(self, of: Type, in_kernel: str, in_host: str) -> Iterator[Leaf]:
        if isinstance(of, Enum):
            yield Leaf(in_kernel, in_host, host_type(of), self.dice.choice(of.values))
        elif isinstance(of, Number):
            for lane in range(of.lanes):
                suffixes = (f".s{lane:x}", f".s[{lane}]") if of.lanes > 1 else ("", "")
                value = self.dice.randint(1, 127) * (1 if of.scalar.startswith("u") else self.dice.choice([1, -1]))
                yield Leaf(in_kernel + suffixes[0], in_host + suffixes[1], "cl_" + of.scalar, value)
        else:
            for member in [self.dice.choice(of.members)] if of.is_union else of.members:
                for indices in product(*map(range, member.extents)):
                    path = ("." + member.name if member.name else "") + "".join(f"[{i}]" for i in indices)
                    yield from self.leaves(member.type, in_kernel + path, in_host + path)

    def kernel(self, name: str) -> tuple[str, str]:
        """Its text, and the host's statements for it."""
        parameters, passed, host, leaves = ["global int* out"], ["out"], [], list[Leaf]()
        for _ in range(self.dice.randint(1, 5)):
            argument = self.new_name("a")
            of = self.struct(2) if self.one_in(2) else self.any_type(0)
            own = list(self.leaves(of, argument, argument))
            # A device need not take more than 1,024 bytes of arguments. The second element shows a wrong size.
            in_buffer = isinstance(of, Struct) and (self.one_in(2) or size_bound(of) > 192)
            if in_buffer:
                own = list(self.leaves(of, argument + "[1]", argument + "[1]"))
            parameters.append(f"global const {of.name}* {argument}" if in_buffer else f"{of.name} {argument}")
            passed.append(f"buffer_of({argument}, sizeof {argument})" if in_buffer else argument)
            host.append(f"static {host_type(of)} {argument}{'[2]' * in_buffer};")
            host += [f"{leaf.in_host} = ({leaf.host_type}){leaf.value};" for leaf in own]
            leaves += own
        copies = "".join(f"    out[{i}] = (int){leaf.in_kernel};\n" for i, leaf in enumerate(leaves))
        host.append(f"static const cl_int expected[] = {{{', '.join(str(leaf.value) for leaf in leaves)}}};")
        host.append(f"TEST_KERNEL({name}, {', '.join(passed)})")
        text = f"kernel void {name}({', '.join(parameters)}) {{\n{copies}}}\n"
        return text, "{\n    " + "\n    ".join(host) + "\n}\n"


def size_bound(of: Type) -> int:
    """Roughly the most bytes that it can have."""
    if not isinstance(of, Struct):
        return 8 * (of.lanes + 1 if isinstance(of, Number) else 1)
    return sum(2 * size_bound(member.type) * len(list(product(*map(range, member.extents)))) for member in of.members)


def main(seed: str, kernel_count: str, *left_out: str) -> None:
    generator = Generator(int(seed), [scalar for scalar in SCALARS if scalar not in left_out])
    kernels, cases = zip(*(generator.kernel(f"k{i}") for i in range(int(kernel_count))))
    Path("random.cl").write_text("\n".join([*generator.definitions, *kernels]))
    Path("cases.inc").write_text("".join(cases))


if __name__ == "__main__":
    main(*sys.argv[1:])
