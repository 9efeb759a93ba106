"""A tab that Playwright leaves alone. Its own count as always in sight, and so never freeze."""

import json
from itertools import count

from tests.process.visitor import eventually


class BareTab:
    def __init__(self, screen):
        """It shows the screen's page, to the same viewer."""
        context = screen.page.context
        self._browser = browser = context.browser.new_browser_cdp_session()
        self._context = browser.send("Target.createBrowserContext")
        browser.send("Storage.setCookies", {"cookies": context.cookies(), **self._context})
        target = browser.send("Target.createTarget", {"url": screen.page.url, **self._context})
        self._session = browser.send("Target.attachToTarget", target)
        self._numbers, self._replies = count(), {}
        browser.on("Target.receivedMessageFromTarget", self._receive)

    def _receive(self, event):
        reply = json.loads(event["message"])
        self._replies[reply.get("id")] = reply

    def send(self, method, **params):
        number = next(self._numbers)
        message = json.dumps({"id": number, "method": method, "params": params})
        self._browser.send("Target.sendMessageToTarget", {"message": message, **self._session})
        # Playwright hands over events only during a call.
        eventually(lambda: self._browser.send("Browser.getVersion") and number in self._replies)
        return self._replies[number].get("result")

    def evaluate(self, expression):
        """None while the page is still on its way."""
        reply = self.send("Runtime.evaluate", expression=expression, returnByValue=True)
        return reply and reply["result"].get("value")

    def close(self):
        self._browser.send("Target.disposeBrowserContext", self._context)
