"""The README's chart. It has no background, and its colours can be read on white and on black."""

import statistics
from html import escape
from typing import Optional

from .devices import PLATFORMS
from .samples import Results
from .tables import number

LABELS = {
    "source, cold": "source, first start",
    "source, warm": "source, driver's cache warm",
    "binaries, cold": "saved binaries, first start",
    "binaries, warm": "saved binaries, driver's cache warm",
    "load": "clembed::load",
}
DRIVERS = {"nvidia": "NVIDIA", "intel": "Intel CPU", "pocl": "PoCL", "rusticl": "rusticl"}
GREY = "#768390"
BLUE = "#2f81f7"
WIDTH, LEFT, LONGEST, ROW = 760, 235, 435, 20


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(words)}</text>'


def panel(results: Results, top: int) -> tuple[list[str], int]:
    """One device's bars, on a linear scale of their own, and the height at which they end."""
    subjects = [subject for subject in LABELS if results.median(subject, "ready_ms")]
    one_run = results.latest(*((subject, "ready_ms") for subject in subjects)) or []
    times = {subject: statistics.median(series) for subject, series in zip(subjects, one_run)}
    device = results.place.device
    parts = [text(0, top, f"{DRIVERS[results.place.driver]}: {device[:device.index(' (')]}", 'font-weight="600"')]
    for subject, time in times.items():
        top += ROW
        length = max(1.0, LONGEST * time / max(times.values()))
        style = f'fill="{BLUE}" font-weight="600"' if subject.startswith("load") else ""
        parts += [f"<g {style}>", text(LEFT - 8, top, LABELS[subject], 'text-anchor="end"'),
                  f'<rect x="{LEFT}" y="{top - 11}" width="{length:.1f}" height="13"/>',
                  text(LEFT + length + 6, top, f"{number(time)} ms"), "</g>"]
    return parts, top


def svg(everything: list[Results]) -> Optional[str]:
    """One panel for each driver, from the first host that measured it, on the largest workload."""
    measured = [each for each in everything if each.median("load", "ready_ms")]
    if not measured:
        return None
    largest = max(measured, key=lambda each: each.median("load", "kernels") or 0)
    kernels = largest.median("load", "kernels")
    title = f"Time until the {kernels:.0f} kernels of {largest.place.workload} exist, in a fresh process"
    parts, bottom = [text(0, 16, title, 'font-size="15" font-weight="600"')], 16
    for driver in PLATFORMS:
        for results in measured:
            if (results.place.driver, results.place.workload) == (driver, largest.place.workload):
                bars, bottom = panel(results, bottom + 32)
                parts += bars
                break
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 10}" '
                      f'viewBox="0 0 {WIDTH} {bottom + 10}" role="img" fill="{GREY}" font-size="13" '
                      'font-family="Helvetica, Arial, sans-serif">', f"<title>{escape(title)}</title>", *parts,
                      "</svg>\n"])
