"""The command line, and the order in which things are measured."""

import argparse
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import Callable, Iterable, Iterator

from . import build_times, chart, measures, tables, workloads
from .applications import APPLICATIONS, first_starts
from .contenders import TURN_TAKING, Contenders, take_turns
from .devices import PLATFORMS, Device, cores, describe_host, find_device, platform_of
from .interception import INTERCEPTION
from .interfaces import interfaces
from .preparation import Bench, Setup, configure_project
from .process import BENCH, CHECKOUT, Failure, run
from .releases import RELEASES
from .samples import Place, Recorder, read_samples
from .typed import typed_costs

RACES = {**TURN_TAKING, "interfaces": interfaces}
ON_A_DEVICE = ["build", "parallel", *RACES, "settings", "size", "typed"]
MEASURES = [*ON_A_DEVICE, *INTERCEPTION, "applications", "scale", "payload", "hashcat", "architectures",
            "subproject", *RELEASES]
SELECTION = ["drivers", "devices", "workloads", "measures", "applications", "programs", "rounds", "cold_rounds",
             "build_rounds", "scale", "jobs"]


def parse_arguments() -> argparse.Namespace:
    def path(text: str) -> Path:
        return Path(text).resolve()

    def count(text: str) -> int:
        if int(text) < 1:
            raise argparse.ArgumentTypeError("it must be 1 or more")
        return int(text)

    def some_of(known: Iterable[str]) -> Callable[[str], list[str]]:
        def names(text: str) -> list[str]:
            chosen = [] if text == "none" else text.split(",")
            if not set(chosen) <= set(known):
                raise argparse.ArgumentTypeError(f"choose from {','.join(known)}, or none")
            return chosen
        return names

    def drivers(text: str) -> list[str]:
        return some_of([*PLATFORMS, *filter(platform_of, text.split(","))])(text)

    parser = argparse.ArgumentParser(description="Measures clembed beside its alternatives. "
                                     "docs/performance.md has the method.")
    add = parser.add_argument
    add("--drivers", type=drivers, default=list(PLATFORMS), metavar="A,B",
        help=f"default: {', '.join(PLATFORMS)}. Also intel-gpu:<family> and rocm:<target ID>, which need no GPU")
    add("--devices", metavar="SELECTOR", help="DEVICES of the workload's build (default: each driver's own platform)")
    add("--workloads", type=some_of(["example", "darktable", "generated", "own"]), default=["example", "darktable"],
        metavar="A,B", help="default: example, darktable. `generated` is ten times --scale small programs, and `own` "
        "is --kernels")
    for option, known in (("--measures", MEASURES), ("--applications", list(APPLICATIONS))):
        add(option, type=some_of(known), default=known, metavar="A,B", help=f"default: {', '.join(known)}")
    add("--programs", type=lambda text: text.split(","), default=[], metavar="A,B",
        help="only these programs of a workload, for a quick trial")
    for option, default, meaning in (("--rounds", 11, "samples of each contender"),
                                     ("--cold-rounds", 3, "samples of a contender that takes over 2 s"),
                                     ("--build-rounds", 1, "samples of each timed build"),
                                     ("--scale", 36, "`scale` compares this many programs with ten times as many"),
                                     ("--jobs", cores(), "for builds, except those of `build`")):
        add(option, type=count, default=default, metavar="N", help=f"{meaning} (default: {default})")
    for option, meaning in (("--prefix", "an installed clembed (default: build and install this checkout)"),
                            ("--tools", "another work folder's tools/tools, instead of building them"),
                            ("--darktable", "darktable's kernels (default: download Debian's package)"),
                            ("--hashcat", "hashcat's OpenCL folder (default: download Debian's package)"),
                            ("--kernels", "a folder of .cl files, for the workload `own`"),
                            ("--baseline", "another checkout, with which `subproject` compares this one"),
                            ("--output", "for samples.jsonl, results.md and chart.svg (default: the work folder)")):
        add(option, type=path, metavar="DIR", help=meaning)
    add("--root", type=path, default=Path("/"), metavar="DIR",
        help="where Debian's darktable and hashcat are unpacked, for `applications` (default: /)")
    add("--ptxas", type=path, default=Path.home() / ".cache/clembed-tests/cuda-12/bin/ptxas", metavar="FILE",
        help="for `architectures` (default: the one that tests/run installs)")
    add("--executables", type=path, nargs="+", default=[], metavar="FILE",
        help="builds of the workload from elsewhere, whose loads take turns with the others")
    add("--work", type=path, default=CHECKOUT / "build-bench", metavar="DIR",
        help="builds and caches, which later runs reuse (default: build-bench)")
    add("--report", type=path, nargs="+", metavar="FILE",
        help="measure nothing: draw results.md and chart.svg from these samples")
    return parser.parse_args()


def describe_command(options: argparse.Namespace) -> str:
    """Without its paths, which mean nothing on another machine."""
    words = ["tests/bench/run"]
    for name in SELECTION:
        value = getattr(options, name)
        if value or name not in ("programs", "devices"):
            words += ["--" + name.replace("_", "-"), ",".join(value) or "none" if isinstance(value, list) else value]
    return " ".join(map(str, words))


