"""Random structs, unions and arrays."""

from typing import Optional

from grammar.cl_types import Array, Number, Record, Type
from grammar.scope import Scope

_LARGEST = 256


def type_around(scope: Scope, number: Optional[Number] = None, depth: int = 2) -> Type:
    """A number, or an array, struct or union that holds it."""
    kind = scope.pick({"number": 3, "array": 3, "record": 4}) if depth else "number"
    if kind == "number":
        return number or scope.any_number()
    if kind == "record":
        return record_around(scope, number, depth)
    element = type_around(scope, number, depth - 1)
    return Array(element, scope.rng.randint(2, max(2, min(5, _LARGEST // 2 // element.size))))


def record_around(scope: Scope, number: Optional[Number] = None, depth: int = 2) -> Record:
    number = number or scope.any_number()
    name = scope.draft.new_file_name("S")
    if number.is_integer and number.width != 3 and scope.chance(0.25):
        record = Record(name, _union_members(scope, number), is_union=True)
    else:
        members = [type_around(scope, number, depth - 1)]
        for _ in range(scope.rng.randint(0, 3)):
            member = type_around(scope, None, depth - 1) if scope.chance(0.3) else scope.any_number()
            if member.size + sum(other.size for other in members) <= _LARGEST // 2:
                members.insert(scope.rng.randint(0, len(members)), member)
        record = Record(name, tuple(members), packed=scope.chance(0.2),
                        aligned=scope.rng.choice([2, 4, 8, 16, 32]) if scope.chance(0.15) else 0)
    scope.draft.add_to_file(name, record.definition())
    scope.draft.records.append(record)
    return record


def _union_members(scope: Scope, number: Number) -> tuple[Type, ...]:
    """Each fills the union with integers, so that any member may be read after any other was written."""
    size = max(number.size, scope.rng.choice([4, 8, 16]))
    members: list[Type] = [number if number.size == size else Array(number, size // number.size)]
    while len(members) < 2 or scope.chance(0.3):
        part = scope.any_integer()
        if part.width != 3 and size // 16 <= part.size <= size:
            members.append(part if part.size == size else Array(part, size // part.size))
    scope.rng.shuffle(members)
    return tuple(members)
