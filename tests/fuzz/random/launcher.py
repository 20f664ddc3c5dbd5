"""Runs kernels in the process of runner.cpp, and goes on after a crash or a hang."""

import os
import select
import signal
import subprocess
import time
from pathlib import Path
from typing import Literal, NamedTuple, Optional

from kernel import Kernel

Status = Literal["ok", "not built", "not launched", "crashed", "hung", "no blob", "fell back to source"]

_BUILD_SECONDS = 600


class Result(NamedTuple):
    status: Status
    output: str = ""  # In hexadecimal.
    log: str = ""  # What the driver or the compiler printed.


class Device(NamedTuple):
    """How to start the runner."""
    command: list[str]
    kernel_seconds: float
    options: str = ""
    environment: dict[str, str] = {}


class Launcher:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._process: Optional[subprocess.Popen[bytes]] = None
        self._program: Optional[Path] = None

    def __enter__(self) -> "Launcher":
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def build(self, program: Path) -> Result:
        if self._process is None:
            self._process = subprocess.Popen(self._device.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                             stderr=subprocess.STDOUT, bufsize=0, start_new_session=True,
                                             env={**os.environ, **self._device.environment})
            started = self._answer(_BUILD_SECONDS, "not built")
            if started.status != "ok":
                raise RuntimeError(f"{' '.join(self._device.command)} did not start: {started.log}")
        self._program = program
        return self._ask(f'build "{program.resolve()}" {self._device.options}', _BUILD_SECONDS, "not built")

    def run(self, kernel: Kernel) -> Result:
        """Runs a kernel of the program that was built last."""
        assert self._program is not None
        if self._process is None and (rebuilt := self.build(self._program)).status != "ok":
            return rebuilt
        arguments = " ".join(piece.argument for piece in kernel.pieces_in("parameter"))
        return self._ask(f"run {kernel.name} {kernel.items} {kernel.group_size} {kernel.items * kernel.output_size} "
                         f"{kernel.input} {arguments}", self._device.kernel_seconds, "not launched")

    def _ask(self, request: str, seconds: float, failure: Status) -> Result:
        assert self._process is not None and self._process.stdin is not None
        try:
            self._process.stdin.write(request.encode() + b"\n")
        except BrokenPipeError:
            pass  # Reading the answer finds out why.
        result = self._answer(seconds, failure)
        # After a kernel's fault, NVIDIA's driver fails each later call of the process.
        if result.status == "not launched":
            self._stop()
        return result

    def _answer(self, seconds: float, failure: Status) -> Result:
        assert self._process is not None and self._process.stdout is not None
        deadline = time.monotonic() + seconds
        received = b"\n"
        while True:
            log, marker, answer = received.decode(errors="replace").rpartition("\n=")
            if marker and answer.endswith("\n") and answer.startswith(("ok", "failed")):
                word, _, rest = answer.strip().partition(" ")
                if word == "ok":
                    return Result("ok", rest, log.strip())
                return Result(failure, "", f"{log}\n{rest}".strip())
            is_ready = select.select([self._process.stdout], [], [], max(0, deadline - time.monotonic()))[0]
            chunk = self._process.stdout.read(1 << 16) if is_ready else b""
            if not chunk:
                self._stop()
                return Result("crashed" if is_ready else "hung", "", received.decode(errors="replace").strip())
            received += chunk

    def _stop(self) -> None:
        if self._process is not None:
            # The whole group, since the runner may be the child of with_drivers. That script cleans up on SIGTERM.
            os.killpg(self._process.pid, signal.SIGTERM)
            self._process.communicate()
            self._process = None
