import json
import os
import shutil

import pytest

from floorcert.reproduction.claims.claim import map_files, read_map
from floorcert.reproduction.workflow.origins import FORMAT, Folder, sha256

A4_TEXT = 688  # pixels between the margins of a printed page


@pytest.fixture(scope="session")
def claim_map(root):
    return read_map(map_files(root))


@pytest.fixture(scope="session")
def plant():
    """Write a result under a folder, with a record that says that the workflow built it."""

    def write(folder, target, text, **fields):
        results = Folder(folder / "results")
        for path in (results.locate(target), results.record(target)):
            path.parent.mkdir(parents=True, exist_ok=True)
        results.locate(target).write_text(text, encoding="utf-8")
        record = dict.fromkeys(["wildcards", "settings", "arguments", "inputs", "sources", "code", "changed"], {})  # noqa: RUF024
        record |= {
            "rule": "some_rule",
            "function": "some:function",
            "seed": 7,
            "commit": "abc0123456789",
            "made": "today",
        }
        record |= {
            "config": "",
            "format": FORMAT,
            "sha256": sha256(results.locate(target)),
            "versions": {"python": "3.11"},
        }
        results.record(target).write_text(json.dumps(record | fields))

    return write


@pytest.fixture(scope="session")
def needs():
    """The path of a program. Without it a test is skipped, except in CI."""

    def find(program):
        if not (path := shutil.which(program)):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not on PATH")
        return path

    return find


class Browser:
    """Chromium's driver, with what the tests of pages ask of it."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, path, address="", width=1280, media="screen", scheme="light"):
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": media, "features": features})
        self.driver.get("about:blank")
        self.driver.get(path.as_uri() + address)

    def __call__(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def each(self, selector, expression):
        return self(f"[...document.querySelectorAll(arguments[0])].map(one => {expression})", selector)

    def text(self, selector):
        return " ".join(self.each(selector, "one.innerText"))

    def cut_in_print(self, path):
        """The cells that would run off a printed page."""
        self.open(path, width=A4_TEXT, media="print")
        return list(
            filter(None, self.each("td, th", "one.getBoundingClientRect().right > innerWidth && one.innerText"))
        )

    def errors(self):
        return [entry for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]


@pytest.fixture(scope="session")
def browser(needs):
    selenium = pytest.importorskip("selenium.webdriver", reason="selenium is not installed")
    options = selenium.ChromeOptions()
    options.binary_location = needs("chromium")
    flags = "headless disable-gpu disable-quic disable-background-networking disable-component-update disable-sync"
    for flag in [*flags.split(), "hide-scrollbars"] + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    with selenium.Chrome(options, selenium.ChromeService(needs("chromedriver"))) as driver:
        yield Browser(driver)
