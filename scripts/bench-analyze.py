#!/usr/bin/env python3
"""Measures how `quintile analyze` scales with --jobs, and its memory on a long input. Fails if a bound is missed.

example: scripts/bench-analyze.py target/release
"""

import argparse
import random
import statistics
import sys
import threading
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from engine_process import Process

CELLS = [
    f"{file}{rank}" for number, file in enumerate("abcdefghi", 1) for rank in range(1, 10) if abs(number - rank) < 5
]
LEAST_SPEED_UP = 1.8
MOST_GROWTH_MIB = 2


class Run(NamedTuple):
    seconds: float
    peak_mib: float
    checksum: int


def feed(process: Process, lines: int) -> None:
    """Sends HexQuint positions. The input stays open, so that the process is still there to be measured."""
    rng = random.Random(1)
    for _ in range(lines):
        process.input.write(f"startpos moves {' '.join(rng.sample(CELLS, 6))}\n".encode())
    process.input.flush()


def analyze(programs: Path, lines: int, jobs: int, nodes: int) -> Run:
    started = time.perf_counter()
    flags = ["--format", "jsonl", "--jobs", str(jobs), "--nodes", str(nodes)]
    with Process([programs / "quintile", "analyze", *flags]) as process:
        threading.Thread(target=feed, args=(process, lines), daemon=True).start()
        checksum = 0
        for _ in range(lines):
            checksum = zlib.crc32(process.line().encode(), checksum)
        run = Run(time.perf_counter() - started, process.memory_mib(peak=True), checksum)
    print(
        f"| {lines} | {nodes} | {jobs} | {run.seconds:.2f} | {lines / run.seconds:.0f} | {run.peak_mib:.1f} |",
        flush=True,
    )
    return run


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    parser.add_argument("--positions", type=int, default=500, help="the lines of a timed run (%(default)s)")
    parser.add_argument("--nodes", type=int, default=20_000, help="the nodes for each of them (%(default)s)")
    parser.add_argument("--lines", type=int, default=1_000_000, help="the lines of the long input (%(default)s)")
    parser.add_argument("--runs", type=int, default=9, help="each ratio is the median of this many (%(default)s)")
    args = parser.parse_args()

    print("| Lines | Nodes each | Jobs | Seconds | Lines a second | Peak MiB |\n|--:|--:|--:|--:|--:|--:|")
    # Short runs in turns, so that a drift in the machine's speed touches both sides of a ratio alike.
    speed_ups, ceilings, checksums = [], [], set()
    for _ in range(args.runs):
        one, two = (analyze(args.programs, args.positions, jobs, args.nodes) for jobs in (1, 2))
        # Two processes that share nothing show what the machine's second core is worth.
        with ThreadPoolExecutor(2) as pool:
            apart = list(pool.map(lambda _: analyze(args.programs, args.positions, 1, args.nodes), range(2)))
        speed_ups.append(one.seconds / two.seconds)
        ceilings.append(sum(one.seconds / run.seconds for run in apart))
        checksums |= {one.checksum, two.checksum}
    short, long = (analyze(args.programs, lines, 2, 1) for lines in (args.lines // 10, args.lines))

    speed_up, ceiling, is_same = statistics.median(speed_ups), statistics.median(ceilings), len(checksums) == 1
    growth = long.peak_mib - short.peak_mib
    print(f"\nTwo jobs are {speed_up:.2f} times as fast as one, with {'the same' if is_same else 'DIFFERENT'} results.")
    print(f"Two separate processes are {ceiling:.2f} times as fast as one.")
    print(f"Ten times the lines take {growth:+.1f} MiB.")
    return 0 if speed_up >= LEAST_SPEED_UP and is_same and growth <= MOST_GROWTH_MIB else 1


if __name__ == "__main__":
    sys.exit(main())
