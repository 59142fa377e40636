"""Timing a command in a process of its own, so that its peak memory is its alone."""

import contextlib
import platform
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_gb: float
    output: str


def measure(command: Sequence[object], folder: Path) -> Measurement:
    """Run `command` in `folder`. Memory is the resident size, sampled every 20 ms."""
    log, peak, started = folder / "output.txt", 0, time.perf_counter()
    with log.open("w") as file:
        process = psutil.Popen(
            list(map(str, command)), cwd=folder, stdout=file, stderr=subprocess.STDOUT
        )
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if process.returncode:
        raise RuntimeError(log.read_text()[-3000:])
    return Measurement(time.perf_counter() - started, peak / 1e9, log.read_text())


def hardware() -> str:
    memory = psutil.virtual_memory().total / 2**30
    return f"{psutil.cpu_count()} cores, {memory:.0f} GiB, {platform.system()} {platform.machine()}"
