#!/usr/bin/env python3
"""Times `quintile solve` on starts of Sprouts beside SPOTS, by turns and in CPU time. Fails if a bound is missed.

Each run is on one thread, with an empty table. SPOTS is timed in both its modes, and the faster counts.

example: scripts/bench-sprouts.py target/release ~/spots/.venv/bin/python
"""

import argparse
import json
import resource
import sys
from pathlib import Path

from timing import timed

LEAST_SPEED_UP = 4
MOST_MIB = 1024

# Its defaults, but for the size of its table. The time leaves out starting Python, and a run is cut off at a limit.
PEER = """
import os, signal, sys, time, spots._cpp
mode, spots_at_start, capacity, most_seconds = sys.argv[1:]
solver = getattr(spots._cpp, mode + "Solver_Sprouts")(False, False, int(capacity), 0)
print("-", "inf", flush=True)
if os.fork() == 0:
    signal.setitimer(signal.ITIMER_PROF, float(most_seconds))
    outcome = solver.solve("0*" + spots_at_start, 0)
    print("p1win" if outcome.is_win() else "p2win", time.process_time(), flush=True)
    os._exit(0)
os.wait()
"""


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def peer_run(python: str, mode: str, spots: int, capacity: int, most_seconds: float) -> tuple[float, str]:
    run = timed([python, "-c", PEER, mode, str(spots), str(capacity), str(most_seconds)])
    result, seconds = run.output.splitlines()[-1].split()
    return float(seconds), result


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    parser.add_argument("python", help="a Python in which SPOTS is installed")
    parser.add_argument("--spots", type=int, nargs="+", default=[12, 13, 16, 17], help="the starts (%(default)s)")
    parser.add_argument("--capacity", type=int, default=100_000, help="of SPOTS's table (%(default)s, its default)")
    args = parser.parse_args()

    print("| Spots | Result | Quintile, s | MiB | SPOTS's df-pn, s | Its plain search, s | Speed-up |")
    print("|--:|---|--:|--:|--:|--:|--:|")
    own_total, peer_total, holds = 0.0, 0.0, True
    for spots in args.spots:
        before = cpu_seconds()
        run = timed([str(args.programs / "quintile"), "solve", f"--game=sprouts-{spots}", "--jobs=1", "--json"])
        own, result = cpu_seconds() - before, json.loads(run.output)["result"]
        dfpn = peer_run(args.python, "Dfpn", spots, args.capacity, 3600)
        plain = peer_run(args.python, "Dfs", spots, args.capacity, min(dfpn[0], 3600))
        peer, peer_result = min(dfpn, plain)
        plain_text = "longer" if plain > dfpn else f"{plain[0]:.1f}"
        cells = [spots, result, f"{own:.2f}", f"{run.peak_mib:.0f}", f"{dfpn[0]:.1f}", plain_text, f"{peer / own:.0f}"]
        print("|", " | ".join(map(str, cells)), "|", flush=True)
        own_total, peer_total = own_total + own, peer_total + peer
        holds &= result == peer_result and own < peer and run.peak_mib <= MOST_MIB

    print(f"\nTogether, Quintile is {peer_total / own_total:.1f} times as fast.")
    return 0 if holds and peer_total >= LEAST_SPEED_UP * own_total else 1


if __name__ == "__main__":
    sys.exit(main())
