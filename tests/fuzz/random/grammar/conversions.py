"""Conversions between number types, where OpenCL C defines the result."""

from grammar.cl_types import Number
from grammar.halfs import ROUNDINGS, either, emulated_call
from grammar.scope import Scope
from grammar.values import REAL_LIMITS, literal


def half_as_float(type_: Number, text: str, for_built_in: bool = False) -> str:
    """Turns a half into a float: for a built-in, or where halfs are emulated. It leaves any other type as it is."""
    if type_.element != "half":
        return text
    if for_built_in:
        return f"{either('widen', 'from_half')}{type_.suffix}({text})"
    return emulated_call(f"from_half{type_.suffix}", text)


def float_as_half(type_: Number, text: str, from_built_in: bool = False, rounding: str = "") -> str:
    if type_.element != "half":
        return text
    if from_built_in:
        return f"{either('narrow', 'to_half')}{type_.suffix}{rounding}({text})"
    return emulated_call(f"to_half{type_.suffix}", text)


def reinterpret(type_: Number, text: str) -> str:
    return f"as_{type_}({text})"


def clamp_real(type_: Number, text: str, low: float, high: float) -> str:
    operands = [half_as_float(type_, operand, for_built_in=True)
                for operand in (text, literal(type_, low), literal(type_, high))]
    return float_as_half(type_, f"clamp({', '.join(operands)})", from_built_in=True)


def convert(scope: Scope, text: str, source: Number, target: Number) -> str:
    """Converts between types of one width. A real number must be within the limits that reals.py describes."""
    if source == target:
        return text
    return (_to_integer if target.is_integer else _to_real)(scope, text, source, target)


def _cast_or_call(scope: Scope, text: str, source: Number, target: Number) -> str:
    if target.width == 1 and scope.chance(0.6):
        return f"(({target}){half_as_float(source, text)})"
    return f"convert_{target}({half_as_float(source, text, for_built_in=True)})"


def saturate(scope: Scope, text: str, source: Number, target: Number) -> str:
    """Converts to an integer. This is defined for any value, even for infinity."""
    rounding = "" if source.is_integer else scope.rng.choice(ROUNDINGS)
    return f"convert_{target}_sat{rounding}({half_as_float(source, text, for_built_in=True)})"


def _to_integer(scope: Scope, text: str, source: Number, target: Number) -> str:
    if scope.chance(0.3 if source.is_integer else 0.6):
        return saturate(scope, text, source, target)
    if source.is_integer:
        if target.is_unsigned or target.lowest <= source.lowest and source.highest <= target.highest:
            return _cast_or_call(scope, text, source, target)
        # A value that does not fit a signed type converts as the implementation likes.
        return reinterpret(target, _cast_or_call(scope, text, source, target.unsigned))
    limit = min(REAL_LIMITS[source.element], (target.highest + 1) * 0.75)
    text = clamp_real(source, text, 1 if target.is_unsigned else -limit, limit)
    if scope.chance(0.5):
        return _cast_or_call(scope, text, source, target)
    return f"convert_{target}{scope.rng.choice(ROUNDINGS)}({half_as_float(source, text, for_built_in=True)})"


def _to_real(scope: Scope, text: str, source: Number, target: Number) -> str:
    rounding = scope.rng.choice(ROUNDINGS)
    if target.element != "half":
        if rounding:
            return f"convert_{target}{rounding}({half_as_float(source, text, for_built_in=True)})"
        return _cast_or_call(scope, text, source, target)
    # The way through float is exact for each value that the clamp leaves as it is.
    if target.width == 1 and scope.chance(0.5):
        text = either("((half)", "to_half((float)") + text + ")"
    else:
        text = float_as_half(target, f"convert_float{target.suffix}({text})", from_built_in=True, rounding=rounding)
    return clamp_real(target, text, -REAL_LIMITS["half"], REAL_LIMITS["half"])
