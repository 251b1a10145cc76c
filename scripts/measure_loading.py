#!/usr/bin/env python3
"""Load and aggregate logs as whole processes. It needs the package duckdb.

    measure_loading.py synthetic EVE_LOG FAST_LOG    beside DuckDB
    measure_loading.py real                          time-shifted copies of real sensors' files, beside DuckDB
    measure_loading.py flat                          logs of awkward shapes, at two sizes
    measure_loading.py start                         the samples
"""

import gzip
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import synthetic_logs
from measuring import REFERENCE_DATA, ROOT, SAL, Run, in_turns, print_table

PEER = """
import duckdb, sys
database = duckdb.connect()
database.execute("SET enable_progress_bar = false")
database.execute("CREATE TABLE events AS " + sys.argv[2], [sys.argv[1]])
print(database.execute(f'''
    SELECT count(*) FILTER (pause IS NULL OR pause >= 60000000)
    FROM (SELECT t - lag(t) OVER (PARTITION BY {sys.argv[4]} ORDER BY t) AS pause FROM (SELECT *, {sys.argv[3]} AS t FROM events))
''').fetchone()[0])
"""
JSON = "FROM read_json(?, format = 'newline_delimited')"
# Without these, DuckDB refuses a field that it first meets late, or leaves rare ones as text.
VARIED_JSON = JSON[:-1] + ", sample_size = 40000, field_appearance_threshold = 0, map_inference_threshold = -1)"
FAST = r"""
    SELECT strptime(p.at, '%m/%d/%Y-%H:%M:%S.%f') AS at, p.gid::INT, p.sid::INT, p.rev::INT, p.text, p.class, p.priority::INT,
           p.protocol, p.source, p.sport::INT, p.target, p.dport::INT
    FROM (SELECT regexp_extract(line, '^(\S+) +\S+ \[(\d+):(\d+):(\d+)\] ([^[]+) \S+ \[\w+: ([^]]+)\] \[\w+: (\d+)\] ' ||
                                      '\{(\w+)\} ([^:]+):(\d+) -> ([^:]+):(\d+)$',
        ['at', 'gid', 'sid', 'rev', 'text', 'class', 'priority', 'protocol', 'source', 'sport', 'target', 'dport']) AS p
        FROM read_csv(?, columns = {'line': 'VARCHAR'}, delim = '\t', header = false, auto_detect = false))"""
EVE_KEY = ("epoch_us(timestamp)", "alert.signature, src_ip, dest_ip")
FAST_KEY = ('epoch_us("at")', "text, source, target")
REAL_BYTES = 2_000_000_000


def analysis(log: Path, *options: str) -> list[object]:
    return [SAL, "analyze", log, "--timezone", "UTC", "--output", "json", *options]


def aggregation(log: Path, *options: str) -> list[object]:
    return analysis(log, "--module", "aggregate", *options)


def beside(ours: Run, theirs: Run) -> list[object]:
    report = ours.json()
    if report["results"][0]["total"] != int(theirs.output) or report["rejected"]:
        sys.exit(f"SAL finds {report['results'][0]['total']} aggregates, and DuckDB {theirs.output}")
    events = report["events"]
    return [f"{events:,}", theirs, ours, f"{theirs.seconds / ours.seconds:.1f}", f"{report['store_bytes'] / events:.1f}"]


def synthetic(eve: str, fast: str) -> None:
    rows = []
    for name, log, peer in (("EVE", Path(eve), (JSON, *EVE_KEY)), ("Fast log", Path(fast), (FAST, *FAST_KEY))):
        theirs, ours, default = in_turns([[sys.executable, "-c", PEER, log, *peer], aggregation(log), analysis(log)])
        rows.append([f"{name}, {log.stat().st_size / 1e9:.1f} GB", *beside(ours, theirs), default])
    print_table(["", "Events", "DuckDB", "SAL", "Times as fast", "Bytes an event", "SAL's default run"], rows)


