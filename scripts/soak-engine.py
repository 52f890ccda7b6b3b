#!/usr/bin/env python3
"""Sends one engine mixed commands, good and bad, on two threads. Fails on a hang, a wrong reply or memory growth.

example: scripts/soak-engine.py target/release --seconds 3600
"""

import argparse
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from engine_process import Failure, Process

GAMES = [
    *("hexquint", "hexquint-dropall-22", "quint", "quad", "hexnut"),
    *("babylon", "babylon-9-9-9-9", "diydraughts", "diydraughts-strict-3-5"),
    *("hive-mlp", "trax", "six", "ringo", "cubeo", "exxit", "mambo", "pentup", "sprouts-15"),
]
LIMITED = ["depth 2", "nodes 3000", "movetime 4", "p1time 60 p2time 60 p1inc 2 p2inc 2", "p1time 0 p2time 0"]
QUICK = ["print", "eval", "movelist", "options", "ugi", "help", "query fen", "rubbish"]
HARMLESS = [*QUICK, "perft 2", "split 1"]
MALFORMED = ["go depth x", "moves zz99", "setoption name Hash value -1", "query", "\udcff\udcfe", "perft -1"]
OPTIONS: dict[str, list[int | str]] = {
    "Hash": [1, 4, 16],
    "MultiPV": [1, 1, 3],
    "Skill": [20, 20, 0, 9],
    "Seed": [0, 1],
    "EvalFile": ["", "", "hand"],
    "MaxPlies": [0, 0, 400],
}
STEPS_A_ROUND = 60
# Memory is compared with its level after every game has been played this often.
WARM_UP_ROUNDS = 2 * len(GAMES)
MOST_GROWTH_MIB = 4
# The pages of the program's own file are left out, since they follow the build: a debug one keeps some 28 MiB.
MOST_MIB = 16 + 24


class Soak:
    def __init__(self, engine: Process, seed: int) -> None:
        self.engine = engine
        self.rng = random.Random(seed)
        self.moves: list[str] = []
        self.totals: Counter[str] = Counter()

    def exchange(self, commands: list[str], *, errors: int = 0, stop_after: float | None = None) -> list[str]:
        """Sends the commands, checks that each got the replies due to it, and returns the best moves."""
        self.engine.send("\n".join(commands))
        if stop_after is not None:
            time.sleep(stop_after)
            self.engine.send("stop")
        self.engine.send("query nothing")
        replies = self.engine.until("response unknown")
        searches = sum(command.startswith("go ") and command not in MALFORMED for command in commands)
        due = {"bestmove": searches, "readyok": commands.count("isready"), "info string error": errors}
        for prefix, count in due.items():
            if sum(reply.startswith(prefix) for reply in replies) != count or "" in replies:
                raise Failure(f"{[command[:200] for command in commands]} got {replies}")
        self.totals.update(commands=len(commands), searches=searches)
        return [reply.split()[1] for reply in replies if reply.startswith("bestmove")]

    def step(self) -> None:
        position = f"position startpos moves {' '.join(self.moves)}"
        self.engine.send(f"{position}\nquery moves")
        legal = self.engine.line().split()[1:]
        choose = self.rng.choice
        best: list[str] = []
        match self.rng.randrange(8):
            case 0:
                best = self.exchange(["go infinite", "isready", choose(QUICK)], stop_after=choose([0, 0.003]))
            case 1:
                best = self.exchange(["go depth 99", "uginewgame", position, "go infinite", "isready", "stop"])
            case 2:
                name = choose(list(OPTIONS))
                self.exchange([f"setoption name {name} value {choose(OPTIONS[name])}", "isready"])
            case 3:
                self.exchange(["stop", choose(HARMLESS), choose(MALFORMED), choose(HARMLESS)], errors=1)
            case 4:
                refused = choose([f"{position} zz99", "position fen x", "position " + "x" * (2 << 20)])
                if self.exchange([refused, "go depth 1"], errors=2) != ["0000"]:
                    raise Failure("a refused position was searched")
            case _:
                best = self.exchange([f"go {choose(LIMITED)}", "isready"])
        if any(move not in (legal or ["0000"]) for move in best):
            raise Failure(f"an illegal move among {best} after {position}")
        self.moves = [*self.moves, choose(best or legal)] if legal else []

    def round(self, game: str) -> float:
        """Plays some of a game, and returns the memory of the engine at rest."""
        self.moves = []
        self.exchange([f"setoption name Game value {game}"])
        for _ in range(STEPS_A_ROUND):
            self.step()
        self.exchange(["setoption name Hash value 1", "uginewgame"])
        return self.engine.status_mib("RssAnon")


def soak(engine: Process, seconds: float, duty: float, seed: int) -> None:
    run, started = Soak(engine, seed), time.monotonic()
    resting: list[float] = []
    program = 0.0
    while time.monotonic() - started < seconds or len(resting) <= WARM_UP_ROUNDS:
        round_started = time.monotonic()
        resting.append(run.round(GAMES[len(resting) % len(GAMES)]))
        program = max(program, engine.status_mib("RssFile"))
        warm, peak = max(resting[:WARM_UP_ROUNDS]), engine.memory_mib(peak=True) - program
        if resting[-1] > warm + MOST_GROWTH_MIB or peak > MOST_MIB:
            raise Failure(f"memory grew from {warm:.1f} to {resting[-1]:.1f} MiB at rest, with a peak of {peak:.1f}")
        time.sleep((time.monotonic() - round_started) * (1 / duty - 1))
    engine.send("go infinite\nquit")
    engine.until("bestmove")
    if engine.child.wait(60) != 0:
        raise Failure(f"quit gave status {engine.child.returncode}")
    print(
        f"{run.totals['commands']} commands and {run.totals['searches']} searches in {time.monotonic() - started:.0f} s"
    )
    print(f"memory at rest: {warm:.1f} MiB when warm, {max(resting[-len(GAMES) :]):.1f} at the end; peak {peak:.1f}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    parser.add_argument("--seconds", type=float, default=60, help="how long to go on (%(default)s)")
    parser.add_argument("--duty", type=float, default=1, help="the share of the time spent working (%(default)s)")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if not 0 < args.duty <= 1:
        parser.error("--duty must be above 0 and at most 1")
    with Process([args.programs / "quintile", "--option", "Threads=2"], stderr=subprocess.DEVNULL) as engine:
        try:
            soak(engine, args.seconds, args.duty, args.seed)
        except (Failure, BrokenPipeError, subprocess.TimeoutExpired) as failure:
            print(f"error: {failure}", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
