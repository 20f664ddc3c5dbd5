"""Expressions on half, float and double, with only the operations whose result OpenCL C defines exactly.

Each value of `real()`, and so of each variable, is a multiple of 1/64 within REAL_LIMITS. One operation on such values
cannot give a NaN or a denormal. Its result, from `rounded_real()`, goes to an output or to an integer, or is brought
back within those rules. A product is an operand of a sum only if it is exact, so contraction changes nothing.
"""

from grammar.cl_types import INT, Number
from grammar.conversions import clamp_real, convert, float_as_half, half_as_float
from grammar.halfs import emulated_call
from grammar.patterns import calls_built_in, fill
from grammar.scope import Scope
from grammar.values import REAL_LIMITS, literal

# A minimum of 0 and -0 may be either, and Oclgrind's sign(0) is -0. Adding 0 makes it 0.
BUILT_INS = ["fabs({x})", "copysign({x}, {y})", "floor({x})", "ceil({x})", "trunc({x})", "rint({x})", "round({x})",
             "(sign({x}) + {#0})", "step({x}, {y})", "step({s}, {y})", "(fmin({x}, {y}) + {#0})",
             "(fmax({x}, {y}) + {#0})", "(fmin({x}, {s}) + {#0})",
             "(min({x}, {y}) + {#0})", "(max({x}, {s}) + {#0})",
             "(maxmag({x}, {y}) + {#0})", "(minmag({x}, {y}) + {#0})", "clamp({x}, {#-100}, {#1000})",
             "(clamp({x}, fmin({a}, {b}), fmax({a}, {b})) + {#0})"]

_EXACT = BUILT_INS + ["(-{x})", "({a} < {b} ? {a} : {b})", "({a} >= {b} ? {x} : {y})"]
_SUMS = ["({x} + {y})", "({x} - {y})"]
_PRODUCTS = ["({x} * {y})", "({x} * {s})"]

_COMPARISONS = [f"({{x}} {operator} {{y}})" for operator in ["<", "<=", ">", ">=", "==", "!="]]
_INTEGER_TESTS = ["(!{x})", "({x} && {y})", "({x} || {y})", "(({x} & {power}) != {#0})", "(({x} & {#3}) == {#1})"]
_REAL_TESTS = ["isequal({x}, {y})", "isnotequal({x}, {y})", "isgreater({x}, {y})", "isgreaterequal({x}, {y})",
               "isless({x}, {y})", "islessequal({x}, {y})", "islessgreater({x}, {y})", "isordered({x}, {y})",
               "isunordered({x}, {y})", "isfinite({x})", "isinf({x})", "isnan({x})", "isnormal({x})", "signbit({x})"]


def real_pattern(scope: Scope, pattern: str, type_: Number, depth: int) -> str:
    return float_as_half(type_, fill(scope, pattern, type_, depth), calls_built_in(pattern))


def real(scope: Scope, type_: Number, depth: int) -> str:
    limit = REAL_LIMITS[type_.element]
    kind = scope.pick({"exact": 8, "sum": 3, "rounded": 2, "small": 2, "conversion": 6, "select": 1})
    if kind == "exact":
        return real_pattern(scope, scope.rng.choice(_EXACT), type_, depth)
    if kind == "sum":
        return clamp_real(type_, real_pattern(scope, scope.rng.choice(_SUMS), type_, depth), -limit, limit)
    if kind == "rounded":
        operand = half_as_float(type_, rounded_real(scope, type_, depth), for_built_in=True)
        whole = float_as_half(type_, f"{scope.rng.choice(['rint', 'trunc'])}({operand})", from_built_in=True)
        return clamp_real(type_, whole, -limit, limit)
    if kind == "small":
        x, y, z = (half_as_float(type_, _small(scope, type_, depth - 1)) for _ in range(3))
        return float_as_half(type_, scope.rng.choice([f"({x} * {y} + {z})", f"({z} - {x} * {y})"]))
    if kind == "select" and type_.element != "half":
        x, y = scope.value(type_, depth - 1), scope.value(type_, depth - 1)
        return f"select({x}, {y}, {scope.value(type_.signed, depth - 1)})"
    source = scope.any_number(type_.width)
    return convert(scope, scope.value(source, depth - 1), source, type_)


def _small(scope: Scope, type_: Number, depth: int) -> str:
    """An integer from -32 to 31, so that even a half holds a product and a sum exactly."""
    source = type_.of("char")
    return convert(scope, f"(({source})({scope.value(source, depth)} >> {literal(source, 2)}))", source, type_)


def rounded_real(scope: Scope, type_: Number, depth: int) -> str:
    """One correctly rounded operation. The result may be infinite, and need not be a multiple of 1/64."""
    patterns = _SUMS + _PRODUCTS + ["fdim({x}, {y})"]
    if type_.element != "half":
        patterns += ["fma({x}, {y}, {z})", f"ldexp({{x}}, {literal(type_.of('int'), scope.rng.randint(-20, 70))})"]
    if type_.element == "double" and type_.width <= 4:
        patterns += ["({x} / (fabs({y}) + {#1}))", "sqrt(fabs({x}))"]
    return real_pattern(scope, scope.rng.choice(patterns), type_, depth)


def comparison(scope: Scope, type_: Number, depth: int) -> tuple[str, Number]:
    """A test of values of this type, and the type of its result."""
    pattern = scope.rng.choice(_COMPARISONS * 2 + (_INTEGER_TESTS if type_.is_integer else _REAL_TESTS))
    text = fill(scope, pattern, type_, depth)
    if type_.width == 1:
        return text, INT
    if type_.element == "half":
        conversion = f"convert_{type_.signed}"
        text = f"{conversion}({text})" if calls_built_in(pattern) else emulated_call(conversion, text)
    return text, type_.signed
