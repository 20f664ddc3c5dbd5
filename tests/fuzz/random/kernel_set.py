"""The folder that holds a set of kernels, and what each step has found out about them.

    runner                              runner.cpp, compiled
    programs/<number>.json.gz           The kernels of one program
    oracles/<driver>/<number>.json.gz   What a CPU driver computed for them
    routes/<name>/                      See routes.py
"""

import gzip
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any, Callable, Iterator, Optional

from kernel import Kernel
from launcher import Result

Results = dict[str, Result]  # By the kernel's name.


def save(path: Path, contents: object) -> None:
    """An interrupted step leaves no half-written file, so it can go on where it stopped."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".unfinished")
    unfinished.write_bytes(gzip.compress(json.dumps(contents).encode()))
    unfinished.replace(path)


def load(path: Path) -> Any:
    return json.loads(gzip.decompress(path.read_bytes()))


def load_results(path: Path) -> Results:
    return {name: Result(*fields) for name, fields in load(path).items()}


def numbers_in(folder: Path) -> list[int]:
    return sorted(int(path.name.split(".")[0]) for path in folder.glob("[0-9]*.json.gz"))


class KernelSet:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.runner = self.folder / "runner"

    def programs(self) -> list[int]:
        return numbers_in(self.folder / "programs")

    def program_file(self, program: int) -> Path:
        return self.folder / "programs" / f"{program}.json.gz"

    def oracle_file(self, oracle: str, program: int) -> Path:
        return self.folder / "oracles" / oracle / f"{program}.json.gz"

    def route_folder(self, name: str) -> Path:
        return self.folder / "routes" / name

    def add(self, program: int, kernels: list[Kernel]) -> None:
        contents = [asdict(kernel) for kernel in kernels]
        if self.program_file(program).exists() and load(self.program_file(program)) != contents:
            raise RuntimeError(f"{self.folder} was written by another version of the grammar; use a new folder")
        save(self.program_file(program), contents)

    def kernels(self, program: int) -> list[Kernel]:
        return [Kernel.from_json(members) for members in load(self.program_file(program))]


def narrow(kernels: list[Kernel],
           attempt: Callable[[list[Kernel]], Optional[Result]]) -> Iterator[tuple[Kernel, Result]]:
    """Tries the kernels as one program. If that fails, tries smaller programs, so that one kernel hides no others.

    `attempt` returns the failure, or None. This yields the kernels that are to blame.
    """
    failure = attempt(kernels)
    if failure is None:
        return
    size = -(-len(kernels) // 5)
    blamed = [] if len(kernels) == 1 else [found for start in range(0, len(kernels), size)
                                           for found in narrow(kernels[start:start + size], attempt)]
    # If each part passes alone, the kernels fail only together.
    yield from blamed or [(kernel, failure) for kernel in kernels]
