#!/usr/bin/env python3
"""Measure a server on loopback.

    measure_server.py load EVE_LOG [RATE]    two minutes of requests, at RATE events a second or as fast as it takes them
    measure_server.py lag EVE_LOG            how soon a new attack is an incident, with a million events stored
"""

import http.client
import itertools
import json
import mmap
import os
import re
import secrets
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from measuring import SAL

TOKEN = secrets.token_hex(24)
SECONDS = 120
SENDERS = 3
REQUEST_BYTES = 3 << 20
ATTACK = ("EXPLOIT Remote code execution attempt", "MALWARE Reverse shell", "EXPLOIT Privilege escalation")


@contextmanager
def serving(data: Path) -> Iterator[int]:
    """Gives the port, and ends with a kill."""
    process = subprocess.Popen([SAL, "serve", "--data", data, "--port", "0"], stderr=subprocess.PIPE, text=True,
                               env={**os.environ, "SAL_ADMIN_TOKEN": TOKEN})
    try:
        for line in process.stderr or []:
            if found := re.search(r"serving .*:(\d+)$", line):
                yield int(found[1])
                return
        sys.exit("the server did not start")
    finally:
        process.kill()
        process.wait()


def call(port: int, path: str, body: bytes | memoryview | None = None, key: str = "") -> dict[str, Any]:
    headers = {"Authorization": f"Bearer {TOKEN}", **({"Idempotency-Key": key} if key else {})}
    while True:
        connection = http.client.HTTPConnection("127.0.0.1", port)
        connection.request("GET" if body is None else "POST", f"/api/v1/{path}", body, headers)
        response = connection.getresponse()
        answer: dict[str, Any] = json.loads(response.read())
        connection.close()
        if response.status == 200:
            return answer
        if response.status != 429:
            sys.exit(f"{path} answered {answer}")
        time.sleep(float(response.headers["Retry-After"]))


def bodies(log: Path) -> list[memoryview]:
    with log.open("rb") as file:
        content = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
    ends = [content.rfind(b"\n", 0, at) + 1 for at in range(0, len(content), REQUEST_BYTES)]
    return [memoryview(content)[start:end] for start, end in itertools.pairwise(ends)]


def wait_until_covered(port: int, events: int) -> float:
    start = time.monotonic()
    while call(port, "incidents?top=0")["events"] < events:
        time.sleep(0.05)
    return time.monotonic() - start


def load(log: Path, data: Path, rate: float) -> None:
    requests, lock = enumerate(itertools.cycle(bodies(log))), threading.Lock()
    acknowledged: list[tuple[float, int]] = []
    with serving(data) as port, ThreadPoolExecutor(SENDERS) as senders:
        start = time.monotonic()

        def send() -> None:
            while (now := time.monotonic() - start) < SECONDS:
                time.sleep(max(0, sum(count for _, count in acknowledged) / rate - now))
                with lock:
                    number, body = next(requests)
                stored = call(port, "events", body, f"request-{number}")["stored"]
                acknowledged.append((time.monotonic() - start, stored))

        sending, answers = [senders.submit(send) for _ in range(SENDERS)], set()
        while not all(sender.done() for sender in sending):
            answers.add(call(port, "incidents?top=0")["events"])
            time.sleep(0.5)
        for sender in sending:
            sender.result()
        seconds, total = time.monotonic() - start, sum(count for _, count in acknowledged)
        tens = [sum(count for at, count in acknowledged if at // 10 == ten) // 10 for ten in range(SECONDS // 10)]
        print(f"It acknowledges {total / seconds:,.0f} events a second, and {min(tens[3:]):,} in the slowest ten seconds after"
              f" the first thirty. It correlates {len(answers) - 1} times meanwhile,"
              f" and has covered the last event {wait_until_covered(port, total):.0f} s later.")
    kept = int(subprocess.run([SAL, "query", "--count", "--data", data], check=True, stdout=subprocess.PIPE).stdout)
    if kept != total:
        sys.exit(f"{kept:,} events are there after a kill, and {total:,} were acknowledged")
    print(f"After a kill, all {kept:,} are there.")


def attack(number: int, start: datetime) -> bytes:
    return "".join(json.dumps({
        "timestamp": (start + timedelta(minutes=step)).isoformat(), "event_type": "alert", "proto": "TCP",
        "src_ip": f"203.0.113.{number + 1}", "dest_ip": f"192.0.2.{number + 1}", "dest_port": 443,
        "alert": {"signature": f"{text} {number}", "signature_id": 9_000_000 + 10 * number + step, "severity": 1},
    }) + "\n" for step, text in enumerate(ATTACK)).encode()


def attack_lags(port: int, total: int, attacks: int) -> list[float]:
    latest = datetime.fromisoformat(call(port, "events?limit=1")["events"][0]["creation_time"])
    seconds = []
    for number in range(attacks):
        time.sleep(1)
        start = time.monotonic()
        total += call(port, "events", attack(number, latest))["stored"]
        wait_until_covered(port, total)
        seconds.append(time.monotonic() - start)
        if f"{ATTACK[0]} {number}" not in json.dumps(call(port, "incidents?top=2000")):
            sys.exit(f"attack {number} is not among the incidents")
    return seconds


def lag(log: Path, data: Path) -> None:
    with serving(data) as port:
        total = 0
        for body in bodies(log):
            total += call(port, "events", body)["stored"]
            if total >= 1_000_000:
                break
        wait_until_covered(port, total)
        seconds = attack_lags(port, total, 20)
        print(f"With {total:,} events stored, 20 attacks are incidents after a median of {statistics.median(seconds):.2f} s,"
              f" and at most {max(seconds):.2f} s.")


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in ("load", "lag"):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        if sys.argv[1] == "load":
            load(Path(sys.argv[2]), Path(folder), float(sys.argv[3]) if len(sys.argv) > 3 else float("inf"))
        else:
            lag(Path(sys.argv[2]), Path(folder))
