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

from measuring import IN_PROCESS, SAL, print_table, run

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
    for turn in range(3):
        analyses.append(measured("analyze", log, "--module", "aggregate")[0])
        imports.append(measured("ingest", log, "--data", scratch / str(turn))[0])
    data = scratch / "0"
    analysis, ingest = statistics.median(analyses), statistics.median(imports)
    size = sum(file.stat().st_size for file in data.rglob("*"))
    opening, *lines = run(IN_PROCESS, "queries", data, *QUESTIONS).output.splitlines()
    print(f"Importing takes {ingest:.1f} s, against {analysis:.1f} s for `aggregate` on the file, and {size >> 20} MiB on disk with the raw"
          f" records. The folder opens in {float(opening.split()[1]):.0f} ms.\n")
    rows = []
    for question, line, (wanted, millis) in zip(QUESTIONS, lines, duckdb_times(log), strict=True):
        answer, ours = map(float, line.split())
        if answer != wanted:
            sys.exit(f"{question} gives {answer}, and DuckDB {wanted}")
        asked = f"Top 10 by `{question[3:]}`" if question.startswith("by ") else f"Count `{question}`"
        rows.append([asked, f"{millis:.1f} ms", f"{ours:.1f} ms", f"{millis / ours:.1f}"])
    print_table(["", "DuckDB", "SAL", "Times as fast"], rows)


def memory(log: Path, scratch: Path) -> None:
    commands: dict[str, list[object]] = {
        "Import": ["ingest", log, "--timezone", "UTC"],
        "A count": ["query", "target_port:22 AND severity:>=high", "--count"],
        "A group-by": ["query", "--group-by", "source_address"],
        "The default analysis": ["analyze"],
    }
    figures = {name: measured(*command, "--data", scratch, heap="512m") for name, command in commands.items()}
    print_table(["", "Time", "Anonymous resident memory"],
                ([name, f"{seconds:.1f} s", f"{most} MiB"] for name, (seconds, most) in figures.items()))


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in ("speed", "memory"):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        (speed if sys.argv[1] == "speed" else memory)(Path(sys.argv[2]), Path(folder))
