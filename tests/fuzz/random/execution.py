"""Runs kernels from source on a device, with several processes at once."""

import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Callable, Iterable, Optional, TypeVar

from kernel import Kernel, program_text
from kernel_set import Results, narrow
from launcher import Device, Launcher, Result

Job = TypeVar("Job")

WITH_DRIVERS = Path(__file__).resolve().parent.parent.parent / "support/with_drivers"


def for_each(jobs: Iterable[Job], device: Device, processes: int, work: Callable[[Launcher, Job], None]) -> None:
    """A launcher serves many jobs, since a GPU's driver takes long to start."""
    own = threading.local()
    with ExitStack() as launchers, ThreadPoolExecutor(processes) as threads:
        def do(job: Job) -> None:
            if not hasattr(own, "launcher"):
                own.launcher = launchers.enter_context(Launcher(device))
            work(own.launcher, job)

        list(threads.map(do, jobs))


def run_text(launcher: Launcher, text: str, kernels: list[Kernel], results: Results,
             accept: Callable[[Result], Result] = lambda built: built) -> Optional[Result]:
    """Builds the text and adds each kernel's result. If the build fails, or `accept` says so, returns that failure."""
    with tempfile.NamedTemporaryFile("w", suffix=".cl") as file:
        file.write(text)
        file.flush()
        built = accept(launcher.build(Path(file.name)))
        if built.status != "ok":
            return built
        for kernel in kernels:
            results[kernel.name] = launcher.run(kernel)
    return None


def run_from_source(launcher: Launcher, kernels: list[Kernel], emulate_halfs: bool = False) -> Results:
    results: Results = {}
    if not kernels:
        return results
    failures = list(narrow(kernels, lambda some: run_text(launcher, program_text(some, emulate_halfs), some, results)))
    # A driver that fails on these kernels only together has still given a result for each.
    return {**{kernel.name: failure for kernel, failure in failures}, **results}
