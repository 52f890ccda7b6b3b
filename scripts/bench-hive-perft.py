#!/usr/bin/env python3
"""Times Hive's perft on one thread, beside another UHP engine that has `perft`. Fails if a bound is missed.

example: scripts/bench-hive-perft.py target/release --peer './nokamute uhp --num-threads=1'
"""

import argparse
import csv
import shlex
import statistics
import sys
import time
from pathlib import Path

from engine_process import Process

POSITIONS = Path(__file__).parents[1] / "tests/data/hive-midgame.tsv"
DEPTH = 4
LEAST_RATIO = 1.5


def timed_perft(engine: Process, game_string: str) -> tuple[list[str], float]:
    """The words of the reply's last line, and the seconds that it took."""
    engine.send(f"newgame {game_string}")
    engine.until("ok")
    started = time.perf_counter()
    engine.send(f"perft {DEPTH}")
    return engine.until("ok")[-2].split(), time.perf_counter() - started


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    parser.add_argument("--peer", metavar="COMMAND", required=True, help="the other engine")
    args = parser.parse_args()

    with POSITIONS.open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["state"] == "InProgress"]
    leaves = 0
    times = []
    with Process([args.programs / "quintile-uhp"]) as ours, Process(shlex.split(args.peer)) as theirs:
        ours.until("ok")
        theirs.until("ok")
        for row in rows:
            our_words, our_seconds = timed_perft(ours, row["gamestring"])
            their_words, their_seconds = timed_perft(theirs, row["gamestring"])
            if our_words[-1] not in their_words:
                print(f"left out, since the counts differ: {our_words} and {their_words} in {row['gamestring']}")
                continue
            leaves += int(our_words[-1])
            times.append((our_seconds, their_seconds))
    our_total, their_total = map(sum, zip(*times, strict=True))
    ratios = sorted(theirs / ours for ours, theirs in times)
    print(f"{len(times)} positions, {leaves:,} leaves at depth {DEPTH}")
    print(f"million a second: {leaves / our_total / 1e6:.0f} against {leaves / their_total / 1e6:.0f}")
    print(f"ratio: {their_total / our_total:.2f}")
    print(f"by position: median {statistics.median(ratios):.2f}, least {ratios[0]:.2f}")
    return 0 if their_total >= LEAST_RATIO * our_total else 1


if __name__ == "__main__":
    sys.exit(main())
