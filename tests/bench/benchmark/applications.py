"""Unedited applications as whole processes: a first start from source, one from a pack, and a later start."""

import hashlib
import os
import re
import shutil
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Optional, Sequence, Union

from .contenders import take_turns
from .devices import Device
from .preparation import Bench
from .process import BENCH, Failure, Finished, caches_in, emptied, run
from .samples import Place

Words = list[Union[str, Path]]

# Debian's own, which has the packages' modules.
PYTHON = os.environ.get("BENCH_PYTHON", "/usr/bin/python3")


@dataclass
class Start:
    """What an application's command depends on."""

    device: Device
    root: Path  # The packages are installed in its usr.
    folder: Path  # Empty. It is the working directory, and gets the output.
    moved: Optional[Path] = None  # If set, the kernels are to be copied there, and used from there.


def darktable(start: Start) -> Words:
    side = 256
    pixels = struct.pack(f"<{side * side * 3}f", *(i * 7 % 251 / 251 for i in range(side * side * 3)))
    (start.folder / "in.pfm").write_bytes(b"PF\n%d %d\n-1.0\n" % (side, side) + pixels)
    data = start.root / "usr/share/darktable"
    if start.moved:
        data = Path(shutil.copytree(data, start.moved / "darktable"))
    words: Words = [start.root / "usr/bin/darktable-cli", "in.pfm", "output.pfm", "--core", "--datadir", data,
                    "--moduledir", next(start.root.glob("usr/lib/*/darktable"))]
    if start.device.driver != "nvidia":
        # It passes over a CPU, unless that has settings under its own short name.
        name = re.sub("[^a-z0-9]", "", start.device.name.lower())
        words += ["--conf", "opencl=TRUE", "--conf", f"cldevice_v4_{name}=0 250 0 16 16 128 0 0 0.01"]
    return words


def hashcat(start: Start) -> Words:
    (start.folder / "words").write_text("apple\nkiwi\n")
    executable = start.root / "usr/bin/hashcat"
    if start.moved or start.root != Path("/"):
        # Outside /usr/bin, it looks for its files beside itself.
        home = (start.moved or start.root) / "hashcat"
        if not home.exists():
            shutil.copytree(start.root / "usr/share/hashcat", home, ignore=shutil.ignore_patterns("modules"))
            (home / "modules").symlink_to(start.root / "usr/lib/hashcat/modules")
            shutil.copy(executable, home)
        (home / "kernels").unlink(missing_ok=True)
        (home / "kernels").symlink_to(start.folder / "home")
        executable = home / "hashcat"
    on_device = ["--backend-ignore-cuda"] if start.device.driver == "nvidia" else ["-D", "1", "--force"]
    return [executable, "-m", "0", *on_device, "--potfile-disable", "--quiet", "-o", "output.txt",
            hashlib.md5(b"kiwi").hexdigest(), "words"]


def script(name: str) -> Callable[[Start], Words]:
    return lambda start: [PYTHON, "-W", "ignore", BENCH / "applications" / name]


@dataclass
class Application:
    command: Callable[[Start], Words]
    kernel_cache: str  # A pattern for its own cache of kernels, below the folder of caches_in().
    has_kernel_files: bool = False


APPLICATIONS = {
    "darktable": Application(darktable, "*/darktable/cached*kernels*", has_kernel_files=True),
    "hashcat": Application(hashcat, "**/*.kernel", has_kernel_files=True),
    "opencv": Application(script("opencv_filters.py"), "*/opencv"),
    "pyopencl": Application(script("pyopencl_arrays.py"), "*/pyopencl"),
}
DRIVER_CACHES = ("pocl_cache_dir", "cuda_cache_path", "mesa_shader_cache_dir")


class Trial:
    """One application on one device. Every start must give the output of the first, which compiled from source."""

    def __init__(self, bench: Bench, device: Device, application: Application, root: Path, folder: Path) -> None:
        self.device, self.application, self.root, self.folder = device, application, root, emptied(folder)
        self.clembed = bench.prefix / "bin/clembed"
        self.expected: Optional[str] = None
        self.pack = folder / "application.clpack"
        recording = folder / "application.record"
        self.programs = self.counts(self.start([self.clembed, "run", "--record", recording]))[1]
        if self.programs == 0:
            raise Failure("it has built no program")
        self.keep_kernel_caches()
        run([self.clembed, "capture", "--required", "--recorded", recording, "--devices", f"platform:{device.platform}",
             "--jobs", str(bench.jobs), "-o", self.pack], device.variables)

    def keep_kernel_caches(self) -> None:
        used, kept = self.folder / "start", self.folder / "kernel caches"
        own = list(used.glob(self.application.kernel_cache))
        if not own:
            raise Failure("it has left no cache of kernels")
        for path in [*own, *(used / name for name in DRIVER_CACHES)]:
            copy = kept / path.relative_to(used)
            copy.parent.mkdir(parents=True, exist_ok=True)
            if path.is_dir():
                shutil.copytree(path, copy, symlinks=True)
            else:
                shutil.copy(path, copy)

    def start(self, under: Sequence[Union[str, Path]] = (), warm: bool = False, moved: bool = False) -> Finished:
        folder = emptied(self.folder / "start")
        if warm:
            shutil.copytree(self.folder / "kernel caches", folder, symlinks=True, dirs_exist_ok=True)
        variables = {**self.device.variables, **caches_in(folder), "XDG_CONFIG_HOME": str(folder / "config"),
                     "XDG_DATA_HOME": str(folder / "data"), "PYOPENCL_CTX": self.device.platform,
                     "OPENCV_OPENCL_DEVICE": ":GPU:" if self.device.driver == "nvidia" else ":CPU:"}
        start = Start(self.device, self.root, folder, emptied(self.folder / "moved") if moved else None)
        finished = run([*under, *self.application.command(start)], variables, cwd=folder)

        files = b"".join(file.read_bytes() for file in folder.glob("output.*"))
        lines = re.findall("^result: .*", finished.output, re.MULTILINE)
        if not files and not lines:
            raise Failure(f"it gave no output:\n{finished.output[-2000:]}")
        result = hashlib.sha256(files).hexdigest() + "".join(lines)
        self.expected = self.expected or result
        if result != self.expected:
            raise Failure("its output differs from that of the first start")
        return finished

    @staticmethod
    def counts(finished: Finished) -> tuple[int, int]:
        """The programs that were served, and those that were compiled."""
        tally = re.findall(r"clembed: programs: (\d+) served, (\d+) compiled", finished.output)[-1]
        return int(tally[0]), int(tally[1])

    def check_that_caches_are_warm(self) -> None:
        if self.counts(self.start([self.clembed, "run"], warm=True))[1] != 0:
            raise Failure("it compiles again, though its cache of kernels was kept")

    def from_pack(self, moved: bool = False) -> Finished:
        finished = self.start([self.clembed, "run", "--pack", self.pack], moved=moved)
        if self.counts(finished) != (self.programs, 0):
            raise Failure(f"not all of its {self.programs} programs were served:\n{finished.output[-2000:]}")
        return finished


def first_starts(bench: Bench, device: Device, place: Place, name: str, root: Path) -> None:
    application = APPLICATIONS[name]
    trial = Trial(bench, device, application, root, bench.work / "applications" / name / device.driver)
    trial.check_that_caches_are_warm()
    if application.has_kernel_files:
        trial.from_pack(moved=True)
    bench.recorder.sample(place, "recording", {"served": trial.programs})
    take_turns(bench, place, {"first start, source": trial.start, "first start, pack": trial.from_pack,
                              "later start": lambda: trial.start(warm=True)}, compiling=["first start, source"])
