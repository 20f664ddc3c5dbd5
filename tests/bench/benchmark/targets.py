"""What the project holds itself to. A figure is a subject and the name of one of its values."""

from dataclasses import dataclass
from typing import Optional

Figure = tuple[str, str]


@dataclass
class Target:
    """Limits on a figure, or on the ratio of two that come from one run."""

    title: str
    top: Figure
    bottom: Optional[Figure] = None
    least: Optional[float] = None
    most: Optional[float] = None
    drivers: tuple[str, ...] = ()  # Empty means all.
    workload: str = ""  # The start of its name.

    def is_met(self, value: float) -> bool:
        return (self.least is None or value >= self.least) and (self.most is None or value <= self.most)


def ready(subject: str) -> Figure:
    return subject, "ready_ms"


def run_time(kernel: str) -> Target:
    return Target(f"run time of {kernel}: blob / source", ("kernels from blobs", f"run_us:{kernel}"),
                  ("kernels from source", f"run_us:{kernel}"), most=1.03)


def tenfold(title: str, step: str, value: str) -> Target:
    return Target(f"{title}: many programs / few", (f"{step}, many", value), (f"{step}, few", value), most=11)


NVIDIA = ("nvidia",)

TARGETS = [
    Target("load / floor", ready("load"), ready("floor"), most=1.25),
    Target("load_all / floor", ready("load_all"), ready("floor"), most=1.25),
    Target("cold source / load", ready("source, cold"), ready("load"), least=800, drivers=NVIDIA),
    Target("PTX binaries / load", ready("binaries, cold"), ready("load"), least=350, drivers=NVIDIA),
    Target("warm source / load", ready("source, warm"), ready("load"), least=6, drivers=NVIDIA),
    Target("cold source / load", ready("source, cold"), ready("load"), least=50, drivers=("intel", "pocl")),
    Target("compiles at the first launch, small grid", ("load", "launch_compiles"), most=0, drivers=("pocl",),
           workload="example"),
    Target("compiles at the first launch, large grid", ("kernels from blobs", "launch_compiles"), most=0,
           drivers=("pocl",), workload="example"),
    run_time("saxpy"),
    run_time("blur"),
    run_time("convolve"),
    Target("fallback / cold source", ready("fallback"), ready("source, cold"), most=1.03),
    Target("storing in the cache / fallback", ready("cache, storing"), ready("fallback"), most=1.1),
    Target("cache hit / warm source", ready("cache, hit"), ready("source, warm"), most=1),
    Target("100 devices / 1 device", ready("100 devices"), ready("1 device"), most=1.1),
    Target("with the host's options: programs from source / those that name a new macro",
           ("host's options", "from_source"), ("host's options", "naming_a_new_macro"), most=1),
    Target("embedded bytes / raw blobs and files", ("size", "embedded_bytes"), ("size", "plain_bytes"), most=0.5),
    Target("embedded source / tar and zstd -9", ("source size", "embedded_bytes"),
           ("source size", "archive_bytes"), most=3),
    Target("compile time: byte array / generated C++", ("byte array", "seconds"), ("generated C++", "seconds"),
           least=15),
    Target("the compiler's memory, MB", ("generated C++", "peak_mb"), most=300),
    Target("bytes that load adds to a stripped executable", ("footprint", "added_by_load_bytes"), most=150_000),
    Target("static initialisers", ("footprint", "static_initialisers"), most=0),
    Target("build -j1 / the driver alone", ("build -j1", "seconds"), ("the driver alone", "seconds"), most=1.2,
           workload="darktable"),
    Target("build -j1 / build -j2", ("build -j1", "seconds"), ("build -j2", "seconds"), least=1.7,
           workload="darktable"),
    tenfold("configure time", "build", "configure_seconds"),
    tenfold("build time", "build", "seconds"),
    tenfold("build CPU time", "build", "cpu_seconds"),
    tenfold("build memory", "build", "peak_mb"),
    tenfold("load time", "load", "ready_ms"),
    tenfold("load memory", "load", "memory_mb"),
]
