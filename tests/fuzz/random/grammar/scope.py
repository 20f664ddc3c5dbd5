"""The state of the writer: the kernel so far, and the variables that a statement can see."""

from dataclasses import dataclass, field
from random import Random
from typing import Callable, NamedTuple, Optional, Sequence, TypeVar

from grammar.cl_types import INTEGERS, Number, Record, Type, declare, round_up
from grammar.values import PADDING
from kernel import Piece

Option = TypeVar("Option")


class Variable(NamedTuple):
    name: str
    text: str  # How an expression refers to it, such as g3[get_global_id(0)] for the name g3.
    type: Type
    space: str = "private"
    writable: bool = True
    volatile: bool = False
    known: bool = False  # The optimiser knows its value, and would fold an expression on it away.


class Function(NamedTuple):
    name: str
    result: Number
    parameters: list[Number]


@dataclass
class Draft:
    """A kernel that is being written."""
    rng: Random
    tag: str  # Sets its names apart from those of the program's other kernels.
    expression: Callable[["Scope", Number, int], str]  # The grammar's rules call each other through this.
    reals: list[str]
    items: int = 1
    group_size: int = 1
    pieces: list[Piece] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    tables: list[Variable] = field(default_factory=list)  # The constants at program scope.
    overloads: list[Function] = field(default_factory=list)
    input: bytes = PADDING
    argument_size: int = 0
    output_size: int = 0
    name_count: int = 0

    def new_name(self, prefix: str) -> str:
        self.name_count += 1
        return f"{prefix}{self.name_count}"

    def new_file_name(self, prefix: str) -> str:
        return self.new_name(f"{prefix}{self.tag}_")

    def add_to_file(self, name: str, text: str) -> None:
        self.pieces.append(Piece("file", text, [name]))

    def add_input(self, data: bytes, alignment: int) -> int:
        """Returns the offset of the data in the input buffer."""
        offset = round_up(len(self.input), alignment)
        self.input = self.input.ljust(offset, PADDING) + data
        return offset

    def add_output(self, type_: Type) -> int:
        """Returns the offset of room for one value in the output buffer."""
        offset = round_up(self.output_size, type_.alignment)
        self.output_size = offset + type_.size
        return offset


class Scope:
    """The body of the kernel, the body of a function, or a block inside one of them."""

    def __init__(self, draft: Draft, parent: Optional["Scope"] = None, is_kernel: bool = False) -> None:
        self.draft = draft
        self.rng = draft.rng
        self.parent = parent
        # The kernel's body, where new inputs are declared. It is None inside a function.
        self.kernel: Optional[Scope] = self if is_kernel else parent.kernel if parent else None
        self.variables: list[Variable] = []
        self.statements: list[str] = []
        self.writes: list[str] = []

    def visible(self) -> list[Variable]:
        return self.variables + (self.parent.visible() if self.parent else self.draft.tables)

    def add(self, statement: str, writes: Sequence[str], note: str = "") -> None:
        if self.kernel is self:
            self.draft.pieces.append(Piece("body", statement, list(writes), note))
        else:
            self.statements.append(statement)
            self.writes += writes

    def define(self, type_: Type, initialiser: str, volatile: bool = False) -> Variable:
        """Declares a private variable, before the statement that is being written."""
        name = self.draft.new_name("v")
        self.add(f"{'volatile ' * volatile}{declare(type_, name)} = {initialiser};", [name])
        self.variables.append(Variable(name, name, type_, volatile=volatile))
        return self.variables[-1]

    def value(self, type_: Number, depth: int) -> str:
        """An expression of exactly this type, without side effects, that can be an operand as it stands."""
        return self.draft.expression(self, type_, depth)

    def named_value(self, type_: Number, depth: int) -> str:
        """The same, as a variable's name, for a pattern that uses it several times."""
        text = self.value(type_, depth)
        if any(variable.text == text and not variable.volatile for variable in self.visible()):
            return text
        return self.define(type_, text).name

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def pick(self, weights: dict[Option, int]) -> Option:
        return self.rng.choices(list(weights), list(weights.values()))[0]

    def any_width(self) -> int:
        # Wide vectors are rare, since GPU compilers take long over them.
        return self.pick({1: 24, 2: 7, 3: 5, 4: 5, 8: 2, 16: 1})

    def any_integer(self, width: int = 0) -> Number:
        return Number(self.rng.choice(INTEGERS), width or self.any_width())

    def any_real(self, width: int = 0) -> Number:
        return Number(self.rng.choice(self.draft.reals), width or self.any_width())

    def any_number(self, width: int = 0) -> Number:
        return self.any_real(width) if self.chance(0.09 * len(self.draft.reals)) else self.any_integer(width)
