"""Work-items that share memory, through barriers and atomics, in ways whose result does not depend on their order."""

from grammar.cl_types import Number, Type
from grammar.scope import Scope, Variable
from grammar.statements import aggregate, any_record
from grammar.variables import buffer_pointer

_BARRIER = "barrier(CLK_LOCAL_MEM_FENCE);"


def shared_result(kernel: Scope) -> Variable:
    """Writes one such exchange into the kernel's body, and returns the private variable with its result."""
    variable = kernel.pick({_from_neighbour: 3, _sum: 2, _atomic_total: 4, _atomic_exchange: 2})(
        kernel, kernel.draft.new_name("shared"), kernel.draft.new_name("v"))
    kernel.variables.append(variable)
    return variable


def _from_neighbour(kernel: Scope, shared: str, result: str) -> Variable:
    size = kernel.draft.group_size
    type_: Type = any_record(kernel) if kernel.chance(0.3) else kernel.any_number()
    value = kernel.value(type_, 1) if isinstance(type_, Number) else aggregate(kernel, type_)
    kernel.add(f"local {type_} {shared}[{size}];\n{shared}[get_local_id(0)] = {value};\n{_BARRIER}\n"
               f"{type_} {result} = {shared}[(get_local_id(0) + {kernel.rng.randint(1, size - 1)}) % {size}];",
               [result])
    return Variable(result, result, type_)


def _sum(kernel: Scope, shared: str, result: str) -> Variable:
    size = kernel.draft.group_size
    type_ = kernel.any_integer().unsigned
    kernel.add(f"local {type_} {shared}[{size}];\n{shared}[get_local_id(0)] = {kernel.value(type_, 1)};\n"
               f"for (size_t gap = 1; gap < get_local_size(0); gap *= 2) {{\n    {_BARRIER}\n"
               f"    if (get_local_id(0) % (2 * gap) == 0 && get_local_id(0) + gap < {size})\n"
               f"        {shared}[get_local_id(0)] += {shared}[get_local_id(0) + gap];\n}}\n"
               f"{_BARRIER}\n{type_} {result} = {shared}[0];", [result])
    return Variable(result, result, type_)


def _atomic_total(kernel: Scope, shared: str, result: str) -> Variable:
    operation = kernel.rng.choice(["add", "sub", "inc", "dec", "min", "max", "and", "or", "xor"])
    is_sum = operation in ("add", "sub", "inc", "dec")
    type_ = Number(kernel.rng.choice(["uint", "uint", "ulong"] if is_sum else ["uint", "int"]))
    function = ("atom_" if type_.bits == 64 else "atomic_") + operation
    operand = "" if operation in ("inc", "dec") else ", " + kernel.value(type_, 1)
    if kernel.chance(0.5):
        shared = buffer_pointer(kernel, type_, kernel.draft.items // kernel.draft.group_size) + "[get_group_id(0)]"
        start, barrier = "", "barrier(CLK_GLOBAL_MEM_FENCE);"
    else:
        start = (f"local {type_} {shared};\nif (get_local_id(0) == 0) {shared} = {kernel.value(type_, 0)};\n"
                 f"{_BARRIER}\n")
        barrier = _BARRIER
    kernel.add(f"{start}{function}(&{shared}{operand});\n{barrier}\n{type_} {result} = {shared};", [result])
    return Variable(result, result, type_)


def _atomic_exchange(kernel: Scope, shared: str, result: str) -> Variable:
    """Each work-item has a word of its own, so the value that an atomic returns is defined too."""
    type_ = Number(kernel.rng.choice(["uint", "int"]))
    word = buffer_pointer(kernel, type_, kernel.draft.items) + "[get_global_id(0)]"
    operation = kernel.rng.choice(["xchg", "cmpxchg", "min", "max", "xor"])
    expected = f"{word} ^ ({kernel.value(type_, 0)} & 1), " if operation == "cmpxchg" else ""
    kernel.add(f"{type_} {shared} = atomic_{operation}(&{word}, {expected}{kernel.value(type_, 1)});\n"
               f"{type_}2 {result} = ({type_}2)({shared}, {word});", [result])
    return Variable(result, result, Number(type_.element, 2))
