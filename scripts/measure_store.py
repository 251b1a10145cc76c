#!/usr/bin/env python3
"""Measure the data folder. It needs the package duckdb, and room for a tenth of the log.

    measure_store.py speed EVE_LOG    import against analysis, opening, and queries against DuckDB
    measure_store.py memory LOG       import, query and correlation with a heap of 512 MB
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAL = ROOT / "sal"
COUNT = "SELECT count(*) FROM events WHERE "
TOP = "SELECT sum(n) FROM (SELECT count(*) n FROM events GROUP BY {} ORDER BY n DESC LIMIT 10)"
QUESTIONS = {
    "target_port:22 AND severity:>=high": COUNT + "dest_port = 22 AND severity = 1",
    "target_address:10.0.0.0/24 AND NOT classification_text:*scan*":
        COUNT + "dest_ip LIKE '10.0.0.%' AND signature NOT ILIKE '%scan%'",
    "source_address:10.0.0.0/8 AND target_port:>=1024": COUNT + "src_ip LIKE '10.%' AND dest_port >= 1024",
    "by classification_text": TOP.format("signature"),
    "by source_address": TOP.format("src_ip"),
}


def measured(*arguments: object, heap: str = "") -> tuple[float, int]:
    """Seconds, and the most anonymous resident memory in MiB."""
    start, most = time.monotonic(), 0
    process = subprocess.Popen([SAL, *map(str, arguments)], stdout=subprocess.DEVNULL, env={**os.environ, "SAL_HEAP": heap})
    while process.poll() is None:
        for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
            if line.startswith("RssAnon:"):
                most = max(most, int(line.split()[1]) // 1024)
        time.sleep(0.02)
    if process.returncode:
        sys.exit(f"sal {arguments[0]} failed")
    return time.monotonic() - start, most


def duckdb_times(log: Path) -> list[tuple[int, float]]:
    import duckdb

    database = duckdb.connect()
    database.execute(
        "CREATE TABLE events AS SELECT src_ip, dest_ip, dest_port, alert.signature, alert.severity"
        " FROM read_json(?, format = 'newline_delimited')", [str(log)])
    times = []
    for sql in QUESTIONS.values():
        millis, answer = [], 0
        warm = time.monotonic() + 3
        while time.monotonic() < warm:
            database.execute(sql).fetchall()
        for _ in range(21):
            start = time.perf_counter()
            answer = database.execute(sql).fetchall()[0][0]
            millis.append(1000 * (time.perf_counter() - start))
        times.append((answer, statistics.median(millis)))
    return times


def speed(log: Path, scratch: Path) -> None:
    analyses, imports = [], []
    for run in range(3):
        analyses.append(measured("analyze", log, "--module", "aggregate")[0])
        imports.append(measured("ingest", log, "--data", scratch / str(run))[0])
    data = scratch / "0"
    analysis, ingest = statistics.median(analyses), statistics.median(imports)
    size = sum(file.stat().st_size for file in data.rglob("*"))
    print(f"analyze {analysis:.1f} s, ingest {ingest:.1f} s, ratio {ingest / analysis:.2f}; {size >> 20} MiB on disk")
    print(f"sal query with one condition, from start to exit: {measured('query', 'target_port:22', '--count', '--data', data)[0]:.2f} s")
    lib = os.environ.get("SAL_LIB", ROOT / "target/launcher/lib")
    opening, *lines = subprocess.run(
        ["java", "-XX:+UseParallelGC", "-cp", f"{lib}/*", ROOT / "scripts/QueryTimes.java", data, *QUESTIONS],
        check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    print(f"opening {int(opening.split()[0]):,} events: {float(opening.split()[1]):.0f} ms")
    for question, line, (wanted, millis) in zip(QUESTIONS, lines, duckdb_times(log), strict=True):
        answer, ours = line.split()
        if int(answer) != wanted:
            sys.exit(f"{question} gives {answer}, and DuckDB {wanted}")
        print(f"{float(ours):6.1f} ms, DuckDB {millis:6.1f} ms  {question}")


def memory(log: Path, scratch: Path) -> None:
    for command in (
        ["ingest", str(log)],
        ["query", "target_port:22 AND severity:>=high", "--count"],
        ["query", "--group-by", "source_address"],
        ["query", "target_port:22", "--output", "jsonl"],
        ["analyze", "--module", "aggregate"],
        ["analyze"],
    ):
        seconds, most = measured(*command, "--data", scratch, heap="512m")
        print(f"{seconds:6.1f} s {most:5} MiB  sal {' '.join(command)}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in ("speed", "memory"):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        (speed if sys.argv[1] == "speed" else memory)(Path(sys.argv[2]), Path(folder))
