"""The samples as Markdown."""

import math
import statistics
from typing import Iterable, Iterator

from .samples import Results
from .targets import TARGETS, Target

START_UP = {"ready_ms": "all kernels exist, ms", "result_ms": "first result, ms", "process_ms": "whole process, ms"}

# Checks and by-products, which the targets show where they matter.
HIDDEN = ("kernels", "launch_compiles", "memory_mb", "cpu_seconds", "configure_seconds", "plain_bytes", "programs",
          "naming_a_new_macro")


def number(value: float) -> str:
    """Three significant digits, or all the digits of a whole number."""
    if not math.isfinite(value):
        return str(value)
    decimals = 0 if value == int(value) else max(0, 2 - math.floor(math.log10(abs(value))))
    return f"{value:,.{decimals}f}"


def with_spread(series: list[float]) -> str:
    if min(series) == max(series):
        return number(series[0])
    low, median, high = statistics.quantiles(series, method="inclusive")
    return f"{number(median)} ({number(low)} to {number(high)})"


def one_cell(message: str) -> str:
    return " ".join(message.split())[:300].replace("|", "/")


def table(header: list[str], rows: Iterable[list[str]]) -> list[str]:
    body = list(rows)
    return ["| " + " | ".join(row) + " |" for row in [header, ["---"] * len(header), *body]] + [""] if body else []


def target_rows(results: Results) -> Iterator[list[str]]:
    def applies(target: Target) -> bool:
        place = results.place
        driver = place.driver.partition(":")[0]
        return driver in (target.drivers or (driver,)) and place.workload.startswith(target.workload)

    for target in filter(applies, TARGETS):
        series = results.latest(target.top, *([target.bottom] if target.bottom else []))
        if not series:
            continue
        medians = [statistics.median(each) for each in series]
        value = medians[0]
        if target.bottom and value != 0:
            value = value / medians[1] if medians[1] else math.inf
        limit = f"at most {target.most:,g}" if target.least is None else f"at least {target.least:,g}"
        yield [results.place.workload, target.title, " / ".join(map(number, medians)) if target.bottom else "",
               number(value), limit, "met" if target.is_met(value) else "**missed**"]


def start_up_rows(results: Results) -> Iterator[list[str]]:
    figures = results.figures()
    for subject, name in figures:
        # The intercepted libraries make their kernels as they go, and so have only a first result. An
        # application has only its whole process.
        first_column = next((each for each in ("ready_ms", "result_ms") if (subject, each) in figures),
                            "process_ms" if " start" in subject else None)
        if name == first_column and not subject.startswith("kernels from"):
            columns = [(results.latest((subject, name), (subject, each)) or [[]])[-1] for each in START_UP]
            cells = [with_spread(series) if series else "" for series in columns]
            yield [results.place.workload, subject, *cells, str(max(map(len, columns)))]


def other_rows(results: Results) -> Iterator[list[str]]:
    for subject, name in results.figures():
        series = results.latest((subject, name))
        if series and name not in START_UP and name not in HIDDEN:
            yield [results.place.workload, subject, name, with_spread(series[0]), str(len(series[0]))]


def markdown(runs: list[dict[str, str]], everything: list[Results]) -> str:
    lines = ["# Benchmark results", "",
             "Each figure is a median, with the quartiles in brackets, from the latest run that measured it. "
             "Both medians of a ratio are from one run.", ""]
    lines += table(["run", "host", "command"], ([run["run"], run["host"], f"`{run['command']}`"] for run in runs))
    for device, host in dict.fromkeys((each.place.device, each.host) for each in everything):
        here = [each for each in everything if (each.place.device, each.host) == (device, host)]
        lines += [f"## {device}", ""] + ([f"Host: {host}.", ""] if host != device else [])
        lines += table(["workload", "measure", "medians", "figure", "target", ""],
                       (row for each in here for row in target_rows(each)))
        lines += table(["workload", "contender", *START_UP.values(), "samples"],
                       (row for each in here for row in start_up_rows(each)))
        lines += table(["workload", "subject", "value", "figure", "samples"],
                       (row for each in here for row in other_rows(each)))
        lines += table(["run", "workload", "subject", "failure"],
                       ([line["run"], line["workload"], line["subject"], one_cell(line["failure"])]
                        for each in here for line in each.failures))
    return "\n".join(lines)
