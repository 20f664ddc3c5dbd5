"""Assignments, branches, loops and switches. Each leaves every variable with a defined value."""

import re

from grammar.cl_types import INT, UINT, Array, Number, Record, Type
from grammar.places import Part, find_part, is_number, part_of, swizzle
from grammar.reals import comparison
from grammar.records import record_around, type_around
from grammar.scope import Scope, Variable
from grammar.values import random_value
from grammar.variables import copy, new_variable
from kernel import braces


def condition(scope: Scope, depth: int) -> str:
    kind = scope.pick({"comparison": 8, "vector": 2, "bool": 2, "both": 1})
    if kind == "vector":
        text, _ = comparison(scope, scope.any_number(scope.pick({2: 3, 3: 3, 4: 3, 8: 1, 16: 1})), depth)
        return f"{scope.rng.choice(['any', 'all'])}({text})"
    if kind == "both":
        return f"({condition(scope, 0)} {scope.rng.choice(['&&', '||', '^', '=='])} {condition(scope, 0)})"
    text, _ = comparison(scope, scope.any_number(1), depth)
    if kind == "comparison":
        return text
    name = scope.draft.new_name("b")
    value = scope.value(scope.any_integer(1), 0) if scope.chance(0.3) else text
    scope.add(f"{scope.pick({'': 3, 'volatile ': 1})}bool {name} = {value};", [name])
    return name


def statement(scope: Scope, depth: int) -> None:
    """`depth` is how many levels of blocks it may have."""
    rules = {_assignment: 8, _copy: 2}
    if depth > 0:
        rules.update({_branch: 3, _loop: 5, _switch: 2})
    scope.pick(rules)(scope, depth)


def _target(scope: Scope) -> Part:
    part = find_part(scope, is_number, writable=True) if scope.chance(0.6 if scope.kernel else 1) else None
    return part or part_of(scope, new_variable(scope, type_around(scope), writable=True), is_number)


def _assignment(scope: Scope, depth: int) -> None:
    variable, text, type_ = _target(scope)
    assert isinstance(type_, Number)
    if type_.width > 1 and scope.chance(0.4):
        width = scope.rng.choice([width for width in (1, 1, 2, 3, 4, 8) if width <= type_.width])
        text += swizzle(scope, type_, scope.rng.sample(range(type_.width), width))
        type_ = Number(type_.element, width)
    operators = ["=", "^=", "|=", "&=", ">>="] if type_.is_integer else ["="]
    if type_.is_unsigned:
        operators += ["+=", "+=", "-="] + ["*=", "<<="] * (not type_.is_promoted)
        if scope.chance(0.1):
            return scope.add(scope.rng.choice([f"++{text};", f"{text}--;"]), [variable.name])
    scope.add(f"{text} {scope.rng.choice(operators)} {scope.value(type_, 1 + (depth > 0))};", [variable.name])


def _copy(scope: Scope, depth: int) -> None:
    """Assigns a whole struct, union or array, often from another address space."""
    target = find_part(scope, lambda type_: not is_number(type_), writable=True)
    if target is None:
        return _assignment(scope, depth)
    text, type_ = target.text, target.type
    if isinstance(type_, Array) and text != target.variable.text:
        # Its index might depend on an element that the loop overwrites.
        return _assignment(scope, depth)
    source = aggregate(scope, type_)
    if re.search(rf"\b{target.variable.name}\b", source):
        # Intel's CPU driver, without its optimiser, clears a local struct that is assigned to itself.
        source = new_variable(scope, type_).text
    scope.add(copy(scope, type_, text, source), [target.variable.name])


def aggregate(scope: Scope, type_: Type) -> str:
    """Names a struct, union or array of this type."""
    if scope.chance(0.3):
        return scope.define(type_, _computed_initialiser(scope, type_)).name
    if isinstance(type_, Record) and scope.chance(0.4) and (part := find_part(scope, lambda other: other == type_)):
        return part.text
    return new_variable(scope, type_).text


def _computed_initialiser(scope: Scope, type_: Type) -> str:
    if isinstance(type_, Number):
        return scope.value(type_, 0) if scope.chance(0.6) else random_value(scope.rng, type_).text
    if isinstance(type_, Array):
        count = scope.rng.randint(1, min(3, type_.length))
        return "{" + ", ".join(_computed_initialiser(scope, type_.element) for _ in range(count)) + "}"
    if type_.is_union or scope.chance(0.3):
        index = scope.rng.randrange(len(type_.members))
        return f"{{.m{index} = {_computed_initialiser(scope, type_.members[index])}}}"
    return "{" + ", ".join(_computed_initialiser(scope, member) for member in type_.members) + "}"


def any_record(scope: Scope) -> Record:
    return scope.rng.choice(scope.draft.records) if scope.draft.records and scope.chance(0.5) else record_around(scope)


def _block(scope: Scope, depth: int, counter: str = "") -> Scope:
    block = Scope(scope.draft, scope)
    if counter:
        block.variables.append(Variable(counter, counter, INT, writable=False))
    for _ in range(scope.pick({1: 3, 2: 1})):
        statement(block, depth - 1)
    return block


def _branch(scope: Scope, depth: int) -> None:
    test = condition(scope, 1)
    blocks = [_block(scope, depth) for _ in range(scope.rng.randint(1, 2))]
    scope.add(f"if ({test}) " + " else ".join(braces(block.statements) for block in blocks),
              [name for block in blocks for name in block.writes])


def _loop(scope: Scope, depth: int) -> None:
    counter = scope.draft.new_name("i")
    count = str(scope.rng.randint(2, 4))
    if scope.chance(0.7):
        count = scope.define(INT, f"{scope.value(UINT, 0)} % 7").name
        scope.variables.pop()  # The body must not assign to it.
    block = _block(scope, depth, counter)
    if scope.chance(0.3):
        leave = f"if ({condition(block, 0)}) {scope.rng.choice(['break', 'continue'])};"
        block.add(leave, [])
        statement(block, 0)
    body = braces(block.statements)
    scope.add(scope.rng.choice([
        f"for (int {counter} = 0; {counter} < {count}; ++{counter}) {body}",
        f"for (int {counter} = {count}; {counter} > 0; {counter} -= {scope.rng.randint(1, 2)}) {body}",
        f"int {counter} = 0;\nwhile ({counter}++ < {count}) {body}",
        f"int {counter} = 0;\ndo {body} while (++{counter} < {count});"]), block.writes)


def _switch(scope: Scope, depth: int) -> None:
    selector = f"{scope.value(scope.any_integer(1).unsigned, 1)} % 6"
    labels = [f"case {number}" for number in scope.rng.sample(range(6), scope.rng.randint(2, 5))]
    if scope.chance(0.6):
        labels.insert(scope.rng.randint(0, len(labels)), "default")
    if scope.chance(0.4):
        # Optimisers make a table of this.
        variable, text, type_ = _target(scope)
        cases = [f"{label}: {text} = {random_value(scope.rng, type_).text}; break;" for label in labels]
        writes = [variable.name]
    else:
        blocks = [_block(scope, 0) for _ in labels[:3]]
        cases = [f"{label}: {braces(block.statements)}{' break;' * scope.chance(0.7)}"
                 for label, block in zip(labels, blocks)]
        writes = [name for block in blocks for name in block.writes]
    scope.add(f"switch ({selector}) {braces(cases)}", writes)
