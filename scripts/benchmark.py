#!/usr/bin/env python3
"""Run every benchmark beside its peer, and write the tables of docs/measurements.md. All of it takes about an hour.

It needs the packages duckdb, hmmlearn and selenium, cargo, Chromium with its driver, an OpenCL driver and 35 GB of disk.
A part that fails keeps its old table, and is named at the end.
"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

import synthetic_logs
from measuring import IN_PROCESS, REFERENCE_DATA, ROOT, SAL

PAGE = ROOT / "docs" / "measurements.md"
WORK = ROOT / "target" / "benchmark"
EVE, FAST, LONG_FAST = WORK / "eve.json", WORK / "fast.log", WORK / "long-fast.log"
LOGS = {EVE: ("eve", 5_000_000), FAST: ("fast", 5_000_000), LONG_FAST: ("fast", 20_000_000)}


def script(name: str, *arguments: object) -> list[object]:
    return [sys.executable, ROOT / "scripts" / f"measure_{name}.py", *arguments]


PARTS: dict[str, list[object]] = {
    "loading": script("loading", "synthetic", EVE, FAST),
    "real": script("loading", "real"),
    "flat": script("loading", "flat"),
    "start": script("loading", "start"),
    "formats": script("formats", "--runs", 1),
    "queries": script("store", "speed", EVE),
    "small-heap": script("store", "memory", LONG_FAST),
    "server": script("server", "load", EVE),
    "lag": script("server", "lag", EVE),
    "pages": script("pages", EVE),
    "methods": script("methods", "speed"),
    "viterbi": script("viterbi"),
    "sigma": script("sigma", WORK / "sigma", "--peer", "one plain", "--peer", "split plain"),
    "kernels": [IN_PROCESS, "kernels"],
    "mapreduce": script("mapreduce", LONG_FAST, EVE),
    "scale": script("scale"),
    "quality": script("quality", *sorted(REFERENCE_DATA.glob("labelled/*/"))),
    "accuracy": script("methods", "accuracy"),
}
WITHOUT_TIMES = {"quality", "accuracy"}


def hardware() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    java = Path(os.environ["JAVA_HOME"], "bin", "java") if "JAVA_HOME" in os.environ else "java"
    version = subprocess.run([java, "--version"], stdout=subprocess.PIPE, text=True, check=True).stdout.split()[1]
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return f"{processor[1] if processor else os.uname().machine}, {len(os.sched_getaffinity(0))} cores, {memory:.0f} GiB, Java {version}"


def measure(part: str) -> bool:
    for log, (form, events) in LOGS.items():
        if log in PARTS[part] and not log.exists():
            synthetic_logs.write(log.with_suffix(".part"), form, events).rename(log)
    os.sync()
    done = subprocess.run(list(map(str, PARTS[part])), stdout=subprocess.PIPE, text=True, check=False)
    print(f"{part}:\n{done.stdout}", flush=True)
    if done.returncode == 0:
        text = done.stdout + ("" if part in WITHOUT_TIMES else f"\n<sub>{hardware()}</sub>\n")
        before, mark, rest = PAGE.read_text().partition(f"<!-- {part} -->\n")
        PAGE.write_text(before + mark + text + rest[rest.index("<!-- end -->"):])
    return done.returncode == 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parts = parser.parse_args().parts or list(PARTS)
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    WORK.mkdir(parents=True, exist_ok=True)
    subprocess.run([SAL, "--version"], check=True)
    if failed := [part for part in parts if not measure(part)]:
        sys.exit(f"failed: {' '.join(failed)}")
