"""What the measurements share."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
SAL = ROOT / "sal"
IN_PROCESS = ROOT / "benchmarks" / "run"
REFERENCE_DATA = Path(os.environ.get("SAL_REFERENCE_DATA", ROOT.parent / "shared" / "data"))


class Run(NamedTuple):
    seconds: float
    peak_mib: float
    output: str

    def json(self) -> dict[str, Any]:
        return dict(json.loads(self.output))

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.peak_mib:,.0f} MiB"


def run(*command: object) -> Run:
    """A whole process, with its peak resident memory."""
    with tempfile.TemporaryFile("w+") as output:
        start = time.monotonic()
        process = subprocess.Popen(list(map(str, command)), stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - start
        if status:
            sys.exit(f"{' '.join(map(str, command[:2]))} failed")
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / 1024, output.read())


def in_turns(commands: Sequence[Sequence[object]], rounds: int = 3) -> list[Run]:
    """Each one's median time and highest peak. They take turns, since a machine's speed drifts."""
    runs = zip(*([run(*command) for command in commands] for _ in range(rounds)), strict=True)
    return [Run(statistics.median(one.seconds for one in all), max(one.peak_mib for one in all), all[0].output) for all in runs]


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print("| " + " | ".join(header) + " |\n" + "|---" * len(header) + "|")
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
