#!/usr/bin/env python3
"""Measures the speed of perft, of the search and of the network's kernels, as ratios. Fails if a bound is missed.

example: scripts/bench-speed.py target/release --stockfish /usr/games/stockfish --peer './other --game {game}'
"""

import argparse
import re
import shlex
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from engine_process import Process


class Game(NamedTuple):
    name: str
    perft_depth: int
    least_over_stockfish: float


GAMES = [Game("hexquint", 5, 2), Game("hexnut", 7, 1), Game("diydraughts", 7, 1)]
LEAST_PERFT_RATIO = 2
LEAST_THREAD_RATIO = 1.8
LEAST_KERNEL_RATIO = 2


def output_of(*command: str) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=True).stdout


def timed_perft(command: list[str], depth: int) -> tuple[int, float]:
    with Process(command) as engine:
        engine.send("isready")
        engine.until("readyok")
        started = time.perf_counter()
        engine.send(f"perft {depth}")
        return int(engine.until("nodes")[-1].split()[1]), time.perf_counter() - started


def perft_table(quintile: str, peer: str | None, runs: int) -> bool:
    print("| Perft | Depth | Sequences | Million a second | Peer's | Ratio |\n|---|--:|--:|--:|--:|--:|")
    met = True
    for game, depth, _ in GAMES:
        commands = [[quintile, "--game", game]] + ([shlex.split(peer.replace("{game}", game))] if peer else [])
        timings = [[timed_perft(command, depth) for command in commands] for _ in range(runs)]
        counts = {count for run in timings for count, _ in run}
        if len(counts) > 1:
            sys.exit(f"the counts of {game} differ: {sorted(counts)}")
        count = counts.pop()
        by_engine = zip(*timings, strict=True)
        own, *others = (count / statistics.median(seconds for _, seconds in one) / 1e6 for one in by_engine)
        beside = f"{others[0]:.0f} | {own / others[0]:.1f}" if others else " | "
        print(f"| {game} | {depth} | {count:,} | {own:.0f} | {beside} |", flush=True)
        met &= all(own >= LEAST_PERFT_RATIO * other for other in others)
    return met


def search_rate(quintile: str, game: str, threads: int) -> float:
    last_line = output_of(quintile, "bench", "--game", game, "--movetime=300", f"--option=Threads={threads}").split()
    return float(last_line[-2])


def two_process_rate(quintile: str, game: str) -> float:
    """What the machine gives two searches that share nothing, which is the most that two threads can hope for."""
    with ThreadPoolExecutor(2) as pool:
        return sum(pool.map(lambda _: search_rate(quintile, game, 1), range(2)))


def stockfish_rate(stockfish: str) -> float:
    found = re.search(r"Nodes/second\s*: (\d+)", output_of(stockfish, "bench"))
    return float(found[1]) if found else sys.exit(f"{stockfish} printed no rate")


def search_table(quintile: str, stockfish: str | None, runs: int) -> bool:
    # Taken in turns, so that a drift in the machine's speed touches every row alike.
    rates: dict[tuple[str, str], list[float]] = {}
    for _ in range(runs):
        if stockfish:
            rates.setdefault(("stockfish", "one"), []).append(stockfish_rate(stockfish))
        for game, _, _ in GAMES:
            rates.setdefault((game, "one"), []).append(search_rate(quintile, game, 1))
            rates.setdefault((game, "threads"), []).append(search_rate(quintile, game, 2))
            rates.setdefault((game, "processes"), []).append(two_process_rate(quintile, game))
    median = {key: statistics.median(values) for key, values in rates.items()}
    chess = median.get(("stockfish", "one"))

    print("\n| Search | Million nodes a second | Over Stockfish | Two threads over one | Two processes over one |")
    print("|---|--:|--:|--:|--:|")
    met = True
    for game, _, least in GAMES:
        rate = median[game, "one"]
        gain, ceiling = median[game, "threads"] / rate, median[game, "processes"] / rate
        print(f"| {game} | {rate / 1e6:.2f} | {f'{rate / chess:.2f}' if chess else ''} | {gain:.2f} | {ceiling:.2f} |")
        met &= gain >= LEAST_THREAD_RATIO and (not chess or rate >= least * chess)
    if chess:
        print(f"| `stockfish bench` | {chess / 1e6:.2f} | 1 | | |")
    return met


def kernel_table(quintile: str, runs: int) -> bool:
    print("\n| Network | Kernel | Nanoseconds an evaluation | Over portable |\n|---|---|--:|--:|")
    met = True
    for game in GAMES:
        times: dict[str, list[float]] = {}
        for _ in range(runs):
            for line in output_of(quintile, "bench", "--game", game.name, "--kernels").splitlines():
                kernel, nanoseconds, _ = line.split()
                times.setdefault(kernel, []).append(float(nanoseconds))
        median = {kernel: statistics.median(values) for kernel, values in times.items()}
        for kernel, time_taken in median.items():
            print(f"| {game.name} | {kernel} | {time_taken:.1f} | {median['portable'] / time_taken:.2f} |", flush=True)
        met &= median["portable"] >= LEAST_KERNEL_RATIO * min(median.values())
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    parser.add_argument("--stockfish", metavar="PATH", help="compare the search with its `bench`")
    parser.add_argument("--peer", metavar="COMMAND", help="a UGI engine that has `perft`; {game} is the game's name")
    parser.add_argument("--runs", type=int, default=3, help="each figure is the median of this many (%(default)s)")
    args = parser.parse_args()
    quintile = str(args.programs / "quintile")
    met = [
        perft_table(quintile, args.peer, args.runs),
        search_table(quintile, args.stockfish, args.runs),
        kernel_table(quintile, args.runs),
    ]
    print(f"\nEvery bound is met: {'yes' if all(met) else 'NO'}")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
