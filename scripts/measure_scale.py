#!/usr/bin/env python3
"""Correlate 10 and 100 million alerts, and serve the larger store. It needs the package duckdb, and 25 GB of disk."""

import statistics
import tempfile
import time
from pathlib import Path
from urllib.parse import quote

import synthetic_logs
from measure_server import attack_lags, call, serving, wait_until_covered
from measuring import SAL, print_table, run

QUERY = "target_port:22 AND severity:>=high"


def main(folder: Path) -> None:
    log, data, rows = folder / "fast.log", folder / "data", []
    for events in (10_000_000, 100_000_000):
        synthetic_logs.write(log, "fast", events)
        analysis = run(SAL, "analyze", log, "--timezone", "UTC", "--output", "json")
        rows.append([f"The default run on {analysis.json()['events']:,} alerts, {log.stat().st_size / 1e9:.0f} GB", analysis])
    rows.append(["Importing the larger log", run(SAL, "ingest", log, "--timezone", "UTC", "--data", data)])
    log.unlink()
    with serving(data) as port:
        rows.append(["A server's first incidents on it", f"{wait_until_covered(port, events):.0f} s"])
        millis = []
        for _ in range(21):
            start = time.monotonic()
            call(port, f"events?limit=0&q={quote(QUERY)}")
            millis.append(1000 * (time.monotonic() - start))
        rows.append([f"Its count of `{QUERY}`, as the median of 21", f"{statistics.median(millis):.0f} ms"])
        rows.append(["Until a new attack is an incident, three times", ", ".join(f"{lag:.0f} s" for lag in attack_lags(port, events, 3))])
    print_table(["", ""], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
