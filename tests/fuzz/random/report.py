"""Describes failures as small programs, in groups that are likely to have one cause."""

import re
from collections import Counter, defaultdict
from typing import Iterator, NamedTuple, Optional

from comparison import Difference, differences, value_at
from grammar.writer import program_of
from kernel import Kernel, Piece, program_text
from kernel_set import KernelSet, Results
from launcher import Result
from oracles import Verdict, verdicts

_GENERATED_NAME = re.compile(r"([a-z]|shared)\d+|[Sft]p?\d+_\d+|s[0-9a-f]+|[xyzw]+")


class Failure(NamedTuple):
    kernel: Kernel  # For a wrong value, only the statement that stores it and what that depends on.
    kind: str
    lines: list[str]  # What went wrong.

    def text(self) -> str:
        launch = f"{self.kernel.items} work-items in groups of {self.kernel.group_size}"
        heading = [f"{self.kernel.name}: {self.kind}" + f"; {launch}" * (self.kernel.items > 1), *self.lines]
        return "".join(f"// {line}\n" for line in heading) + program_text([self.kernel], notes=True)


def _wrong_value(kernel: Kernel, where: Difference, kind: str, outputs: dict[str, str]) -> Failure:
    place = f"{where.output.element} at out + {where.output.offset}" + f", work-item {where.item}" * (kernel.items > 1)
    return Failure(kernel.slice([where.statement]), kind,
                   [place] + [f"{name:9} {value_at(kernel, output, where)}" for name, output in outputs.items()])


def _excerpt(log: str) -> list[str]:
    """Without the warnings, of which random programs get many."""
    lines = [re.sub(r".*with_drivers: line \d+: +\d+ (.*?) +env .*", r"\1", line)[:200]
             for line in log.splitlines() if line.strip()]
    telling = [line for line in lines if re.search(r"error|fatal|no blob|invalid|assert|\brace", line, re.IGNORECASE)]
    return (telling or lines)[:6]


def failures_of(kernel: Kernel, expected: Optional[str], result: Result) -> list[Failure]:
    if result.status != "ok":
        return [Failure(kernel, result.status, _excerpt(result.log))]
    if expected is None:
        return []
    return [_wrong_value(kernel, where, "wrong value", {"expected": expected, "actual": result.output})
            for where in differences(kernel, expected, result.output)]


def disputes_of(kernel: Kernel, verdict: Verdict) -> list[Failure]:
    """Why the CPU drivers give no expected result for the kernel."""
    outputs = {name: result.output for name, result in verdict.results.items() if result.status == "ok"}
    found = {where.statement.text: where for output in outputs.values()
             for where in differences(kernel, next(iter(outputs.values())), output)}
    disputes = []
    for where in found.values():
        values = {name: value_at(kernel, output, where) for name, output in outputs.items()}
        alone = [name for name, value in values.items() if list(values.values()).count(value) == 1]
        disputes.append(_wrong_value(kernel, where, f"a value of {' and '.join(alone)} alone", outputs))
    return disputes or [Failure(kernel, f"{name}: {'a diagnostic' if result.status == 'ok' else result.status}",
                                _excerpt(result.log))
                        for name, result in verdict.results.items() if result.log or result.status != "ok"]


def _traits_of_piece(piece: Piece) -> set[str]:
    words = {word for word in piece.names() if not _GENERATED_NAME.fullmatch(word)}
    # convert_int4_sat counts as convert_intN_sat too.
    words |= {re.sub(r"\d+", "N", word) for word in words}
    if piece.place == "parameter":
        return {f"an argument of type {word}" for word in words or ["struct"]}
    if "overloadable" in words:
        return {f"an own {piece.writes[0]}"}
    if piece.text.startswith("constant") and "constant_in" not in words:
        return {f"a constant {word}" for word in words - {"constant"}} | {"a constant"}
    return words | set(re.findall(r" (<<|>>|[/%*?]) ", piece.text))


def _traits(kernel: Kernel) -> set[str]:
    return {trait for piece in kernel.pieces for trait in _traits_of_piece(piece)}


def _by_trait(failures: list[Failure], everywhere: Counter[str]) -> Iterator[tuple[str, list[Failure]]]:
    """Takes the trait that best sets the failing statements apart from the others, then the next best, and so on."""
    left = [(failure, _traits(failure.kernel)) for failure in failures]
    while left:
        counts = Counter(trait for _, traits in left for trait in traits)
        best = max(sorted(counts), key=lambda trait: counts[trait] ** 2 / (everywhere[trait] + 2))
        yield (f"with {best} ({counts[best]} of {everywhere[best]} such statements)",
               [failure for failure, traits in left if best in traits])
        left = [(failure, traits) for failure, traits in left if best not in traits]


def group(failures: list[Failure], kernels: list[Kernel]) -> list[tuple[str, list[Failure]]]:
    """`kernels` are all that were judged. Each group has a title, and starts with its smallest program."""
    kinds: dict[tuple[str, bool], list[Failure]] = defaultdict(list)
    for failure in failures:
        is_value = "value" in failure.kind
        message = "" if is_value else re.sub(r"'[^']*'( \(.*?\))?|\S*\d\S*", "_", "".join(failure.lines[:1]))
        kinds[f"{failure.kind} {message}".strip(), is_value].append(failure)
    everywhere: Counter[str] = Counter()
    if any(is_value for _, is_value in kinds):
        everywhere.update(trait for kernel in kernels for piece in kernel.pieces if piece.outputs
                          for trait in _traits(kernel.slice([piece])))
    groups = []
    for (title, is_value), members in kinds.items():
        groups += [(f"{title} {trait}", some) for trait, some in _by_trait(members, everywhere)] if is_value else [
            (title, members)]
    return sorted(((title, sorted(members, key=lambda failure: failure.kernel.length()))
                   for title, members in groups),
                  key=lambda entry: -len(entry[1]))


def print_groups(groups: list[tuple[str, list[Failure]]], examples: int) -> None:
    for title, members in groups:
        names = list(dict.fromkeys(failure.kernel.name for failure in members))
        print(f"\n==== {title}: {len(names)} kernels: {' '.join(names[:12])}{' ...' * (len(names) > 12)}")
        for failure in members[:examples]:
            print("\n" + failure.text(), end="")


def judge(kernels: KernelSet, results: Results, beside: Results) -> tuple[list[Failure], list[Kernel], str]:
    """The failures among the results, the kernels that have an expected result, and a line with the totals.

    `beside` has another route's results. A failure of the same kind and statement there is marked.
    """
    failures: list[Failure] = []
    judged: list[Kernel] = []
    totals = Counter({"agree": 0})
    for program in sorted({program_of(name) for name in results}):
        for kernel, verdict in verdicts(kernels, program):
            if kernel.name not in results:
                continue
            others = failures_of(kernel, verdict.expected, beside[kernel.name]) if kernel.name in beside else []
            found = [failure._replace(kind=failure.kind + " on both routes")
                     if any((other.kind, other.kernel) == (failure.kind, failure.kernel) for other in others)
                     else failure for failure in failures_of(kernel, verdict.expected, results[kernel.name])]
            failures += found
            judged += [kernel] if verdict.expected else []
            totals[found[0].kind if found else "agree" if verdict.expected else "without an expected result"] += 1
    return failures, judged, f"{len(results)} kernels: " + ", ".join(f"{totals[kind]} {kind}" for kind in totals)
