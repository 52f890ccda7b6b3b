import copy
import doctest
import pickle
import random
import subprocess
import sys
import xml.dom.minidom
from pathlib import Path

import pytest
import quintile

ROOT = Path(__file__).parents[2]


def random_game(name, plies, seed=1):
    game = quintile.Game(name)
    rng = random.Random(seed)
    while len(game.moves) < plies and game.result == "none":
        game.play(rng.choice(game.legal_moves()))
    return game


def perft(game, depth):
    if depth == 1:
        return len(game.legal_moves())
    count = 0
    for move in game.legal_moves():
        game.play(move)
        count += perft(game, depth - 1)
        game.undo()
    return count


def test_the_manual(monkeypatch):
    monkeypatch.chdir(ROOT)
    outcome = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, optionflags=doctest.ELLIPSIS)
    assert outcome.attempted > 10 and not outcome.failed
    assert doctest.testmod(quintile) == (0, 3)


def test_play_and_undo_give_the_published_counts():
    assert perft(quintile.Game("Base+MLP"), 3) == 6678
    assert perft(quintile.Game("hexquint"), 2) == 61 * 60


@pytest.mark.parametrize("name", quintile.games())
def test_a_game_is_copied_pickled_drawn_and_analysed(name):
    game = random_game(name, 3)
    moves = game.moves
    for twin in [game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]:
        assert (twin.name, twin.fen, twin.moves) == (name, game.fen, moves)
        assert twin.undo() == moves[-1]
    assert game.moves == moves
    assert eval(repr(game), {"Game": quintile.Game}).fen == game.fen
    assert xml.dom.minidom.parseString(game._repr_svg_()).documentElement.tagName == "svg"
    assert f"{game.to_move.title()} to move" in str(game)
    assert quintile.analyze(game, nodes=200, movetime=500).bestmove in game.legal_moves()


@pytest.mark.parametrize(
    "act, cause",
    [
        (lambda game: quintile.Game("hexquin"), "nearest name is hexquint"),
        (lambda game: quintile.Game("hive", "nonsense"), "bad position"),
        (lambda game: game.play("e5"), "illegal move 'e5'"),
        (lambda game: game.play("\0" * 10_000), "illegal move"),
        (lambda game: game.play("\ud800"), "surrogates"),
        (lambda game: quintile.Game().undo(), "no move to take back"),
        (lambda game: quintile.analyze(game, nodes=-1), "nodes must be a whole number"),
        (lambda game: quintile.analyze(game, depth=10**30), "depth must be a whole number"),
        (lambda game: quintile.analyze(game, movetime=0.5), "movetime must be a whole number"),
        (lambda game: quintile.analyze(game, options={"Thread": 2}), "Threads"),
        (lambda game: quintile.analyze(game, options={"Game": "hive"}), "no effect"),
        (lambda game: quintile.analyze(game, options={"Hash": 2**20}), "MiB"),
        (lambda game: quintile.analyze(game, options={"EvalFile": __file__}), "not a Quintile network"),
        (lambda game: quintile.solve(game, memory=2**20), "cannot get"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(act, cause):
    game = quintile.Game("hexquint", "startpos moves e5")
    with pytest.raises(ValueError, match=cause):
        act(game)
    assert game.moves == ["e5"]


def test_a_damaged_position_is_played_or_refused():
    rng = random.Random(1)
    refused = 0
    for name in quintile.games():
        fen = random_game(name, 8).fen
        for _ in range(20):
            at = rng.randrange(len(fen))
            try:
                game = quintile.Game(name, fen[:at] + rng.choice("wb19/+\\ é") + fen[at + 1 :])
            except ValueError:
                refused += 1
            else:
                assert bool(game.legal_moves()) == (game.result == "none")
    assert 0 < refused < 20 * len(quintile.games())


def test_the_extras_are_not_imported_until_they_are_used():
    script = "import sys; sys.modules['numpy'] = None; import quintile; print(quintile.Game().result); quintile.arrays"
    run = subprocess.run([sys.executable, "-c", script], check=False, capture_output=True, text=True)
    assert run.stdout == "none\n" and "pip install numpy" in run.stderr
