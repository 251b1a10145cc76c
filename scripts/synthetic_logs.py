#!/usr/bin/env python3
"""Write a busy sensor's log, which holds no attack. It needs the package duckdb.

    synthetic_logs.py eve|fast EVENTS FILE

Fifty alerts a second come in overlapping bursts of about twenty, slightly out of order. Their 800 signatures, 100,000 sources
and 2,000 targets follow Zipf's law. A fifth of the bursts come from inside.
"""

import re
import sys
from pathlib import Path

import duckdb

WORDS = "Scan Exploit Login Shell Trojan Upload Policy Header Packet Session Script Remote Unusual Malformed Bypass Transfer".split()
CLASSES = ["Web Application Attack", "Potentially Bad Traffic", "Misc activity", "A Network Trojan was detected",
           "Attempted Information Leak", "Generic Protocol Command Decode"]
LINES = {
    "fast": "<strftime(t, '%m/%d/%Y-%H:%M:%S.%f')>  [**] [1:<sid>:<rule % 7 + 1>] <text> [**] [Classification: <class>] "
            "[Priority: <rule % 3 + 1>] {TCP} <source>:<sport> -> <target>:<dport>",
    "eve": """{"timestamp":"<strftime(t, '%Y-%m-%dT%H:%M:%S.%f')>+0000","flow_id":<hash(i, 8) % 2000000000000000>,"in_iface":"ens3","""
           '"event_type":"alert","src_ip":"<source>","src_port":<sport>,"dest_ip":"<target>","dest_port":<dport>,"proto":"TCP",'
           '"alert":{"action":"allowed","gid":1,"signature_id":<sid>,"rev":<rule % 7 + 1>,"signature":"<text>","category":"<class>",'
           '"severity":<rule % 3 + 1>,"metadata":{"updated_at":["<2010 + rule % 15>_03_09"],"attack_target":["Server"]}},'
           '"flow":{"pkts_toserver":<hash(i, 9) % 9 + 1>,"pkts_toclient":<hash(i, 10) % 9>,"bytes_toserver":<hash(i, 11) % 1500>,'
           '"bytes_toclient":<hash(i, 12) % 1500>,'
           """"start":"<strftime(t - to_microseconds((hash(i, 13) % 90000)::INT), '%Y-%m-%dT%H:%M:%S.%f')>+0000"}<more>}""",
}


def inside(rank: str) -> str:
    return f"concat('10.', {rank} % 8, '.0.', {rank} // 8 + 1)"


def write(file: Path, form: str, events: int, **changed: str) -> Path:
    """A column may be changed to other SQL, in which `i` is the row's number."""
    words = ", ".join(f"{WORDS}[(hash(rule, {place}) % {len(WORDS)})::INT + 1]" for place in range(5))
    columns = {
        "t": "TIMESTAMP '2026-03-09' + to_microseconds(i * 20000 + (hash(i, 4) % 500000)::INT)",
        "rule": "zipf(800, burst, 1)",
        "source": f"CASE WHEN hash(burst, 5) % 5 = 0 THEN {inside('zipf(2000, burst, 6)')} ELSE "
                  "concat('100.', 64 + far % 64, '.', far // 64 % 256, '.', far // 16384 % 254 + 1) END",
        "target": inside("zipf(2000, burst, 3)"),
        "sid": "2000000 + rule * 41",
        "text": f"concat_ws(' ', 'LAB', {words}, rule)",
        "class": f"{CLASSES}[rule % {len(CLASSES)} + 1]",
        "sport": "32768 + hash(i, 7) % 28000",
        "dport": "[22, 25, 53, 80, 443, 445, 3306, 3389][rule // 3 % 8 + 1]",
        "more": "''",
    } | changed
    pieces = re.split(r"<(.*?)>", LINES[form])
    line = ", ".join(piece if place % 2 else f"'{piece}'" for place, piece in enumerate(pieces))
    with duckdb.connect() as database:
        database.execute("SET enable_progress_bar = false")
        database.execute("CREATE MACRO zipf(n, burst, salt) AS floor(pow(n, hash(burst * 16 + salt) / pow(2, 64)))::INT")
        database.execute(f"""
            COPY (SELECT concat({line}) FROM (SELECT *, {", ".join(f'{sql} AS "{name}"' for name, sql in columns.items())} FROM (
                SELECT range AS i, i // 20 + (hash(i) % 16)::INT AS burst, hash(zipf(100000, burst, 2)) AS far FROM range({events}))))
            TO ? (FORMAT csv, HEADER false, QUOTE '', DELIMITER '\t')""", [str(file)])
    return file


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in LINES:
        sys.exit(__doc__)
    write(Path(sys.argv[3]), sys.argv[1], int(sys.argv[2]))
