#!/usr/bin/env python3
"""Time SigmaHQ's Windows rules over synthetic Windows events in SAL and in rsigma-eval, and compare their matches.

It needs cargo. FOLDER keeps the rules, the events and the peer's build for the next run.
"""

import argparse
import csv
import json
import re
import statistics
import subprocess
import tarfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from measuring import REFERENCE_DATA, ROOT, print_table
from windows_events import POWERSHELL, SYSMON, Office

# rsigma-eval leaves log sources to its caller. These are the categories and services of each kind of event.
SOURCES = {
    f"{SYSMON} 1": "process_creation sysmon", f"{SYSMON} 3": "network_connection sysmon", f"{SYSMON} 7": "image_load sysmon",
    f"{SYSMON} 10": "process_access sysmon", f"{SYSMON} 11": "file_event sysmon", f"{SYSMON} 22": "dns_query sysmon",
    f"{SYSMON} 13": "registry_set registry_event sysmon", f"{POWERSHELL} 4104": "ps_script powershell",
    "Security 4624": "security", "Security 4625": "security", "System 7045": "system",
}
SET_UPS = [f"{engines} {prefilter}" for engines in ("one", "split") for prefilter in ("plain", "cross-rule", "bloom")]

Matches = set[tuple[str, int]]


def unpack_rules(archive: Path, folder: Path) -> dict[Path, str]:
    folder.mkdir(parents=True, exist_ok=True)
    with tarfile.open(archive) as tar:
        texts = {folder / Path(member.name).name: file.read().decode()
                 for member in tar if member.name.endswith(".yml") and (file := tar.extractfile(member))}
    rules = {path: text for path, text in texts.items() if re.search(r"^ +product: windows", text, re.M)}
    for path, text in rules.items():
        path.write_text(text, encoding="utf-8")
    return rules


def fragments_of(rules: dict[Path, str]) -> dict[str, list[str]]:
    """The quoted values of each field, roughly read."""
    fragments = defaultdict(list)
    for text in rules.values():
        field = ""
        for line in text.partition("\ndetection:")[2].splitlines():
            if key := re.match(r"[ -]+(\w+)[|\w]*:", line):
                field = key[1]
            if (value := re.search(r"'([^']+)'", line)) and value[1].strip():
                fragments[field].append(value[1])
    return dict(fragments)


def routes_of(rules: dict[Path, str]) -> dict[str, object]:
    sources = {path: set(re.findall(r"^ +(?:category|service): (\S+)", text.partition("\ndetection:")[0], re.M))
               for path, text in rules.items()}
    routes = {}
    for kind, names in SOURCES.items():
        *categories, service = names.split()
        # A category that is left open prunes nothing, and one that no rule has prunes every rule with a category.
        category = None if len(categories) > 1 else "".join(categories) or "none"
        routes[kind] = {"source": {"product": "windows", "category": category, "service": service},
                        "files": [str(path) for path, source in sources.items() if source <= {*categories, service}]}
    return {"files": [str(path) for path in rules], "routes": routes}


def timed(command: list[object], output: Path) -> float:
    start = time.perf_counter()
    with output.open("wb") as out, output.with_suffix(".err").open("wb") as err:
        subprocess.run([str(part) for part in command], stdout=out, stderr=err, check=True)
    return time.perf_counter() - start


def compare(folder: Path, rules: dict[Path, str]) -> None:
    result = json.loads((folder / "sal.json").read_text(encoding="utf-8"))["results"][0]
    with (folder / "evidence.csv").open(newline="", encoding="utf-8") as rows:
        ours: Matches = {(result["findings"][int(row["rank"]) - 1]["rule"], int(row["line"])) for row in csv.DictReader(rows)}
    theirs: Matches = {(rule, int(line)) for rule, line in map(str.split, (folder / "peer.txt").read_text().splitlines())}
    names = {found[1]: path.name for path, text in rules.items() if (found := re.search(r"^id: (\S+)", text, re.M))}
    print(f"\n{result['notes'][0]} Both find {len(ours & theirs):,} matches of {len({rule for rule, _ in ours & theirs}):,} rules.")
    for who, only in (("SAL", ours - theirs), ("rsigma-eval", theirs - ours)):
        by_rule = Counter(rule for rule, _ in only).most_common()
        print(f"Only {who} finds {len(only):,}" + "".join(f"; {count:,} of `{names[rule]}`" for rule, count in by_rule) + ".")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rules", type=Path, default=REFERENCE_DATA / "rules/sigma/sigma-rules.tar.gz")
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--runs", type=int, default=3, help="0 only prepares")
    parser.add_argument("--peer", choices=SET_UPS, action="append", help="rsigma-eval's engines and prefilter; by default each")
    options = parser.parse_args()
    folder = options.folder.resolve()

    rules = unpack_rules(options.rules, folder / "rules")
    (folder / "routes.json").write_text(json.dumps(routes_of(rules)))
    events = folder / f"events-{options.events}.json"
    if not events.exists():
        with events.with_suffix(".part").open("w", encoding="utf-8") as out:
            out.writelines(Office(fragments_of(rules), seed=1).lines(options.events))
        events.with_suffix(".part").rename(events)
    subprocess.run(["cargo", "build", "--quiet", "--release", "--target-dir", folder / "peer"], cwd=ROOT / "scripts/rsigma-peer",
                   check=True)
    print(f"{len(rules):,} rules run over {options.events:,} events, which are {events.stat().st_size / 1e6:,.0f} MB.\n")

    # Each writes every match, so that neither is spared that.
    commands: dict[str, tuple[list[object], str]] = {
        "SAL": ([ROOT / "sal", "analyze", events, "--module", "sigma", "--set", f"sigma.rules={folder / 'rules'}", "--top", "all",
                 "--output", "json", "--evidence", folder / "evidence.csv"], "sal.json")}
    for set_up in options.peer or SET_UPS:
        commands[f"rsigma-eval, {set_up}"] = (
            [folder / "peer/release/rsigma-peer", folder / "routes.json", events, *set_up.split()], "peer.txt")
    seconds = defaultdict(list)
    for _ in range(options.runs):
        for name, (command, output) in commands.items():
            seconds[name].append(timed(command, folder / output))
    if seconds:
        medians = {name: statistics.median(times) for name, times in seconds.items()}
        print_table(["", "Time", "Against SAL's"],
                    ([name, f"{median:.1f} s", f"{median / medians['SAL']:.1f}"] for name, median in medians.items()))
        compare(folder, rules)


if __name__ == "__main__":
    main()
