"""Pointers and size_t, and the built-ins that load and store through a pointer."""

from grammar.cl_types import Array, Number
from grammar.conversions import clamp_real, convert
from grammar.halfs import ROUNDINGS, with_halfs
from grammar.places import index_below, with_width
from grammar.records import record_around, type_around
from grammar.scope import Scope, Variable
from grammar.statements import condition
from grammar.values import REAL_LIMITS, random_value
from grammar.variables import new_variable, table


def load(scope: Scope, type_: Number, depth: int) -> str:
    rules = {_through_chosen_pointer: 2, _through_constant_pointer: 1, _after_walk: 2, _address_arithmetic: 2}
    if type_.width > 1 and type_.element != "half":
        rules[_vload] = 5
    if type_.element == "float":
        rules.update({_vload_half: 8, _through_halfs: 6})
    return scope.pick(rules)(scope, type_)


def _new_array(scope: Scope, element: Number, length: int = 0, writable: bool = False) -> tuple[Variable, int]:
    length = length or scope.rng.randint(2, 4)
    return new_variable(scope, Array(element, length), writable), length


def _vload(scope: Scope, type_: Number) -> str:
    array, _ = _new_array(scope, type_.scalar, 2 * type_.width + 2)
    return f"vload{type_.width}({index_below(scope, 2)}, {array.text} + {index_below(scope, 3)})"


def half_access(scope: Scope, type_: Number) -> tuple[str, int]:
    """The end of a name such as vloada_half4, and how many halfs such a function advances for each index."""
    aligned = type_.width > 1 and scope.chance(0.4)
    return f"{'a' * aligned}_half{type_.suffix}", 4 if aligned and type_.width == 3 else type_.width


def _vload_half(scope: Scope, type_: Number) -> str:
    access, stride = half_access(scope, type_)
    halfs = random_value(scope.rng, Array(Number("half"), 2 * stride))
    offset = scope.draft.add_input(halfs.data, 32 if access.startswith("a") else 2)
    space, buffer = scope.rng.choice([("global", "in"), ("constant", "constant_in")])
    name = scope.draft.new_name("h")
    assert scope.kernel
    scope.kernel.add(f"{space} half* {name} = ({space} half*)({buffer} + {offset});", [name], with_halfs(halfs.text))
    return f"vload{access}({index_below(scope, 2)}, {name})"


def _through_halfs(scope: Scope, type_: Number) -> str:
    """Stores halfs in private or local memory, and loads them again."""
    access, _ = half_access(scope, type_)
    source = type_.of(scope.rng.choice(["float", "double"]))
    value = clamp_real(source, scope.value(source, 1), -REAL_LIMITS["half"], REAL_LIMITS["half"])
    space = "local" if scope is scope.kernel and scope.draft.items == 1 and scope.chance(0.5) else "private"
    room, result = scope.draft.new_name("h"), scope.draft.new_name("v")
    place = f"{index_below(scope, 2)}, ({space} half*){room}"
    scope.add(f"{space} {type_.of('ushort')} {room}[2];\n"
              f"vstore{access}{scope.rng.choice(ROUNDINGS)}({value}, {place});\n"
              f"{type_} {result} = vload{access}({place});", [result])
    return result


def _through_chosen_pointer(scope: Scope, type_: Number) -> str:
    array, length = _new_array(scope, type_)
    name = scope.draft.new_name("q")
    test, first = condition(scope, 0), f"&{array.text}[{index_below(scope, length)}]"
    second = "0" if scope.chance(0.5) else f"{array.text} + {index_below(scope, length)}"
    result = scope.draft.new_name("v")
    scope.add(f"{array.space} {type_}* {scope.pick({'': 2, 'volatile ': 1})}{name} = {test} ? {first} : {second};\n"
              f"{type_} {result} = {name} ? *{name} : {scope.value(type_, 0)};", [result])
    return result


def _through_constant_pointer(scope: Scope, type_: Number) -> str:
    length = scope.rng.randint(2, 4)
    target = table(scope, Array(type_, length))
    name = scope.draft.new_file_name("t")
    rows = [f"{{{index}, &{target.name}[{scope.rng.randrange(length)}]}}" for index in range(2)]
    attribute = "__attribute__((packed)) " * scope.chance(0.2)
    scope.draft.add_to_file(name, f"constant struct {attribute}{{ {scope.any_integer(1)} tag; constant {type_}* p; }} "
                                  f"{name}[2] = {{{', '.join(rows)}}};")
    return f"(*{name}[{index_below(scope, 2)}].p)"


def _after_walk(scope: Scope, type_: Number) -> str:
    array, length = _new_array(scope, type_)
    pointer, result = scope.draft.new_name("q"), scope.draft.new_name("v")
    end = f"{array.text} + {index_below(scope, length)}"
    scope.add(f"{type_} {result} = {array.text}[{length - 1}];\n"
              f"for ({array.space} {type_}* {pointer} = {array.text}; {pointer} {scope.rng.choice(['<', '!='])} {end};)"
              f" {result} = *{pointer}++;", [result])
    return result


def _address_arithmetic(scope: Scope, type_: Number) -> str:
    """Sizes and distances, which do not depend on the width of an address."""
    if scope.chance(0.3):
        text = f"sizeof({record_around(scope)})"
    else:
        length = scope.rng.randint(2, 4)
        array = new_variable(scope, Array(type_around(scope, None, 1), length))
        x, y = (f"&{array.text}[{index_below(scope, length)}]" for _ in range(2))
        text = scope.rng.choice([f"{x} - {y}", f"{x} < {y}", f"{x} == {y}", f"(size_t){x} - (size_t)&{array.text}[0]",
                                 f"({array.space} char*){x} - ({array.space} char*){y}"])
    source = Number("int")
    return convert(scope, with_width(scope, f"((int)({text}))", source, type_.width), type_.of("int"), type_)


def store(scope: Scope) -> None:
    """A statement with vstore."""
    type_ = scope.any_number(max(2, scope.any_width()))
    type_ = type_.of("float") if type_.element == "half" else type_
    array, _ = _new_array(scope, type_.scalar, type_.width + 2, writable=True)
    scope.add(f"vstore{type_.width}({scope.value(type_, 1)}, 0, {array.text} + {index_below(scope, 3)});", [array.name])
