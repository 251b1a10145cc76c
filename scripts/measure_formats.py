#!/usr/bin/env python3
"""Measure how fast each format is read and stored, on synthetic events. It needs 1 GB of temporary space.

    measure_formats.py [--runs N] [FORMAT...]

A run is the whole process `sal analyze FILE --module aggregate`. A file repeats 100,000 different events, which is more
than a segment holds, up to 2 million events or 1 GB. It exits 1 if a format reaches neither 200,000 events nor 100 MB a second.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

SAL = Path(__file__).resolve().parent.parent / "sal"
DIFFERENT = 100_000
MOST_EVENTS = 2_000_000
MOST_BYTES = 10**9
PATTERNS = """
match: '%{TIMESTAMP_ISO8601:creation_time} %{WORD:outcome} user=%{USER:target_user} from %{IP:source_address}:%{INT:source_port} .*'
"""
ZEEK_HEADER = (
    "#separator \\x09\n#path\tconn\n"
    "#fields\tts\tuid\tid.orig_h\tid.orig_p\tid.resp_h\tid.resp_p\tproto\tservice\tduration\torig_bytes\tconn_state\ttunnel_parents\n"
    "#types\ttime\tstring\taddr\tport\taddr\tport\tenum\tstring\tinterval\tcount\tstring\tset[string]\n")
SYSMON = {"UtcTime": "%(plain)s.000", "ProcessGuid": "{%(uid)s}", "ProcessId": "%(sport)d", "Image": "C:\\Windows\\app%(sid)d.exe",
          "CommandLine": "app%(sid)d.exe /in C:\\Users\\%(user)s\\%(uid)s.dat", "User": "CORP\\%(user)s", "IntegrityLevel": "Medium",
          "Hashes": "MD5=%(uid)s%(uid)s", "ParentImage": "C:\\Windows\\explorer.exe", "ParentProcessId": "%(size)d"}
CHANNEL = "Microsoft-Windows-Sysmon/Operational"
CEF = ("CEF:0|Acme|Wall|1.0|%(sid)d|%(text)s|7|rt=%(month)s 2026 %(clock)s src=%(src)s spt=%(sport)d dst=%(dst)s dpt=%(dport)d "
       "proto=TCP suser=%(user)s act=blocked cs1Label=Rule cs1=inbound web externalId=%(n)d msg=Seen %(size)d bytes")


def as_json(record: dict[str, object]) -> str:
    """Text such as "#size" stands for a number."""
    text = json.dumps(record, separators=(",", ":"))
    for name in ("sport", "dport", "sid", "size", "n", "millis"):
        text = text.replace(f'"#{name}"', f"%({name})d")
    return text.replace('"#epoch"', "%(epoch).6f")


ECS: dict[str, object] = {
    "@timestamp": "%(iso)s", "ecs": {"version": "8.0.0"}, "event": {"kind": "alert", "module": "suricata", "severity": 2},
    "rule": {"id": "%(sid)d", "name": "%(text)s"}, "source": {"ip": "%(src)s", "port": "#sport", "bytes": "#size"},
    "destination": {"ip": "%(dst)s", "port": "#dport"}, "network": {"transport": "tcp"}}

# A header, and the template of a line.
FORMATS = {
    "syslog-sshd": ("", "%(month)s %(clock)s %(host)s sshd[%(size)d]: Failed password for %(user)s from %(src)s port %(sport)d ssh2"),
    "syslog-5424": ("", '<134>1 %(iso)s %(host)s app %(size)d ID7 [meta@32473 id="%(n)d" ip="%(src)s"] %(text)s for %(user)s'),
    "cisco-asa": ("", "<166>%(month)s %(clock)s fw %%ASA-6-302013: Built inbound TCP connection %(n)d for outside:%(src)s/%(sport)d "
                  "(%(src)s/%(sport)d) to inside:%(dst)s/%(dport)d (%(dst)s/%(dport)d)"),
    "cef": ("", "<14>%(month)s %(clock)s fw " + CEF),
    "leef": ("", "LEEF:1.0|Acme|Wall|1.0|%(text)s|devTime=%(month)s 2026 %(clock)s\tdevTimeFormat=MMM dd yyyy HH:mm:ss\tsrc=%(src)s\t"
             "srcPort=%(sport)d\tdst=%(dst)s\tdstPort=%(dport)d\tsev=5\tusrName=%(user)s\tproto=TCP"),
    "snort-csv": ("", '03/09-%(clock)s.250000 ,1,%(sid)d,1,"%(text)s",TCP,%(src)s,%(sport)d,%(dst)s,%(dport)d,%(size)d,Misc,2,alert,Allow'),
    "snort-json": ("", as_json({"timestamp": "03/09-%(clock)s.250000", "pkt_num": "#n", "msg": "%(text)s", "proto": "TCP",
                                "src_ap": "%(src)s:%(sport)d", "dst_ap": "%(dst)s:%(dport)d", "rule": "1:%(sid)d:1", "action": "allow"})),
    "snort-fast": ("", "03/09-%(clock)s.250000  [**] [1:%(sid)d:1] %(text)s [**] [Priority: 2] {TCP} %(src)s:%(sport)d -> %(dst)s:80"),
    "eve": ("", as_json({"timestamp": "%(iso)s", "flow_id": "#n", "event_type": "alert", "src_ip": "%(src)s", "src_port": "#sport",
                         "dest_ip": "%(dst)s", "dest_port": "#dport", "proto": "TCP",
                         "alert": {"signature_id": "#sid", "signature": "%(text)s", "severity": 2}})),
    "wazuh": ("", as_json({"timestamp": "%(iso)s", "rule": {"level": 5, "description": "%(text)s", "id": "%(sid)d", "groups": ["sshd"]},
                           "agent": {"id": "001", "name": "%(host)s", "ip": "%(dst)s"}, "id": "%(n)d", "data": {"srcip": "%(src)s"}})),
    "cee": ("", "<13>%(month)s %(clock)s %(host)s app: @cee:" + as_json({"classification_text": "%(text)s", "source_address": "%(src)s"})),
    "zeek-tsv": (ZEEK_HEADER, "%(epoch).6f\tC%(uid)s\t%(src)s\t%(sport)d\t%(dst)s\t%(dport)d\ttcp\thttp\t0.%(sport)d\t%(size)d\tSF\t-"),
    "zeek-json": ("", as_json({"ts": "#epoch", "uid": "C%(uid)s", "id.orig_h": "%(src)s", "id.orig_p": "#sport", "id.resp_h": "%(dst)s",
                               "id.resp_p": "#dport", "proto": "tcp", "orig_bytes": "#size", "conn_state": "SF"})),
    "idmefv2": ("", as_json({"Version": "2.D.V08", "ID": "%(uid)s", "CreateTime": "%(iso)s", "Description": "%(text)s", "Priority": "Low",
                             "Analyzer": {"Name": "%(host)s"}, "Source": [{"IP": "%(src)s"}],
                             "Target": [{"IP": "%(dst)s", "Port": ["#dport"]}]})),
    "ecs": ("", as_json(ECS)),
    "ocsf": ("", as_json({"class_uid": 2004, "time": "#millis", "severity_id": 3, "finding_info": {"title": "%(text)s", "uid": "%(uid)s"},
                          "metadata": {"version": "1.3.0", "product": {"name": "Wall"}},
                          "src_endpoint": {"ip": "%(src)s", "port": "#sport"}, "dst_endpoint": {"ip": "%(dst)s", "port": "#dport"},
                          "observables": [{"name": "src_endpoint.ip", "type_id": 2, "value": "%(src)s"}]})),
    "windows-json": ("", as_json({"Event": {"System": {
        "Provider": {"#attributes": {"Name": "Microsoft-Windows-Sysmon"}}, "EventID": 1, "EventRecordID": "#n", "Channel": CHANNEL,
        "TimeCreated": {"#attributes": {"SystemTime": "%(iso)s"}}, "Computer": "%(host)s"}, "EventData": SYSMON}})),
    "winlogbeat": ("", as_json({"@timestamp": "%(iso)s", "ecs": {"version": "8.0.0"}, "winlog": {
        "provider_name": "Microsoft-Windows-Sysmon", "event_id": "1", "record_id": "#n", "channel": CHANNEL, "computer_name": "%(host)s",
        "event_data": SYSMON}})),
    "windows-xml": ("", "<Event xmlns='http://schemas.microsoft.com/win/2004/08/events/event'><System><Provider Name='Sysmon'/>"
                    "<EventID>1</EventID><TimeCreated SystemTime='%(iso)s'/><EventRecordID>%(n)d</EventRecordID>"
                    f"<Channel>{CHANNEL}</Channel><Computer>%(host)s</Computer></System><EventData>"
                    + "".join(f"<Data Name='{name}'>{value}</Data>" for name, value in SYSMON.items()) + "</EventData></Event>"),
    "splunk": ("", as_json({"preview": False, "result": {"_raw": CEF, "_time": "%(iso)s", "host": "fw", "sourcetype": "cef"}})),
    "elasticsearch": ("", as_json({"_index": "alerts", "_id": "%(uid)s", "_source": ECS})),
    "csv-aliases": ("Timestamp,Src IP,Src Port,Dst IP,Dst Port,Alert,Bytes\n",
                    '%(plain)s,%(src)s,%(sport)d,%(dst)s,80,"%(text)s",%(size)d'),
    "json-aliases": ("", as_json({"time": "%(iso)s", "client_ip": "%(src)s", "server_ip": "%(dst)s", "alert": "%(text)s", "n": "#n"})),
    "patterns": ("", "%(iso)s denied user=%(user)s from %(src)s:%(sport)d to vault %(host)s"),
}


def events() -> Iterator[dict[str, object]]:
    dice = random.Random(1)
    for n in range(DIFFERENT):
        epoch = 1_773_014_400 + n * 0.5 + dice.random()
        at, sid = datetime.fromtimestamp(epoch, UTC), dice.randrange(800)
        yield {"n": n, "epoch": epoch, "millis": int(epoch * 1000), "iso": f"{at:%FT%T.%fZ}", "plain": f"{at:%F %T}",
               "month": f"{at:%b %d}", "clock": f"{at:%H:%M:%S}", "sid": sid, "text": f"EXPLOIT Possible attack of kind {sid}",
               "src": f"198.18.{dice.randrange(40)}.{dice.randrange(256)}", "dst": f"10.0.0.{dice.randrange(200)}",
               "sport": dice.randrange(1024, 65536), "dport": dice.choice([22, 80, 443, 445]), "size": dice.randrange(30_000),
               "user": f"user{dice.randrange(2000)}", "host": f"host{dice.randrange(300)}", "uid": f"{dice.getrandbits(64):016x}"}


def seconds(log: Path, count: int, *options: object) -> float:
    start = time.monotonic()
    done = subprocess.run([SAL, "analyze", log, "--module", "aggregate", "--output", "json", "--top", "1", *map(str, options)],
                          capture_output=True, check=True)
    taken, report = time.monotonic() - start, json.loads(done.stdout)
    if (report["events"], report["rejected"]) != (count, 0):
        sys.exit(f"{report['events']} of {count} events were read: {done.stderr.decode()[:500]}")
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("formats", nargs="*", metavar="FORMAT", default=list(FORMATS), help=", ".join(FORMATS))
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    values, slow = list(events()), []
    with tempfile.TemporaryDirectory() as folder:
        log, patterns = Path(folder, "log"), Path(folder, "patterns.yaml")
        patterns.write_text(PATTERNS)
        print("| Format | Bytes an event | Events a second | MB a second |\n|---|---|---|---|")
        for name in options.formats:
            header, template = FORMATS[name]
            block = "".join(template % event + "\n" for event in values).encode()
            repeats = min(MOST_EVENTS // DIFFERENT, MOST_BYTES // len(block))
            with log.open("wb") as out:
                out.writelines([header.encode(), *[block] * repeats])
            count, extra = repeats * DIFFERENT, ["--patterns", patterns] if name == "patterns" else []
            taken = statistics.median(seconds(log, count, *extra) for _ in range(options.runs))
            rate, megabytes = count / taken, repeats * len(block) / taken / 1e6
            print(f"| `{name}` | {len(block) // DIFFERENT} | {round(rate, -3):,.0f} | {megabytes:.0f} |", flush=True)
            slow += [name] if rate < 200_000 and megabytes < 100 else []
    if slow:
        sys.exit(f"too slow: {' '.join(slow)}")


if __name__ == "__main__":
    main()
