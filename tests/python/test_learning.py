import random

import numpy as np
import pytest
import quintile
from pettingzoo.test import api_test, seed_test

ON_GRIDS = [name for name in quintile.games() if not name.startswith("sprouts")]
# The last variant of a game has the most options.
ONE_OF_EACH = list({name.split("-")[0]: name for name in ON_GRIDS}.values())


def planes(name, moves):
    array = quintile.arrays.position(quintile.Game(name, "startpos moves " + moves))
    return dict(zip(quintile.arrays.plane_names(name), np.moveaxis(array, 2, 0), strict=True))


def moves_by_clicks(env, clicks=()):
    """Every move that some clicks make, found through the masks alone."""
    start = env.game.fen
    for action in np.flatnonzero(env.last()[0]["action_mask"]):
        env.reset(options={"position": start})
        for click in [*clicks, action]:
            env.step(click)
        yield from env.game.moves or moves_by_clicks(env, (*clicks, action))


def test_the_planes_hold_cells_pieces_and_hands():
    hexquint = planes("hexquint", "e5 b1 c2")
    assert hexquint["cell"].sum() == 61
    assert np.argwhere(hexquint["black on top"]).tolist() == [[0, 1]]
    assert (hexquint["white counter in hand"] == 13).all() and hexquint["black to move"].all()
    hive = planes("hive", "wB1 bS1,wB1- wQ,-wB1 bQ,bS1- wB2,-wQ bA1,bQ- wB2,wQ")
    stack = tuple(np.argwhere(hive["height"] == 2)[0])
    assert (hive["white queen"][stack], hive["white beetle"][stack]) == (1, 2)
    babylon = planes("babylon", quintile.Game("babylon").legal_moves()[0])
    assert babylon["height"].sum() == 12 and babylon["height"].max() == 2


def test_the_planes_tell_rings_dice_tiles_and_levels_apart():
    ringo = planes("ringo", "b2c3")
    assert [ringo[kind].sum() for kind in ["white ring", "black ring", "white disc", "black disc"]] == [4, 4, 1, 0]
    exxit = planes("exxit", "0,0")
    assert [exxit[kind].sum() for kind in ["white tile", "black tile", "white stone"]] == [2, 2, 2]
    mambo = planes("mambo", "b2brr")
    assert [mambo[kind].sum() for kind in ["red band", "blue band", "tip at the top"]] == [1, 0, 1]
    pentup = planes("pentup", "W@f6f7g7g8h8 V@g6h6i6i7i8 I@e5f5g5h5i5 P@g7g8h6h7h8")
    assert (pentup["height"] == 2).sum() == pentup["black P pentomino"].sum() == 5
    assert pentup["white V pentomino in hand"].all() and not pentup["black V pentomino in hand"].any()
    cubeo = quintile.arrays.position(quintile.Game("cubeo", "(w2)2/(w1)(b1)(b2) w 4 4 0,0"))
    assert cubeo[:, :, quintile.arrays.plane_names("cubeo").index("height")].sum() == 6


@pytest.mark.parametrize("name", [name.split("-")[0] for name in ONE_OF_EACH] + ["hive-mlp"])
def test_different_positions_have_different_arrays(name):
    game = quintile.Game(name)
    rng = random.Random(1)
    for _ in range(3):
        game.play(rng.choice(game.legal_moves()))
    arrays = {}
    for move in game.legal_moves():
        game.play(move)
        arrays[game.fen] = quintile.arrays.position(game).tobytes()
        game.undo()
    assert len(set(arrays.values())) == len(arrays) > 1


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_the_masks_allow_exactly_the_legal_moves(name):
    env = quintile.pettingzoo.env(name)
    game = quintile.Game(name)
    rng = random.Random(2)
    for ply in range(10):
        if game.result == "none":
            env.reset(options={"position": game.fen})
            # A thousand moves take too long to find click by click.
            if ply in (0, 1, 9) and len(game.legal_moves()) < 300:
                assert set(moves_by_clicks(env)) == set(game.legal_moves())
                env.reset(options={"position": game.fen})
            move = rng.choice(game.legal_moves())
            for action in env.actions_of(move):
                env.step(action)
            game.play(move)
            assert env.game.fen == game.fen


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ON_GRIDS)
def test_pettingzoo_accepts_the_environment(name):
    api_test(quintile.pettingzoo.env(name, max_plies=30), num_cycles=100)
    seed_test(lambda: quintile.pettingzoo.env(name, max_plies=30), num_cycles=20)


def test_the_winner_is_rewarded_and_a_forbidden_action_changes_nothing():
    env = quintile.pettingzoo.env("hexquint")
    env.reset(options={"position": "startpos moves a1 i9 b2 h9 c3 g9 d4 f9"})
    for action in [8, -1, None]:
        with pytest.raises(ValueError, match="action"):
            env.step(action)
    env.step(4 * 9 + 4)
    assert env.rewards == {"player_0": 1, "player_1": -1} and all(env.terminations.values())


def test_a_game_without_a_grid_is_refused():
    with pytest.raises(ValueError, match="drawn freehand"):
        quintile.pettingzoo.env("sprouts")


def test_a_layout_that_outgrows_its_square_is_truncated_or_refused():
    env = quintile.pettingzoo.env("trax", size=4)
    env.reset(options={"position": "startpos moves @0+ B1+"})
    for action in env.actions_of("C1+"):
        env.step(action)
    assert all(env.truncations.values()) and not any(env.terminations.values())
    with pytest.raises(ValueError, match="does not fit in size=4"):
        quintile.arrays.position(env.game, size=4)
