"""The ways to get a workload's kernels, and the turns that they take."""

import re
from pathlib import Path
from typing import Callable, Optional

from .preparation import Bench, Setup
from .process import Failure, Finished, caches_in, emptied
from .samples import Place

Contenders = dict[str, Callable[[], Finished]]

# A contender that needs longer than this is compiling, and runs only in the cold rounds.
COMPILING_MS = 2000


def take_turns(bench: Bench, place: Place, contenders: Contenders, compiling: Optional[list[str]] = None) -> None:
    """`compiling` names the contenders that run only in the cold rounds. By default, their first time tells."""
    rounds = dict.fromkeys(contenders, bench.rounds)
    for number in range(max(bench.rounds, bench.cold_rounds)):
        names = [name for name in contenders if number < rounds[name]]
        # Every other round runs backwards, so that a drift in the machine's speed favours nobody.
        for name in reversed(names) if number % 2 else names:
            try:
                finished = contenders[name]()
            except Failure as failure:
                bench.recorder.failure(place, name, str(failure))
                rounds[name] = 0
                continue
            values = {**finished.numbers(), "process_ms": 1000 * finished.seconds}
            bench.recorder.sample(place, name, values)
            if number == 0:
                time = values.get("ready_ms") or values.get("result_ms") or values["process_ms"]
                print(f"  {name}: {time:.1f} ms", flush=True)
                is_compiling = time > COMPILING_MS if compiling is None else name in compiling
                if is_compiling:
                    rounds[name] = bench.cold_rounds


def expect_origin(setup: Setup, origin: str, finished: Finished, programs: Optional[list[str]] = None) -> Finished:
    origins, explanations = finished.texts("origin:"), finished.texts("explain:")
    for program in origins if programs is None else programs:
        explanation = explanations[program].replace("\t", "\n")
        if origins[program] != origin:
            raise Failure(f"the origin is not `{origin}`: {explanation}")
        if origin == "embedded" and setup.device.driver == "nvidia":
            if not re.search(r"^\s*cubin .*: used$", explanation, re.MULTILINE):
                raise Failure(f"it did not load a cubin: {explanation}")
    return finished


def clembed(setup: Setup, origin: str, executable: Path, *arguments: str,
            programs: Optional[list[str]] = None, caches: Optional[Path] = None) -> Callable[[], Finished]:
    return lambda: expect_origin(setup, origin, setup.start(executable, *arguments, programs=programs, caches=caches))


def raw(setup: Setup, mode: str, caches: Optional[Path] = None) -> Callable[[], Finished]:
    return lambda: setup.start(setup.raw, f"mode={mode}", *setup.from_files, caches=caches)


def boost_compute(setup: Setup) -> Finished:
    def written() -> dict[Path, int]:
        return {file: file.stat().st_mtime_ns for file in setup.boost_home.glob(".boost_compute/*/*/kernel")}

    # Boost.Compute does not say when it misses its cache, but it then writes the entry.
    before = written()
    finished = setup.start(setup.boost, *setup.from_files, home=setup.boost_home)
    if not before or written() != before:
        raise Failure("it missed its offline cache")
    return finished


def floor(setup: Setup) -> Contenders:
    blobs = emptied(setup.folder / "floor")
    setup.build.survey(f"blobs={blobs}", f"platform={setup.device.platform}",
                       variables={**setup.device.variables, **caches_in(emptied(setup.bench.work / "cold"))})
    return {
        "load": clembed(setup, "embedded", setup.build.executable),
        "load_all": clembed(setup, "embedded", setup.build.executable, "mode=all"),
        "floor": lambda: setup.start(setup.raw, "mode=floor", f"binaries={blobs}"),
        **{f"load, {file.name}": clembed(setup, "embedded", file) for file in setup.bench.executables},
    }


def source(setup: Setup) -> Contenders:
    return {"source, cold": raw(setup, "source"), "load": clembed(setup, "embedded", setup.build.executable)}


def startup(setup: Setup) -> Contenders:
    setup.fill_caches()
    executable, later_start = setup.build.executable, emptied(setup.folder / "warm-load")
    setup.start(executable, caches=later_start)
    contenders = {
        "source, cold": raw(setup, "source"),
        "source, warm": raw(setup, "source", setup.warm),
        "binaries, cold": raw(setup, "binaries"),
        "binaries, warm": raw(setup, "binaries", setup.folder / "warm-binaries"),
        "Boost.Compute": lambda: boost_compute(setup),
        "load, warm": clembed(setup, "embedded", executable, caches=later_start),
        **floor(setup),
    }
    if not setup.boost.exists():
        print("  SKIPPED Boost.Compute: the tools were built without Boost.Filesystem")
        del contenders["Boost.Compute"]
    return contenders


def fallback(setup: Setup) -> Contenders:
    executable = setup.source_only.executable
    return {
        "source, cold": raw(setup, "source"),
        "fallback": clembed(setup, "source", executable),
        "fallback, load_all": clembed(setup, "source", executable, "mode=all"),
    }


def cache(setup: Setup) -> Contenders:
    executable = setup.source_only.executable
    folder = setup.folder / "fallback-cache"
    smallest = min(setup.workload.programs, key=lambda program: setup.workload.source(program).stat().st_size)
    probe = setup.start(executable, f"cache={emptied(folder)}", programs=[smallest], launch=False)
    if not any(folder.iterdir()):
        reason = re.search(r"cache: (left to the driver[^\t]*)", probe.texts("explain:")[smallest])
        if not reason:
            raise Failure(f"nothing was stored: {probe.texts('explain:')[smallest]}")
        print(f"  SKIPPED the fallback cache, which is {reason[1]}")
        return {}

    def store() -> Finished:
        return clembed(setup, "source", executable, f"cache={emptied(folder)}")()

    # A hit is a later start, so the driver's own cache is as warm as it is for source.
    later_start = emptied(setup.folder / "warm-hit")
    setup.start(executable, f"cache={emptied(folder)}", caches=later_start)
    setup.fill_caches()
    return {
        "source, warm": raw(setup, "source", setup.warm),
        "fallback": clembed(setup, "source", executable),
        "cache, storing": store,
        "cache, hit": clembed(setup, "cache", executable, f"cache={folder}", caches=later_start),
    }


def devices(setup: Setup) -> Contenders:
    def crowded(count: int) -> Callable[[], Finished]:
        return clembed(setup, "embedded", setup.bench.tools / "bench_crowded",
                       f"executable={setup.build.executable}", f"devices={count}")

    return {"1 device": crowded(1), "100 devices": crowded(100)}


def kernels(setup: Setup) -> Contenders:
    """Only the launched programs. The source build keeps its driver cache, since its start is not the point."""
    programs = setup.launched()
    if not programs:
        return {}
    caches = emptied(setup.folder / "warm-kernels")
    return {
        "kernels from source": lambda: setup.start(setup.raw, "mode=source", *setup.from_files, "run_time=yes",
                                                   programs=programs, caches=caches),
        "kernels from blobs": clembed(setup, "embedded", setup.build.executable, "run_time=yes", programs=programs),
    }


# The contenders of all chosen measures take turns together, and one that several measures name runs once.
TURN_TAKING: dict[str, Callable[[Setup], Contenders]] = {
    "startup": startup, "floor": floor, "source": source, "fallback": fallback, "cache": cache, "devices": devices,
    "kernels": kernels}
