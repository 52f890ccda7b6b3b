"""Files and folders of games."""

import re
import warnings
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from ._native import Game, Reader


def read_games(
    path: str | PathLike[str], *, game: str | None = None, format: str | None = None, skip_bad: bool = False
) -> Iterator[Game]:
    """The games of a file, a match's folder or a training folder, one at a time, each played through to its end.

    `game` is for files that do not name theirs, and is HexQuint by default.
    `format` is "pgn", "jsonl", "positions" or "csv", for a file whose
    contents leave it in doubt. A bad game raises ValueError, or with `skip_bad` gives a warning.
    """
    first, *later = _files_of(Path(path).absolute())
    # The first file is opened at once, so that a wrong argument is reported where it was given.
    first_reader = Reader(first, game, format)

    def all_games() -> Iterator[Game]:
        yield from _games_of(first_reader, skip_bad)
        for file in later:
            yield from _games_of(Reader(file, game, format), skip_bad)

    return all_games()


def _files_of(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    rounds = sorted(path.glob("round-*.jsonl"), key=lambda file: [int(n) for n in re.findall(r"\d+", file.name)])
    files = [*path.glob("games.jsonl"), *rounds]
    if not files:
        raise ValueError(f"{path} is neither a match's folder nor a training folder: it has no games")
    return files


def _games_of(reader: Reader, skip_bad: bool) -> Iterator[Game]:
    while True:
        try:
            game = next(reader, None)
        except ValueError as error:
            if not skip_bad:
                raise
            warnings.warn(str(error), stacklevel=3)
            continue
        if game is None:
            return
        yield game
