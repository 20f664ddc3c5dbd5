"""Gives a text with arithmetic on halfs a second form, for the drivers that lack cl_khr_fp16.

Of the drivers that give the expected results, only Intel's has halfs. The others get a form in which each half is a
ushort with the same bits. An operation converts its operands to float and rounds its result back, which gives the same
value: a float has more than twice the digits of a half, so rounding twice does no harm.

NVIDIA's compiler has the operators for halfs, but no built-in function that takes one. So both forms pass floats to
the built-ins.

The grammar writes both forms at once. Where they differ, it writes `with halfs$without halfs` in backquotes.
"""

import re

_DIFFERENCE = re.compile(r"`([^`$]*)\$([^`$]*)`")

ROUNDINGS = ["", "_rte", "_rtz", "_rtp", "_rtn"]


def either(native: str, emulated: str) -> str:
    return f"`{native}${emulated}`"


def with_halfs(text: str) -> str:
    return _DIFFERENCE.sub(r"\1", text)


def without_halfs(text: str) -> str:
    return _DIFFERENCE.sub(r"\2", text)


def emulated_call(function: str, argument: str) -> str:
    """A call that only the form without halfs makes."""
    return either("", function + "(") + argument + either("", ")")


def _with_halfs_helpers(width: str) -> str:
    count = int(width or 1)
    elements = [f"x.s{index:x}" for index in range(count)] if width else ["x"]
    text = ""
    for name, source, target in ("widen", "half", "float"), ("narrow", "float", "half"):
        text += (f"static {target}{width} {name}{width}({source}{width} x) {{ "
                 f"return ({target}{width})({', '.join(f'({target}){element}' for element in elements)}); }}\n")
    for rounding in ROUNDINGS[1:]:
        text += (f"static half{width} narrow{width}{rounding}(float{width} x) {{ half{width} y; "
                 f"vstore_half{width}{rounding}(x, 0, (half*)&y); return y; }}\n")
    return text


def _without_halfs_helpers(width: str) -> str:
    # The union has room for 16 elements, so that vload_half and vstore_half find the alignment of any vector.
    union = f"union {{ ushort{width} bits; ushort16 room; }} u"
    text = (f"static float{width} from_half{width}(ushort{width} bits) {{ {union} = {{bits}}; "
            f"return vload_half{width}(0, (const half*)&u); }}\n")
    for rounding in ROUNDINGS:
        text += (f"static ushort{width} to_half{width}{rounding}(float{width} x) {{ {union}; "
                 f"vstore_half{width}{rounding}(x, 0, (half*)&u); return u.bits; }}\n")
    return text


def helpers_for(text: str, emulate: bool) -> str:
    """The functions that convert between halfs and floats, as far as this form of a text calls them."""
    of_width = _without_halfs_helpers if emulate else _with_halfs_helpers
    helpers = [line for width in ["", "2", "3", "4", "8", "16"] for line in of_width(width).splitlines(keepends=True)]
    return "".join(helper for helper in helpers if helper.split()[2].partition("(")[0] + "(" in text)
