#!/usr/bin/env python3
"""Measures the speed of perft, of the search and of the network's kernels, as ratios. Fails if a bound is missed.

example: scripts/bench-speed.py target/release --stockfish /usr/games/stockfish --peer './other --game {game}'
"""

import argparse
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from engine_process import Process
from rival_engines import kizuna_rate, nokamute_rate, stockfish_rate


class Game(NamedTuple):
    name: str
    perft_depth: int


GAMES = [Game("hexquint", 5), Game("hexnut", 7), Game("diydraughts", 7)]
# Each with the least share of Stockfish's rate that it should reach.
BESIDE_STOCKFISH = {
    **dict.fromkeys(["hexquint", "quint", "quad", "hexnut", "diydraughts", "babylon-9-9-9-9"], 1.0),
    **dict.fromkeys(["six", "ringo", "cubeo", "exxit", "mambo"], 0.5),
    "pentup": 0.2,
}
# Beside a rival of the same game, both search the positions after so many plies of a few games.
RIVAL_PLIES = [8, 14, 20, 26]
RIVAL_GAMES = 4
RIVAL_MILLISECONDS = 100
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
    for game, depth in GAMES:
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


def self_play_lines(quintile: str, game: str) -> list[list[str]]:
    """The beginnings of games that the engine plays at a low level, but for those that it sees are decided."""
    lines = []
    for seed in range(RIVAL_GAMES):
        with Process([quintile, "--game", game]) as engine:
            engine.send(f"setoption name Seed value {seed}\nsetoption name Skill value 12")
            moves: list[str] = []
            while len(moves) <= max(RIVAL_PLIES):
                engine.send(f"position startpos moves {' '.join(moves)}\ngo nodes 100000")
                *_, info, best = engine.until("bestmove")
                if " mate " in info:
                    break
                if len(moves) in RIVAL_PLIES:
                    lines.append(moves.copy())
                moves.append(best.split()[1])
    return lines


def own_rate(quintile: str, game: str, moves: list[str], evaluation: str) -> float:
    with Process([quintile, "--game", game]) as engine:
        engine.send(f"setoption name EvalFile value {evaluation}\nisready")
        engine.until("readyok")
        engine.send(f"position startpos moves {' '.join(moves)}\ngo movetime {RIVAL_MILLISECONDS}")
        info = engine.until("bestmove")[-2].split()
    return float(info[info.index("nps") + 1])


def game_string(programs: Path, moves: list[str]) -> str:
    with Process([programs / "quintile-uhp"]) as engine:
        engine.until("ok")
        for command in ["newgame Base+MLP", *(f"play {move}" for move in moves)]:
            engine.send(command)
            reply = engine.until("ok")
    return reply[0]


def rival_table(args: argparse.Namespace, quintile: str) -> bool:
    rivals: dict[str, Callable[[list[str]], float]] = {}
    if args.nokamute:
        rivals["hive-mlp"] = lambda moves: nokamute_rate(
            args.nokamute, game_string(args.programs, moves), RIVAL_MILLISECONDS
        )
    if args.kizuna:
        rivals["trax"] = lambda moves: kizuna_rate(args.kizuna, moves)
    if rivals:
        print("\n| Search | Million nodes a second | With the hand evaluation | The rival's | Over the rival |")
        print("|---|--:|--:|--:|--:|")
    met = True
    for game, rival_rate in rivals.items():
        rates = [
            (own_rate(quintile, game, moves, "shipped"), own_rate(quintile, game, moves, "hand"), rival_rate(moves))
            for moves in self_play_lines(quintile, game) * args.runs
        ]
        own, by_hand, rival = (statistics.median(column) / 1e6 for column in zip(*rates, strict=True))
        print(f"| {game} | {own:.2f} | {by_hand:.2f} | {rival:.2f} | {own / rival:.2f} |", flush=True)
        met &= own >= rival
    return met


def stockfish_table(quintile: str, stockfish: str | None, runs: int) -> bool:
    # Taken in turns, so that a drift in the machine's speed touches every row alike.
    rates: dict[str, list[float]] = {}
    for _ in range(runs):
        if stockfish:
            rates.setdefault("`stockfish bench`", []).append(stockfish_rate(stockfish))
        for game in BESIDE_STOCKFISH:
            rates.setdefault(game, []).append(search_rate(quintile, game, 1))
    median = {name: statistics.median(values) for name, values in rates.items()}
    chess = median.get("`stockfish bench`")
    print("\n| Search | Million nodes a second | Over Stockfish |\n|---|--:|--:|")
    for name, rate in median.items():
        print(f"| {name} | {rate / 1e6:.2f} | {f'{rate / chess:.2f}' if chess else ''} |", flush=True)
    return not chess or all(median[game] >= share * chess for game, share in BESIDE_STOCKFISH.items())


def thread_table(quintile: str, runs: int) -> bool:
    print("\n| Search | Two threads over one | Two processes over one |\n|---|--:|--:|")
    met = True
    for game, _ in GAMES:
        rates = [
            (search_rate(quintile, game, 1), search_rate(quintile, game, 2), two_process_rate(quintile, game))
            for _ in range(runs)
        ]
        one, threads, processes = map(statistics.median, zip(*rates, strict=True))
        print(f"| {game} | {threads / one:.2f} | {processes / one:.2f} |", flush=True)
        met &= threads >= LEAST_THREAD_RATIO * one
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
    parser.add_argument("--nokamute", type=Path, metavar="PATH", help="compare Hive's search with it")
    parser.add_argument("--kizuna", type=Path, metavar="PATH", help="compare Trax's with its ENGINE build")
    parser.add_argument("--peer", metavar="COMMAND", help="a UGI engine that has `perft`; {game} is the game's name")
    parser.add_argument("--runs", type=int, default=3, help="each figure is the median of this many (%(default)s)")
    args = parser.parse_args()
    quintile = str(args.programs / "quintile")
    met = [
        perft_table(quintile, args.peer, args.runs),
        rival_table(args, quintile),
        stockfish_table(quintile, args.stockfish, args.runs),
        thread_table(quintile, args.runs),
        kernel_table(quintile, args.runs),
    ]
    print(f"\nEvery bound is met: {'yes' if all(met) else 'NO'}")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
