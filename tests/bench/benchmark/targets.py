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


def seconds(subject: str) -> Figure:
    return subject, "seconds"


def on_darktable(title: str, top: Figure, bottom: Figure, drivers: tuple[str, ...], least: Optional[float] = None,
                 most: Optional[float] = None) -> Target:
    return Target(title, top, bottom, least, most, drivers, "darktable")


def run_time(kernel: str) -> Target:
    return Target(f"run time of {kernel}: blob / source", ("kernels from blobs", f"run_us:{kernel}"),
                  ("kernels from source", f"run_us:{kernel}"), most=1.03)


def tenfold(title: str, step: str, value: str) -> Target:
    return Target(f"{title}: many programs / few", (f"{step}, many", value), (f"{step}, few", value), most=11)


def first_results(source: str, drivers: tuple[str, ...], least: float) -> Target:
    return Target(f"first results: {source} / INTERCEPT", (f"libraries, {source}", "result_ms"),
                  ("libraries, INTERCEPT", "result_ms"), least=least, drivers=drivers)


def whole(subject: str) -> Figure:
    return subject, "process_ms"


def lookup(title: str, value: str) -> Target:
    return Target(f"{title}: 1,000 texts / 10", ("1,000 texts", value), ("10 texts", value), most=1.1)


def worst_unpacking(vendor: str) -> Target:
    return Target(f"unpacking for {vendor}'s slowest GPU: as stored / each by itself",
                  (f"{vendor}'s blobs", "worst_unpacking_ratio"), most=3)


NVIDIA = ("nvidia",)
WITHOUT_GPU = ("intel-gpu", "rocm")
CPU = ("intel", "pocl", "rusticl")

TARGETS = [
    on_darktable("load / floor", ready("load"), ready("floor"), NVIDIA, most=1.35),
    on_darktable("load_all / floor", ready("load_all"), ready("floor"), NVIDIA, most=1.1),
    on_darktable("load / floor", ready("load"), ready("floor"), CPU, most=1.1),
    on_darktable("load / floor", ready("load"), ready("floor"), WITHOUT_GPU, most=1.3),
    on_darktable("cold source / load", ready("source, cold"), ready("load"), WITHOUT_GPU, least=300),
    on_darktable("cold source / load", ready("source, cold"), ready("load"), NVIDIA, least=700),
    on_darktable("cold source / load", ready("source, cold"), ready("load"), ("intel",), least=50),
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
    first_results("cold source", NVIDIA, least=100),
    first_results("cold source", ("intel",), least=40),
    first_results("cold source", ("pocl",), least=25),
    Target("first start from a pack / later start", whole("first start, pack"), whole("later start"), most=1.2),
    Target("first start: source / pack", whole("first start, source"), whole("first start, pack"), least=12,
           drivers=NVIDIA, workload="unedited darktable"),
    Target("first start: source / pack", whole("first start, source"), whole("first start, pack"), least=20,
           drivers=("intel",), workload="unedited darktable"),
    first_results("warm source", NVIDIA, least=2),
    Target("a build with no blob / the plain call", ("with / without", "miss_ratio"), most=1.02),
    Target("the same, with a header of 500 lines", ("with / without", "include_miss_ratio"), most=1.02),
    Target("the same, if the driver has built it before", ("with / without", "warm_miss_ratio"), most=1.02),
    Target("an argument and a launch / the plain calls", ("with / without", "launch_ratio"), most=1.01),
    lookup("the first served build", "first_build_ms"),
    lookup("a later served build", "later_build_ms"),
    on_darktable("build -j1 / the driver alone", seconds("build -j1"), seconds("the driver alone"), NVIDIA, most=1.4),
    on_darktable("build -j1 / the driver alone", seconds("build -j1"), seconds("the driver alone"), CPU, most=1.1),
    on_darktable("build -j1 / build -j2", seconds("build -j1"), seconds("build -j2"), (), least=1.7),
    Target("CPU time of each further architecture / ptxas alone", ("each further architecture", "cpu_seconds"),
           ("ptxas alone", "cpu_seconds"), most=1.15),
    Target("bytes of each further architecture", ("each further architecture", "embedded_bytes"), most=600_000),
    Target("CPU time as a subproject: this checkout / the baseline", ("this checkout", "cpu_seconds"),
           ("the baseline", "cpu_seconds"), most=1),
    Target("set() / the plain calls", ("typed / plain", "set_ratio"), most=1.05),
    Target("seconds that the typed header adds to a compile", ("the typed header", "added_seconds"), most=0.5),
    on_darktable("build: TYPED / plain", seconds("build, TYPED"), seconds("build, plain"), ("intel",), most=1.15),
    Target("bytes of nvidia's blobs", ("nvidia's blobs", "stored_bytes"), most=3_400_000, workload="darktable"),
    *map(worst_unpacking, ("nvidia", "amd", "intel")),
    Target("build: empty build cache / full one", seconds("build cache, empty"), seconds("build cache, full"),
           least=10),
    Target("capture: from nothing / after a kill", seconds("capture"), seconds("capture, after a kill"), least=10),
    Target("one program for every GPU: 1 core / 2 cores", seconds("1 core"), seconds("2 cores"), least=1.7),
    tenfold("configure time", "build", "configure_seconds"),
    tenfold("build time", "build", "seconds"),
    tenfold("build CPU time", "build", "cpu_seconds"),
    tenfold("build memory", "build", "peak_mb"),
    tenfold("load time", "load", "ready_ms"),
    tenfold("load memory", "load", "memory_mb"),
]
