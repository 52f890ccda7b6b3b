#!/usr/bin/env python3
"""Fits a game's `Chances`, which turn its scores into the chances of a win, a draw and a loss.

It reads the engine's games against itself, fits half of them, and tests the fit on the others. Fails if, in some tenth
of its range, a stated chance is more than 5 points from what happened. A game that was given up counts as a draw.

example:
  quintile train --game trax --start shipped --games 4000 --nodes 2000 --shard 1/1 --out games
  scripts/fit-chances.py games/round-1.*.jsonl
"""

import argparse
import json
import math
import sys
import zlib
from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import accumulate
from operator import mul
from pathlib import Path

WIN, DRAW, LOSS = range(3)
# As in src/think/search/chances.rs.
SCORES = [-2000, -1200, -800, -400, -200, -100, 0, 100, 200, 400, 800, 1200, 2000]
FORCED = 10_000
SWEEPS = 20
PRIOR_POSITIONS = 20
SCORE_STEP = 20
MOST_POINTS_OFF = 5
# A tenth with fewer positions is not tested.
LEAST_POSITIONS = 2000

# How often each score was followed by each result.
Counts = Counter[tuple[int, int]]


def weights(score: int) -> list[float]:
    """Each of `SCORES`' part in the line through a score."""
    score = max(SCORES[0], min(score, SCORES[-1]))
    above = max(bisect_left(SCORES, score), 1)
    part = (score - SCORES[above - 1]) / (SCORES[above] - SCORES[above - 1])
    return [{above - 1: 1 - part, above: part}.get(knot, 0) for knot in range(len(SCORES))]


def chances_of(shares: list[int], score: int) -> tuple[float, float, float]:
    if abs(score) >= FORCED:
        return (1, 0, 0) if score > 0 else (0, 0, 1)
    win, loss = (sum(map(mul, weights(lead), shares)) / 100 for lead in (score, -score))
    return win, 1 - win - loss, loss


def read_halves(paths: list[Path]) -> dict[str, tuple[Counts, Counts]]:
    halves: dict[str, tuple[Counts, Counts]] = defaultdict(lambda: (Counter(), Counter()))
    for game in (json.loads(line) for path in paths for line in path.read_text().splitlines()):
        # Not by the line's number: with several jobs, that tells something of the game's length.
        half = halves[game["game"]][zlib.crc32(game["moves"].encode()) % 2]
        winner = {"p1win": 0, "p2win": 1}.get(game["result"])
        for ply, score in enumerate(game["scores"]):
            if score is not None:
                result = DRAW if winner is None else WIN if winner == ply % 2 else LOSS
                half[round(score / SCORE_STEP) * SCORE_STEP, result] += 1
    return halves


def fit(counts: Counts) -> list[int]:
    """The wins in a hundred at each of `SCORES`, by least squares. They never fall, and leave no negative draws."""
    samples = [
        (weights(sign * score), 100.0 * (result == won), count)
        for (score, result), count in counts.items()
        for sign, won in ((1, WIN), (-1, LOSS))
        if abs(score) < FORCED
    ]
    # A few games of each score's plain meaning stand in where there are no others.
    samples += [(weights(score), 100 / (1 + math.exp(-score / 400)), PRIOR_POSITIONS) for score in SCORES]
    shares = [50.0] * len(SCORES)
    for knot in list(range(len(SCORES))) * SWEEPS:
        pull = sum(count * parts[knot] * (won - sum(map(mul, parts, shares))) for parts, won, count in samples)
        shares[knot] += pull / sum(count * parts[knot] ** 2 for parts, _, count in samples)
    rising = list(accumulate((max(0, min(round(share), 100)) for share in reversed(shares)), min))[::-1]
    return [share - max(0, share + other - 99) // 2 for share, other in zip(rising, rising[::-1], strict=True)]


def worst_gap(shares: list[int], counts: Counts) -> float:
    """In points, over each tenth of the range of each of the three chances."""
    positions: Counter[tuple[int, int]] = Counter()
    excess: dict[tuple[int, int], float] = defaultdict(float)
    for (score, result), count in counts.items():
        for kind, chance in enumerate(chances_of(shares, score)):
            tenth = (kind, min(int(10 * chance), 9))
            positions[tenth] += count
            excess[tenth] += count * (chance - (kind == result))
    gaps = (100 * abs(excess[tenth]) / count for tenth, count in positions.items() if count >= LEAST_POSITIONS)
    return max(gaps, default=math.inf)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, help="games from a training folder")
    met = True
    print("| Game | Chances | Positions tested | Most points off |\n|---|---|--:|--:|")
    for game, (fitted, held_out) in sorted(read_halves(parser.parse_args().files).items()):
        shares = fit(fitted)
        gap = worst_gap(shares, held_out)
        print(f"| {game} | {shares} | {held_out.total()} | {gap:.1f} |")
        met &= gap <= MOST_POINTS_OFF
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
