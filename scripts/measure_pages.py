#!/usr/bin/env python3
"""Time the pages in a browser, from a click until they show. It needs what screenshots.py needs.

    measure_pages.py LOG [PICTURE]    PICTURE gets a screenshot of the best incident
"""

import statistics
import sys
import time
from pathlib import Path

from screenshots import Browser, serving

RUNS = 5
UNTIL_SHOWN = """
const [link, shown, done] = arguments;
const start = performance.now();
document.querySelector(link).click();
const look = () => requestAnimationFrame(() => (document.querySelector(shown) ? done(performance.now() - start) : look()));
look();"""
STEPS = {
    "the queue": ("nav a[href=incidents]", ".heading ~ .queue a.incident"),
    "the best story": ("a.incident", "sal-story canvas"),
    "a search of all events": ("nav a[href=search]", ".filling vaadin-grid button.time"),
    "a search for one value": (".top a.text", ".heading a[href^=suppressions]"),
}


def measure(browser: Browser) -> None:
    story = browser.best_incident()
    browser.open("modules")
    millis: dict[str, list[float]] = {step: [] for step in STEPS}
    for _ in range(RUNS):
        for step, selectors in STEPS.items():
            millis[step].append(browser.driver.execute_async_script(UNTIL_SHOWN, *selectors))
            time.sleep(2)
    for step, times in millis.items():
        print(f"{statistics.median(times):6.0f} ms, the first time {times[0]:5.0f} ms  {step}")
    browser.open(story)
    print(browser.find(".facts").text.replace("\n", ", "))
    if len(sys.argv) > 2:
        browser.shoot(Path(sys.argv[2]), "light", 1280)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with serving([str(Path(sys.argv[1]).resolve())]) as address:
        chromium = Browser(address)
        try:
            measure(chromium)
        finally:
            chromium.driver.quit()
