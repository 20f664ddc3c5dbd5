"""The measures that are not races between contenders: sizes, settings and growth."""

import json
import os
import re
import shlex
from dataclasses import replace
from pathlib import Path

from . import workloads
from .contenders import clembed, expect_origin, take_turns
from .devices import Device
from .preparation import Bench, Build, Setup
from .process import Failure, emptied, run
from .samples import Place
from .workloads import Workload


def on_host(bench: Bench, workload: str) -> Place:
    return Place("host", bench.host, workload)


def embedded_size(setup: Setup) -> None:
    values = setup.build.survey()
    values["file_bytes"] = sum(file.stat().st_size for file in setup.workload.files())
    values["plain_bytes"] = values["raw_blob_bytes"] + values["file_bytes"]
    setup.bench.recorder.sample(setup.place, "size", values)


def host_settings(setup: Setup) -> None:
    """Loads with the options that darktable passes. Only a program that names a new macro may lose its blob."""
    workload = setup.workload
    if not workload.nvidia_options:
        return

    def names_amd(program: str) -> bool:
        text = "".join(file.read_text("latin-1") for file in workload.files([program]))
        return bool(re.search(r"\bAMD\b", re.sub(r"//[^\n]*|/\*.*?\*/", " ", text, flags=re.DOTALL)))

    if setup.device.driver == "nvidia":
        options, naming = "-w -DNVIDIA_SM_20=1 -DNVIDIA=1 -I/anywhere", []
    else:
        options, naming = "-w -DAMD=1", list(filter(names_amd, workload.programs))
    finished = setup.start(setup.build.executable, f"options={options}")
    expect_origin(setup, "source", finished, naming)
    expect_origin(setup, "embedded", finished, [program for program in workload.programs if program not in naming])
    print(f"  with {options}, from source: {', '.join(naming) or 'none'}")
    origins = list(finished.texts("origin:").values())
    setup.bench.recorder.sample(setup.place, "host's options", {
        "ready_ms": finished.numbers()["ready_ms"], "programs": len(origins),
        "from_source": origins.count("source"), "naming_a_new_macro": len(naming)})


def scale(bench: Bench, device: Device) -> None:
    place = Place(device.driver, device.description, f"{bench.scale} and {10 * bench.scale} programs")
    setups = {size: Setup(bench, workloads.generated(count, bench.work), device)
              for size, count in (("few", bench.scale), ("many", 10 * bench.scale))}
    for _ in range(bench.build_rounds):
        for size, setup in setups.items():
            bench.recorder.sample(place, f"build, {size}", setup.build.from_nothing(bench.jobs))
    take_turns(bench, place, {f"load, {size}": clembed(setup, "embedded", setup.build.executable)
                              for size, setup in setups.items()})


def source_size(bench: Bench, workload: Workload) -> None:
    values = Build(bench, workload, None).survey()
    files = workload.files()
    archive = emptied(bench.work / workload.name / "archive") / "files.tar"
    run(["tar", "-cf", archive, *(file.name for file in files)], cwd=workload.folder)
    run(["zstd", "-9", "-q", archive])
    bench.recorder.sample(on_host(bench, workload.name), "source size", {
        "programs": len(workload.programs), "file_bytes": sum(file.stat().st_size for file in files),
        "archive_bytes": archive.with_suffix(".tar.zst").stat().st_size,
        "embedded_bytes": values["embedded_bytes"]})


def payload(bench: Bench, device: Device) -> None:
    """Noise reaches the generator as a blob in a pack, so the C++ that is timed is what a user compiles."""
    size = 16 << 20
    small = workloads.example().only(["saxpy"])
    folder = emptied(bench.work / "payload")
    Build(bench, small, device).survey(f"pack={folder / 'noise.clpack'}", f"payload={size}")
    build = Build(bench, replace(small, name="payload",
                                 keywords=[*small.keywords, "PREBUILT", str(folder / "noise.clpack")]), None)
    if build.survey()["embedded_bytes"] < size:
        raise Failure("the noise was not embedded")

    entry = max(json.loads((build.folder / "compile_commands.json").read_text()),
                key=lambda each: Path(each["file"]).stat().st_size)
    array = folder / "array.cpp"
    with array.open("w") as file:
        file.write("extern const unsigned char payload[] = {\n")
        file.writelines(",".join(map(str, os.urandom(32))) + ",\n" for _ in range(size // 32))
        file.write("};\n")
    for _ in range(bench.build_rounds):
        for subject, source in (("generated C++", entry["file"]), ("byte array", array)):
            command = [source if word == entry["file"] else word for word in shlex.split(entry["command"])]
            command[command.index("-o") + 1] = folder / "payload.o"
            bench.recorder.sample(on_host(bench, "16 MiB of noise"), subject, run(command, cwd=build.folder).cost())
