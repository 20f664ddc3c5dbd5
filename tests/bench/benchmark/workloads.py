"""The kernels that are measured. Those of other projects come from Debian's packages, unchanged."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Optional

from .process import CHECKOUT, Failure, emptied, run


@dataclass
class Workload:
    name: str
    folder: Path
    programs: list[str]  # File stems.
    keywords: list[str] = field(default_factory=list)  # For add_opencl_kernels().
    launches: dict[str, str] = field(default_factory=dict)  # From kernel to program.
    nvidia_options: list[str] = field(default_factory=list)
    kernels: Optional[int] = None

    def source(self, program: str) -> Path:
        return self.folder / f"{program}.cl"

    def files(self, programs: Optional[list[str]] = None) -> list[Path]:
        """The programs' files, and all that those name in an #include, whichever branch it is in."""
        include = re.compile(r'^\s*#\s*(?:include\s*"|(?:include|define).*INCLUDE_PATH/)([\w.-]+)', re.MULTILINE)
        found = [self.source(program) for program in programs or self.programs]
        for file in found:
            for name in include.findall(file.read_text("latin-1")):
                if self.folder / name not in found and (self.folder / name).exists():
                    found.append(self.folder / name)
        return sorted(found)

    def only(self, wanted: list[str]) -> "Workload":
        """A part of the workload, under a name that keeps its samples apart from those of the whole."""
        programs = [program for program in self.programs if program in wanted]
        if not programs or programs == self.programs:
            return self
        launches = {kernel: program for kernel, program in self.launches.items() if program in programs}
        return replace(self, name="-".join([self.name, *programs]), programs=programs, launches=launches,
                       kernels=None)


def from_debian(package: str, inside: str, work: Path) -> Path:
    unpacked = work / "packages" / package
    if not (unpacked / inside).is_dir():
        try:
            run(["apt-get", "download", package], cwd=emptied(unpacked))
            run(["dpkg-deb", "--extract", next(unpacked.glob("*.deb")), unpacked])
        except Failure as failure:
            raise Failure(f"cannot fetch {package}. Run apt-get update, or name a folder with its kernels "
                          f"(see --help): {failure}") from failure
    return unpacked / inside


def stems(folder: Path, pattern: str) -> list[str]:
    found = sorted(file.stem for file in folder.glob(pattern))
    if not found:
        raise Failure(f"{folder} has no {pattern}")
    return found


def example() -> Workload:
    return Workload("example", CHECKOUT / "example/basic/kernels", ["saxpy", "blur"], ["LOCAL_SIZES", "64"],
                    launches={"saxpy": "saxpy", "blur": "blur"}, kernels=2)


def darktable(folder: Optional[Path], work: Path) -> Workload:
    folder = folder or from_debian("darktable", "usr/share/darktable/kernels", work)
    programs = stems(folder, "*.cl")
    # Release 4.2 has 36 programs. Later ones have more, and their kernels have not been counted.
    return Workload("darktable", folder, programs, launches={"convolve": "blurs"},
                    nvidia_options=["-DNVIDIA=1", "-DNVIDIA_SM_20=1"],
                    kernels=289 if len(programs) == 36 else None)


def hashcat(folder: Optional[Path], work: Path) -> Workload:
    """100 programs at even steps through the list, since neighbours are nearly the same text."""
    folder = folder or from_debian("hashcat-data", "usr/share/hashcat/OpenCL", work)
    modes = stems(folder, "m[0-9]*.cl")
    definitions = ("KERNEL_STATIC INCLUDE_PATH=. XM2S(x)=#x M2S(x)=XM2S(x) VECT_SIZE=1 DGST_ELEM=4 "
                   "DGST_R0=0 DGST_R1=3 DGST_R2=2 DGST_R3=1")
    return Workload("hashcat", folder, sorted({modes[i * len(modes) // 100] for i in range(100)}),
                    ["INCLUDE_DIRECTORIES", str(folder), "DEFINITIONS", *definitions.split()])


def own(folder: Optional[Path]) -> Workload:
    if folder is None:
        raise Failure("the workload `own` needs --kernels")
    return Workload(folder.name, folder, stems(folder, "*.cl"))


def generated(count: int, work: Path) -> Workload:
    """Small programs of one kind that share a header. No two are equal, so no cache can merge them."""
    folder = emptied(work / f"generated-{count}" / "kernels")
    (folder / "step.h").write_text("float step_of(float x, float a) { return a * x + 1.0f; }\n")
    programs = [f"program{number}" for number in range(count)]
    for number, program in enumerate(programs):
        (folder / f"{program}.cl").write_text(
            f'#include "step.h"\nkernel void {program}(global float* x) {{\n'
            f"    x[get_global_id(0)] = step_of(x[get_global_id(0)], {number}.5f);\n}}\n")
    return Workload(f"generated-{count}", folder, programs, kernels=count)
