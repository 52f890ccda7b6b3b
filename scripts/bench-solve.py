#!/usr/bin/env python3
"""Times `quintile solve` on two large games of Babylon, the first beside a peer. Fails if a bound is missed.

example: scripts/bench-solve.py target/release --peer './other-solver --game {game}' --peer-input solve
"""

import argparse
import json
import shlex
import statistics
import sys
from pathlib import Path

from timing import Run, timed

LEAST_SPEED_UP = 10
MOST_SECONDS = 600
MOST_MIB = 8192


def solve(programs: Path, game: str) -> Run:
    run = timed([str(programs / "quintile"), "solve", "--game", game, "--json", f"--movetime={MOST_SECONDS * 1000}"])
    found = json.loads(run.output)
    print(f"| quintile | {game} | {found['result']} | {run.seconds:.2f} | {run.peak_mib:.0f} |", flush=True)
    if found["result"] == "unknown":
        sys.exit(f"{game} was not solved: the limit on {found['limit']} was reached")
    return run


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    parser.add_argument("--peer", metavar="COMMAND", help="another solver; {game} stands for the game's name")
    parser.add_argument("--peer-input", metavar="LINE", default="", help="a line to send to the peer")
    parser.add_argument("--game", default="babylon-7-7-7-7", help="the game to compare on (%(default)s)")
    parser.add_argument("--large", default="babylon-9-9-9-9", help="the game to solve once (%(default)s)")
    args = parser.parse_args()

    print("| Solver | Game | Answer | Seconds | Peak MiB |\n|---|---|---|--:|--:|")
    seconds = statistics.median(solve(args.programs, args.game).seconds for _ in range(3))
    speed_up = None
    if args.peer:
        peer = timed(shlex.split(args.peer.replace("{game}", args.game)), args.peer_input + "\n")
        print(f"| peer | {args.game} | {peer.output.splitlines()[-1]} | {peer.seconds:.2f} | {peer.peak_mib:.0f} |")
        speed_up = peer.seconds / seconds
    large = solve(args.programs, args.large)

    if speed_up is not None:
        print(f"\nQuintile solves {args.game} {speed_up:.1f} times as fast as the peer.")
    fits = large.seconds <= MOST_SECONDS and large.peak_mib <= MOST_MIB
    return 0 if fits and (speed_up is None or speed_up >= LEAST_SPEED_UP) else 1


if __name__ == "__main__":
    sys.exit(main())
