#!/usr/bin/env python3
"""Measures games of chess a second beside fastchess, with a UCI engine at depth 1.

Both play the same openings, one game at a time, and write PGN. Exits with 1 if the referee is slower.

example: scripts/bench-chess.py target/release --fastchess ./fastchess --engine /usr/games/stockfish
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def run(command: list[str | Path], folder: Path) -> float:
    """The seconds that a command takes, in a folder that is emptied first."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    started = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    parser.add_argument("--fastchess", type=Path, required=True)
    parser.add_argument("--engine", type=Path, required=True)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--runs", type=int, default=5, help="timed runs, taken in turns, of which the median counts")
    arguments = parser.parse_args()
    referee = arguments.programs.resolve() / "quintile-referee"
    engines = f"-engine name=a -engine name=b -each depth=1 option.Hash=1 cmd={arguments.engine.resolve()}".split()
    rounds = ["-rounds", str(arguments.games // 2), "-games", "2", "-repeat"]

    with tempfile.TemporaryDirectory() as work:
        folder = Path(work, "run")
        book = Path(work, "book.pgn")
        # A match that stops after its random moves writes a book, with each opening twice.
        run([referee, *engines, *rounds, "--game=chess", "--random-plies=6", "--max-plies=6", "--out=."], folder)
        book.write_text("[Event".join(["", *(folder / "games.pgn").read_text().split("[Event")[1::2]]))
        shared = [*engines, *rounds, "-openings", f"file={book}", "format=pgn"]
        commands: dict[str, list[str | Path]] = {
            "fastchess": [arguments.fastchess.resolve(), *shared, "-pgnout", "file=games.pgn"],
            "referee": [referee, *shared, "--game=chess", "--out=."],
        }
        rates: dict[str, list[float]] = {name: [] for name in commands}
        for _ in range(arguments.runs):
            for name, command in commands.items():
                rates[name].append(arguments.games / run(command, folder))
                if (folder / "games.pgn").read_text().count('[Termination "normal"]') != arguments.games:
                    sys.exit(f"not all of {name}'s games ended by the rules")
        plies = json.loads((folder / "summary.json").read_text())["plies"]["mean"]

    medians = {name: statistics.median(own) for name, own in rates.items()}
    for name, own in rates.items():
        print(f"{name}: {medians[name]:.1f} games a second (from {min(own):.1f} to {max(own):.1f})")
    ratio = medians["referee"] / medians["fastchess"]
    print(f"The referee's rate is {ratio:.2f} times fastchess's, in games of {plies:.0f} plies.")
    return 0 if ratio >= 1 else 1


if __name__ == "__main__":
    sys.exit(main())
