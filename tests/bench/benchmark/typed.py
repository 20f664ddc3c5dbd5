"""What TYPED costs: in a call of set(), in a host's compile, and in the build of the kernels."""

from dataclasses import replace

from .contenders import take_turns
from .preparation import Build, Setup, configure_project
from .process import BENCH, emptied, run


def setting_arguments(setup: Setup) -> None:
    bench, folder = setup.bench, setup.bench.work / "typed"
    configure_project(BENCH / "typed", folder, bench.prefix, f"HARNESS_LIBRARY={bench.tools / 'libbench_harness.a'}")
    run(["cmake", "--build", folder, "-j", str(bench.jobs)])
    take_turns(bench, setup.place, {"typed / plain": lambda: run(
        [folder / "setting", f"platform={setup.device.platform}"], setup.device.variables)})


def building(setup: Setup) -> None:
    bench, workload = setup.bench, setup.workload
    typed = Build(bench, replace(workload, name=f"{workload.name}-typed", keywords=[*workload.keywords, "TYPED"]),
                  setup.device)
    for _ in range(bench.build_rounds):
        for subject, build in (("build, plain", setup.build), ("build, TYPED", typed)):
            bench.recorder.sample(setup.place, subject, build.from_nothing(bench.jobs))

    host = emptied(bench.work / "typed-host") / "host.cpp"
    for _ in range(bench.rounds):
        seconds = []
        for header in ("workload_kernels.hpp", "workload_kernels_typed.hpp"):
            host.write_text(f"#include <{header}>\n")
            seconds.append(run(["c++", "-std=c++17", "-O2", "-DCL_TARGET_OPENCL_VERSION=300", "-c", host, "-o",
                                host.with_suffix(".o"), "-I", bench.prefix / "include", "-I",
                                typed.folder / "workload_kernels.clembed/include"]).seconds)
        bench.recorder.sample(setup.place, "the typed header", {"added_seconds": seconds[1] - seconds[0]})


def typed_costs(setup: Setup) -> None:
    setting_arguments(setup)
    building(setup)
