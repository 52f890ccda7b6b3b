#!/usr/bin/env python3
"""Measures the referee's games a second beside a bare loop and cutegames, and how its memory and times grow.

The engine must move at once, and answer `bestmove 0000` in a finished game. {game} in its command is replaced.
Exits with 1 if a bound is missed. Memory is read from Linux's /proc.

example: scripts/bench-referee.py target/release --engine './instant --game {game}' --cutegames ./cutegames
"""

import argparse
import json
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

LEAST_RATIO_TO_CUTEGAMES = 1.5
MOST_MIB = 50
MOST_GROWTH_MIB = 4
# Short games show what a game costs, and long ones what a move costs. The numbers are shares of --games.
SPEED_GAMES = {"babylon": 1.0, "diydraughts": 0.03, "hexnut": 0.03, "hexquint": 0.005}


class Bench:
    def __init__(self, programs: Path, engine: str, work: Path) -> None:
        self.referee = str(programs / "quintile-referee")
        self.template = engine
        self.work = work

    def engine(self, game: str) -> list[str]:
        program, *arguments = shlex.split(self.template.replace("{game}", game))
        return [shutil.which(program) or program, *arguments]

    def match(self, game: str, games: int, *flags: str) -> list[str]:
        program, *arguments = self.engine(game)
        each = ["--each", f"cmd={program}", f"args={shlex.join(arguments)}", "tc=100+1"]
        return [self.referee, "match", "--game", game, *each, "--games", str(games), "--json", *flags]

    def play_ours(self, game: str, games: int) -> None:
        """Plays the same kind of games as the others: from the start position, with no cap."""
        out = self.work / "speed"
        shutil.rmtree(out, ignore_errors=True)
        summary = json.loads(output(self.match(game, games, "--random-plies=0", "--max-plies=20000", f"--out={out}")))
        if summary["games"] != games or set(summary["reasons"]) - {"rules", "repetition"}:
            sys.exit(f"the referee's games did not end by the rules: {summary['reasons']}")

    def play_bare(self, game: str, games: int) -> None:
        output([str(self.work / "bare-loop"), str(games), *self.engine(game)])

    def play_cutegames(self, cutegames: Path, game: str, games: int) -> None:
        program, *arguments = self.engine(game)
        (self.work / "book").write_text("startpos\n")
        (self.work / "cutegames.pgn").unlink(missing_ok=True)
        settings = {
            "games": games,
            "concurrency": 1,
            "ratinginterval": games,
            "openings": {"path": str(self.work / "book"), "repeat": True},
            "timecontrol": {"type": "clock", "time": 100_000, "increment": 1000},
            "pgn": {"enabled": True, "path": str(self.work / "cutegames.pgn")},
            "engines": [{"name": name, "path": program, "parameters": " ".join(arguments)} for name in "ab"],
        }
        (self.work / "settings.json").write_text(json.dumps(settings))
        if f"Games finished: {games}\n" not in output([str(cutegames), "--settings", str(self.work / "settings.json")]):
            sys.exit("cutegames did not finish its games")


def output(command: Sequence[str]) -> str:
    finished = subprocess.run(command, capture_output=True, text=True, check=False)
    if finished.returncode != 0:
        sys.exit(f"{shlex.join(command)} failed:\n{finished.stderr}")
    return finished.stdout


def seconds_and_peak_mib(command: Sequence[str]) -> tuple[float, float]:
    """The process's own peak: the system's account of a child would include the engines."""
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            time.sleep(0.005)
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            peak = int(found[1]) if found else peak
    if process.returncode != 0:
        sys.exit(f"{shlex.join(command)} failed")
    return time.perf_counter() - started, peak / 1024


def measure_speed(bench: Bench, cutegames: Path | None, older: Bench | None, counts: dict[str, int], runs: int) -> bool:
    source = Path(__file__).with_name("bare-loop.rs")
    output(["rustc", "--edition=2024", "-O", str(source), "-o", str(bench.work / "bare-loop")])
    players: dict[str, Callable[[str, int], None]] = {"referee": bench.play_ours, "bare loop": bench.play_bare}
    if cutegames:
        players["cutegames"] = lambda game, games: bench.play_cutegames(cutegames, game, games)
    if older:
        players["older referee"] = older.play_ours

    print("| Game | Games | Run by | Games/s | The referee's rate over it |\n|---|--:|---|--:|--:|")
    is_met = True
    for game, games in counts.items():
        rates: dict[str, list[float]] = {name: [] for name in players}
        for _ in range(runs):
            for name, play in players.items():
                started = time.perf_counter()
                play(game, games)
                rates[name].append(games / (time.perf_counter() - started))
        for name, own in rates.items():
            ratio = statistics.median(rates["referee"]) / statistics.median(own)
            print(f"| {game} | {games} | {name} | {statistics.median(own):.1f} | {ratio:.2f} |", flush=True)
            is_met &= name != "cutegames" or ratio >= LEAST_RATIO_TO_CUTEGAMES
    return is_met


def measure_growth(bench: Bench, sizes: list[int]) -> bool:
    print("\n| Games | Match (s, MiB) | Resuming (s, MiB) | report (s, MiB) |\n|--:|--:|--:|--:|")
    peaks = []
    for games in sizes:
        out = str(bench.work / f"size-{games}")
        match = bench.match("babylon", games, "--concurrency=2", "--out", out)
        figures = [seconds_and_peak_mib(command) for command in (match, match, [bench.referee, "report", out])]
        print(f"| {games} | " + " | ".join(f"{took:.2f}, {mib:.1f}" for took, mib in figures) + " |", flush=True)
        peaks.append(max(mib for _, mib in figures))
    return max(peaks) < MOST_MIB and max(peaks) - min(peaks) < MOST_GROWTH_MIB


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    parser.add_argument("--engine", required=True, help="the command of an engine that moves at once")
    parser.add_argument("--cutegames", type=Path, help="the cutegames program, to compare with")
    parser.add_argument("--older", type=Path, help="the folder of an earlier release's programs, to compare with")
    parser.add_argument("--games", type=int, default=2000, help="games of Babylon in each timed run")
    parser.add_argument("--only", choices=SPEED_GAMES, nargs="+", default=SPEED_GAMES, help="the games to time")
    parser.add_argument("--runs", type=int, default=3, help="timed runs, of which the median counts")
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000], help="match lengths to compare")
    arguments = parser.parse_args()
    counts = {game: 2 * max(1, round(arguments.games * SPEED_GAMES[game] / 2)) for game in arguments.only}
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(arguments.programs, arguments.engine, Path(work))
        older = Bench(arguments.older, arguments.engine, Path(work)) if arguments.older else None
        is_fast = measure_speed(bench, arguments.cutegames, older, counts, arguments.runs)
        is_flat = measure_growth(bench, arguments.sizes)
    return 0 if is_fast and is_flat else 1


if __name__ == "__main__":
    sys.exit(main())
