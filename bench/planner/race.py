"""One task, whole process against whole process, with the same time and memory."""

from __future__ import annotations

import os
import signal
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

BIN = Path(__file__).resolve().parents[2] / "build/bin"
SECONDS = 20
MEGABYTES = 2048


class Task(NamedTuple):
    domain: Path
    problem: Path


@dataclass
class Result:
    seconds: float = 0
    steps: int | None = None

    def __str__(self) -> str:
        if self.seconds == 0:
            return "-"
        plan = "no plan" if self.steps is None else f"{self.steps} steps"
        return f"{self.seconds:.3f} s, {plan}"


def solve(command: list[str | Path], task: Task, plan_file: str) -> Result:
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/stdout", "w") as stdout:
        start = time.perf_counter()
        process = subprocess.Popen([*command, *task], cwd=folder, stdout=stdout,
                                   stderr=subprocess.DEVNULL, start_new_session=True)
        # A wait with a timeout polls, and would round short times up.
        alarm = threading.Timer(SECONDS, os.killpg, (process.pid, signal.SIGKILL))
        alarm.start()
        status = process.wait()
        seconds = time.perf_counter() - start
        alarm.cancel()
        if status != 0:
            return Result(seconds)
        plan = Path(folder, plan_file)
        subprocess.run([BIN / "diorama", "validate", *task, plan], check=True, capture_output=True)
        return Result(seconds, sum(line.startswith("(") for line in plan.read_text().splitlines()))


def median(results: list[Result]) -> Result:
    return sorted(results, key=lambda result: result.seconds)[len(results) // 2]


def race(task: Task, fast_downward: Path | None, runs: int) -> tuple[Result, Result]:
    """Diorama's result and lama-first's. They take turns, so that a busy spell slows both."""
    ours, theirs = [], []
    for _ in range(runs):
        ours.append(solve([BIN / "diorama", "plan", f"--memory-limit={MEGABYTES}"], task, "stdout"))
        theirs.append(Result() if fast_downward is None else solve(
            [fast_downward, "--overall-memory-limit", f"{MEGABYTES}M", "--alias", "lama-first"],
            task, "sas_plan"))
    return median(ours), median(theirs)