def write_copies(files: list[Path], month: bytes, log: Path) -> None:
    """Each copy lies a year later, in its ISO times and its seconds since 1970."""
    content = b"".join(gzip.decompress(file.read_bytes()) for file in files)
    pieces = re.split(rb'(?<=Timestamps":\[)(\d{10})', content)
    with log.open("wb") as out:
        for copy in range(REAL_BYTES // len(content)):
            shifted = b"".join(b"%d" % (int(piece) + copy * 365 * 86_400) if place % 2 else piece for place, piece in enumerate(pieces))
            out.write(shifted.replace(b'"' + month, b'"%d' % (int(month[:4]) + copy) + month[4:]))


def real(folder: Path) -> Iterator[list[object]]:
    wazuh_key = ('coalesce(epoch_us(data.timestamp), epoch_us("@timestamp"), (LogData.Timestamps[-1] * 1e6)::BIGINT)',
                 "coalesce(data.alert.signature_id, rule.id), agent.id, AnalysisComponent.AnalysisComponentIdentifier")
    log = folder / "copies.json"
    for name, files, month, key, fields in (
        ("CPTC, EVE", "cptc/*.eve.json.gz", b"2017-11-", EVE_KEY, "classification_text,source_address,target_address"),
        ("AIT, Wazuh and AMiner", "labelled/native-russellmitchell/alerts/*", b"2022-01-", wazuh_key,
         "signature_id,agent.id,AnalysisComponent.AnalysisComponentIdentifier"),
    ):
        write_copies(sorted(REFERENCE_DATA.glob(files)), month, log)
        peer = [sys.executable, "-c", PEER, log, VARIED_JSON, *key]
        theirs, ours = in_turns([peer, aggregation(log, "--set", f"aggregate.fields={fields}")])
        yield [f"{name}, {log.stat().st_size / 1e9:.1f} GB", *beside(ours, theirs)]


def in_small_files(log: Path) -> Path:
    folder = Path(tempfile.mkdtemp(dir=log.parent))
    with log.open("rb") as lines:
        for number, some in enumerate(iter(lambda: lines.readlines(100_000), [])):
            (folder / f"{number:06}.json").write_bytes(b"".join(some))
    return folder


def flat(folder: Path) -> Iterator[list[object]]:
    def heavy(value: str, other: str) -> str:
        return f"CASE WHEN hash(i, 14) % 2 = 0 THEN {value} ELSE {other} END"

    shapes: dict[str, dict[str, str]] = {
        "As above": {},
        "Every source is new": {"source": "concat('100.', 64 + i // 65536, '.', i // 256 % 256, '.', i % 256)"},
        "One key has half of the events": {"rule": heavy("1", "zipf(800, burst, 1)"), "target": "'10.0.0.1'",
                                           "source": heavy("'100.64.0.1'", "concat('100.65.', far % 256, '.1')")},
        "Files of 100 kB": {},
        "5,000 sparse fields": {"more": """concat(',"field', hash(i, 15) % 5000, '":', i % 100)"""},
    }
    for name, changed in shapes.items():
        logs = [synthetic_logs.write(folder / f"{events}.json", "eve", events, **changed) for events in (500_000, 2_000_000)]
        small, large = in_turns([analysis(in_small_files(log) if name.startswith("Files") else log) for log in logs], rounds=1)
        yield [name, small, large, f"{large.seconds / small.seconds:.1f}"]


def main(arguments: list[str], folder: Path) -> None:
    match arguments:
        case ["synthetic", eve, fast]:
            synthetic(eve, fast)
        case ["real"]:
            print_table(["", "Events", "DuckDB", "SAL", "Times as fast", "Bytes an event"], real(folder))
        case ["flat"]:
            print_table(["", "500,000 events", "2 million", "Time grows"], flat(folder))
        case ["start"]:
            [samples] = in_turns([[SAL, "analyze", ROOT / "samples/alerts", "--timezone", "UTC"]], rounds=11)
            print(f"`./sal analyze samples/alerts` takes {samples.seconds:.2f} s once built, as the median of 11 runs.")
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1:], Path(scratch))
