"""A browser under WebDriver, driven in the words that a person sees."""

import os
import time
from pathlib import Path

from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.screen import HOST

LAPTOP, PHONE = (1366, 660), (360, 740)
PATIENCE_SECONDS = 20
# Two presses closer than this would be one double click.
APART_SECONDS = 0.5
FIND = """const [selector, words] = arguments;
return [...document.querySelectorAll(selector)].find((each) =>
  each.getClientRects().length && each.textContent.includes(words)
  && !each.closest(".opening, [data-arming]"));"""
KINDS = {"bashing": "B", "lethal": "L", "aggravated": "A"}


class Window:
    def __init__(self, driver, network):
        self.driver, self.network = driver, network
        driver.set_page_load_timeout(PATIENCE_SECONDS)

    def enter(self, link, size):
        self.resize(*size)
        self.driver.get(self.network.printed(link).replace("127.0.0.1", HOST))
        self.press("", "main button")
        self.find("#live")
        return self

    def resize(self, width, height):
        self.driver.set_window_size(width, height)
        frame = self.run("return outerHeight - innerHeight")
        self.driver.set_window_size(width, height + frame)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, holds, what=""):
        """A page that is on its way, or being redrawn, fails a command that will soon work."""
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, [WebDriverException])
        return wait.until(lambda _: holds(), what)

    def find(self, selector, words=""):
        return self.until(lambda: self.run(FIND, selector, words), f"no {selector} says “{words}”")

    def until_gone(self, selector):
        self.until(lambda: not self.run(FIND, selector, ""), f"{selector} is still there")

    def until_value(self, name, value):
        read = f"return document.querySelector('[name={name}]').value"
        self.until(lambda: self.run(read) == value, f"{name} is not “{value}”")

    def press(self, words, selector="button"):
        self.find(selector, words).click()

    def press_later(self, words, selector="button"):
        time.sleep(APART_SECONDS)
        self.press(words, selector)

    def fill(self, name, value):
        box = self.driver.find_element(By.CSS_SELECTOR, f"main [name={name}]")
        box.clear()
        box.send_keys(value)

    def hit(self, name, weapon):
        self.press_later(name, "#cast label")
        self.press(weapon, "#weapons button")

    def expect_track(self, selector, words, marks):
        def shown():
            boxes = "return [...arguments[0].querySelectorAll('i')].map((box) => box.className)"
            classes = self.run(boxes, self.find(selector, words))
            return "".join(KINDS.get(name, "") for each in classes for name in each.split())

        self.until(lambda: shown() == marks, f"the track is not {marks}")

    def inspect(self, name):
        if folder := os.environ.get("SCARBOOK_TEST_SCREENSHOTS"):
            self.driver.save_screenshot(Path(folder, f"{self.driver.name}-{name}.png"))
        spilt = "const root = document.documentElement; return root.scrollWidth - root.clientWidth"
        assert self.run(spilt) <= 0, f"{name} scrolls sideways"
