"""A child process that is spoken to in lines, for the benchmarks and the soak. Memory is read from Linux's /proc."""

import os
import select
import subprocess
from collections.abc import Sequence
from pathlib import Path
from types import TracebackType
from typing import Self

PATIENCE_SECONDS = 60


class Failure(Exception):
    """The process hung, ended early or gave a wrong answer."""


class Process:
    def __init__(self, command: Sequence[str | Path], stderr: int | None = None, cwd: str | None = None) -> None:
        self.child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr, cwd=cwd)
        assert self.child.stdin and self.child.stdout
        self.input = self.child.stdin
        self.output = self.child.stdout.fileno()
        self.lines: list[bytes] = []
        self.partial = b""

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.child.kill()
        self.child.wait()

    def send(self, text: str) -> None:
        self.input.write(text.encode(errors="surrogateescape") + b"\n")
        self.input.flush()

    def line(self) -> str:
        while not self.lines:
            if not select.select([self.output], [], [], PATIENCE_SECONDS)[0]:
                raise Failure(f"no reply for {PATIENCE_SECONDS} seconds")
            chunk = os.read(self.output, 1 << 16)
            if not chunk:
                raise Failure(f"the process ended with status {self.child.wait()}")
            *whole, self.partial = (self.partial + chunk).split(b"\n")
            self.lines = whole[::-1]
        return self.lines.pop().decode()

    def until(self, prefix: str) -> list[str]:
        """The lines up to and including the first that begins with `prefix`."""
        lines = [self.line()]
        while not lines[-1].startswith(prefix):
            lines.append(self.line())
        return lines

    def memory_mib(self, *, peak: bool) -> float:
        """The resident memory, now or at its highest."""
        return self.status_mib("VmHWM" if peak else "VmRSS")

    def status_mib(self, field: str) -> float:
        status = Path(f"/proc/{self.child.pid}/status").read_text().split()
        return int(status[status.index(f"{field}:") + 1]) / 1024
