#!/usr/bin/env python3
"""Rates a made-up tournament: a small one beside Ordo, and a large one for time and memory.

Exits with 1 if a bound is missed.

example: scripts/bench-ratings.py target/release --ordo ./ordo
"""

import argparse
import csv
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

MOST_ELO_FROM_ORDO = 2
MOST_SECONDS = 30
MOST_MIB = 200
ENGINES = 40
GAMES_BESIDE_ORDO = 20_000
# Ordo takes its scale as the lead that scores 76 %. This one makes 400 Elo odds of ten to one.
ORDO_SCALE = "200.24"
RESULTS = {"p1win": "1-0", "draw": "1/2-1/2", "p2win": "0-1"}


class Game(NamedTuple):
    number: int
    white: str
    black: str
    result: str


def tournament(games: int) -> Iterator[Game]:
    """Each engine meets only its neighbours in strength, so that most ratings rest on a chain of results."""
    rng = random.Random(1)
    elo = sorted(rng.uniform(0, 1200) for _ in range(ENGINES))
    for number in range(1, games + 1):
        first = rng.randrange(ENGINES - 3)
        white, black = rng.sample(range(first, first + 4), 2)
        expected = 1 / (1 + 10 ** ((elo[black] - elo[white]) / 400))
        draws = min(expected, 1 - expected) * 0.8
        (result,) = rng.choices(list(RESULTS), [expected - draws / 2, draws, 1 - expected - draws / 2])
        yield Game(number, f"engine {white}", f"engine {black}", result)


def pgn_writer(plies: int) -> Callable[[Game], str]:
    moves = "".join(
        f"{ply // 2 + 1}. Nf3 {{+0.35/12 0.112s}} " if ply % 2 == 0 else "Nf6 {-0.31/11 0.097s}\n"
        for ply in range(plies)
    )

    def write(game: Game) -> str:
        result = RESULTS[game.result]
        tags = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": game.number}
        tags |= {"White": game.white, "Black": game.black, "Result": result}
        return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves}{result}\n\n"

    return write


def record_writer(plies: int) -> Callable[[Game], str]:
    search = {"time_ms": 112, "depth": 12, "score": {"cp": 35}}
    shared = {"game": "chess", "fen": "startpos", "moves": ["g1f3"] * plies, "opening_plies": 0, "reason": "rules"}
    rest = json.dumps(shared | {"searches": [search] * plies}, separators=(",", ":"))[1:]

    def write(game: Game) -> str:
        own = {"format": 1, "id": game.number, "pair": (game.number + 1) // 2}
        players = {"white": game.white, "black": game.black, "result": game.result}
        return f"{json.dumps(own | players, separators=(',', ':'))[:-1]},{rest}\n"

    return write


def save(path: Path, games: int, write: Callable[[Game], str]) -> None:
    with path.open("w") as file:
        file.writelines(map(write, tournament(games)))


def rate(programs: Path, path: Path, games: int) -> tuple[dict[str, float], float, float]:
    """The ratings, the processor seconds and the peak MiB."""
    with subprocess.Popen([programs / "quintile-referee", "ratings", path, "--json"], stdout=subprocess.PIPE) as child:
        assert child.stdout
        printed = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0 or json.loads(printed)["games"] != games:
        sys.exit(f"ratings did not count {games} games")
    ratings = {engine["name"]: engine["elo"] for engine in json.loads(printed)["ratings"]}
    return ratings, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def compare_with_ordo(programs: Path, ordo: Path, work: Path) -> bool:
    pgn = work / "small.pgn"
    table = work / "ordo.csv"
    save(pgn, GAMES_BESIDE_ORDO, pgn_writer(10))
    ours, _, _ = rate(programs, pgn, GAMES_BESIDE_ORDO)
    command: list[str | Path] = [ordo, "-q", "-a", "0", "-z", ORDO_SCALE, "-N", "3", "-p", pgn, "-c", table]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    theirs = {row["PLAYER"]: float(row["RATING"]) for row in csv.DictReader(table.read_text().splitlines())}
    gap = max(abs(ours[name] - elo) for name, elo in theirs.items())
    print(f"{len(theirs)} engines, {GAMES_BESIDE_ORDO:,} games: at most {gap:.3f} Elo from Ordo\n")
    return gap <= MOST_ELO_FROM_ORDO


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    parser.add_argument("--ordo", type=Path, help="the Ordo program, to compare with")
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--plies", type=int, default=80, help="the length of each game; every move has a score")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as work:
        is_met = not arguments.ordo or compare_with_ordo(arguments.programs, arguments.ordo, Path(work))
        print("| Games | Format | MB | Processor seconds | Peak MiB |\n|--:|---|--:|--:|--:|")
        for name, writer in [("PGN", pgn_writer), ("JSON Lines", record_writer)]:
            path = Path(work, "large")
            save(path, arguments.games, writer(arguments.plies))
            _, seconds, mib = rate(arguments.programs, path, arguments.games)
            megabytes = path.stat().st_size / 1e6
            print(f"| {arguments.games:,} | {name} | {megabytes:,.0f} | {seconds:.1f} | {mib:.0f} |", flush=True)
            is_met &= seconds < MOST_SECONDS and mib < MOST_MIB
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
