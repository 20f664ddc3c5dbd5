"""Conversions between number types, where OpenCL C defines the result."""

from grammar.cl_types import Number
from grammar.halfs import ROUNDINGS, either, emulated_call
from grammar.scope import Scope
from grammar.values import REAL_LIMITS, literal


def half_as_float(type_: Number, text: str) -> str:
    """Where halfs are emulated, turns one into a float. It leaves any other type as it is."""
    return emulated_call(f"from_half{type_.suffix}", text) if type_.element == "half" else text


def float_as_half(type_: Number, text: str) -> str:
    return emulated_call(f"to_half{type_.suffix}", text) if type_.element == "half" else text


def reinterpret(type_: Number, text: str) -> str:
    return f"as_{type_}({text})"


def clamp_real(type_: Number, text: str, low: float, high: float) -> str:
    operands = [half_as_float(type_, operand) for operand in (text, literal(type_, low), literal(type_, high))]
    return float_as_half(type_, f"clamp({', '.join(operands)})")


def convert(scope: Scope, text: str, source: Number, target: Number) -> str:
    """Converts between types of one width. A real number must be within the limits that reals.py describes."""
    if source == target:
        return text
    return (_to_integer if target.is_integer else _to_real)(scope, text, source, target)


def _cast_or_call(scope: Scope, target: Number, text: str) -> str:
    return f"(({target}){text})" if target.width == 1 and scope.chance(0.6) else f"convert_{target}({text})"


def saturate(scope: Scope, text: str, source: Number, target: Number) -> str:
    """Converts to an integer. This is defined for any value, even for infinity."""
    rounding = "" if source.is_integer else scope.rng.choice(ROUNDINGS)
    return f"convert_{target}_sat{rounding}({half_as_float(source, text)})"


def _to_integer(scope: Scope, text: str, source: Number, target: Number) -> str:
    if scope.chance(0.3 if source.is_integer else 0.6):
        return saturate(scope, text, source, target)
    if source.is_integer:
        if target.is_unsigned or target.lowest <= source.lowest and source.highest <= target.highest:
            return _cast_or_call(scope, target, text)
        # A value that does not fit a signed type converts as the implementation likes.
        return reinterpret(target, _cast_or_call(scope, target.unsigned, text))
    limit = min(REAL_LIMITS[source.element], (target.highest + 1) * 0.75)
    text = half_as_float(source, clamp_real(source, text, 1 if target.is_unsigned else -limit, limit))
    if scope.chance(0.5):
        return _cast_or_call(scope, target, text)
    return f"convert_{target}{scope.rng.choice(ROUNDINGS)}({text})"


def _to_real(scope: Scope, text: str, source: Number, target: Number) -> str:
    rounding = scope.rng.choice(ROUNDINGS)
    if target.element != "half":
        text = half_as_float(source, text)
        return f"convert_{target}{rounding}({text})" if rounding else _cast_or_call(scope, target, text)
    # The emulation goes through float. That is exact for each value that the clamp leaves as it is.
    text = either(f"convert_{target.name}{rounding}(", f"to_half{target.suffix}{rounding}(") + emulated_call(
        f"convert_float{target.suffix}", text) + ")"
    return clamp_real(target, text, -REAL_LIMITS["half"], REAL_LIMITS["half"])
