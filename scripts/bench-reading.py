#!/usr/bin/env python3
"""Measures long games, big books and big files of games at two sizes. Fails if a cost grows faster than its input.

example: scripts/bench-reading.py target/release
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from itertools import repeat
from pathlib import Path

from engine_process import Failure, Process

GROWTH = 10
# Linear growth, with room for noise and for the caches that a large input outgrows.
MOST_GROWTH = 1.5 * GROWTH
WANDERING = "ww3/w5/7/8/9/8/7/5b/3bb w 0 0"

Text = Callable[[int], Iterable[str]]


def long_game(programs: Path, game: str, start: str, plies: int) -> list[str]:
    """Random moves, of which none ends the game."""
    rng = random.Random(1)
    moves: list[str] = []
    with Process([programs / "quintile", "--game", game]) as engine:
        engine.send(f"position {start}")
        while len(moves) < plies:
            engine.send("query moves")
            legal = engine.line().split()[1:]
            if legal:
                moves.append(rng.choice(legal))
                engine.send(f"moves {moves[-1]}")
            else:
                del moves[-4:]
                engine.send(f"position {start} moves {' '.join(moves)}")
    return moves


def measure(programs: Path, command: str, text: Iterable[str], size: int) -> tuple[float, float, float]:
    """The file's megabytes, and the command's processor seconds and peak MiB."""
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(text)
        file.flush()
        program, *flags = command.format(file=file.name, size=size).split()
        quiet = subprocess.DEVNULL
        child = subprocess.Popen([programs / program, *flags], stdin=quiet, stdout=quiet, stderr=quiet)
        _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            raise Failure(f"{command} failed")
        return Path(file.name).stat().st_size / 1e6, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def tasks(programs: Path) -> list[tuple[str, int, str, Text]]:
    """For each: its name, its usual size, its command, and its input at a size."""
    quint = long_game(programs, "hexquint", WANDERING, 20_000)
    hive = long_game(programs, "hive", "startpos", 20_000)
    opening = " ".join(hive[:6])
    scored = "".join(
        f"{ply // 2 + 1}{'...' if ply % 2 else '.'} {name} {{+0.35/7 0.012s}}{chr(10) if ply % 2 else ' '}"
        for ply, name in enumerate(hive[:40])
    )
    pgn = f'[Event "?"]\n[White "a"]\n[Black "b"]\n[Result "1-0"]\n[Variant "hive"]\n\n{scored}1-0\n\n'
    row = f'hive,"{" ".join(hive[:40])}"\n'
    game_string = f"Base;InProgress;White[21];{';'.join(hive[:40]).replace(',', ' ')}\n"
    samples = Path(__file__).parents[1] / "tests/data"
    sgf, trx = ((samples / name).read_text() for name in ("boardspace.sgf", "records.trx"))
    convert = "quintile convert {file} --to pgn"
    each_move = "quintile analyze {file} --each-move --depth 1 --game "
    last_game = "quintile render {file} --number {size} --ply 0"
    book = "quintile-referee match --game hive --openings {file} --games 2 --max-plies 8 --each nodes=1"
    return [
        ("plies of HexQuint", 2_000, each_move + "hexquint", lambda n: [f"{WANDERING} moves {' '.join(quint[:n])}"]),
        ("plies of Hive", 2_000, each_move + "hive", lambda n: [f"startpos moves {' '.join(hive[:n])}"]),
        ("openings in a book", 50_000, book, lambda n: repeat(f"startpos moves {opening}\n", n)),
        ("games of PGN, read", 20_000, last_game, lambda n: repeat(pgn, n)),
        ("games of PGN, analysed", 2_000, "quintile analyze {file} --nodes 1", lambda n: repeat(pgn, n)),
        ("rows of CSV, read", 20_000, last_game, lambda n: ["game,moves\n", *repeat(row, n)]),
        ("games of Hive, converted", 10_000, convert, lambda n: repeat(game_string, n)),
        ("games of Hive, explored", 10_000, "quintile explore {file} --plies 4", lambda n: repeat(game_string, n)),
        ("games of SGF, converted", 10_000, convert, lambda n: repeat(sgf, n)),
        ("Trax records, converted", 10_000, convert, lambda n: repeat(trx, n // 2)),
        (
            "lines of one comment",
            100_000,
            "quintile render {file}",
            lambda n: ["1. e5 {", *repeat("a remark\n", n), "}"],
        ),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    programs = parser.parse_args().programs

    print("| Input | MB | Processor seconds | Peak MiB |\n|---|--:|--:|--:|")
    is_linear = True
    for name, size, command, text in tasks(programs):
        usual, large = (measure(programs, command, text(count), count) for count in (size, GROWTH * size))
        figures = " | ".join(f"{before:.3g} → {after:.3g}" for before, after in zip(usual, large, strict=True))
        print(f"| {size:,} → {GROWTH * size:,} {name} | {figures} |", flush=True)
        is_linear &= all(after <= MOST_GROWTH * before for before, after in zip(usual, large, strict=True))
    return 0 if is_linear else 1


if __name__ == "__main__":
    sys.exit(main())
