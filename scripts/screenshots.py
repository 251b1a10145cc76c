#!/usr/bin/env python3
"""Take screenshots of the web application. It needs the package selenium, and chromium with its driver.

    screenshots.py                  the README's, of the samples
    screenshots.py FOLDER PATH...   every page, light and dark, at 1280 and 1920 pixels, with these logs
"""

import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.webelement import WebElement

ROOT = Path(__file__).resolve().parent.parent
PASSWORD = secrets.token_hex(12)
PAGES = ("", "incidents", "search", "network", "jobs", "suppressions", "rules", "feeds", "sources", "import",
         "environment", "modules", "access", "audit")
IDLE = "const clients = window.Vaadin?.Flow?.clients; return clients && Object.values(clients).every(c => !c.isActive?.())"


@contextmanager
def serving(logs: list[str]) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as data:
        subprocess.run([ROOT / "sal", "ingest", *logs, "--data", data], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        server = subprocess.Popen([ROOT / "sal", "serve", "--data", data, "--port", "0"], stderr=subprocess.PIPE, text=True,
                                  env={**os.environ, "SAL_ADMIN_PASSWORD": PASSWORD})
        try:
            yield next(found[1] for line in server.stderr or [] if (found := re.search(r"serving .* at (\S+)$", line)))
        finally:
            server.kill()
            server.wait()


class Browser:
    def __init__(self, address: str) -> None:
        options = webdriver.ChromeOptions()
        for flag in ("--headless", "--disable-background-networking", "--disable-component-update", "--no-first-run"):
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        self.address = address
        self.driver = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
        self.driver.implicitly_wait(120)
        self.driver.get(address)
        self.find("[name=name]").send_keys("admin")
        self.find("[name=password]").send_keys(PASSWORD + "\n")
        self.find(".page")

    def find(self, selector: str) -> WebElement:
        return self.driver.find_element("css selector", selector)

    def open(self, page: str) -> None:
        self.driver.get(f"{self.address}/{page}")
        self.find(".page h1")

    def shoot(self, file: Path, theme: str, width: int) -> None:
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                    {"width": width, "height": width * 5 // 8, "deviceScaleFactor": 1, "mobile": False})
        self.driver.execute_script("document.documentElement.setAttribute('theme', arguments[0])", theme)
        while not self.driver.execute_script(IDLE):
            time.sleep(0.1)
        time.sleep(0.7)
        self.driver.save_screenshot(file)

    def best_incident(self) -> str:
        self.open("incidents")
        return str(self.find("a.incident").get_dom_attribute("href"))


def readme(browser: Browser) -> None:
    browser.open("environment")
    browser.find("vaadin-upload").shadow_root.find_element("css selector", "input").send_keys(str(ROOT / "samples/network.yaml"))
    browser.find("td")
    time.sleep(3)
    story = browser.best_incident()
    browser.shoot(ROOT / "docs/queue.png", "light", 1280)
    browser.open(story)
    browser.shoot(ROOT / "docs/story.png", "dark", 1280)


def every_page(browser: Browser, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for page in (*PAGES, browser.best_incident()):
        browser.open(page)
        for theme, width in (("light", 1280), ("dark", 1280), ("dark", 1920), ("light", 1920)):
            browser.shoot(folder / f"{'story' if '/' in page else page or 'overview'}-{theme}-{width}.png", theme, width)


if __name__ == "__main__":
    if len(sys.argv) == 2:
        sys.exit(__doc__)
    with serving([str(Path(log).resolve()) for log in sys.argv[2:]] or ["samples/alerts"]) as server_address:
        chromium = Browser(server_address)
        try:
            every_page(chromium, Path(sys.argv[1])) if sys.argv[1:] else readme(chromium)
        finally:
            chromium.driver.quit()
