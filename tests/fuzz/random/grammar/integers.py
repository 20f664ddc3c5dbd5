"""Integer expressions. Whatever can overflow is computed in an unsigned type. patterns.py explains the holes."""

from grammar.cl_types import Number
from grammar.conversions import convert, reinterpret, saturate
from grammar.patterns import fill
from grammar.reals import comparison, rounded_real
from grammar.scope import Scope
from grammar.values import literal

_OPERATORS = ["{x} & {y}", "{x} | {y}", "{x} ^ {y}", "~{x}", "{x} >> {y}", "{x} >> {k}", "{x} / {some}",
              "{x} % {some}", "{x} / {power}", "{x} % {power}"]

_UNSIGNED_OPERATORS = ["{x} + {y}", "{x} - {y}", "-{x}", "{x} << {k}", "{x} / ({y} | {#1})", "{x} % ({y} | {#1})",
                       "{x} / (({y} >> {k}) | {#1})", "{a} / ({b} | {#1}) + {a} % ({b} | {#1})"]

_SAFE_DIVISOR = "((({b} == {#0}) | (({a} == {min}) & ({b} == {#-1}))) ? {#1} : {b})"
_SIGNED_OPERATORS = ["{a} / " + _SAFE_DIVISOR, "{a} % " + _SAFE_DIVISOR, "({x} | {#1}) / -{some}",
                     "({x} >> {#1}) + ({y} >> {#1})", "({x} >> {#1}) - ({y} >> {#1})", "-({x} | {#1})",
                     "({x} | {#1}) / (({y} >> {k}) | {#1})", "({x} | {#1}) % (({y} >> {k}) | {#1})"]

BUILT_INS = ["add_sat({x}, {y})", "sub_sat({x}, {y})", "hadd({x}, {y})", "rhadd({x}, {y})", "clz({x})",
             "popcount({x})", "mad_sat({x}, {y}, {z})", "mul_hi({x}, {y})", "rotate({x}, {y})", "rotate({x}, {k})",
             "min({x}, {y})", "max({x}, {y})", "bitselect({x}, {y}, {z})",
             "clamp({x}, min({a}, {b}), max({a}, {b}))", "select({x}, {y}, {signed})", "select({x}, {y}, {unsigned})"]

UNSIGNED_BUILT_INS = ["abs({signed})", "abs({x})", "abs_diff({signed}, {signed})", "abs_diff({x}, {y})",
                      "mad_hi({x}, {y}, {z})"]

# oracles.py looks for the comment.
_WITH_SCALARS = ["min({x}, /* scalar */ {s})", "max({x}, /* scalar */ {s})"]

# What optimisers recognise and turn into one instruction.
_TRICKS = ["{a} < {b} ? {a} : {b}", "{a} > {b} ? {a} : {b}", "({x} >> {k}) & {mask}", "({x} >> {y}) & {mask}",
           "({x} & {mask}) >> {k}", "({x} & ~{mask}) | ({y} & {mask})", "({x} & {a}) | ({y} & ~{a})",
           "{a} > {some} ? {some} : {a} < {#1} ? {#1} : {a}", "({a} & {b}) + (({a} ^ {b}) >> {#1})"]

_ROTATES = ["({a} << ({n} & {top})) | ({a} >> (-{n} & {top}))", "({a} >> ({n} & {top})) | ({a} << (-{n} & {top}))",
            "({a} << ({n} & {top})) | ({a} >> (({bits} - {n}) & {top}))", "({a} << {k}) | ({a} >> {rest})",
            "({x} << {k}) | ({y} >> {rest})",
            "({x} << ({n} & {top})) | (({y} >> {#1}) >> (~{n} & {top}))",
            "({x} >> ({n} & {top})) | (({T})({y} << {#1}) << (~{n} & {top}))",
            "({n} & {top}) == {#0} ? {a} : ({a} << ({n} & {top})) | ({b} >> ({bits} - ({n} & {top})))",
            "({n} & {top}) == {#0} ? {a} : ({a} >> ({n} & {top})) | ({b} << (({bits} - {n}) & {top}))"]

