"""The speed of other people's engines, read from what each prints about its search."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from engine_process import Process


def stockfish_rate(program: str) -> float:
    output = subprocess.run([program, "bench"], capture_output=True, text=True, check=True).stderr
    found = re.search(r"Nodes/second\s*: (\d+)", output)
    return float(found[1]) if found else sys.exit(f"{program} printed no rate")


def nokamute_rate(program: Path, game_string: str, milliseconds: int) -> float:
    with Process([program.resolve(), "uhp", "--num-threads=1"], stderr=subprocess.STDOUT) as engine:
        engine.until("ok")
        for command in ["options set Verbose True", f"newgame {game_string}"]:
            engine.send(command)
            engine.until("ok")
        engine.send(f"bestmove seconds {milliseconds / 1000}")
        found = re.search(r"(\d+) nodes/sec", "\n".join(engine.until("ok")))
    return float(found[1]) if found else sys.exit(f"{program} printed no rate for {game_string}")


def kizuna_rate(program: Path, moves: list[str]) -> float:
    """KizuNa's time for a move is fixed when it is built. It leaves a log in the folder where it runs."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        Process([program.resolve(), "-np"], stderr=subprocess.STDOUT, cwd=scratch) as engine,
    ):
        engine.send(" ".join(["-R", *moves, "-F", "-B" if len(moves) % 2 else "-W"]))
        iterations = re.findall(r"time = (\d+) .* nodes = (\d+)", "\n".join(engine.until("search best")))
    milliseconds, nodes = map(int, iterations[-1]) if iterations else (0, 0)
    return 1000 * nodes / milliseconds if milliseconds else sys.exit(f"{program} printed no rate for {moves}")
