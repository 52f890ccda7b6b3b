"""The search and the solver. Both let other threads run, and Ctrl-C ends them."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Literal

from . import _native
from ._checks import count_or_none, whole_number
from ._native import Game

_USUAL_MOVETIME = 1000
_MOST_DEPTH = 1000
_MOST_NODES = 2**63
_MOST_MOVETIME = 2**32 - 1
_MOST_MEMORY = 2**20


@dataclass(frozen=True)
class Line:
    """A move, and the play that is expected to follow it."""

    score: int
    """For the side to move. A forced win in n plies is 100,000 - n, and a forced loss the negative of that."""
    mate: int | None
    """The plies to a forced win, or minus those to a forced loss."""
    pv: list[str]
    wdl: tuple[int, int, int]
    """The chances of a win, a draw and a loss for the side to move, in thousandths."""


@dataclass(frozen=True)
class Analysis:
    """What a search found. If the game is over there is no move, score or line."""

    bestmove: str | None
    score: int | None
    mate: int | None
    pv: list[str]
    depth: int
    nodes: int
    lines: list[Line]
    """As many as the option MultiPV asks for, best first."""
    wdl: tuple[int, int, int] | None


@dataclass(frozen=True)
class Solution:
    """The value of a position with best play: "unknown" if the time or the memory ran out."""

    result: Literal["p1win", "p2win", "draw", "unknown"]
    bestmove: str | None
    within_plies: int | None
    """The winner needs at most this many."""
    nodes: int


def analyze(
    game: Game,
    *,
    nodes: int | None = None,
    depth: int | None = None,
    movetime: int | None = None,
    options: Mapping[str, int | str | PathLike[str]] | None = None,
) -> Analysis:
    """Searches until the first limit is reached, or with none for a second. `movetime` is in milliseconds.

    `options` are those of the engine, such as {"Threads": 2, "MultiPV": 3}.
    """
    if nodes is None and depth is None and movetime is None:
        movetime = _USUAL_MOVETIME
    found = _native.search(
        game,
        count_or_none("depth", depth, _MOST_DEPTH),
        count_or_none("nodes", nodes, _MOST_NODES),
        count_or_none("movetime", movetime, _MOST_MOVETIME),
        [(name, str(value)) for name, value in (options or {}).items()],
    )
    if not found:
        return Analysis(bestmove=None, score=None, mate=None, pv=[], depth=0, nodes=0, lines=[], wdl=None)
    score, mate, pv, wdl, depth_reached, nodes_searched = found[0]
    lines = [Line(*line[:4]) for line in found]
    return Analysis(pv[0], score, mate, pv, depth_reached, nodes_searched, lines, wdl)


def solve(game: Game, *, movetime: int | None = None, memory: int = 1024) -> Solution:
    """Proves who wins, within `movetime` milliseconds if that is given, and `memory` MiB."""
    milliseconds = count_or_none("movetime", movetime, _MOST_MOVETIME)
    return Solution(*_native.solve(game, milliseconds, whole_number("memory", memory, 1, _MOST_MEMORY)))
