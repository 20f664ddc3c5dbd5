"""One workload through each of clembed's interfaces, beside the driver's floor."""

from dataclasses import replace
from pathlib import Path
from typing import Callable, Optional, Union

from .contenders import Contenders, clembed, floor
from .preparation import Build, Setup
from .process import Failure, Finished, caches_in, emptied, run


def interfaces(setup: Setup) -> Contenders:
    """The plain OpenCL host is recorded once. Every contender that builds texts is served from that one pack."""
    bench, workload = setup.bench, setup.workload
    command = bench.prefix / "bin/clembed"
    folder = emptied(setup.folder / "interfaces")
    recording, pack, cache = folder / "host.record", folder / "host.clpack", folder / "cache"
    plain = ["mode=source", *setup.from_files]

    def under_run(*flags: Union[str, Path], without_preloading: bool = False,
                  some: Optional[list[str]] = None) -> Finished:
        between = ["env", "-u", "LD_PRELOAD"] if without_preloading else []
        return setup.start(setup.raw, *plain, programs=some, under=[command, "run", *flags, "--", *between])

    def served(*flags: Union[str, Path], without_preloading: bool = False) -> Callable[[], Finished]:
        def start() -> Finished:
            finished = under_run(*flags, without_preloading=without_preloading)
            if f"programs: {len(workload.programs)} served, 0 compiled" not in finished.output:
                raise Failure(f"not every program was served: {finished.output[-1000:]}")
            return finished
        return start

    def recording_anew() -> Finished:
        return served("--pack", pack, "--record", emptied(folder / "new") / "host.record")()

    def with_texts(name: str, *keywords: str) -> Path:
        keywords = (*workload.keywords, "RECORDED", str(recording), "PREBUILT", str(pack), *keywords)
        return Build(bench, replace(workload, name=f"{workload.name}-{name}", keywords=list(keywords)), None).executable

    under_run("--record", recording, "--cache", cache)
    run([command, "capture", "--recorded", recording, "--devices", f"platform:{setup.device.platform}", "--required",
         "-o", pack], {**setup.device.variables, **caches_in(emptied(bench.work / "cold"))})
    texts, intercepted = with_texts("texts"), with_texts("intercepted", "INTERCEPT")
    contenders = {
        **floor(setup),
        "clembed_load": clembed(setup, "embedded", setup.build.executable, "mode=c"),
        "build": clembed(setup, "embedded", texts, "mode=build", *setup.from_files),
        "clembed_build": clembed(setup, "embedded", texts, "mode=c_build", *setup.from_files),
        "INTERCEPT": lambda: setup.start(intercepted, *plain, under=["env", "CLEMBED_FORCE=embedded"]),
        "run --pack": served("--pack", pack),
        "run --pack --record": recording_anew,
    }
    if "0 served, 0 compiled" in under_run("--pack", pack, without_preloading=True, some=workload.programs[:1]).output:
        print("  SKIPPED the layer: this loader has no layers")
    else:
        contenders["run --pack, the layer alone"] = served("--pack", pack, without_preloading=True)
    if cache.exists():
        contenders["run --cache"] = served("--cache", cache)
    return contenders
