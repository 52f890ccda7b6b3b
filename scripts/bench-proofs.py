#!/usr/bin/env python3
"""Solves each position of a file, writes its proof and verifies it. Fails if a proof does not hold.

The file has one position line on each line. With --older, an earlier release solves each position too, in turns.

example: scripts/bench-proofs.py target/release --older ./quintile-old --jobs 2 < tests/data/hexquint-wins.txt
"""

import argparse
import json
import statistics
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from timing import Run, timed


class Row(NamedTuple):
    plies: int
    solving: float
    proving: float
    positions: int
    megabytes: float
    verifying: Run
    older: float | None


def measure(position: str, args: argparse.Namespace, proof: Path) -> Row:
    program = str(args.programs / "quintile")
    task = ["solve", "--json", f"--game={args.game}", f"--option=Threads={args.jobs}", position]
    solving = timed([program, *task])
    older = timed([args.older, *task, f"--movetime={args.older_seconds * 1000}"]) if args.older else None
    if older and json.loads(older.output)["result"] == "unknown":
        print(f"the older release gave up on {position}", file=sys.stderr)
    proving = timed([program, *task, f"--proof={proof}"])
    verifying = timed([program, "verify", "--json", str(proof)])
    return Row(
        plies=json.loads(solving.output)["within_plies"],
        solving=solving.seconds,
        proving=proving.seconds,
        positions=json.loads(verifying.output)["positions"],
        megabytes=proof.stat().st_size / 1e6,
        verifying=verifying,
        older=older.seconds if older else None,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    parser.add_argument("--game", default="hexquint", help="the game of the positions (%(default)s)")
    parser.add_argument("--jobs", type=int, default=1, help="threads for each position (%(default)s)")
    parser.add_argument("--older", metavar="PROGRAM", help="the quintile of an earlier release")
    parser.add_argument("--older-seconds", type=int, default=60, metavar="N", help="its limit (%(default)s)")
    args = parser.parse_args()

    print("| Plies | Solve, s | With its proof, s | Positions | MB | Verify, s | Verify, MiB | Older, s |")
    print("|--:|--:|--:|--:|--:|--:|--:|--:|")
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for position in filter(None, map(str.strip, sys.stdin)):
            row = measure(position, args, Path(scratch) / "proof.jsonl")
            rows.append(row)
            older = "" if row.older is None else f"{row.older:.3f}"
            print(
                f"| {row.plies} | {row.solving:.3f} | {row.proving:.3f} | {row.positions:,} | {row.megabytes:.3f} "
                f"| {row.verifying.seconds:.3f} | {row.verifying.peak_mib:.0f} | {older} |",
                flush=True,
            )
    if not rows:
        sys.exit("standard input has no position")
    solving = sum(row.solving for row in rows)
    print(
        f"\nIn all: {solving:.2f} s to solve, {sum(row.proving for row in rows):.2f} s with the proofs, "
        f"{sum(row.positions for row in rows):,} positions in {sum(row.megabytes for row in rows):.3f} MB, "
        f"and {sum(row.verifying.seconds for row in rows):.2f} s to verify."
    )
    if args.older:
        older_seconds = sum(row.older or 0 for row in rows)
        median = statistics.median((row.older or 0) / row.solving for row in rows)
        print(f"The older release takes {older_seconds / solving:.1f} times as long; the median ratio is {median:.1f}.")


if __name__ == "__main__":
    main()
