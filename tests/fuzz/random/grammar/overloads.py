"""The text's own functions that have a built-in's name, or a name that looks like one.

Each has parameters that no built-in of its name has, and each call has exactly the types of one function. So no call
is ambiguous, and the built-ins stay within reach.
"""

from typing import Iterable, Optional

from grammar import integers, reals
from grammar.cl_types import Number
from grammar.conversions import convert
from grammar.patterns import fill
from grammar.places import with_width
from grammar.scope import Draft, Function, Scope, Variable
from kernel import braces

# The number of parameters of each.
_FOR_REALS = {"sign": 1, "fabs": 1, "floor": 1, "round": 1, "step": 2, "copysign": 2, "fmax": 2}
_FOR_INTEGERS = {"abs": 1, "popcount": 1, "clz": 1, "rotate": 2, "mul_hi": 2, "add_sat": 2, "hadd": 2}
_FOR_BOTH = {"min": 2, "max": 2, "clamp": 3}
_LOOK_ALIKES = ["convert_pixel", "convert_gray", "convert_unit", "convert_int_fast", "vload_pixel", "vstore_pixel",
                "atomic_total", "read_image_row", "get_value", "native_blend", "work_group_total", "sub_group_total"]


def add_overloads(draft: Draft) -> None:
    scope = Scope(draft)
    # Only a few, since one that a compiler refuses would hide one that it gets wrong.
    groups: list[Iterable[str]]
    groups = [*scope.rng.sample([_FOR_REALS, _FOR_INTEGERS, _FOR_BOTH], scope.rng.randint(1, 2)), _LOOK_ALIKES]
    names = [scope.rng.choice(list(group)) for group in groups]
    for name in names:
        function = Function(name, scope.any_number(scope.pick({1: 4, 2: 1, 4: 1})), _parameter_types(scope, name))
        body = Scope(draft)
        for type_ in function.parameters:
            parameter = draft.new_name("p")
            body.variables.append(Variable(parameter, parameter, type_))
        parameters = ", ".join(f"{variable.type} {variable.name}" for variable in body.variables)
        value = scope.chance(0.5) and _call_of_built_in(body, name, function.result, 1)
        body.add(f"return {value or body.value(function.result, 2)};", [])
        attributes = scope.pick({"__attribute__((overloadable))": 3, "static __attribute__((overloadable))": 1,
                                 "__attribute__((overloadable, noinline))": 1})
        draft.add_to_file(name, f"{attributes} {function.result} {name}({parameters}) {braces(body.statements)}")
        draft.overloads.append(function)


def _parameter_types(scope: Scope, name: str) -> list[Number]:
    width = scope.pick({1: 4, 2: 1, 4: 1})
    if name in _FOR_REALS:
        return [scope.any_integer(width)] * _FOR_REALS[name]
    if name in _FOR_INTEGERS:
        return [scope.any_real(width)] * _FOR_INTEGERS[name]
    first = scope.any_number(width)
    if name not in _FOR_BOTH:
        return [first] + [scope.any_number(1) for _ in range(scope.pick({0: 3, 1: 1}))]
    while (other := scope.any_integer(1)).element == first.element:
        pass
    return [first] + [other] * (_FOR_BOTH[name] - 1)


def _fit(scope: Scope, text: str, source: Number, target: Number) -> str:
    return convert(scope, with_width(scope, text, source, target.width), target.of(source.element), target)


def _call_of_built_in(scope: Scope, name: str, type_: Number, depth: int) -> Optional[str]:
    if name in _LOOK_ALIKES:
        return None
    if name in _FOR_REALS or name in _FOR_BOTH and scope.chance(0.5):
        source = scope.any_real(type_.width)
        patterns = reals.BUILT_INS
    else:
        source = scope.any_integer(type_.width).unsigned
        patterns = integers.BUILT_INS + integers.UNSIGNED_BUILT_INS
    pattern = scope.rng.choice([pattern for pattern in patterns if pattern.lstrip("(").startswith(name + "(")])
    return _fit(scope, fill(scope, pattern, source, depth), source, type_)


def call_of_overload(scope: Scope, type_: Number, depth: int) -> str:
    """A call of one of the text's own functions, or of a built-in with the same name."""
    name, result, parameters = scope.rng.choice(scope.draft.overloads)
    if scope.chance(0.4) and (call := _call_of_built_in(scope, name, type_, depth)):
        return call
    return _fit(scope, f"{name}({', '.join(scope.value(parameter, depth - 1) for parameter in parameters)})", result,
                type_)
