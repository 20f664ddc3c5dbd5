"""Makes a failing kernel smaller, by dropping statements and declarations for as long as it still fails."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Iterator, NamedTuple, Optional

from comparison import differences
from kernel import Kernel
from kernel_set import KernelSet, load_results
from launcher import Device
from oracles import ORACLES, ask_oracle, verdicts
from report import Failure, failures_of
from routes import RESULTS, Route, compile_route, run_blobs, run_source, without_blob

# A statement of one line, inside a block or a function.
_INNER_STATEMENT = re.compile(r" +(?![ }]|return|case|default|int i\d).*;")


class _Step(NamedTuple):
    change: str  # Tells it from the other steps, in this round and in later ones.
    kernel: Kernel


def _without_a_piece(kernel: Kernel) -> Iterator[_Step]:
    for index, piece in enumerate(kernel.pieces):
        before, after = kernel.pieces[:index], kernel.pieces[index + 1:]
        declared = set(piece.writes).difference(*(earlier.writes for earlier in before))
        if piece.place == "body" and not any(declared & later.names() for later in after):
            yield _Step("drop " + piece.text, replace(kernel, pieces=before + after))


def _without_a_line(kernel: Kernel) -> Iterator[_Step]:
    for index, piece in enumerate(kernel.pieces):
        # Work-items that share memory need each line.
        lines = [] if "barrier" in piece.text else piece.text.split("\n")
        for at, line in enumerate(lines):
            declared = re.match(r" +(?:[\w`$*]+ )+(\w+)[][\d]*( =|;)", line)
            is_needed = declared and re.search(rf"\b{declared[1]}\b", "\n".join(lines[at + 1:]))
            if _INNER_STATEMENT.fullmatch(line) and not is_needed and "vstore" not in line:
                shorter = replace(piece, text="\n".join(lines[:at] + lines[at + 1:]))
                pieces = kernel.pieces[:index] + [shorter] + kernel.pieces[index + 1:]
                yield _Step("drop " + line, replace(kernel, pieces=pieces))


def _steps(kernel: Kernel) -> list[_Step]:
    """The ways to make it smaller, with the boldest first."""
    steps = [_Step("keep " + piece.text, kernel.slice([piece])) for piece in kernel.pieces if piece.outputs]
    steps += [_Step(change, smaller.without_unused_pieces())
              for change, smaller in [*_without_a_piece(kernel), *_without_a_line(kernel)]]
    return sorted((step for step in steps if 0 < step.kernel.length() < kernel.length()),
                  key=lambda step: step.kernel.length())


class Reducer:
    """`route` is None for the device's own compiler. `device` is None if the failure is that there is no blob."""

    def __init__(self, runner: Path, route: Optional[Route], device: Optional[Device]) -> None:
        self._runner = runner
        self._route = route
        self._device = device

    def reduce(self, kernel: Kernel, kind: str) -> Optional[Failure]:
        """None if the kernel does not fail in a program of its own."""
        smallest = self._failure(kernel, kind)
        tried: set[str] = set()
        while smallest and (step := next((step for step in _steps(smallest.kernel) if step.change not in tried), None)):
            tried.add(step.change)
            smallest = self._failure(step.kernel, kind) or smallest
        return smallest

    def _failure(self, kernel: Kernel, kind: str) -> Optional[Failure]:
        with tempfile.TemporaryDirectory() as scratch:
            trial = KernelSet(Path(scratch))
            trial.runner = self._runner
            trial.add(0, [kernel])
            folder = trial.route_folder("trial")
            if self._route:
                compile_route(trial, "trial", self._route, [0], 1)
            results = without_blob(folder)
            if self._device and not results:
                if self._route:
                    run_blobs(trial, "trial", self._device, 1)
                else:
                    run_source(trial, "trial", self._device, [0], 1)
                results = load_results(folder / RESULTS)
            if not results:
                return None
            result = results[kernel.name]
            # Dropping a statement can change the expected values.
            for oracle in ORACLES if kind == "wrong value" and result.status == "ok" else []:
                ask_oracle(trial, oracle, [0], 1)
                answer = verdicts(trial, 0)[0][1].results.get(oracle)
                if answer and answer.status == "ok" and not differences(kernel, answer.output, result.output):
                    return None  # The slower drivers need not be asked.
            found = failures_of(kernel, verdicts(trial, 0)[0][1].expected, result)
            return found[0]._replace(kernel=kernel) if found and found[0].kind == kind else None
