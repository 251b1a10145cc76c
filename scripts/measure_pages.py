#!/usr/bin/env python3
"""Time the pages in a browser, from a click until they show. It needs what screenshots.py needs.

    measure_pages.py EVE_LOG [PICTURE]    adds an attack of 400,000 alerts; PICTURE gets a screenshot of it
"""

import json
import statistics
import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

from measuring import print_table
from screenshots import Browser, serving

RUNS = 5
SWEPT = 400_000
UNTIL_SHOWN = """
const [link, shown, done] = arguments;
const start = performance.now();
document.querySelector(link).click();
const look = () => requestAnimationFrame(() => (document.querySelector(shown) ? done(performance.now() - start) : look()));
look();"""
STEPS = {
    "The queue": ("nav a[href=incidents]", ".heading ~ .queue a.incident"),
    "The best story": ("a.incident", "sal-story canvas"),
    "A search of all events": ("nav a[href=search]", ".filling vaadin-grid button.time"),
    "A search for one value": (".top a.text", ".heading a[href^=suppressions]"),
}


def write_attack(log: Path, file: Path) -> None:
    """A sweep of 1,000 hosts for half an hour, and a break-in that moves on from one of them."""
    with log.open() as lines:
        start = datetime.fromisoformat(json.loads(next(lines))["timestamp"]) + timedelta(hours=1)
    rows = [(n * 1800 / SWEPT, f"ET SCAN Probe for service {n % 4}", "203.0.113.66", f"10.9.{n // 400 // 250}.{n // 400 % 250 + 1}")
            for n in range(SWEPT)]
    rows += [(1900, "ET EXPLOIT Remote code execution", "203.0.113.66", "10.9.0.7"),
             (1960, "Web shell uploaded", "203.0.113.66", "10.9.0.7"),
             (2500, "PsExec service installed", "10.9.0.7", "10.8.0.1")]
    file.write_text("creation_time,classification_text,source_address,target_address,severity\n" + "".join(
        f"{(start + timedelta(seconds=at)).isoformat()},{text},{source},{target},{'medium' if 'SCAN' in text else 'high'}\n"
        for at, text, source, target in rows))


def measure(browser: Browser) -> None:
    story = browser.best_incident()
    browser.open("modules")
    millis: dict[str, list[float]] = {step: [] for step in STEPS}
    for _ in range(RUNS):
        for step, selectors in STEPS.items():
            millis[step].append(browser.driver.execute_async_script(UNTIL_SHOWN, *selectors))
            time.sleep(2)
    print_table(["", "Median of five", "The first time"],
                ([step, f"{statistics.median(times):,.0f} ms", f"{times[0]:,.0f} ms"] for step, times in millis.items()))
    browser.open(story)
    print(browser.find(".facts").text.replace("\n", ", "), file=sys.stderr)
    if len(sys.argv) > 2:
        browser.shoot(Path(sys.argv[2]), "light", 1280)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        write_attack(Path(sys.argv[1]), Path(folder, "attack.csv"))
        with serving([str(Path(sys.argv[1]).resolve()), f"{folder}/attack.csv"]) as address:
            chromium = Browser(address)
            try:
                measure(chromium)
            finally:
                chromium.driver.quit()
