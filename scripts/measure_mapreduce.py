#!/usr/bin/env python3
"""Aggregate logs on threads and on Hadoop's local runner, in turns, and print the manual's table.

    measure_mapreduce.py LOG...

Hadoop gets a heap of 1 GB, and the threads get as much as they like.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from measuring import SAL, print_table

ROUNDS = 1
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


def compare(log: str) -> Iterator[list[object]]:
    runs: dict[str, list[Run]] = {backend: [] for backend in HEAPS}
    for _ in range(ROUNDS):
        for backend, done in runs.items():
            done.append(aggregate(log, backend))
    if len({run.answer["results"][0]["digest"] for done in runs.values() for run in done}) > 1:
        sys.exit("the digests differ")

    answer = runs["mapreduce"][0].answer
    name = f"{answer['events']:,} alerts, {Path(log).stat().st_size / 1e9:.1f} GB, {answer['results'][0]['total']:,} aggregates"
    shuffle = re.search(r"shuffl\D*([\d.,]+ \w+)", answer["results"][0]["backend_reason"])
    for backend, done in runs.items():
        middle = sorted(done, key=lambda run: run.seconds)[len(done) // 2]
        hadoop = [shuffle[1] if shuffle else "", f"{middle.temporary_mib:,.0f} MiB"] if backend == "mapreduce" else ["", ""]
        yield [name, f"`{backend}`", f"{middle.seconds:.1f} s", f"{middle.core_seconds:.0f} s", f"{middle.peak_mib:,.0f} MiB", *hadoop]
        name = ""


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    print_table(["", "", "Time", "Processor time", "Peak memory", "Shuffle", "Temporary files"],
                (row for log in sys.argv[1:] for row in compare(log)))
