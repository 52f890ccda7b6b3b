#!/usr/bin/env python3
"""Fits a game's `Chances`, which turn its scores into the chances of a win, a draw and a loss.

It reads the engine's games against itself, fits half of them, and tests the fit on the others. Fails if, in some tenth
of its range, a stated chance is more than 5 points from what happened. A game that was given up counts as a draw.

example:
  quintile train --game trax --start shipped --games 20000 --shard 1/1 --out games
  scripts/fit-chances.py games/round-1.*.jsonl
"""

import argparse
import json
import math
import sys
import zlib
from bisect import bisect_left
from collections import Counter, defaultdict
from functools import cache
from itertools import accumulate
from operator import mul
from pathlib import Path

WIN, DRAW, LOSS = range(3)
# As in src/think/search/chances.rs.
LEADS = [1, 20, 50, 100, 200, 400, 800, 1500, 3000]
SCORES = [-lead for lead in reversed(LEADS)] + [0] + LEADS
FORCED = 10_000
SWEEPS = 20
PRIOR_POSITIONS = 20
SCORE_STEP = 10
MOST_POINTS_OFF = 5
# The positions of one game share its result, so a tenth is tested only if so many games pass through it.
LEAST_GAMES = 400

# How often each score was followed by each result.
Counts = Counter[tuple[int, int]]
# The wins in a hundred at each of `SCORES`, and the losses.
Shares = tuple[list[int], list[int]]


@cache
def weights(score: int) -> list[float]:
    """Each of `SCORES`' part in the line through a score."""
    score = max(SCORES[0], min(score, SCORES[-1]))
    above = max(bisect_left(SCORES, score), 1)
    part = (score - SCORES[above - 1]) / (SCORES[above] - SCORES[above - 1])
    return [{above - 1: 1 - part, above: part}.get(knot, 0) for knot in range(len(SCORES))]


def chances_of(shares: Shares, score: int) -> tuple[float, float, float]:
    if abs(score) >= FORCED:
        return (1, 0, 0) if score > 0 else (0, 0, 1)
    win, loss = (sum(map(mul, weights(score), curve)) / 100 for curve in shares)
    return win, 1 - win - loss, loss


def counts_of(scores: list[int | None], result: str) -> Counts:
    winner = {"p1win": 0, "p2win": 1}.get(result)
    # A result says nothing of the positions before a random move.
    first = max((ply + 1 for ply, score in enumerate(scores) if score is None), default=0)
    # Scores are rounded for speed, but never to 0, which mostly stands for a certain draw.
    return Counter(
        (
            round(score / SCORE_STEP) * SCORE_STEP or score,
            DRAW if winner is None else WIN if winner == ply % 2 else LOSS,
        )
        for ply, score in enumerate(scores)
        if score is not None and ply >= first
    )


def read_halves(paths: list[Path]) -> dict[str, tuple[list[Counts], list[Counts]]]:
    halves: dict[str, tuple[list[Counts], list[Counts]]] = defaultdict(lambda: ([], []))
    games = (json.loads(line) for path in paths for line in path.read_text().splitlines())
    # Where few openings are level, the same game comes again, and is no new evidence.
    for game in {(game["game"], game["moves"]): game for game in games}.values():
        # Not by the line's number: with several jobs, that tells something of the game's length.
        halves[game["game"]][zlib.crc32(game["moves"].encode()) % 2].append(counts_of(game["scores"], game["result"]))
    return halves


def fit_curve(counts: Counts, sign: int, event: int) -> list[int]:
    """How often in a hundred `event` follows each of `SCORES` times `sign`, by least squares."""
    samples = [
        (weights(sign * score), 100.0 * (result == event), count)
        for (score, result), count in counts.items()
        if abs(score) < FORCED
    ]
    # A few games of each score's plain meaning stand in where there are no others.
    samples += [(weights(score), 100 / (1 + math.exp(-score / 400)), PRIOR_POSITIONS) for score in SCORES]
    shares = [50.0] * len(SCORES)
    for knot in list(range(len(SCORES))) * SWEEPS:
        pull = sum(count * parts[knot] * (won - sum(map(mul, parts, shares))) for parts, won, count in samples)
        shares[knot] += pull / sum(count * parts[knot] ** 2 for parts, _, count in samples)
    rounded = [max(0, min(round(share), 100)) for share in shares]
    # Draws gather near 0, so wins dip there. Elsewhere a higher score never wins less often.
    outer = len(LEADS) - LEADS.index(100)
    rounded[:outer] = list(accumulate(reversed(rounded[:outer]), min))[::-1]
    rounded[-outer:] = accumulate(rounded[-outer:], max)
    return rounded


def fit(games: list[Counts]) -> Shares:
    counts: Counts = Counter()
    for game in games:
        counts.update(game)
    wins, losses = fit_curve(counts, 1, WIN), fit_curve(counts, -1, LOSS)[::-1]
    # No draws may be negative.
    wins = [win - max(0, win + loss - 100) // 2 for win, loss in zip(wins, losses, strict=True)]
    return wins, [min(loss, 100 - win) for win, loss in zip(wins, losses, strict=True)]


def gaps(shares: Shares, games: list[Counts]) -> list[float]:
    """In points, for each tested tenth of the range of each of the three chances."""
    stated = cache(lambda score: chances_of(shares, score))
    positions: Counter[tuple[int, int]] = Counter()
    excess: dict[tuple[int, int], float] = defaultdict(float)
    visitors: dict[tuple[int, int], set[int]] = defaultdict(set)
    for number, game in enumerate(games):
        for (score, result), count in game.items():
            for kind, chance in enumerate(stated(score)):
                tenth = (kind, min(int(10 * chance), 9))
                positions[tenth] += count
                excess[tenth] += count * (chance - (kind == result))
                visitors[tenth].add(number)
    return [
        100 * abs(excess[tenth]) / count for tenth, count in positions.items() if len(visitors[tenth]) >= LEAST_GAMES
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, help="games from a training folder")
    met = True
    print("| Game | Chances | Games held out | Tenths tested | Most points off |\n|---|---|--:|--:|--:|")
    for game, (fitted, held_out) in sorted(read_halves(parser.parse_args().files).items()):
        shares = fit(fitted)
        tested = gaps(shares, held_out)
        gap = max(tested, default=math.inf)
        print(f"| {game} | wins: {shares[0]}, losses: {shares[1]} | {len(held_out)} | {len(tested)} | {gap:.1f} |")
        met &= gap <= MOST_POINTS_OFF
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