_UNSIGNED_TRICKS = ["({T})({a} + {b}) < {a} ? {max} : ({T})({a} + {b})", "{a} > {b} ? {a} - {b} : {#0}",
                    "{a} > {b} ? {a} - {b} : {b} - {a}", "{a} & ({a} - {#1})", "{a} & -{a}",
                    "{a} + {b} + (({T})({a} + {b}) < {a} ? {#1} : {#0})", "({x} >> {k}) << {k}",
                    "({x} & ~({mask} << {k})) | (({y} & {mask}) << {k})", "{x} & (({#1} << ({n} & {top})) - {#1})",
                    "{a} < {bits} ? {b} << ({a} & {top}) : {#0}", "{a} < {bits} ? {b} >> {a} : {#0}",
                    "{a} == {#0} ? {bits} : clz({a})", "popcount(({T})(~{a} & ({a} - {#1})))",
                    "(({x} & {mask}) ^ {power}) - {power}", "{a} + {b} - ({a} < {b} ? {#1} : {#0})",
                    "((({a} ^ ({a} + {b})) & ({b} ^ ({a} + {b}))) >> {top}) & {#1}", "{a} > {max} - {b} ? {x} : {y}",
                    "(({x} & {mask}) << {k}) >> {y}", "({a} + ({power} - {#1})) & -{power}"]

_SIGNED_TRICKS = ["{a} < {#0} ? -({a} | {#1}) : {a}", "{a} ^ ({a} >> {top})",
                  "({x} >> {top}) & {y}", "{a} < {#0} ? {#0} : {a}", "({T})(({a} > {b}) - ({a} < {b}))",
                  "({a} >> {#1}) < {#0} ? -({a} >> {#1}) : {a} >> {#1}"]


def integer(scope: Scope, type_: Number, depth: int) -> str:
    if not type_.is_unsigned and scope.chance(0.2):
        return reinterpret(type_, integer(scope, type_.unsigned, depth))
    rule = scope.pick({_operator: 10, _multiply_or_shift: 4, _built_in: 10, _trick: 7, _rotate: 5, _widened: 4,
                       _narrow_built_in: 2, _permute_bytes: 2, _extend_sign: 1, _conversion: 8, _same_bits: 3,
                       _truth: 4, _from_rounded: 2})
    return rule(scope, type_, depth)


def _typed(type_: Number, text: str) -> str:
    """Gives the result of an operator its operands' type, where C has promoted it."""
    return f"(({type_})({text}))" if type_.is_promoted else f"({text})"


def _as(type_: Number, unsigned_text: str) -> str:
    return unsigned_text if type_.is_unsigned else reinterpret(type_, unsigned_text)


def _from_patterns(scope: Scope, patterns: list[str], type_: Number, depth: int) -> str:
    return _typed(type_, fill(scope, scope.rng.choice(patterns), type_, depth))


def _operator(scope: Scope, type_: Number, depth: int) -> str:
    return _from_patterns(scope, _OPERATORS + (_UNSIGNED_OPERATORS if type_.is_unsigned else _SIGNED_OPERATORS),
                          type_, depth)


def _multiply_or_shift(scope: Scope, type_: Number, depth: int) -> str:
    # A promoted operand is an int, which these could overflow.
    cast = "(uint)" if type_.is_promoted else ""
    patterns = [cast + text for text in ["{x} * {y}", "{x} * {y} + {z}", "{x} * {some}", "{x} << {y}", "{x} << {s}"]]
    patterns.append("mul_hi({a}, {b}) != {#0} ? {max} : " + cast + "{a} * {b}")
    return _as(type_, _from_patterns(scope, patterns, type_.unsigned, depth))


def _built_in(scope: Scope, type_: Number, depth: int) -> str:
    if type_.width > 1 and scope.chance(0.06):
        return fill(scope, scope.rng.choice(_WITH_SCALARS), type_, depth)
    return fill(scope, scope.rng.choice(BUILT_INS + UNSIGNED_BUILT_INS * type_.is_unsigned), type_, depth)


def _trick(scope: Scope, type_: Number, depth: int) -> str:
    return _from_patterns(scope, _TRICKS + (_UNSIGNED_TRICKS if type_.is_unsigned else _SIGNED_TRICKS), type_, depth)


def _rotate(scope: Scope, type_: Number, depth: int) -> str:
    return _as(type_, _from_patterns(scope, _ROTATES, type_.unsigned, depth))