def prepare(options: argparse.Namespace, samples: Path) -> Bench:
    work, jobs = options.work, str(options.jobs)
    prefix = options.prefix or work / "prefix"
    if not options.prefix:
        print("building clembed", flush=True)
        configure_project(CHECKOUT, work / "clembed", prefix, f"CMAKE_INSTALL_PREFIX={prefix}")
        run(["cmake", "--build", work / "clembed", "-j", jobs, "--target", "install"])
    if not options.tools:
        print("building the benchmark's tools", flush=True)
        configure_project(BENCH, work / "tools", prefix)
        run(["cmake", "--build", work / "tools", "-j", jobs])
    host = describe_host()
    return Bench(prefix, work, options.tools or work / "tools/tools", host, options.jobs, options.rounds,
                 options.cold_rounds, options.build_rounds, options.scale,
                 Recorder(samples, host, describe_command(options)), options.executables, options.devices)


@contextmanager
def step(bench: Bench, place: Place, measure: str) -> Iterator[None]:
    """A failure costs one measure, not the run."""
    print(f"{measure}: {place.workload} on {place.device}", flush=True)
    try:
        yield
    except Failure as failure:
        bench.recorder.failure(place, measure, str(failure))


def measure_setup(setup: Setup, chosen: list[str]) -> None:
    def alone(name: str, measure: Callable[[Setup], None]) -> None:
        if name in chosen:
            with step(setup.bench, setup.place, name):
                measure(setup)

    if "parallel" in chosen:
        alone("parallel", lambda setup: build_times.against_driver(setup, [1, 2]))
    else:
        alone("build", lambda setup: build_times.against_driver(setup, [1]))
    contenders: Contenders = {}
    for name, entrants in RACES.items():
        alone(name, lambda setup: contenders.update(entrants(setup)))
    take_turns(setup.bench, setup.place, contenders)
    alone("settings", measures.host_settings)
    alone("size", measures.embedded_size)
    alone("typed", typed_costs)


def named_workload(name: str, options: argparse.Namespace) -> workloads.Workload:
    if name == "darktable":
        return workloads.darktable(options.darktable, options.work)
    if name == "generated":
        return workloads.generated(10 * options.scale, options.work)
    return workloads.own(options.kernels) if name == "own" else workloads.example()


def measure_all(bench: Bench, options: argparse.Namespace) -> None:
    chosen = options.measures
    devices: list[Device] = []
    for driver in options.drivers:
        if device := find_device(driver, bench.tools, bench.work):
            devices.append(device)
        else:
            print(f"SKIPPED {driver}: no platform named like {platform_of(driver)} has a device")
    if options.drivers and not devices:
        raise Failure("none of these drivers has a device here. Install one, or pass --drivers none")

    for name in options.workloads if devices and set(chosen) & set(ON_A_DEVICE) else []:
        workload = named_workload(name, options)
        for device in devices:
            measure_setup(Setup(bench, workload.only(options.programs), device), chosen)
    for name, measure in INTERCEPTION.items():
        for device in devices if name in chosen else []:
            place = Place(device.driver, device.description, "interception")
            with step(bench, place, name):
                measure(bench, device, place)
    for name in options.applications if "applications" in chosen else []:
        for device in devices:
            place = Place(device.driver, device.description, f"unedited {name}")
            with step(bench, place, "applications"):
                first_starts(bench, device, place, name, options.root)
    for device in devices if "scale" in chosen else []:
        with step(bench, Place(device.driver, device.description, "generated programs"), "scale"):
            measures.scale(bench, device)
    if "payload" in chosen:
        with step(bench, measures.on_host(bench, "16 MiB of noise"), "payload"):
            if not devices:
                raise Failure("it needs a driver, to make the pack from")
            measures.payload(bench, devices[0])
    if "hashcat" in chosen:
        with step(bench, measures.on_host(bench, "hashcat"), "hashcat"):
            measures.source_size(bench, workloads.hashcat(options.hashcat, bench.work))
    if "architectures" in chosen:
        with step(bench, measures.on_host(bench, "darktable"), "architectures"):
            workload = workloads.darktable(options.darktable, bench.work).only(options.programs)
            build_times.further_architectures(bench, workload, options.ptxas)
    for name in (name for name in RELEASES if name in chosen):
        with step(bench, measures.on_host(bench, "darktable"), name):
            workload = workloads.darktable(options.darktable, bench.work).only(options.programs)
            RELEASES[name](bench, workload, options.ptxas)
    if "subproject" in chosen:
        with step(bench, measures.on_host(bench, "a subproject"), "subproject"):
            build_times.as_subproject(bench, options.baseline)


def report(files: list[Path], output: Path) -> None:
    runs, results = read_samples(files)
    text = tables.markdown(runs, results)
    (output / "results.md").write_text(text)
    if picture := chart.svg(results):
        (output / "chart.svg").write_text(picture)
    print(f"\n{text}\nThe results are in {output}")


def main() -> int:
    """A missed target is a result. The status is 1 only if something could not be measured, or was wrong."""
    options = parse_arguments()
    output = options.output or options.work
    samples = output / "samples.jsonl"
    try:
        output.mkdir(parents=True, exist_ok=True)
        if options.report:
            report(options.report, output)
            return 0
        options.work.mkdir(parents=True, exist_ok=True)
        bench = prepare(options, samples)
        measure_all(bench, options)
        report([samples], output)
        return 1 if bench.recorder.failures else 0
    except (Failure, OSError) as failure:
        print(f"tests/bench/run: {failure}", file=sys.stderr)
        return 1
