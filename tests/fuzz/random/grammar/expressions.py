"""The choice of a rule for an expression, and the rules that serve integers and real numbers alike."""

from grammar.cl_types import Number, Type
from grammar.conversions import convert
from grammar.functions import call_of_new_function
from grammar.integers import integer
from grammar.memory import load
from grammar.overloads import call_of_overload
from grammar.places import find_part, is_number, read, with_width
from grammar.reals import real
from grammar.scope import Scope
from grammar.statements import condition
from grammar.values import random_value


def expression(scope: Scope, type_: Number, depth: int) -> str:
    if depth <= 0 or scope.chance(0.15):
        return _leaf(scope, type_)
    rules = {integer if type_.is_integer else real: 40, _choice: 2, _from_vector: 2}
    if type_.width > 1:
        rules.update({_from_parts: 4, _shuffle: 3})
    if scope.kernel:
        rules.update({call_of_new_function: 3, load: 3})
    if scope.draft.overloads:
        rules[call_of_overload] = 5
    return scope.pick(rules)(scope, type_, depth)


def _leaf(scope: Scope, type_: Number) -> str:
    if scope.chance(0.08):
        return random_value(scope.rng, type_).text
    if scope.kernel and scope.draft.items > 1 and scope.chance(0.1):
        query = scope.rng.choice(["global_id", "local_id", "group_id", "global_size", "local_size", "num_groups"])
        source = Number("ulong", type_.width)
        text = with_width(scope, f"((ulong)get_{query}({scope.pick({0: 6, 1: 1, 2: 1})}))", source.scalar, type_.width)
        return convert(scope, text, source, type_)

    def has_element(other: Type) -> bool:
        return isinstance(other, Number) and other.element == type_.element

    # A function has only its parameters to work on, whatever their types are.
    if not scope.kernel and not find_part(scope, has_element) and (part := find_part(scope, is_number)):
        assert isinstance(part.type, Number)
        text = with_width(scope, part.text, part.type, type_.width)
        return convert(scope, text, type_.of(part.type.element), type_)
    return read(scope, type_)


def _choice(scope: Scope, type_: Number, depth: int) -> str:
    test, x, y = condition(scope, depth - 1), scope.value(type_, depth - 1), scope.value(type_, depth - 1)
    return f"(({type_})({test} ? {x} : {y}))"


def _from_vector(scope: Scope, type_: Number, depth: int) -> str:
    source = Number(type_.element, scope.pick({2: 4, 3: 2, 4: 4, 8: 1}))
    return with_width(scope, f"({scope.value(source, depth - 1)})", source, type_.width)


def _from_parts(scope: Scope, type_: Number, depth: int) -> str:
    """A vector literal such as (int4)(x, y.zw, 5)."""
    widths: list[int] = []
    while (left := type_.width - sum(widths)) > 0:
        widths.append(scope.rng.choice([width for width in (1, 2, 3, 4, 8)
                                        if min(left, type_.width // 4) <= width <= min(left, type_.width - 1)]))
    return f"(({type_})({', '.join(scope.value(Number(type_.element, width), depth - 1) for width in widths)}))"


def _shuffle(scope: Scope, type_: Number, depth: int) -> str:
    # Intel's CPU driver lacks the shuffles of halfs.
    if type_.width == 3 or type_.element == "half":
        return _from_parts(scope, type_, depth)
    source = Number(type_.element, scope.pick({2: 4, 4: 4, 8: 2, 16: 1}))
    # Its shuffle() of four 64-bit elements is wrong, so the `spirv` route could not be judged on that.
    count = 2 if (source.bits, source.width) == (64, 4) else scope.rng.randint(1, 2)
    operands = [scope.value(source, depth - 1) for _ in range(count)]
    mask = random_value(scope.rng, type_.unsigned).text if scope.chance(0.4) else scope.value(type_.unsigned, 0)
    return f"shuffle{'2' if len(operands) == 2 else ''}({', '.join(operands)}, {mask})"