def _widened(scope: Scope, type_: Number, depth: int) -> str:
    """Arithmetic in a type of twice the size, where it cannot overflow."""
    def operands(narrow: Number, wide: Number) -> list[str]:
        return [f"convert_{wide}({scope.value(narrow, depth - 1)})" for _ in range(2)]

    if type_.bits == 64 or type_.bits > 8 and scope.chance(0.4):
        x, y = operands(type_.with_bits(type_.bits // 2), type_)
        return _typed(type_, f"{x} {scope.rng.choice('**+')} {y}")
    wide = type_.with_bits(type_.bits * 2)
    x, y = operands(type_, wide)
    kind = scope.rng.choice(["high half", "average", "saturated"])
    if kind == "high half":
        text = f"{x} * {y} >> {literal(wide, type_.bits)}"
    elif kind == "average":
        text = f"({x} + {y} + {literal(wide, scope.rng.randint(0, 1))}) >> {literal(wide, 1)}"
    else:
        exact = scope.define(wide, f"{x} {scope.rng.choice('+*' if type_.is_unsigned else '+-*')} {y}").name
        low, high = literal(wide, type_.lowest), literal(wide, type_.highest)
        text = f"{exact} > {high} ? {high} : {exact} < {low} ? {low} : {exact}"
    return f"convert_{type_}({text})"


def _narrow_built_in(scope: Scope, type_: Number, depth: int) -> str:
    """The built-ins whose operands have fewer bits than their result."""
    if type_.bits == 8:
        return _built_in(scope, type_, depth)
    if type_.bits == 32 and scope.chance(0.6):
        return fill(scope, scope.rng.choice(["mul24({x} >> {#8}, {y} >> {#24})", "mul24({x} >> {#16}, {y} >> {#16})",
                                             "mad24({x} >> {#25}, {y} >> {#8}, {z} >> {#2})"]), type_, depth)
    half = type_.with_bits(type_.bits // 2)
    return f"upsample({scope.value(half, depth - 1)}, {scope.value(half.unsigned, depth - 1)})"


def _permute_bytes(scope: Scope, type_: Number, depth: int) -> str:
    """Reverses the bytes of one value, or picks bytes from two, with shifts and masks."""
    unsigned = type_.unsigned
    unit = 8 if type_.bits > 8 else 1
    positions = range(0, type_.bits, unit)
    sources = [scope.named_value(unsigned, depth - 1) for _ in range(scope.rng.randint(1, 2))]
    order = reversed(positions) if len(sources) == 1 else scope.rng.choices(positions, k=len(positions))
    terms = [f"(({scope.rng.choice(sources)} >> {source} & {literal(unsigned, (1 << unit) - 1)}) << {target})"
             for source, target in zip(order, positions)]
    return _as(type_, _typed(unsigned, " | ".join(terms)))


def _extend_sign(scope: Scope, type_: Number, depth: int) -> str:
    left = scope.rng.randrange(1, type_.bits)
    field = reinterpret(type_.signed, _typed(type_.unsigned, f"{scope.value(type_.unsigned, depth - 1)} << {left}"))
    return reinterpret(type_, _typed(type_.signed, f"{field} >> {scope.rng.randrange(left, type_.bits)}"))


def _conversion(scope: Scope, type_: Number, depth: int) -> str:
    source = scope.any_number(type_.width)
    return convert(scope, scope.value(source, depth - 1), source, type_)


def _from_rounded(scope: Scope, type_: Number, depth: int) -> str:
    source = scope.any_real(type_.width)
    return saturate(scope, rounded_real(scope, source, depth), source, type_)


def _same_bits(scope: Scope, type_: Number, depth: int) -> str:
    """as_type. Between different widths, this relies on the device being little-endian."""
    while True:
        source = scope.any_number()
        if source.size == type_.size and (source.width == 3) == (type_.width == 3):
            return reinterpret(type_, scope.value(source, depth - 1))


def _truth(scope: Scope, type_: Number, depth: int) -> str:
    """The result of a comparison: 1 for a scalar, and -1 for an element of a vector."""
    text, result = comparison(scope, scope.any_number(type_.width), depth)
    return convert(scope, text, result, type_)
