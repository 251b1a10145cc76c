#!/usr/bin/env python3
"""Aggregate a log on threads and on Hadoop's local runner, in turns, and print the manual's table.

    measure_mapreduce.py LOG [ROUNDS]

Hadoop gets a heap of 1 GB, and the threads get as much as they like.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

SAL = Path(__file__).resolve().parent.parent / "sal"
HEAPS = {"cpu": "", "mapreduce": "1g"}


class Run(NamedTuple):
    seconds: float
    core_seconds: float
    peak_mib: float
    temporary_mib: float
    answer: dict[str, Any]


def size_of(folder: str) -> int:
    # Files come and go meanwhile, which du reports and survives.
    return int(subprocess.run(["du", "-sk", folder], capture_output=True, text=True, check=False).stdout.split()[0])


def aggregate(log: str, backend: str) -> Run:
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as out:
        variables = {**os.environ, "SAL_HEAP": HEAPS[backend], "SAL_JAVA_OPTS": f"-Djava.io.tmpdir={scratch}"}
        arguments = ["analyze", log, "--timezone", "UTC", "--module", "aggregate", "--backend", backend, "--output", "json"]
        start, most = time.monotonic(), 0
        process = subprocess.Popen([SAL, *arguments], stdout=out, env=variables)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            most = max(most, size_of(scratch))
            time.sleep(0.2)
        seconds, (_, status, usage) = time.monotonic() - start, ended
        if status:
            sys.exit(f"sal failed on {backend}")
        out.seek(0)
        return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, most / 1024, json.load(out))


def main(log: str, rounds: str = "3") -> None:
    runs: dict[str, list[Run]] = {backend: [] for backend in HEAPS}
    for _ in range(int(rounds)):
        for backend, done in runs.items():
            done.append(aggregate(log, backend))
    if len({run.answer["results"][0]["digest"] for done in runs.values() for run in done}) > 1:
        sys.exit("the digests differ")

    answer = runs["mapreduce"][0].answer
    result = answer["results"][0]
    print(f"{answer['events']:,} events, {result['total']:,} aggregates. {result['backend_reason']}\n")
    print("| | Time | Of that, after parsing | Processor time | Peak memory | Temporary files |\n|---|---|---|---|---|---|")
    for backend, done in runs.items():
        middle = sorted(done, key=lambda run: run.seconds)[len(done) // 2]
        print(
            f"| `{backend}` | {middle.seconds:.1f} s | {middle.answer['results'][0]['seconds']:.1f} s"
            f" | {middle.core_seconds:.0f} s | {middle.peak_mib:,.0f} MiB | {middle.temporary_mib:,.0f} MiB |"
        )


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
