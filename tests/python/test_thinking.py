import signal
import subprocess
import sys

import pytest
import quintile

WIN_IN_ONE = "startpos moves a1 i9 b2 h9 c3 g9 d4 f9"

# The other thread can send the signal only if the call lets it run.
ENDLESS = """
import os, signal, threading, quintile
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
quintile.{}
"""


def test_a_forced_result_has_a_score_that_outranks_estimates():
    game = quintile.Game("hexquint", WIN_IN_ONE)
    found = quintile.analyze(game, depth=2, options={"multipv": 3})
    assert (found.bestmove, found.mate, found.score) == ("e5", 1, 99_999)
    assert found.wdl == (1000, 0, 0) and all(sum(line.wdl) == 1000 for line in found.lines)
    assert [line.score for line in found.lines] == sorted((line.score for line in found.lines), reverse=True)
    assert len({line.pv[0] for line in found.lines}) == 3
    solution = quintile.solve(game)
    assert (solution.result, solution.bestmove, solution.within_plies) == ("p1win", "e5", 1)


def test_a_finished_game_has_no_move():
    game = quintile.Game("hexquint", WIN_IN_ONE + " e5")
    assert (game.result, game.ending, game.legal_moves()) == ("p1win", "quint", [])
    assert quintile.analyze(game).bestmove is None
    assert (quintile.solve(game).result, quintile.solve(game).bestmove) == ("p1win", None)


def test_limits_are_obeyed_and_a_search_by_nodes_repeats():
    game = quintile.Game("hive-mlp")
    found = quintile.analyze(game, nodes=3000)
    assert found.nodes == 3000 and found == quintile.analyze(game, nodes=3000)
    assert quintile.analyze(game, depth=3).depth == 3
    assert quintile.solve(game, movetime=20).result == "unknown"


@pytest.mark.parametrize(
    "call", ["analyze(quintile.Game(), depth=1000, options={'Threads': 2})", "solve(quintile.Game())"]
)
def test_other_threads_run_and_ctrl_c_interrupts(call):
    def restore_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [sys.executable, "-c", ENDLESS.format(call)]
    run = subprocess.run(command, check=False, capture_output=True, text=True, timeout=90, preexec_fn=restore_ctrl_c)
    assert run.stderr.endswith("KeyboardInterrupt\n") and "_thinking.py" in run.stderr


def test_python_can_exit_during_a_search():
    script = "import threading, time, quintile\n"
    script += "threading.Thread(target=lambda: quintile.analyze(quintile.Game(), depth=1000), daemon=True).start()\n"
    subprocess.run([sys.executable, "-c", script + "time.sleep(0.2)"], check=True, timeout=90)
