"""Declares variables with random contents, in each address space."""

from grammar.cl_types import Array, Number, Type, declare, declare_pointer
from grammar.halfs import with_halfs
from grammar.scope import Scope, Variable
from grammar.values import random_value
from kernel import Piece

# Each device takes 1,024 bytes of arguments. This leaves room for the pointers.
_ARGUMENT_LIMIT = 768


def new_variable(scope: Scope, type_: Type, writable: bool = False) -> Variable:
    if scope.kernel is None:
        is_table = not writable and not isinstance(type_, Number) and scope.chance(0.5)
        return (table if is_table else private_variable)(scope, type_)
    kinds = {argument: 6, global_variable: 6, local_variable: 2, private_variable: 3}
    if not writable:
        kinds.update({constant_input: 2, table: 1} if isinstance(type_, Number) else
                     {constant_input: 2, table: 4, _table_in_kernel: 1})
    elif not _is_writable_argument(scope, type_):
        del kinds[argument]
    return scope.pick(kinds)(scope.kernel, type_)


def _initialiser(scope: Scope, type_: Type) -> str:
    return random_value(scope.rng, type_, partial=scope.chance(0.25), zero=scope.chance(0.05)).text


def table(scope: Scope, type_: Type) -> Variable:
    name = scope.draft.new_file_name("t")
    initialiser = _initialiser(scope, type_)
    if isinstance(type_, Array) and type_.element == Number("char") and scope.chance(0.5):
        initialiser = '"' + "".join(scope.rng.choices(["a", "Z", "0", " ", "\\n", "\\377"], k=type_.length - 1)) + '"'
    scope.draft.add_to_file(name, f"constant {declare(type_, name)} = {initialiser};")
    scope.draft.tables.append(Variable(name, name, type_, "constant", writable=False, known=True))
    return scope.draft.tables[-1]


def _table_in_kernel(kernel: Scope, type_: Type) -> Variable:
    name = kernel.draft.new_name("c")
    kernel.add(f"constant {declare(type_, name)} = {_initialiser(kernel, type_)};", [name])
    kernel.variables.append(Variable(name, name, type_, "constant", writable=False, known=True))
    return kernel.variables[-1]


def private_variable(scope: Scope, type_: Type) -> Variable:
    # The optimiser would fold a plain number away.
    return scope.define(type_, _initialiser(scope, type_), volatile=isinstance(type_, Number))


def _is_writable_argument(kernel: Scope, type_: Type) -> bool:
    # PoCL gives all work-items the same copy of a struct.
    return isinstance(type_, Number) or kernel.draft.items == 1


def argument(kernel: Scope, type_: Type) -> Variable:
    draft = kernel.draft
    if isinstance(type_, Array) or draft.argument_size + type_.size + type_.alignment > _ARGUMENT_LIMIT:
        return global_variable(kernel, type_)
    draft.argument_size += type_.size + type_.alignment
    name = draft.new_name("a")
    value = random_value(kernel.rng, type_)
    draft.pieces.append(Piece("parameter", declare(type_, name), [name], with_halfs(value.text), value.data.hex()))
    kernel.variables.append(Variable(name, name, type_, writable=_is_writable_argument(kernel, type_)))
    return kernel.variables[-1]


def buffer_pointer(kernel: Scope, type_: Type, count: int, space: str = "global") -> str:
    """Declares a pointer to `count` random values in the input buffer, and returns its name."""
    values = [random_value(kernel.rng, type_) for _ in range(count)]
    offset = kernel.draft.add_input(b"".join(value.data for value in values), type_.alignment)
    name = kernel.draft.new_name(space[0])
    buffer = "in" if space == "global" else "constant_in"
    kernel.add(f"{space} {declare_pointer(type_, name)} = ({space} {declare_pointer(type_)})({buffer} + {offset});",
               [name], with_halfs(", ".join(value.text for value in values)))
    return name


def global_variable(kernel: Scope, type_: Type) -> Variable:
    """Each work-item has its own."""
    name = buffer_pointer(kernel, type_, kernel.draft.items)
    index = "get_global_id(0)" if kernel.draft.items > 1 else "0"
    kernel.variables.append(Variable(name, f"{name}[{index}]", type_, "global"))
    return kernel.variables[-1]


def constant_input(kernel: Scope, type_: Type) -> Variable:
    name = buffer_pointer(kernel, type_, 1, "constant")
    kernel.variables.append(Variable(name, f"{name}[0]", type_, "constant", writable=False))
    return kernel.variables[-1]


def local_variable(kernel: Scope, type_: Type) -> Variable:
    """Each work-item has its own. Local memory has no initialisers, so it starts as a copy of another variable."""
    draft = kernel.draft
    source = kernel.rng.choice([argument, global_variable, constant_input, table, private_variable])(kernel, type_)
    name = draft.new_name("l")
    all_items = Array(type_, draft.group_size)
    text = f"{name}[get_local_id(0)]"
    declaration = f"local {declare(all_items, name)};\n"
    if kernel.chance(0.25) and type_.alignment <= 16:
        parameter = draft.new_name("a")
        draft.pieces.append(Piece("parameter", "local " + declare_pointer(type_, parameter), [parameter],
                                  f"{all_items.size} bytes", f"local={all_items.size}"))
        declaration = f"local {declare_pointer(type_, name)} = {parameter};\n"
    elif draft.items == 1:
        text = name
        declaration = f"local {declare(type_, name)};\n"
    kernel.add(declaration + copy(kernel, type_, text, source.text), [name])
    kernel.variables.append(Variable(name, text, type_, "local"))
    return kernel.variables[-1]


def copy(scope: Scope, type_: Type, target: str, source: str) -> str:
    if not isinstance(type_, Array):
        return f"{target} = {source};"
    index = scope.draft.new_name("i")
    return (f"for (int {index} = 0; {index} < {type_.length}; ++{index}) " +
            copy(scope, type_.element, f"{target}[{index}]", f"{source}[{index}]"))
