"""What a release for many GPUs costs: its size, and the time to build it once and again."""

import os
import subprocess
import time
from pathlib import Path

from .measures import on_host
from .preparation import Bench, Build
from .process import Command, Failure, Values, emptied, inherited_environment, run
from .workloads import Workload, example


def neighbours(bench: Bench, workload: Workload, ptxas: Path) -> None:
    build = Build(bench, workload, None, bench.selector or "all", (f"CLEMBED_PTXAS={ptxas}",))
    figures = run([bench.tools / "bench_neighbours", f"executable={build.executable}"]).numbers()
    vendors: dict[str, Values] = {}
    for figure, value in figures.items():
        vendor, name = figure.split("/")
        vendors.setdefault(vendor, {})[name] = value
    for vendor, values in vendors.items():
        bench.recorder.sample(on_host(bench, workload.name), f"{vendor}'s blobs", values)


def with_build_cache(bench: Bench, workload: Workload, ptxas: Path) -> None:
    cache = bench.work / "build-cache"
    build = Build(bench, workload, None, bench.selector or "nvidia:all",
                  (f"CLEMBED_PTXAS={ptxas}", f"CLEMBED_BUILD_CACHE={cache}"))
    for _ in range(bench.build_rounds):
        emptied(cache)
        generated = []
        for subject in ("build cache, empty", "build cache, full"):
            bench.recorder.sample(on_host(bench, workload.name), subject, build.from_nothing(bench.jobs))
            generated.append([file.read_bytes() for file in sorted(build.folder.glob("*.clembed/programs/*.cpp"))])
        if generated[0] != generated[1]:
            raise Failure("the build from the cache has other bytes")


def on_cores(bench: Bench, workload: Workload, ptxas: Path) -> None:
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2:
        raise Failure("it needs two cores")
    largest = max(map(workload.source, workload.programs), key=lambda file: file.stat().st_size)
    folder = emptied(bench.work / "cores")
    for _ in range(bench.build_rounds):
        for subject, allowed in (("1 core", cores[:1]), ("2 cores", cores[:2])):
            finished = run(["taskset", "--cpu-list", ",".join(map(str, allowed)), bench.prefix / "bin/clembed",
                            "compile", "--namespace=n", "--name=k", "--source", largest, "--devices",
                            bench.selector or "all", f"--tool=ptxas={ptxas}", "--cpp=k.cpp", "--pack=k.clpack"],
                           cwd=folder)
            bench.recorder.sample(on_host(bench, largest.name), subject, finished.cost())


def capture_again(bench: Bench, workload: Workload, ptxas: Path) -> None:
    """The kill comes when the cache has the results of all programs but about one."""
    folder = emptied(bench.work / "capture")
    command: Command = [bench.prefix / "bin/clembed", "capture", Build(bench, workload, None).executable, "--devices",
                        bench.selector or "nvidia:all", f"--tool=ptxas={ptxas}", f"--build-cache={folder / 'cache'}"]
    place = on_host(bench, workload.name)
    for _ in range(bench.build_rounds):
        emptied(folder / "cache")
        bench.recorder.sample(place, "capture", run([*command, "-o", folder / "whole.clpack"]).cost())
        results = len(list(folder.glob("cache/*")))
        emptied(folder / "cache")
        with subprocess.Popen([*command, "-o", folder / "killed.clpack"], env=inherited_environment(),
                              stderr=subprocess.DEVNULL) as child:
            while child.poll() is None and len(list(folder.glob("cache/*"))) < results - 1:
                time.sleep(0.01)
            child.kill()
        if (folder / "killed.clpack").exists():
            raise Failure("the capture ended before it could be killed")
        bench.recorder.sample(place, "capture, after a kill", run([*command, "-o", folder / "again.clpack"]).cost())
        if (folder / "whole.clpack").read_bytes() != (folder / "again.clpack").read_bytes():
            raise Failure("the capture after a kill has other bytes")


def small_program(bench: Bench, _workload: Workload, ptxas: Path) -> None:
    """As a build's step, which has the list of devices already."""
    folder = emptied(bench.work / "small")
    command = bench.prefix / "bin/clembed"
    run([command, "probe", "-o", "devices"], cwd=folder)
    for _ in range(bench.rounds):
        finished = run([command, "compile", "--namespace=n", "--name=k", "--source", example().source("saxpy"),
                        "--devices=nvidia:sm_90", "--device-list=devices", "--required", f"--tool=ptxas={ptxas}",
                        "--cpp=k.cpp", "--pack=k.clpack"], cwd=folder)
        bench.recorder.sample(on_host(bench, "saxpy.cl"), "for nvidia:sm_90", {"cpu_ms": 1000 * finished.cpu_seconds})


RELEASES = {"neighbours": neighbours, "build_cache": with_build_cache, "capture": capture_again, "cores": on_cores,
            "small": small_program}
