"""What a release for many GPUs costs to build: again with the build cache, and one program on one core and on two."""

import os
from pathlib import Path

from .measures import on_host
from .preparation import Bench, Build
from .process import Failure, emptied, run
from .workloads import Workload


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


RELEASES = {"build_cache": with_build_cache, "cores": on_cores}
