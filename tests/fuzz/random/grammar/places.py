"""Expressions that name a variable or a part of one: members, array elements and swizzles."""

from typing import Callable, NamedTuple, Optional

from grammar.cl_types import UINT, Array, Number, Record, Type, contains
from grammar.records import type_around
from grammar.scope import Scope, Variable
from grammar.variables import new_variable

Wanted = Callable[[Type], bool]


class Part(NamedTuple):
    variable: Variable
    text: str
    type: Type


def index_below(scope: Scope, length: int) -> str:
    if scope.chance(0.2):
        return str(scope.rng.randrange(length))
    # A plain variable, since an element of an array would need an index of its own, without end.
    plain = [variable for variable in scope.visible() if not variable.known and
             isinstance(variable.type, Number) and variable.type.is_integer and variable.type.width == 1]
    variable = scope.rng.choice(plain) if plain and scope.chance(0.8) else new_variable(scope, UINT)
    return f"(uint){variable.text} % {length}"


def part_of(scope: Scope, variable: Variable, wanted: Wanted) -> Part:
    text, type_ = variable.text, variable.type
    while not wanted(type_):
        if isinstance(type_, Array):
            text, type_ = f"{text}[{index_below(scope, type_.length)}]", type_.element
        else:
            assert isinstance(type_, Record)
            index = scope.rng.choice([at for at, member in enumerate(type_.members) if contains(member, wanted)])
            text, type_ = f"{text}.m{index}", type_.members[index]
    return Part(variable, text, type_)


def find_part(scope: Scope, wanted: Wanted, writable: bool = False) -> Optional[Part]:
    variables = [variable for variable in scope.visible()
                 if contains(variable.type, wanted) and (variable.writable or not writable)]
    if scope.chance(0.7):
        variables = [variable for variable in variables if not variable.known]
    return part_of(scope, scope.rng.choice(variables), wanted) if variables else None


def is_number(type_: Type) -> bool:
    return isinstance(type_, Number)


def read(scope: Scope, type_: Number) -> str:
    """A value from a variable, which is a new one now and then."""
    def has_element(other: Type) -> bool:
        return isinstance(other, Number) and other.element == type_.element and (other.width > 1 or type_.width == 1)

    part = find_part(scope, has_element) if scope.chance(0.65 if scope.kernel else 0.95) else None
    if part is None:
        stored = type_ if scope.chance(0.7) else Number(type_.element, max(2, scope.any_width()))
        variable = new_variable(scope, type_around(scope, stored) if scope.chance(0.4) else stored)
        part = part_of(scope, variable, has_element)
    assert isinstance(part.type, Number)
    return with_width(scope, part.text, part.type, type_.width)


def with_width(scope: Scope, text: str, type_: Number, width: int) -> str:
    """Makes a number of that width from the elements of this one."""
    if type_.width == 1:
        return text if width == 1 else f"(({Number(type_.element, width)})({text}))"
    if type_.width == width and scope.chance(0.8):
        return text
    if type_.width == 2 * width and scope.chance(0.5):
        return f"{text}.{scope.rng.choice(['lo', 'hi', 'even', 'odd'])}"
    return text + swizzle(scope, type_, scope.rng.choices(range(type_.width), k=width))


def swizzle(scope: Scope, type_: Number, elements: list[int]) -> str:
    if type_.width <= 4 and len(elements) <= 4 and scope.chance(0.6):
        return "." + "".join("xyzw"[element] for element in elements)
    return ".s" + "".join(f"{element:x}" for element in elements)
