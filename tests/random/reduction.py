"""Makes a failing kernel smaller, by dropping statements and declarations for as long as it still fails."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Iterator, Optional

from kernel import Kernel
from kernel_set import KernelSet, load_results
from launcher import Device
from oracles import ORACLES, ask_oracle, verdicts
from report import Failure, failures_of
from routes import RESULTS, Route, compile_route, run_blobs, run_source, without_blob

# A statement of one line, inside a block or a function.
_INNER_STATEMENT = re.compile(r" +(?!return|\}|case|default|int i\d).*;")


def _without_a_piece(kernel: Kernel) -> Iterator[Kernel]:
    for index, piece in enumerate(kernel.pieces):
        before, after = kernel.pieces[:index], kernel.pieces[index + 1:]
        declared = set(piece.writes).difference(*(earlier.writes for earlier in before))
        if piece.place == "body" and not any(declared & later.names() for later in after):
            yield replace(kernel, pieces=before + after)


def _without_a_line(kernel: Kernel) -> Iterator[Kernel]:
    for index, piece in enumerate(kernel.pieces):
        # Work-items that share memory need each line.
        lines = [] if "barrier" in piece.text else piece.text.split("\n")
        for at, line in enumerate(lines):
            declared = re.match(r" +(?:[\w`$*]+ )+(\w+)[][\d]*( =|;)", line)
            is_needed = declared and re.search(rf"\b{declared[1]}\b", "\n".join(lines[at + 1:]))
            if _INNER_STATEMENT.fullmatch(line) and not is_needed and "vstore" not in line:
                shorter = replace(piece, text="\n".join(lines[:at] + lines[at + 1:]))
                yield replace(kernel, pieces=kernel.pieces[:index] + [shorter] + kernel.pieces[index + 1:])


def _smaller_kernels(kernel: Kernel) -> list[Kernel]:
    """Smallest first."""
    candidates = [kernel.slice([piece]) for piece in kernel.pieces if piece.outputs]
    candidates += [smaller.without_unused_pieces() for smaller in [*_without_a_piece(kernel), *_without_a_line(kernel)]]
    distinct = {str(candidate.pieces): candidate for candidate in candidates
                if candidate.pieces and candidate.pieces != kernel.pieces}
    return sorted(distinct.values(), key=lambda candidate: sum(len(piece.text) for piece in candidate.pieces))


class Reducer:
    """`route` is None for the device's own compiler. `device` is None if the failure is that there is no blob."""

    def __init__(self, runner: Path, route: Optional[Route], device: Optional[Device]) -> None:
        self._runner = runner
        self._route = route
        self._device = device

    def reduce(self, kernel: Kernel, kind: str) -> Optional[Failure]:
        """None if the kernel does not fail in a program of its own."""
        smallest = self._failure(kernel, kind)
        while smallest is not None:
            smaller = next((failure for candidate in _smaller_kernels(smallest.kernel)
                            if (failure := self._failure(candidate, kind))), None)
            if smaller is None:
                break
            smallest = smaller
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
            # Dropping a statement can change the expected values.
            for oracle in ORACLES if kind == "wrong value" else []:
                ask_oracle(trial, oracle, [0], 1)
            found = failures_of(kernel, verdicts(trial, 0)[0][1].expected, results[kernel.name])
            return found[0]._replace(kernel=kernel) if found and found[0].kind == kind else None
