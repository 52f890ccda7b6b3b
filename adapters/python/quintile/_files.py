"""Files and folders of games."""

import warnings
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from ._native import Game, Reader

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


def read_games(
    path: Paths, *, game: str | None = None, format: str | None = None, skip_bad: bool = False
) -> Iterator[Game]:
    """The games of a file or a folder, or of a list of those, one at a time, each played through to its end.

    `game` is for files that do not name theirs, and is HexQuint by default. `format` is "pgn", "jsonl", "positions",
    "csv", "sgf" or "trx", for files whose contents leave it in doubt. A bad game raises ValueError, or with `skip_bad`
    gives a warning.
    """
    paths = [path] if isinstance(path, str | PathLike) else path
    return _games_of(Reader([Path(one).absolute() for one in paths], game, format), skip_bad)


def _games_of(reader: Reader, skip_bad: bool) -> Iterator[Game]:
    while True:
        try:
            game = next(reader, None)
        except ValueError as error:
            if not skip_bad:
                raise
            warnings.warn(str(error), stacklevel=2)
            continue
        if game is None:
            return
        yield game
