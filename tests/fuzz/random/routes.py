"""Compiles a set's kernels by one route of a clembed, and runs the blobs.

A route's folder holds all that its run needs:

    route.json              The Route
    libclembed_run.so       That clembed's library, which hands the blobs to the runner's plain OpenCL calls
    <number>.json.gz        For one program: its packs with their kernels, and the kernels that got no blob
    packs/<kernel>.clpack   The blobs of a program that starts with that kernel
    results.json.gz         What the last run gave
"""

import json
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, Optional

from execution import for_each, run_from_source, run_text
from kernel import Kernel, program_text
from kernel_set import KernelSet, Results, load, narrow, numbers_in, save
from launcher import Device, Launcher, Result

_LIBRARY = "libclembed_run.so"
RESULTS = "results.json.gz"


class Route(NamedTuple):
    clembed: str
    selector: str
    tools: list[str]  # Each as name=path.
    options: list[str]


def route_in(folder: Path) -> Route:
    return Route(*json.loads((folder / "route.json").read_text()))


def _library_of(clembed: Path) -> Path:
    for library in [clembed.with_name(_LIBRARY), *clembed.parent.parent.glob(f"lib*/**/clembed/{_LIBRARY}")]:
        if library.exists():
            return library
    raise RuntimeError(f"{_LIBRARY} is neither beside {clembed} nor in its installation")


def _make_pack(route: Route, text: str, pack: Path) -> Optional[Result]:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "kernels.cl").write_text(text)
        # A pack with a file's text serves a clBuildProgram of the same text, so no recording is needed.
        steps = [["compile", "--namespace=random", "--name=kernels", "--source=kernels.cl", "--devices=none",
                  "--cpp=unused.cpp", "--pack=sources.clpack", *(f"--option={option}" for option in route.options)],
                 ["capture", "sources.clpack", "--required", "--timeout=120", f"--devices={route.selector}",
                  f"--output={pack}", *(f"--tool={tool}" for tool in route.tools)]]
        for step in steps:
            done = subprocess.run([route.clembed, *step], cwd=scratch, stdout=subprocess.PIPE,
                                  stderr=subprocess.STDOUT, text=True, errors="replace")
            if done.returncode != 0:
                return Result("no blob", "", done.stdout.strip())
    return None


def compile_route(kernels: KernelSet, name: str, route: Route, programs: list[int], processes: int) -> None:
    """Compiles what is not compiled yet. It starts afresh if the route or clembed's executable has changed."""
    folder = kernels.route_folder(name)
    description = folder / "route.json"
    if not description.exists() or route_in(folder) != route or \
            description.stat().st_mtime < Path(route.clembed).stat().st_ctime:
        shutil.rmtree(folder, ignore_errors=True)
        (folder / "packs").mkdir(parents=True)
        # Without this, a missing tool would be narrowed down in each program.
        if failure := _make_pack(route, "kernel void k(global int* x) { *x = 1; }\n", folder / "trial.clpack"):
            raise RuntimeError(f"{route.selector} gives no blob for the simplest kernel:\n{failure.log}")
        (folder / "trial.clpack").unlink()
        shutil.copy(_library_of(Path(route.clembed)), folder)
        description.write_text(json.dumps(route))

    def compile_program(program: int) -> None:
        packs: dict[str, list[str]] = {}

        def attempt(some: list[Kernel]) -> Optional[Result]:
            failure = _make_pack(route, program_text(some), folder / "packs" / f"{some[0].name}.clpack")
            if failure is None:
                packs[some[0].name] = [kernel.name for kernel in some]
            return failure

        failures = {kernel.name: failure for kernel, failure in narrow(kernels.kernels(program), attempt)}
        (folder / RESULTS).unlink(missing_ok=True)
        save(folder / f"{program}.json.gz", {"packs": packs, "failures": failures})

    with ThreadPoolExecutor(processes) as threads:
        list(threads.map(compile_program, sorted(set(programs) - set(numbers_in(folder)))))


def without_blob(folder: Path) -> Results:
    return {name: Result(*fields) for program in numbers_in(folder)
            for name, fields in load(folder / f"{program}.json.gz")["failures"].items()}


def run_blobs(kernels: KernelSet, name: str, device: Device, processes: int) -> Counter[str]:
    """Stores the results. Returns how many programs each kind of blob has served."""
    folder = kernels.route_folder(name)
    results: Results = {}
    origins: list[str] = []

    def from_blob(built: Result) -> Result:
        # CLEMBED_FORCE=embedded would forbid SPIR-V too, so the log has to tell.
        origin = re.search(r"^clembed: .*: (embedded|il) on \"", built.log, re.MULTILINE)
        if built.status != "ok":
            return built
        if not origin:
            return built._replace(status="fell back to source")
        origins.append(", ".join([origin[1], *re.findall(r"^ +(.*): used$", built.log, re.MULTILINE)]))
        return built

    def run_program(launcher: Launcher, program: int) -> None:
        by_name = {kernel.name: kernel for kernel in kernels.kernels(program)}
        for names in load(folder / f"{program}.json.gz")["packs"].values():
            some = [by_name[name] for name in names]
            if failure := run_text(launcher, program_text(some), some, results, from_blob):
                results.update(dict.fromkeys(names, failure))

    # Through `env`, the library reaches only the runner, and not a script that starts it.
    *wrapper, runner, platform = device.command
    command = [*wrapper, "env", f"--chdir={folder}", f"LD_PRELOAD=./{_LIBRARY}", "CLEMBED_LOG=1",
               "CLEMBED_PACKS=" + ":".join(f"packs/{pack.name}" for pack in sorted(folder.glob("packs/*.clpack"))),
               runner, platform]
    for_each(numbers_in(folder), device._replace(command=command, options=" ".join(route_in(folder).options)),
             processes, run_program)
    save(folder / RESULTS, {**results, **without_blob(folder)})
    return Counter(origins)


def run_source(kernels: KernelSet, name: str, device: Device, programs: list[int], processes: int) -> None:
    """The device's own compiler as a route."""
    results: Results = {}
    for_each(programs, device, processes,
             lambda launcher, program: results.update(run_from_source(launcher, kernels.kernels(program))))
    save(kernels.route_folder(name) / RESULTS, results)
