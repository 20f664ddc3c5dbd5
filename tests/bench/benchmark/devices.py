"""The drivers that the benchmark knows, and the machine that it runs on."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from .process import CHECKOUT, Failure, caches_in, emptied, run

# A part of each platform's name. Some loaders ignore OCL_ICD_VENDORS, so the name is what selects a device.
PLATFORMS = {"nvidia": "NVIDIA", "intel": "Intel", "pocl": "Portable", "rusticl": "rusticl"}
# The GPU drivers that start without a GPU. They are named with a device, as in intel-gpu:bmg, and launch nothing.
GPU_LESS_PLATFORMS = {"intel-gpu": "Intel", "rocm": "AMD"}
DRIVERS_SH = CHECKOUT / "tests/support/shell/drivers.sh"


def platform_of(driver: str) -> Optional[str]:
    name, colon, _ = driver.partition(":")
    return (GPU_LESS_PLATFORMS if colon else PLATFORMS).get(name)


@dataclass
class Device:
    driver: str
    description: str
    variables: dict[str, str]

    @property
    def platform(self) -> str:
        return platform_of(self.driver) or ""

    @property
    def name(self) -> str:
        """The device's own name, with which its description starts."""
        return self.description[:self.description.rindex(f" ({self.platform}")]

    @property
    def launches(self) -> bool:
        return self.driver in PLATFORMS

    def build_environment(self) -> str:
        """The CMake definition that shows this device to a build."""
        return "CLEMBED_ENVIRONMENT=" + ";".join(f"{name}={value}" for name, value in self.variables.items())


def isolating_variables(driver: str, tools: Path, vendors: Path) -> dict[str, str]:
    """What the tests set to show one driver alone; nothing, if they do not know where it is."""
    script = 'source "$0" && write_vendors "$1" "$2" && driver_environment "$1"'
    intel = {name: value for name, value in os.environ.items() if name == "CLEMBED_INTEL_PREFIX"}
    try:
        output = run(["bash", "-c", script, DRIVERS_SH, vendors, driver],
                     {**intel, "GPU_ICD": str(tools / "libclembed_gpu_icd.so")}).output
    except Failure:
        return {}
    return dict(line.split("=", 1) for line in output.splitlines())


def find_device(driver: str, tools: Path, work: Path) -> Optional[Device]:
    attempts: list[dict[str, str]] = [isolating_variables(driver, tools, work / "vendors" / driver)]
    if driver in PLATFORMS:
        attempts.append({})
    for variables in attempts:
        try:
            probe = run([tools / "bench_raw", f"platform={platform_of(driver)}"],
                        {**variables, **caches_in(emptied(work / "cold"))})
        except Failure:
            continue
        return Device(driver, probe.texts()["device"], variables)
    return None


def cores() -> int:
    return len(os.sched_getaffinity(0))


def describe_host() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    compiler = run([os.environ.get("CXX", "c++"), "--version"]).output.splitlines()[0]
    compiler = re.sub(r" \(.*\)", "", compiler)
    return f"{model[1] if model else os.uname().machine}, {cores()} cores, {compiler}"
