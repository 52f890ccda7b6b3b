"""Runs a command to its end, and measures its time and memory."""

import os
import shlex
import subprocess
import sys
import time
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    peak_mib: float
    output: str


def timed(command: list[str], text: str = "") -> Run:
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdin and child.stdout
        child.stdin.write(text)
        child.stdin.close()
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0 or not output.strip():
        sys.exit(f"{shlex.join(command)} failed")
    peak_mib = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Run(time.perf_counter() - started, peak_mib, output.strip())
