"""Writes the kernel of a seed."""

from random import Random

from grammar.cl_types import Array, Number, Type, numbers_in, round_up
from grammar.expressions import expression
from grammar.functions import call_with_side_effect, record_from_function
from grammar.halfs import ROUNDINGS
from grammar.memory import half_access, store
from grammar.overloads import add_overloads
from grammar.places import is_number, part_of, with_width
from grammar.reals import rounded_real
from grammar.records import type_around
from grammar.scope import Draft, Scope, Variable
from grammar.statements import any_record, statement
from grammar.variables import argument, copy, new_variable, table
from grammar.work_groups import shared_result
from kernel import Kernel, Output, Piece

# Program n has the seeds from n * KERNELS_IN_PROGRAM on. Halfs and overloads affect a whole program, so the program's
# number decides whether its kernels have them.
KERNELS_IN_PROGRAM = 25

# In characters. The writer adds statements until a kernel is this long.
_LENGTH = 2500


def program_of(kernel_name: str) -> int:
    return int(kernel_name.removeprefix("k")) // KERNELS_IN_PROGRAM


def write_kernel(seed: int) -> Kernel:
    program = seed // KERNELS_IN_PROGRAM
    draft = Draft(Random(f"program {program}"), f"p{program}", expression, ["float", "float", "double"])
    if program % 4 == 1:
        add_overloads(draft)
    elif program % 8 == 2:
        draft.reals += ["half"] * 4
    draft.rng, draft.tag = Random(f"kernel {seed}"), str(seed)
    kernel = Scope(draft, is_kernel=True)
    if kernel.chance(0.2):
        draft.group_size = kernel.rng.choice([2, 3, 4, 8])
        draft.items = draft.group_size * (2 if draft.group_size < 4 else 1)

    first = len(draft.pieces)
    steps = {_output_expression: 30, _output_argument: 6, _output_variable: 6, _change_variables: 10,
             _output_table: 2, _output_record: 2, _output_halfs: 1}
    if draft.items > 1:
        steps[_output_shared_result] = 16
    while sum(len(piece.text) for piece in draft.pieces[first:]) < _LENGTH or not draft.output_size:
        kernel.pick(steps)(kernel)
    # No type needs an alignment over 128.
    return Kernel(f"k{seed}", draft.items, draft.group_size, round_up(draft.output_size, 128), draft.input.hex(),
                  draft.pieces).without_unused_pieces()


def _output(kernel: Scope, type_: Type, value: str) -> None:
    offset = kernel.draft.add_output(type_)
    if isinstance(type_, Array):
        text = copy(kernel, type_, f"((global {type_.element}*)(out + {offset}))", value)
    else:
        text = f"*(global {type_}*)(out + {offset}) = {value};"
    outputs = [Output(start, number.element, number.width) for start, number in numbers_in(type_, offset)]
    kernel.draft.pieces.append(Piece("body", text, [], outputs=outputs))


def _output_part(kernel: Scope, variable: Variable, whole: bool) -> None:
    """Outputs as much of the variable as one statement can, or else one number in it."""
    def is_copyable(type_: Type) -> bool:
        return not (isinstance(type_, Array) and isinstance(type_.element, Array))

    _, text, type_ = part_of(kernel, variable, is_copyable if whole else is_number)
    if isinstance(type_, Number) and not whole and kernel.chance(0.5):
        text, type_ = with_width(kernel, text, type_, 1), type_.scalar
    _output(kernel, type_, text)


def _output_expression(kernel: Scope) -> None:
    type_ = kernel.any_number()
    depth = kernel.pick({1: 4, 2: 4, 3: 1}) if type_.width < 8 else 1
    is_rounded = not type_.is_integer and kernel.chance(0.4)
    _output(kernel, type_, rounded_real(kernel, type_, depth) if is_rounded else kernel.value(type_, depth))


def _output_halfs(kernel: Scope) -> None:
    type_ = Number(kernel.rng.choice(["float", "float", "double"]), kernel.any_width())
    access, stride = half_access(kernel, type_)
    offset = kernel.draft.add_output(Array(type_.of("half"), 2))
    text = (f"vstore{access}{kernel.rng.choice(ROUNDINGS)}({kernel.value(type_, 1)}, 1, "
            f"(global half*)(out + {offset}));")
    kernel.draft.pieces.append(Piece("body", text, [], outputs=[Output(offset + 2 * stride, "half", type_.width)]))


def _output_argument(kernel: Scope) -> None:
    type_: Type = kernel.any_number(kernel.rng.choice([1, 2, 3, 4, 8, 16]))
    _output_part(kernel, argument(kernel, any_record(kernel) if kernel.chance(0.3) else type_), kernel.chance(0.4))


def _output_variable(kernel: Scope) -> None:
    _output_part(kernel, new_variable(kernel, type_around(kernel)), kernel.chance(0.3))


def _output_table(kernel: Scope) -> None:
    element = type_around(kernel, kernel.any_number(kernel.rng.choice([1, 2, 3, 3, 4, 8])), kernel.rng.randint(0, 1))
    _output_part(kernel, table(kernel, Array(element, kernel.rng.randint(2, 4))), whole=False)


def _output_record(kernel: Scope) -> None:
    _output_part(kernel, record_from_function(kernel, any_record(kernel)), kernel.chance(0.6))


def _output_shared_result(kernel: Scope) -> None:
    _output_part(kernel, shared_result(kernel), whole=True)


def _change_variables(kernel: Scope) -> None:
    kind = kernel.pick({"statement": 8, "call": 1, "store": 2})
    if kind == "statement":
        statement(kernel, kernel.pick({1: 4, 2: 1}))
    else:
        (call_with_side_effect if kind == "call" else store)(kernel)
    changed = kernel.draft.pieces[-1].writes
    for variable in [variable for variable in kernel.variables if variable.name in changed]:
        _output_part(kernel, variable, whole=variable.type.size <= 64 or kernel.chance(0.5))
