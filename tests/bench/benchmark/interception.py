"""What interception gains and costs, in hosts that know nothing of clembed."""

from pathlib import Path
from typing import Callable, Optional, Sequence

from .contenders import take_turns
from .devices import Device
from .preparation import Bench, configure_project
from .process import BENCH, Finished, caches_in, emptied, run
from .samples import Place

# Of builds with and without interception, in each process of `costs`.
PAIRS = 51


class Host:
    """A host of src/, as it is (`plain`) and with the blobs of its own recording (`intercepted`)."""

    def __init__(self, bench: Bench, device: Device, name: str, libraries: Sequence[str],
                 arguments_to_record: Sequence[str], keywords: Sequence[str] = ()) -> None:
        """Records and builds it. The recording and the build are kept from run to run."""
        self.bench = bench
        self.device = device
        self.folder = bench.work / name / device.driver
        self.folder.mkdir(parents=True, exist_ok=True)
        recording = self.folder / "host.record"
        recording.touch()
        files = [str(bench.tools / library) for library in [*libraries, "libbench_harness.a"]]
        arguments = ["RECORDED", str(recording), "DEVICES", f"platform:{device.platform}", *keywords]
        configure_project(BENCH / "intercepted", self.folder / "build", bench.prefix,
                          "HOST_LIBRARIES=" + ";".join(files), "KERNEL_ARGUMENTS=" + ";".join(arguments),
                          device.build_environment())
        if recording.stat().st_size == 0:
            self.make("plain")
            # Under another name, so that a run which is cut short leaves no half of a recording.
            partial = emptied(self.folder / "partial") / "host.record"
            self.start("plain", *arguments_to_record,
                       under=[str(bench.prefix / "bin/clembed"), "run", "--record", str(partial)])
            partial.replace(recording)
        self.make("all")

    def make(self, target: str) -> None:
        run(["cmake", "--build", self.folder / "build", "--target", target, "-j", str(self.bench.jobs)])

    def start(self, executable: str, *arguments: str, caches: Optional[Path] = None, force: str = "",
              under: Sequence[str] = ()) -> Finished:
        """The drivers' caches are empty unless `caches` names them."""
        variables = {**self.device.variables, **caches_in(caches or emptied(self.bench.work / "cold")),
                     "CLEMBED_FORCE": force}
        return run([*under, self.folder / "build" / executable, f"platform={self.device.platform}", *arguments],
                   variables)

    def served(self, *arguments: str) -> Callable[[], Finished]:
        """A contender that fails unless each of its builds comes from a blob."""
        return lambda: self.start("intercepted", *arguments, force="embedded")


def with_texts(bench: Bench, device: Device, count: int) -> Host:
    return Host(bench, device, f"texts-{count}", ["libbench_costs.a"], [f"texts={count}"], ["LOCAL_SIZES", "1"])


def first_results(bench: Bench, device: Device, place: Place) -> None:
    if not (bench.tools / "libbench_libraries.a").exists():
        print("  SKIPPED: the tools were built without CLBlast, clFFT or Boost")
        return
    # Intel's CPU runtime cannot compile clFFT's text.
    arguments = ["fft=no"] if device.driver == "intel" else []
    host = Host(bench, device, "libraries", ["libbench_libraries.a", "libclblast.so.1", "libclFFT.so.2"], arguments)
    warm = emptied(host.folder / "warm")
    host.start("plain", *arguments, caches=warm)
    take_turns(bench, place, {
        "libraries, cold source": lambda: host.start("plain", *arguments),
        "libraries, warm source": lambda: host.start("plain", *arguments, caches=warm),
        "libraries, INTERCEPT": host.served(*arguments),
    })


def costs(bench: Bench, device: Device, place: Place) -> None:
    host = with_texts(bench, device, 10)
    header = host.folder / "costs.h"
    header.write_text("".join(f"#define N{i} {i}\nstatic uint times_{i}(uint x) {{\n    return x * N{i};\n}}\n"
                              for i in range(125)))
    take_turns(bench, place,
               {"with / without": lambda: host.start("intercepted", f"pairs={PAIRS}", f"headers={host.folder}")})


def lookup(bench: Bench, device: Device, place: Place) -> None:
    take_turns(bench, place, {f"{count:,} texts": with_texts(bench, device, count).served() for count in (10, 1000)})


INTERCEPTION: dict[str, Callable[[Bench, Device, Place], None]] = {
    "first_results": first_results, "costs": costs, "lookup": lookup}
