#!/usr/bin/env python3
"""Score the default run on labelled sets, with all of its signals and without each.

    measure_quality.py SET...    each is a folder with alerts/ and labels.csv.gz; those named ait-* are averaged
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path

from measuring import SAL, print_table

SIGNALS = ("none", "context", "changes", "learning", "moments", "peers", "rivals", "stages", "sensors", "users")


def figures(folder: Path, without: str) -> list[float]:
    answer = subprocess.run(
        [SAL, "evaluate", folder / "alerts", "--labels", folder / "labels.csv.gz", "--output", "json",
         "--set", f"incidents.without={without}"], check=True, stdout=subprocess.PIPE).stdout
    return [json.loads(answer)["evaluations"][0][name] for name in ("steps", "chain", "quiet")]


def cell(folders: list[Path], without: str) -> str:
    steps, chain, quiet = map(statistics.mean, zip(*(figures(folder, without) for folder in folders), strict=True))
    return f"{steps:.2f} / {chain:.2f} / {quiet:.3f}"


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    columns: dict[str, list[Path]] = {}
    for path in map(Path, sys.argv[1:]):
        columns.setdefault("ait" if path.name.startswith("ait-") else path.name, []).append(path)
    print_table(["Without", *columns], (
        ["Nothing" if signal == "none" else f"`{signal}`", *(cell(folders, signal) for folders in columns.values())] for signal in SIGNALS))
