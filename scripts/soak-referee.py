#!/usr/bin/env python3
"""Plays a match between mocks that fail at random, kills and suspends the referee, and audits the folder.

Every game must be there exactly once, and none that was on disk at a kill may be lost or changed.
The mocks have a clock, and may lose on time only when they say on stderr that they will stay silent.

example: cargo build --release --bins --example mock-engine && scripts/soak-referee.py target/release
"""

import argparse
import collections
import fcntl
import json
import random
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PATIENCE_SECONDS = 120
MOVE_SECONDS = 0.5
SUSPENSION_SECONDS = (0.6, 1.0)
GAMES_AFTER_A_SUSPENSION = 12
SILENCE = "mock: lost in thought"
SIGNALS = [signal.SIGKILL, signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGINT]


def require(holds: bool, claim: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {claim}")


def whole_lines(log: Path, offset: int = 0) -> bytes:
    if not log.exists():
        return b""
    with log.open("rb") as file:
        file.seek(offset)
        data = file.read()
    return data[: data.rfind(b"\n") + 1]


def run_until(command: list[str], log: Path, games: int, pauses: list[float], how: signal.Signals) -> None:
    """Lets the referee play until the log has this many games, suspends it for each pause, and sends the signal."""
    seen = whole_lines(log)
    offset, count = len(seen), seen.count(b"\n")
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as referee:
        try:
            for pause in [*pauses, 0.0]:
                deadline = time.monotonic() + PATIENCE_SECONDS
                while count < games:
                    require(referee.poll() is None, f"the referee runs on (it ended with {referee.returncode})")
                    require(time.monotonic() < deadline, "the match makes progress")
                    time.sleep(0.01)
                    seen = whole_lines(log, offset)
                    offset, count = offset + len(seen), count + seen.count(b"\n")
                if pause:
                    referee.send_signal(signal.SIGSTOP)
                    time.sleep(pause)
                    referee.send_signal(signal.SIGCONT)
                    # The games that were under way must get into the log.
                    games = count + whole_lines(log, offset).count(b"\n") + GAMES_AFTER_A_SUSPENSION
        finally:
            referee.send_signal(signal.SIGCONT)
            referee.send_signal(how)
    require(referee.returncode == (-how if how == signal.SIGKILL else 130), f"{how.name} finds the referee at work")


def await_engines(lock: Path) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    with lock.open() as file:
        while True:
            try:
                return fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                require(time.monotonic() < deadline, "no engine is left")
                time.sleep(0.05)


def audit(out: Path, games: int, printed: str, reported: str) -> dict[str, int]:
    records = [json.loads(line) for line in (out / "games.jsonl").read_bytes().splitlines()]
    require(sorted(record["id"] for record in records) == list(range(1, games + 1)), "each game is there once")
    reasons = dict(collections.Counter(record["reason"] for record in records))
    summary = json.loads(printed)
    require(summary["games"] == games and summary["reasons"] == reasons, "the summary counts the records")
    require(printed == reported == (out / "summary.json").read_text(), "match, report and summary.json agree")
    require((out / "games.pgn").read_text().count("[Event ") == games, "the PGN has each game")
    require({"rules", "crash", "illegal-move"} <= set(reasons), "the mocks both failed and finished games")
    for record in records:
        is_deserved = record["reason"] not in ("time", "no-response") or SILENCE in record["detail"]
        require(is_deserved, f"no one forfeits for a suspension (game {record['id']})")
    return reasons


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    parser.add_argument("--mock", type=Path, help="the mock engine [default: examples/mock-engine in that folder]")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--kills", type=int, default=20, help="how often SIGKILL is sent; other signals come on top")
    parser.add_argument("--suspensions", type=int, default=20, help="how often it is stopped for longer than a move")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    signals: list[signal.Signals] = []
    while signals.count(signal.SIGKILL) < arguments.kills:
        signals.append(rng.choice(SIGNALS))

    with tempfile.TemporaryDirectory() as work:
        out, lock = Path(work, "out"), Path(work, "alive")
        log, referee = out / "games.jsonl", str(arguments.programs / "quintile-referee")
        mock = arguments.mock or arguments.programs / "examples/mock-engine"
        command = [referee, "match", "--game=babylon", f"--games={arguments.games}", f"--out={out}", "--json"]
        command += ["--each", f"cmd={mock}", f"st={MOVE_SECONDS}", f"args=chance=200 'hold={lock}'"]
        kept, torn = b"", 0
        for count, how in enumerate(signals, start=1):
            goal = max(kept.count(b"\n") + 1, arguments.games * count * 2 // (3 * len(signals)))
            due = arguments.suspensions * count // len(signals) - arguments.suspensions * (count - 1) // len(signals)
            pauses = [rng.uniform(*SUSPENSION_SECONDS) for _ in range(due)]
            run_until([*command, f"--concurrency={rng.randint(2, 4)}"], log, goal, pauses, how)
            await_engines(lock)
            require(log.read_bytes().startswith(kept), "the games of earlier runs are unchanged")
            if rng.random() < 0.5:
                log.write_bytes(log.read_bytes()[: -rng.randint(2, 100)])
                torn += 1
            kept = whole_lines(log)
        last = subprocess.run([*command, "--concurrency=4"], capture_output=True, text=True, check=True)
        await_engines(lock)
        require(log.read_bytes().startswith(kept), "the games of earlier runs are unchanged")
        report = subprocess.run([referee, "report", str(out), "--json"], capture_output=True, text=True, check=True)
        reasons = audit(out, arguments.games, last.stdout, report.stdout)
    print(f"{arguments.games} games, each recorded once: {reasons}")
    print(f"{arguments.suspensions} suspensions, and no forfeit for one")
    print(f"{arguments.kills} kills, {len(signals) - arguments.kills} other signals, {torn} torn lines, no engine left")


if __name__ == "__main__":
    main()
