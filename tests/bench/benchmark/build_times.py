"""What clembed adds to a build."""

import json
from pathlib import Path
from typing import Optional

from .measures import on_host
from .preparation import Bench, Build, Setup, configure_project
from .process import CHECKOUT, Failure, emptied, run
from .workloads import Workload


def against_driver(setup: Setup, job_counts: list[int]) -> None:
    """It leaves behind the build and the caches that the other measures use."""
    record = setup.bench.recorder.sample
    for _ in range(setup.bench.build_rounds):
        passes = setup.extract()
        passes += [setup.start(setup.raw, "mode=binaries", *setup.from_files, programs=[program], launch=False)
                   for program in setup.workload.programs]
        record(setup.place, "the driver alone", {"seconds": sum(each.seconds for each in passes),
                                                 "cpu_seconds": sum(each.cpu_seconds for each in passes)})
        for jobs in job_counts:
            record(setup.place, f"build -j{jobs}", setup.build.from_nothing(jobs))


def architectures_in(build: Build) -> set[str]:
    """Those for which every program has a cubin."""
    report = json.loads(run([build.bench.prefix / "bin/clembed", "inspect", "--json", build.executable]).output)
    return set.intersection(*({blob["made_for"].removeprefix("nvidia:") for blob in program["blobs"]
                               if blob["format"] == "cubin"} for program in report["programs"]))


def further_architectures(bench: Bench, workload: Workload, ptxas: Path) -> None:
    """What `nvidia:all` costs beyond one architecture, against ptxas on the PTX that ships."""
    if not ptxas.is_file():
        raise Failure(f"{ptxas} is missing. Name another with --ptxas")
    one, every = (Build(bench, workload, None, selector, (f"CLEMBED_PTXAS={ptxas}",))
                  for selector in ("nvidia:sm_75", "nvidia:all"))
    place = on_host(bench, workload.name)
    for _ in range(bench.build_rounds):
        added_seconds = every.from_nothing(bench.jobs)["cpu_seconds"] - one.from_nothing(bench.jobs)["cpu_seconds"]
        folder = emptied(bench.work / "ptx")
        added_bytes = every.survey(f"ptx={folder}")["embedded_bytes"] - one.survey()["embedded_bytes"]
        further = sorted(architectures_in(every) - architectures_in(one))
        if not further:
            raise Failure("no further architecture has a cubin of every program")
        files = sorted(folder.glob("*.ptx"))
        for file in files:
            # PTX that can spin ships for sm_70 and later only, though earlier GPUs get cubins too.
            file.write_text(file.read_text().replace(".target sm_70", ".target sm_50"))
        alone = sum(run([ptxas, "--gpu-name", architecture, file, "-o", folder / "cubin"]).cpu_seconds
                    for file in files for architecture in further)
        bench.recorder.sample(place, "ptxas alone", {"cpu_seconds": alone / len(further)})
        bench.recorder.sample(place, "each further architecture", {
            "architectures": len(further), "cpu_seconds": added_seconds / len(further),
            "embedded_bytes": added_bytes / len(further)})


def as_subproject(bench: Bench, baseline: Optional[Path]) -> None:
    """A first build of one kernel for no device, with clembed's sources as a subdirectory."""
    checkouts = {"this checkout": CHECKOUT, **({"the baseline": baseline} if baseline else {})}
    for _ in range(bench.build_rounds):
        for subject, checkout in checkouts.items():
            folder = emptied(bench.work / "subproject")
            (folder / "main.cpp").write_text("int main() {}\n")
            (folder / "k.cl").write_text("kernel void k() {}\n")
            (folder / "CMakeLists.txt").write_text(
                'cmake_minimum_required(VERSION 3.21)\nproject(parent CXX)\nadd_subdirectory("${CHECKOUT}" clembed)\n'
                "add_opencl_kernels(kernels SOURCES k.cl DEVICES none)\n"
                "add_executable(app main.cpp)\ntarget_link_libraries(app PRIVATE kernels)\n")
            configure_project(folder, folder / "build", folder, f"CHECKOUT={checkout}")
            built = run(["cmake", "--build", folder / "build", "-j", str(bench.jobs)])
            bench.recorder.sample(on_host(bench, "a subproject"), subject, built.cost())
