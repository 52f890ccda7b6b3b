"""Positions, matches and training folders as numpy arrays."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from os import PathLike
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._checks import count_or_none, whole_number
from ._files import read_games
from ._native import Game, Planes

__all__ = ["Examples", "batches", "load", "plane_names", "position"]

_MOST_SIZE = 255
_WHITE_POINTS = {"p1win": 1.0, "p2win": 0.0, "draw": 0.5, "none": float("nan")}


class Examples(NamedTuple):
    """A row for the position before each move. Scores and results are for the side to move, and NaN if unknown."""

    inputs: NDArray[np.uint8]
    scores: NDArray[np.float32]
    results: NDArray[np.float32]
    """1 for a win, 0.5 for a draw and 0 for a loss."""


@lru_cache(maxsize=64)
def _planes(name: str, size: int | None) -> Planes:
    return Planes(name, count_or_none("size", size, _MOST_SIZE))


def plane_names(name: str) -> list[str]:
    """What each plane of this game's arrays holds."""
    return _planes(name, None).names


def position(game: Game, *, size: int | None = None) -> NDArray[np.uint8]:
    """The current position, indexed by row from the bottom, column and plane, on a square of `size` cells a side."""
    planes = _planes(game.name, size)
    seen = planes.observe(game, [])
    if seen is None:
        raise ValueError(f"the position {game.fen} does not fit in size={planes.size}; give a larger size")
    return np.frombuffer(seen[0], np.uint8).reshape(planes.size, planes.size, -1)


def batches(
    path: str | PathLike[str], *, rows: int = 4096, game: str | None = None, size: int | None = None
) -> Iterator[Examples]:
    """The games that `read_games` finds at `path`, so many positions at a time. Its memory does not grow."""
    rows = whole_number("rows", rows, 1, 2**31)
    examples = _examples(read_games(path, game=game), size)
    while batch := list(islice(examples, rows)):
        inputs, scores, results = zip(*batch, strict=True)
        yield Examples(np.stack(inputs), np.array(scores, np.float32), np.array(results, np.float32))


def load(path: str | PathLike[str], *, game: str | None = None, size: int | None = None) -> Examples:
    """All that `batches` gives, in one piece."""
    parts = list(batches(path, game=game, size=size))
    if not parts:
        raise ValueError(f"{path} holds no moves")
    return Examples(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


def _examples(games: Iterator[Game], size: int | None) -> Iterator[tuple[NDArray[np.uint8], float, float]]:
    first_name = None
    for stored in games:
        first_name = first_name or stored.name
        if _shape_of(stored.name, size) != _shape_of(first_name, size):
            raise ValueError(f"{first_name} and {stored.name} have different planes; use position() on each game")
        white_points = _WHITE_POINTS[stored.result]
        # Unlike a new game, a copy takes the recorded moves that break a tournament rule.
        replay = stored.copy()
        for _ in stored.moves:
            replay.undo()
        for move, score in zip(stored.moves, stored.scores, strict=True):
            points = white_points if replay.to_move == "white" else 1 - white_points
            yield position(replay, size=size), float("nan") if score is None else score, points
            replay.play(move)


def _shape_of(name: str, size: int | None) -> tuple[int, list[str]]:
    planes = _planes(name, size)
    return planes.size, planes.names
