"""Functions, mostly not inlined, that take and return values of any type and pointers into any address space."""

from typing import NamedTuple

from grammar.cl_types import Number, Record, Type, declare, declare_pointer
from grammar.places import part_of
from grammar.records import record_around, type_around
from grammar.scope import Scope, Variable
from grammar.statements import aggregate, any_record, condition, statement
from grammar.variables import new_variable
from kernel import braces


class _Call(NamedTuple):
    """A function and its one call, while they are written."""
    body: Scope
    parameters: list[str]
    arguments: list[str]

    def add_value(self, type_: Type, argument: str) -> None:
        name = self.body.draft.new_name("p")
        self.body.variables.append(Variable(name, name, type_))
        self.parameters.append(declare(type_, name))
        self.arguments.append(argument)

    def add_pointer(self, variable: Variable, writable: bool) -> None:
        name = self.body.draft.new_name("p")
        self.body.variables.append(Variable(name, f"(*{name})", variable.type, variable.space, writable))
        self.parameters.append(f"{'volatile ' * variable.volatile}{variable.space} " +
                               declare_pointer(variable.type, name))
        self.arguments.append("&" + variable.text)

    def finish(self, result: str) -> str:
        """Defines the function, and returns the call."""
        name = self.body.draft.new_file_name("f")
        attributes = self.body.pick({"__attribute__((noinline)) ": 5, "static __attribute__((noinline)) ": 3, "": 1})
        self.body.draft.add_to_file(
            name, f"{attributes}{result} {name}({', '.join(self.parameters)}) {braces(self.body.statements)}")
        return f"{name}({', '.join(self.arguments)})"


def _start_call(scope: Scope, first: Type, depth: int) -> _Call:
    call = _Call(Scope(scope.draft), [], [])
    types = [first] + [any_record(scope) if scope.chance(0.25) else scope.any_number()
                       for _ in range(scope.rng.randint(0, 2))]
    scope.rng.shuffle(types)
    for type_ in types:
        if scope.chance(0.2):
            call.add_pointer(new_variable(scope, type_around(scope, type_ if isinstance(type_, Number) else None)),
                             writable=False)
        else:
            call.add_value(type_, scope.value(type_, depth - 1) if isinstance(type_, Number)
                           else aggregate(scope, type_))
    if scope.chance(0.15):
        flag = scope.draft.new_name("p")
        call.parameters.append(f"bool {flag}")
        call.arguments.append(condition(scope, 0))
        block = Scope(scope.draft, call.body)
        statement(block, 0)
        call.body.add(f"if ({flag}) {braces(block.statements)}", [])
    return call


def call_of_new_function(scope: Scope, type_: Number, depth: int) -> str:
    kind = scope.pick({"number": 6, "record": 3, "bool": 1})
    if kind == "record":
        record = record_around(scope, type_)
        return part_of(scope, record_from_function(scope, record), lambda other: other == type_).text
    call = _start_call(scope, record_around(scope, type_) if scope.chance(0.25) else type_, depth)
    if scope.chance(0.3):
        statement(call.body, 1)
    if kind == "bool":
        call.body.add(f"return {condition(call.body, 1)};", [])
        return f"(({type_})({call.finish('bool')} ? {scope.value(type_, 0)} : {scope.value(type_, 0)}))"
    call.body.add(f"return {call.body.value(type_, scope.rng.randint(0, 2))};", [])
    return call.finish(str(type_))


def record_from_function(scope: Scope, record: Record) -> Variable:
    call = _start_call(scope, record, 1)
    result = call.body.define(record, aggregate(call.body, record)) if scope.chance(0.4) else None
    statement(call.body, 0)
    candidates = [variable for variable in call.body.variables if variable.type == record]
    text = result.name if result else candidates[0].text if candidates else aggregate(call.body, record)
    call.body.add(f"return {text};", [])
    return scope.define(record, call.finish(str(record)))


def call_with_side_effect(scope: Scope) -> None:
    """A statement that calls a function, which assigns through a pointer."""
    target = new_variable(scope, type_around(scope), writable=True)
    call = _start_call(scope, scope.any_number(), 1)
    call.body.variables[:] = [variable._replace(writable=False) for variable in call.body.variables]
    call.add_pointer(target, writable=True)
    for _ in range(scope.rng.randint(1, 2)):
        statement(call.body, 1)
    scope.add(call.finish("void") + ";", [target.name])
