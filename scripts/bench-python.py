#!/usr/bin/env python3
"""Times random play from Python, beside python-chess and OpenSpiel. Fails if a bound is missed.

It needs the packages quintile, chess and open_spiel. Each loop lists the legal moves, makes one at random, and asks
whether the game is over. A game is given up after 200 plies.
"""

import argparse
import random
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module

MOST_PLIES = 200

chess = import_module("chess")
pyspiel = import_module("pyspiel")
quintile = import_module("quintile")


def play_quintile(name: str) -> int:
    game = quintile.Game(name)
    plies = 0
    while plies < MOST_PLIES and (moves := game.legal_moves()):
        game.play(random.choice(moves))
        plies += 1
    return plies


def play_chess() -> int:
    """Only mate and stalemate end a game: `is_game_over` would make python-chess slower."""
    board = chess.Board()
    plies = 0
    while plies < MOST_PLIES and (moves := list(board.legal_moves)):
        board.push(random.choice(moves))
        plies += 1
    return plies


def open_spiel_player(name: str) -> Callable[[], int]:
    game = pyspiel.load_game(name)

    def play() -> int:
        state = game.new_initial_state()
        plies = 0
        while plies < MOST_PLIES and (actions := state.legal_actions()):
            state.apply_action(random.choice(actions))
            plies += 1
        return plies

    return play


def moves_a_second(play: Callable[[], int], seconds: float) -> float:
    started = time.process_time()
    plies = 0
    while (spent := time.process_time() - started) < seconds:
        plies += play()
    return plies / spent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=5, help="runs of each, in turns (%(default)s)")
    parser.add_argument("--seconds", type=float, default=1, help="the length of a run (%(default)s)")
    args = parser.parse_args()

    random.seed(1)
    rivals = [("hexquint", "python-chess", play_chess, 5), ("hive-mlp", "OpenSpiel", open_spiel_player("hive"), 1)]
    is_met = True
    for name, rival, play_rival, least_ratio in rivals:
        players: list[Callable[[], int]] = [partial(play_quintile, name), play_rival]
        runs = [[moves_a_second(play, args.seconds) for play in players] for _ in range(args.runs)]
        ours, theirs = map(statistics.median, zip(*runs, strict=True))
        print(f"{name}: {ours:,.0f} moves a second; {rival}: {theirs:,.0f}; ratio {ours / theirs:.2f}")
        is_met &= ours >= least_ratio * theirs
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
