#!/usr/bin/env python3
"""Measures how soon the engine answers `ugi` and `stop`, and its memory beyond Hash. Exits with 1 if a bound is missed.

example: scripts/bench-engine.py target/release --peer stockfish
"""

import argparse
import random
import statistics
import sys
import time
from pathlib import Path

from engine_process import Process

GAMES = ["hive-mlp", "trax", "hexquint", "quint", "hexnut", "diydraughts", "babylon-12-12-12-12"]
OPENING_PLIES = 10
MOST_MS = 10
MOST_EXTRA_MIB = 32


def start_ms(command: list[str], protocol: str) -> float:
    started = time.perf_counter()
    with Process(command) as engine:
        engine.send(protocol)
        engine.until(f"{protocol}ok")
        return (time.perf_counter() - started) * 1000


def stop_ms(engine: Process, rng: random.Random) -> float:
    engine.send("go infinite\nisready")
    engine.until("readyok")
    time.sleep(rng.uniform(0.001, 0.05))
    stopped = time.perf_counter()
    engine.send("stop")
    engine.until("bestmove")
    return (time.perf_counter() - stopped) * 1000


def open_at_random(engine: Process, rng: random.Random) -> None:
    moves: list[str] = []
    plies = 0
    while not moves or plies < OPENING_PLIES:
        engine.send(f"moves {rng.choice(moves)}" if moves else "position startpos")
        plies = plies + 1 if moves else 0
        engine.send("query moves")
        moves = engine.until("response")[-1].split()[1:]


def stops_ms(engine: Process, runs: int) -> list[float]:
    rng = random.Random(1)
    times = []
    for _ in range(runs):
        open_at_random(engine, rng)
        times.append(stop_ms(engine, rng))
    return times


def print_times(name: str, times: list[float]) -> bool:
    """Prints a row. One run in twenty may miss the bound, as the scheduler alone can cost that much."""
    slow = sorted(times)[len(times) * 19 // 20]
    print(f"| {name} | {statistics.median(times):.2f} | {slow:.2f} | {max(times):.2f} |", flush=True)
    return slow <= MOST_MS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    parser.add_argument("--peer", help="a UCI engine to time in the same way")
    parser.add_argument("--runs", type=int, default=40, help="timings for each row (%(default)s)")
    parser.add_argument("--fill-ms", type=int, default=2000, help="the search before memory is read (%(default)s)")
    args = parser.parse_args()
    quintile = str(args.programs / "quintile")
    met = True

    print("| Wait, in ms | Median | 95th percentile | Longest |\n|---|--:|--:|--:|")
    for game in GAMES:
        starts = [start_ms([quintile, "--game", game], "ugi") for _ in range(args.runs)]
        met &= print_times(f"start to `ugiok`, {game}", starts)
        for threads in (1, 2):
            with Process([quintile, "--game", game, "--option", f"Threads={threads}"]) as engine:
                met &= print_times(f"`stop` to `bestmove`, {game}, Threads {threads}", stops_ms(engine, args.runs))
    if args.peer:
        print_times("peer: start to `uciok`", [start_ms([args.peer], "uci") for _ in range(args.runs)])
        with Process([args.peer]) as peer:
            rng = random.Random(1)
            print_times("peer: `stop` to `bestmove`", [stop_ms(peer, rng) for _ in range(args.runs)])

    print("\n| Peak memory on two threads, in MiB | Hash | Peak | Beyond Hash |\n|---|--:|--:|--:|")
    for game in GAMES:
        for hash_mib in (1, 64):
            with Process([quintile, "--game", game, "--option", "Threads=2", "--option", f"Hash={hash_mib}"]) as engine:
                # From the start, since a random position may be won at once and leave the table unused.
                engine.send(f"go movetime {args.fill_ms}")
                engine.until("bestmove")
                peak = engine.memory_mib(peak=True)
            print(f"| {game} | {hash_mib} | {peak:.1f} | {peak - hash_mib:.1f} |", flush=True)
            met &= peak <= hash_mib + MOST_EXTRA_MIB

    print(f"\nWithin {MOST_MS} ms, and Hash + {MOST_EXTRA_MIB} MiB: {'yes' if met else 'NO'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
