"""The expected results: what the CPU drivers compute from source, where they agree."""

import re
from typing import NamedTuple, Optional

from comparison import differences
from execution import WITH_DRIVERS, for_each, run_from_source
from kernel import Kernel, program_text
from kernel_set import KernelSet, Results, load_results, save
from launcher import Device, Launcher, Result


class Oracle(NamedTuple):
    has_halfs: bool
    faults: list[str]  # Patterns for what it is known to get wrong. It is not asked about a kernel with one.


# Mesa's drivers cannot serve: they take the text's own overloads for built-ins.
ORACLES = {
    # An interpreter, which also reports a bad address or a race.
    "oclgrind": Oracle(has_halfs=False, faults=[
        r"\* p; \}",  # After a constant struct with a pointer, it leaves all the program's constants zero.
        r"/\* scalar \*/",  # It takes the scalar in an integer vector's min() or max() for a vector.
        r"convert_(char|short|int|long)\d*_rt[pn]",  # It rounds a negative number the wrong way.
        r"mad_sat",  # For longs it can wrap round, and Intel's does the same.
    ]),
    "intel": Oracle(has_halfs=True, faults=[]),
    "pocl": Oracle(has_halfs=False, faults=[
        r"size_t gap",  # Release 3.1 computes a wrong sum in the loop with a barrier.
        r"aligned.*\} (S\w+);(?s:.*)\n +\1 a\d",  # It misplaces a kernel's argument that is an aligned struct.
    ]),
}

# All three drivers are built on LLVM, as the routes are. Without its optimiser they cannot share a fault of it.
_OPTIONS = "-w -cl-opt-disable"


class Verdict(NamedTuple):
    expected: Optional[str]  # The output in hexadecimal, or None if the drivers do not agree on one.
    results: Results  # By driver.


def ask_oracle(kernels: KernelSet, name: str, programs: list[int], processes: int) -> None:
    """Computes what is not stored yet."""
    oracle = ORACLES[name]

    def compute(launcher: Launcher, program: int) -> None:
        asked = [kernel for kernel in kernels.kernels(program)
                 if not any(re.search(fault, program_text([kernel])) for fault in oracle.faults)]
        save(kernels.oracle_file(name, program), run_from_source(launcher, asked, emulate_halfs=not oracle.has_halfs))

    device = Device([str(WITH_DRIVERS), name, str(kernels.runner)], 120, _OPTIONS,
                    {"OCLGRIND_DATA_RACES": "1", "OCLGRIND_NUM_THREADS": "1"})
    for_each([program for program in programs if not kernels.oracle_file(name, program).exists()], device, processes,
             compute)


def verdicts(kernels: KernelSet, program: int) -> list[tuple[Kernel, Verdict]]:
    stored = {name: load_results(kernels.oracle_file(name, program)) for name in ORACLES
              if kernels.oracle_file(name, program).exists()}
    return [(kernel, _verdict(kernel, {name: results[kernel.name] for name, results in stored.items()
                                       if kernel.name in results}))
            for kernel in kernels.kernels(program)]


def _verdict(kernel: Kernel, results: Results) -> Verdict:
    outputs = [result.output for result in results.values() if result.status == "ok"]
    is_faulted = "oclgrind" in results and _has_diagnostic(kernel, results["oclgrind"])
    agree = len(outputs) >= 2 and not any(differences(kernel, outputs[0], output) for output in outputs[1:])
    return Verdict(outputs[0] if agree and not is_faulted else None, results)


def _has_diagnostic(kernel: Kernel, result: Result) -> bool:
    diagnostics = [line for line in result.log.splitlines() if line and not line.startswith("\t")]
    # Oclgrind stores to a vector's elements one by one, and forgets there that the vector is in a packed struct.
    if any("packed" in piece.names() for piece in kernel.pieces):
        diagnostics = [line for line in diagnostics if "not aligned" not in line]
    return result.status == "ok" and bool(diagnostics)
