"""One task, whole process against whole process, in processor time and with the same limits."""

from __future__ import annotations

import os
import signal
import subprocess
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

BIN = Path(__file__).resolve().parents[2] / "build/bin"
MEGABYTES = 2048


class Task(NamedTuple):
    domain: Path
    problem: Path


class Runner(NamedTuple):
    """A command in which {domain} and {problem} are filled in, and where it leaves its plan."""

    name: str
    command: list[str]
    plan_file: str


DIORAMA = Runner("Diorama", [str(BIN / "diorama"), "plan", f"--memory-limit={MEGABYTES}",
                             "{domain}", "{problem}"], "stdout")


def fast_downward(driver: Path, alias: str) -> Runner:
    """Scorpion's `nolan` is meant to be run after its preprocessor."""
    preprocess = ["--preprocess"] if alias == "nolan" else []
    return Runner(alias, [str(driver), "--overall-memory-limit", f"{MEGABYTES}M", *preprocess,
                          "--alias", alias, "{domain}", "{problem}"], "sas_plan")


def glaive(jar: Path) -> Runner:
    return Runner("Glaive", ["java", f"-Xmx{MEGABYTES}m", "-jar", str(jar), "-d", "{domain}",
                             "-p", "{problem}", "-o", "plan"], "plan")


@dataclass
class Result:
    seconds: float = 0
    steps: int | None = None
    cost: float = 0

    def __str__(self) -> str:
        if self.seconds == 0:
            return "-"
        plan = "no plan" if self.steps is None else f"{self.steps} steps, cost {self.cost:.10g}"
        return f"{self.seconds:.3f} s, {plan}"


def solve(runner: Runner, task: Task, limit: float) -> Result:
    command = [word.format(**task._asdict()) for word in runner.command]
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/stdout", "w") as stdout:
        process = subprocess.Popen(command, cwd=folder, stdout=stdout,
                                   stderr=subprocess.DEVNULL, start_new_session=True)
        alarm = threading.Timer(limit, os.killpg, (process.pid, signal.SIGKILL))
        alarm.start()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        seconds = usage.ru_utime + usage.ru_stime
        alarm.cancel()
        plan = Path(folder, runner.plan_file)
        if status != 0 or not plan.exists():
            return Result(seconds)
        verdict = subprocess.check_output([BIN / "diorama", "validate", *task, plan], text=True,
                                          stderr=subprocess.DEVNULL).split()
        return Result(seconds, int(verdict[1]), float(verdict[-1]))


def median(results: list[Result]) -> Result:
    return sorted(results, key=lambda result: result.seconds)[len(results) // 2]


def race(task: Task, runners: list[Runner], runs: int, limit: float) -> list[Result]:
    """Each one's result. They take turns, so that a busy spell slows all."""
    rounds = [[solve(runner, task, limit) for runner in runners] for _ in range(runs)]
    return [median(list(results)) for results in zip(*rounds)]
