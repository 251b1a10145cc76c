#!/usr/bin/env python3
"""Write the data folder that later builds must open, with what it must give.

    stored_fixture.py FOLDER

A released format's fixture is never written again.
"""

import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path

SAL = Path(__file__).resolve().parent.parent / "sal"
EVENTS = 17_000  # Enough for a file of its own.


def record(n: int) -> str:
    """Between them, the records need every kind of value, presence and dictionary."""
    fields: dict[str, object] = {
        "creation_time": 1_773_000_000 + n // 500,
        "classification_text": f"Alert {n % 3}",
        "target_port": 22 + n % 2,
    }
    if n % 2:
        fields["flag"] = n % 4 == 1
    if n % 100 == 0:
        fields["long"] = f"{n} " + "größer " * 20
        fields["mixed"] = [n, 1.25, "text", [1, "two"], "2026-03-09T10:00:00.5+02:00", -(2**62)][n // 100 % 6]
    return json.dumps(fields, ensure_ascii=False) + "\n"


def write(folder: Path) -> None:
    def sal(*arguments: str) -> bytes:
        return subprocess.run([SAL, *arguments, "--data", "data"], cwd=folder, check=True, stdout=subprocess.PIPE).stdout

    def save(name: str, content: bytes) -> None:
        (folder / name).write_bytes(gzip.compress(content, mtime=0))

    folder.mkdir(parents=True, exist_ok=True)
    shutil.rmtree(folder / "data", ignore_errors=True)
    save("many.json.gz", "".join(map(record, range(EVENTS))).encode())
    (folder / "few.csv").write_text("creation_time,classification_text\n2026-03-09 10:00:00,Local time\n,No time\n")
    sal("ingest", "many.json.gz", "--threads", "1")
    sal("ingest", "few.csv", "--timezone", "Europe/Berlin")
    sal("pins", "--add", "evidence", "--query", "mixed:(0 OR 600) OR local")
    for output in ("jsonl", "raw"):
        save(f"events.{output}.gz", sal("query", "--output", output, "--origin"))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    write(Path(sys.argv[1]))
