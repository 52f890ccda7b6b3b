"""The rules, search and solver of Quintile: Hive, Trax, HexQuint and other abstract games.

>>> game = Game("hexquint")
>>> game.play("e5")
'e5'
>>> analyze(game, nodes=10_000).bestmove in game.legal_moves()
True
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from ._files import read_games
from ._native import Game, games
from ._thinking import Analysis, Line, Solution, analyze, solve

if TYPE_CHECKING:
    from . import arrays as arrays
    from . import pettingzoo as pettingzoo

__all__ = ["Analysis", "Game", "Line", "Solution", "analyze", "games", "read_games", "solve"]

_EXTRAS = {"arrays": "numpy", "pettingzoo": "pettingzoo"}


def __getattr__(name: str) -> ModuleType:
    """Imports the modules that need an extra only when they are used."""
    if name not in _EXTRAS:
        raise AttributeError(f"module 'quintile' has no attribute {name!r}")
    try:
        return import_module(f".{name}", __name__)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"quintile.{name} needs {error.name}: pip install {_EXTRAS[name]}") from error
