"""Starting WebKit and Firefox, so that each reaches one server on loopback and nothing else.

Given a driver's path, Selenium neither looks for a download nor reports its use.
"""

import os
import shutil
import socket
import warnings
from contextlib import contextmanager
from glob import glob

from selenium import webdriver

from tests.browser.screen import HOST
from tests.conftest import lacks

MINIBROWSER = "/usr/lib/*/webkit2gtk-4.1/MiniBrowser"


def program(name):
    return shutil.which(name) or lacks(f"{name}: run these tests with .ci/browsers")


def homed_in(folder):
    """Settings, caches and downloads stay out of the tester's own home."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    return inherited | {"HOME": str(folder)}


@contextmanager
def webkit(network, folder, script):
    if not os.environ.get("DISPLAY"):
        lacks("a display: run these tests with .ci/browsers")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = next(iter(glob(MINIBROWSER)), "") or lacks("WebKit's MiniBrowser")
    # It cannot be told where a name leads. As its proxy, the relay takes every name to the server.
    for argument in ("--automation", f"--proxy={network.url}"):
        options.add_argument(argument)
    # The driver needs scripts of its own, so only the page's are turned off.
    options.add_argument(f"--enable-javascript-markup={str(script).lower()}")
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=homed_in(folder))
    # Selenium's own class for WebKit calls Selenium in a way that it has deprecated.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        driver = webdriver.WebKitGTK(options, service)
    with driver:
        yield driver


@contextmanager
def firefox(network, folder, script):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(program("geckodriver"), env=homed_in(folder))
    # Whatever it would ask of any other host goes to a port that is held, but never opened.
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        host, port = dead_end.getsockname()
        preferences = {
            "javascript.enabled": script,
            "network.dns.localDomains": HOST,
            "network.dns.native-is-localhost": True,
            "network.proxy.type": 1,
            "network.proxy.socks": host,
            "network.proxy.socks_port": port,
            "network.proxy.no_proxies_on": HOST,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
        }
        for name, value in preferences.items():
            options.set_preference(name, value)
        with webdriver.Firefox(options, service) as driver:
            yield driver
