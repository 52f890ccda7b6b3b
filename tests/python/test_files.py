import json
import pickle
from pathlib import Path

import numpy as np
import pytest
import quintile

DATA = Path(__file__).parents[1] / "data"
MATCH = DATA / "reports/format-1"


def records(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


@pytest.mark.parametrize("path", [MATCH, MATCH / "games.jsonl", str(MATCH / "games.pgn")])
def test_a_match_is_read_with_its_recorded_results(path):
    read = [(game.moves, game.result, game.tags["White"]) for game in quintile.read_games(path)]
    stored = [(record["moves"], record["result"], record["white"]) for record in records(MATCH / "games.jsonl")]
    assert sorted(read) == sorted(stored)


def test_a_resignation_survives_pickling_but_not_a_change_of_moves(tmp_path):
    (tmp_path / "game.pgn").write_text('[White "A"]\n[Result "0-1"]\n\n1. @0+ B1+ 0-1\n')
    [game] = quintile.read_games(tmp_path / "game.pgn", game="trax")
    game = pickle.loads(pickle.dumps(game))
    assert (game.result, game.ending, game.tags["White"]) == ("p2win", None, "A")
    game.undo()
    assert game.result == "none"


def test_players_records_are_read_as_they_were_played():
    hive, *_, trax = quintile.read_games([DATA / "boardspace.sgf", DATA / "records.trx"])
    assert (hive.name, hive.moves[0], hive.tags["White"], trax.name) == ("hive-mlp", "wQ", "Ann", "trax-loop")
    assert pickle.loads(pickle.dumps(hive)).moves == hive.moves
    assert len(quintile.arrays.load(DATA / "boardspace.sgf").inputs) == len(hive.moves)
    with pytest.raises(ValueError, match="first turn"):
        quintile.Game("hive").play("wQ")


def test_an_error_says_which_game_was_assumed(tmp_path):
    (tmp_path / "game.pgn").write_text("1. wS1 *")
    with pytest.raises(ValueError, match="HexQuint was assumed"):
        list(quintile.read_games(tmp_path / "game.pgn"))
    with pytest.raises(ValueError, match="HexQuint was assumed"):
        quintile.Game().play("wS1")


def test_a_bad_game_is_refused_or_skipped_with_its_line(tmp_path):
    path = tmp_path / "lines.txt"
    path.write_text("startpos moves e5\nstartpos moves e5 e5\nstartpos moves d4\n")
    with pytest.raises(ValueError, match="lines.txt, line 2: illegal move 'e5'"):
        list(quintile.read_games(path))
    with pytest.warns(UserWarning, match="line 2"):
        assert [game.moves for game in quintile.read_games(path, skip_bad=True)] == [["e5"], ["d4"]]
    with pytest.raises(ValueError, match="format must be"):
        quintile.read_games(path, format="xml")
    (tmp_path / "empty").mkdir()
    with pytest.raises(ValueError, match="it has no games"):
        quintile.read_games(tmp_path / "empty")
    with pytest.raises(FileNotFoundError):
        quintile.read_games(tmp_path / "missing.pgn")


@pytest.mark.parametrize("folder", ["training-1", "training-2"])
def test_a_training_folder_gives_its_scores_and_only_true_results(folder):
    stored = records(DATA / folder / "round-1.1-of-1.jsonl")
    inputs, scores, results = quintile.arrays.load(DATA / folder)
    np.testing.assert_array_equal(scores, np.array([score for game in stored for score in game["scores"]], float))
    expected = []
    for game in stored:
        white_points = {"p1win": 1, "p2win": 0, "draw": 0.5, "none": np.nan}
        points = white_points[quintile.Game(game["game"], "startpos moves " + game["moves"]).result]
        expected += [1 - points if ply % 2 else points for ply in range(len(game["scores"]))]
    np.testing.assert_array_equal(results, expected)
    first_moves = " ".join(stored[0]["moves"].split()[:5])
    fifth = quintile.Game(stored[0]["game"], "startpos moves " + first_moves)
    np.testing.assert_array_equal(inputs[5], quintile.arrays.position(fifth))


def test_batches_make_up_the_whole_match():
    batches = list(quintile.arrays.batches(MATCH, rows=7))
    assert {len(batch.inputs) for batch in batches[:-1]} == {7}
    assert sum(len(batch.inputs) for batch in batches) == sum(len(r["moves"]) for r in records(MATCH / "games.jsonl"))
