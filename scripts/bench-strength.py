#!/usr/bin/env python3
"""Measures the engine's strength in refereed matches. Fails if either side forfeits a game.

  opponent  against any UGI engine of the first four games: at equal time, and with a tenth of its time
  hive      against a Hive engine that speaks UHP: the same, and the base game at equal time
  trax      against a Trax engine that speaks UGI, at equal time, from level openings
  release   against the quintile of an earlier release, at equal time, from level openings
  hand      the networks against the hand evaluations, at equal time
  threads   two threads against one, at equal time
  skill     each level against a lower one
  clock     self-play at 0.5+0.005 in every game, to show that none is lost on time

example: scripts/bench-strength.py target/release opponent --opponent './other --game {game}' --concurrency 2
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

FIRST_GAMES = ["hexquint", "hexnut", "diydraughts"]
MAIN_GAMES = ["hive-mlp", "trax", *FIRST_GAMES]
KIT_GAMES = ["six", "ringo", "cubeo", "exxit", "mambo", "pentup"]
RELATIVES = ["hexquint-dropall", "hexquint-22", "quint", "quad"]
OUTSIDE_SUITES = ["opponent", "hive", "trax", "release"]
FORFEITS = {"time", "illegal-move", "crash", "no-response"}
# A move that is a little late should not decide a match about strength.
LENIENT = "timemargin=1000"
# Above the limit of every lower level, so that only full skill is held to it.
SKILL_NODES = 70_000


class Match(NamedTuple):
    game: str
    title: str
    first: list[str]
    second: list[str]
    cores: int = 1
    is_level: bool = False


def timed(milliseconds: int, *keys: str) -> list[str]:
    return [f"st={milliseconds / 1000}", LENIENT, *keys]


def seat(command: str) -> list[str]:
    program, *arguments = shlex.split(command)
    return [f"cmd={program}", *(f"arg={argument}" for argument in arguments)]


def matches(args: argparse.Namespace) -> Iterator[Match]:
    own, ms = "cmd=builtin", args.movetime
    if args.suite == "opponent":
        for game in FIRST_GAMES + RELATIVES:
            other = seat(args.opponent.replace("{game}", game))
            yield Match(game, f"{ms} ms each", timed(ms, own), timed(ms, *other))
            if game in FIRST_GAMES:
                yield Match(game, f"{ms // 5} ms against {2 * ms}", timed(ms // 5, own), timed(2 * ms, *other))
    elif args.suite == "hive":
        other = [*seat(args.opponent), "proto=uhp"]
        for game, own_ms in [("hive-mlp", ms), ("hive-mlp", ms // 10), ("hive", ms)]:
            yield Match(game, f"{own_ms} ms against {ms}", timed(own_ms, own), timed(ms, *other))
    elif args.suite == "trax":
        # Four random plies decide nearly a quarter of the games.
        yield Match("trax", f"{ms} ms each", timed(ms, own), timed(ms, *seat(args.opponent)), is_level=True)
    elif args.suite == "release":
        for game in [*FIRST_GAMES, "quint", "quad"]:
            yield Match(game, f"this, older; {ms} ms", timed(ms, own), timed(ms, *seat(args.opponent)), is_level=True)
    elif args.suite == "hand":
        for game in MAIN_GAMES + RELATIVES + KIT_GAMES:
            # Four random plies decide most games of Mambo.
            by_hand = timed(ms, own, "option.EvalFile=hand")
            yield Match(game, f"network, hand; {ms} ms", timed(ms, own), by_hand, is_level=game == "mambo")
    elif args.suite == "threads":
        for game in MAIN_GAMES:
            yield Match(game, f"2 threads, 1; {ms} ms", timed(ms, own, "option.Threads=2"), timed(ms, own), cores=2)
    elif args.suite == "skill":
        for game in [*MAIN_GAMES, "quint", "quad", *KIT_GAMES]:
            for lower in range(0, args.top, args.step):
                levels = (min(lower + args.step, args.top), lower)
                first, second = ([own, f"nodes={SKILL_NODES}", f"option.Skill={level}"] for level in levels)
                yield Match(game, f"Skill {levels[0]}, {lower}", first, second)
    else:
        for game in [*MAIN_GAMES, "quint", "quad", "babylon-9-9-9-9"]:
            yield Match(game, "0.5+0.005", [own, "tc=0.5+0.005"], [own, "tc=0.5+0.005"])


def write_level_book(match: Match, args: argparse.Namespace, book: Path) -> None:
    command = [str(args.programs / "quintile"), "openings", f"--game={match.game}", f"--count={args.games // 2}"]
    book.parent.mkdir(parents=True, exist_ok=True)
    book.write_bytes(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def elo_text(elo: float | None, low: float | None, high: float | None) -> str:
    if elo is not None:
        return f"{elo:+.0f} ({low:+.0f} to {high:+.0f})"
    if low is not None:
        return f"at least {low:+.0f}"
    return "n/a" if high is None else f"at most {high:+.0f}"


def play(match: Match, args: argparse.Namespace, folder: Path) -> int:
    """Prints the match's row, and returns the number of forfeits."""
    name = "-".join("".join(letter if letter.isalnum() else " " for letter in f"{match.game} {match.title}").split())
    command = [str(args.programs / "quintile-referee"), "match", "--json", f"--game={match.game}"]
    command += [f"--games={args.games}", f"--concurrency={max(1, args.concurrency // match.cores)}"]
    if match.is_level:
        book = folder / f"{match.game}.txt"
        write_level_book(match, args, book)
        command += [f"--openings={book}"]
    command += [f"--out={folder / name}", "--engine", "name=first", *match.first, "--engine", "name=second"]
    finished = subprocess.run([*command, *match.second], stdout=subprocess.PIPE, check=False)
    if finished.returncode:
        sys.exit(finished.returncode)
    summary = json.loads(finished.stdout)
    pairing = summary["pairings"][0]
    elo = elo_text(pairing["elo"], pairing["elo_low"], pairing["elo_high"])
    forfeits: int = sum(count for reason, count in summary["reasons"].items() if reason in FORFEITS)
    tally = f"+{pairing['wins']} ={pairing['draws']} −{pairing['losses']}"
    print(f"| {match.game} | {match.title} | {tally} | {pairing['score']:.1%} | {elo} | {forfeits} |", flush=True)
    return forfeits


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    parser.add_argument("suite", choices=[*OUTSIDE_SUITES, "hand", "threads", "skill", "clock"])
    parser.add_argument("--opponent", metavar="COMMAND", help="the other engine; {game} stands for the game's name")
    parser.add_argument("--only", nargs="+", metavar="GAME", help="leave out the suite's other games")
    parser.add_argument("--games", type=int, default=400, help="games in each match (%(default)s)")
    parser.add_argument("--movetime", type=int, default=50, metavar="MS", help="the time for a move (%(default)s)")
    parser.add_argument("--step", type=int, default=2, choices=range(1, 21), metavar="N", help="between levels (2)")
    parser.add_argument("--top", type=int, default=20, choices=range(1, 21), metavar="N", help="the last level (20)")
    parser.add_argument("--concurrency", type=int, default=1, metavar="CORES", help="cores to use (%(default)s)")
    parser.add_argument("--out", type=Path, metavar="DIR", help="keep the games, so that the same command resumes")
    args = parser.parse_args()
    if args.suite in OUTSIDE_SUITES and not args.opponent:
        parser.error("this suite needs --opponent")
    chosen = [match for match in matches(args) if not args.only or match.game in args.only]
    if not chosen:
        parser.error("--only names no game of this suite")

    print("| Game | Match | Games | Score | Elo | Forfeits |\n|---|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        forfeits = sum(play(match, args, args.out or Path(scratch)) for match in chosen)
    return 1 if forfeits else 0


if __name__ == "__main__":
    sys.exit(main())
