#!/usr/bin/env python3
"""Measure the correlation methods on generated alerts, and print the manual's tables.

    scripts/measure_methods.py speed       1,000 hosts, with 500,000 and 5 million alerts
    scripts/measure_methods.py accuracy    200 hosts, with 0, 20 and 40% of each attack's steps unseen
"""

import csv
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from measuring import SAL

HOSTS_PER_NETWORK = 25
TIMED = ["qrock", "prerequisites", "attack-graph", "hmm"]
SCORED = [*TIMED, "incidents"]
SEEDS = range(1, 11)


def network(folder: Path, hosts: int) -> Path:
    """A binary tree of networks, each joined to its parent by a host. Half of the other hosts have a vulnerability."""
    rng = random.Random(1)
    count = hosts // HOSTS_PER_NETWORK
    lines = ["entry: internet", "networks:", "  internet: 198.51.100.0/24"]
    lines += [f"  net{n}: 10.{n}.0.0/24" for n in range(1, count + 1)] + ["hosts:"]
    for n in range(1, count + 1):
        for h in range(1, HOSTS_PER_NETWORK + 1):
            addresses = [f"10.{n}.0.{h}"]
            if n == 1 and h <= 3:
                addresses.insert(0, f"198.51.100.{h}")
            elif h == 1:
                addresses.insert(0, f"10.{n // 2}.0.{100 + n % 2}")
            vulnerable = len(addresses) > 1 or rng.random() < 0.5
            cves = f"CVE-2024-{rng.randrange(1000, 1200)}" if vulnerable else ""
            value = rng.choice(["low", "medium", "medium", "high"])
            lines.append(f"  h{n}-{h}: {{addresses: [{', '.join(addresses)}], vulnerabilities: [{cves}], value: {value}}}")
    path = folder / "network.yaml"
    path.write_text("\n".join(lines) + "\n")
    return path


def sal(output: Path, *arguments: object) -> float:
    """Runs SAL, and returns its peak resident memory in MiB."""
    with output.open("w") as out:
        process = subprocess.Popen([SAL, *map(str, arguments)], stdout=out)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"sal {arguments[0]} failed")
    return usage.ru_maxrss / 1024


def analyze(folder: Path, modules: list[str], *arguments: object) -> tuple[list[dict[str, Any]], float]:
    chosen = [word for module in modules for word in ("--module", module)]
    report = folder / "report.json"
    inputs = [folder / "alerts.log", "--env", folder / "network.yaml", "--timezone", "UTC"]
    peak = sal(report, "analyze", *inputs, *chosen, "--output", "json", *arguments)
    return json.loads(report.read_text())["results"][: len(modules)], peak


def speed(folder: Path) -> None:
    description = network(folder, 1000)
    seen: dict[str, list[tuple[float, float]]] = {module: [] for module in TIMED}
    for events in (500_000, 5_000_000):
        sal(folder / "alerts.log", "generate", "--env", description, "--events", events, "--attacks", 10)
        for module in TIMED:
            runs = [analyze(folder, [module]) for _ in range(3)]
            seen[module].append((statistics.median(r[0]["seconds"] for r, _ in runs), max(peak for _, peak in runs)))
    print("| Method | 500,000 alerts | 5 million | Alerts a second | Time grows | Memory grows |\n|---|---|---|---|---|---|")
    for module, ((time, peak), (more_time, more_peak)) in seen.items():
        print(
            f"| `{module}` | {time:.1f} s, {peak:.0f} MiB | {more_time:.1f} s, {more_peak:.0f} MiB "
            f"| {5 / more_time:.1f} million | {more_time / time:.1f} times | {more_peak / peak:.1f} times |"
        )


def read_csv(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def score_one_attack(folder: Path, totals: dict[str, Counter[str]]) -> None:
    """Adds up how each method's best finding compares with the attack, in hosts and in alerts."""
    hosts = re.findall(r"  (\S+): {addresses: \[(.*?)]", (folder / "network.yaml").read_text())
    host_at = {address: name for name, addresses in hosts for address in addresses.split(", ")}
    targets = [line.rpartition("-> ")[2].partition(":")[0] for line in (folder / "alerts.log").read_text().splitlines()]
    truth = read_csv(folder / "truth.csv")
    real = {"hosts": {row["host"] for row in truth}, "alerts": {row["line"] for row in truth if row["line"]}}
    results, _ = analyze(folder, SCORED, "--top", 1, "--evidence", folder / "evidence.csv")
    evidence = read_csv(folder / "evidence.csv")
    for result in results:
        lines = {row["line"] for row in evidence if row["module"] == result["module"]}
        nodes = [node for finding in result["findings"] for node in finding["graph"]["nodes"]]
        inferred = {node["label"].split()[0] for node in nodes if node["kind"] == "inferred"}
        hit = {host_at[target] for line in lines if (target := targets[int(line) - 1]) in host_at}
        for unit, shown in (("hosts", hit | inferred), ("alerts", lines)):
            totals[result["module"] + unit].update(shown=len(shown), right=len(shown & real[unit]), real=len(real[unit]))


def accuracy(folder: Path) -> None:
    description = network(folder, 200)
    rounds: list[dict[str, Counter[str]]] = []
    for unseen in (0, 0.2, 0.4):
        rounds.append(defaultdict(Counter))
        for seed in SEEDS:
            plan = ["--events", 50_000, "--attacks", 1, "--seed", seed, "--unseen", unseen]
            sal(folder / "alerts.log", "generate", "--env", description, *plan, "--truth", folder / "truth.csv")
            score_one_attack(folder, rounds[-1])
    print("| Method | Hosts, 0% unseen | 20% | 40% | Alerts, 0% unseen | 20% | 40% |\n|---|---|---|---|---|---|---|")
    for module in SCORED:
        totals = [counts[module + unit] for unit in ("hosts", "alerts") for counts in rounds]
        cells = [f"{total['right'] / max(total['shown'], 1):.2f} / {total['right'] / total['real']:.2f}" for total in totals]
        print(f"| `{module}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    measurements = {"speed": speed, "accuracy": accuracy}
    if len(sys.argv) != 2 or sys.argv[1] not in measurements:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        measurements[sys.argv[1]](Path(scratch))
