"""A workload on a device: its build and its contenders' caches, which are kept from run to run."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Optional

from .devices import Device
from .process import BENCH, Command, Failure, Finished, Values, caches_in, emptied, run
from .samples import Place, Recorder
from .workloads import Workload


@dataclass
class Bench:
    """What every measure needs."""

    prefix: Path
    work: Path
    tools: Path
    host: str
    jobs: int
    rounds: int
    cold_rounds: int
    build_rounds: int
    scale: int
    recorder: Recorder
    executables: list[Path]  # Of the workload, built elsewhere.
    selector: Optional[str]  # For the workload's build, in place of each device's own.


def configure_project(source: Path, build: Path, prefix: Path, *definitions: str) -> Finished:
    return run(["cmake", "-S", source, "-B", build, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release",
                f"-DCMAKE_PREFIX_PATH={prefix}", *(f"-D{definition}" for definition in definitions)])


class Build:
    """One add_opencl_kernels() call with all of a workload's programs, for one device or else for `selector`."""

    def __init__(self, bench: Bench, workload: Workload, device: Optional[Device], selector: str = "none",
                 definitions: tuple[str, ...] = ()) -> None:
        self.bench = bench
        self.workload = workload
        self.device = device
        self.selector = f"platform:{device.platform}" if device else selector
        self.definitions = definitions
        self.folder = bench.work / workload.name / (device.driver if device else selector).replace(":", "-") / "build"

    def configure(self) -> Finished:
        workload, device = self.workload, self.device
        arguments = ["SOURCES", *(str(workload.source(program)) for program in workload.programs),
                     "DEVICES", self.selector, *workload.keywords]
        if self.selector == self.bench.selector:
            arguments.append("REQUIRED")
        if workload.nvidia_options and (device is None or device.driver == "nvidia"):
            arguments += ["FOR", "vendor:nvidia", *workload.nvidia_options]
        return configure_project(BENCH / "workload", self.folder, self.bench.prefix,
                                 "KERNEL_ARGUMENTS=" + ";".join(arguments),
                                 device.build_environment() if device else "CLEMBED_ENVIRONMENT=",
                                 f"HARNESS_LIBRARY={self.bench.tools / 'libbench_harness.a'}",
                                 "CMAKE_EXPORT_COMPILE_COMMANDS=ON", *self.definitions)

    def make(self, target: str, jobs: int) -> Finished:
        # The generator gives each driver a private cache of its own accord.
        return run(["cmake", "--build", self.folder, "--target", target, "-j", str(jobs)])

    def from_nothing(self, jobs: int) -> Values:
        emptied(self.folder)
        vars(self).pop("executable", None)
        configured = self.configure()
        return {"configure_seconds": configured.seconds, **self.make("workload_kernels", jobs).cost()}

    @cached_property
    def executable(self) -> Path:
        self.configure()
        self.make("workload", self.bench.jobs)
        return self.folder / "workload"

    def survey(self, *arguments: str, variables: Optional[dict[str, str]] = None) -> Values:
        return run([self.bench.tools / "bench_survey", f"executable={self.executable}", *arguments],
                   variables or {}).numbers()


class Setup:
    def __init__(self, bench: Bench, workload: Workload, device: Device) -> None:
        self.bench = bench
        self.workload = workload
        self.device = device
        self.place = Place(device.driver, device.description, workload.name)
        self.build = Build(bench, workload, None, bench.selector) if bench.selector else Build(bench, workload, device)
        self.source_only = Build(bench, workload, None)
        self.folder = bench.work / workload.name / device.driver.replace(":", "-")
        self.raw = bench.tools / "bench_raw"
        self.boost = bench.tools / "bench_boost_compute"
        self.binaries = self.folder / "binaries"
        self.warm = self.folder / "warm"
        self.boost_home = self.folder / "boost"
        options = ["-I.", *(workload.nvidia_options if device.driver == "nvidia" else [])]
        if device.driver.startswith("rocm:"):
            options.append("-cl-std=CL2.0")  # An offline device compiles images only under that.
        self.from_files = ["folder=.", f"binaries={self.binaries}", "options=" + " ".join(options)]

    def start(self, executable: Path, *arguments: str, programs: Optional[list[str]] = None, launch: bool = True,
              caches: Optional[Path] = None, home: Optional[Path] = None, under: Command = ()) -> Finished:
        """Runs a contender in a fresh process. The drivers' caches are empty unless `caches` names them."""
        programs = programs or self.workload.programs
        launch = launch and self.device.launches
        launches = [kernel for kernel, program in self.workload.launches.items() if launch and program in programs]
        variables = {**self.device.variables, **caches_in(caches or emptied(self.bench.work / "cold"))}
        if home:
            variables["HOME"] = str(home)
        finished = run([*under, executable, f"platform={self.device.platform}", "programs=" + ",".join(programs),
                        "launch=" + ",".join(launches), *arguments], variables, self.workload.folder)
        kernels = finished.numbers()["kernels"]
        if programs == self.workload.programs and self.workload.kernels not in (None, kernels):
            raise Failure(f"it made {kernels:.0f} kernels, not {self.workload.kernels}")
        return finished

    def is_done(self, step: str) -> bool:
        stamp = self.folder / f"{step}.done"
        return stamp.exists() and stamp.read_text() == self.stamp()

    def mark_done(self, step: str) -> None:
        (self.folder / f"{step}.done").write_text(self.stamp())

    def stamp(self) -> str:
        return "\n".join([self.device.description, *(file.read_text("latin-1") for file in self.workload.files())])

    def extract(self) -> list[Finished]:
        """Fills the hand-written cache, a process per program. That also warms the driver's cache."""
        for stamp in self.folder.glob("*.done"):
            stamp.unlink()
        emptied(self.binaries)
        emptied(self.warm)
        passes = [self.start(self.raw, "mode=extract", *self.from_files, programs=[program], launch=False,
                             caches=self.warm) for program in self.workload.programs]
        self.mark_done("extract")
        return passes

    def fill_caches(self) -> None:
        if not self.is_done("extract"):
            self.extract()
        if self.is_done("fill"):
            return
        # Before any launch: PoCL puts whatever its cache holds into the binaries that it hands out.
        if self.boost.exists():
            self.start(self.boost, *self.from_files, launch=False, caches=self.warm, home=emptied(self.boost_home))
        if self.workload.launches:
            self.start(self.raw, "mode=source", *self.from_files, programs=self.launched(), caches=self.warm)
        self.start(self.raw, "mode=binaries", *self.from_files, caches=emptied(self.folder / "warm-binaries"))
        self.mark_done("fill")

    def launched(self) -> list[str]:
        return list(self.workload.launches.values())
