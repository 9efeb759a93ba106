"""A dialog, filled in and sent as a browser would send it."""

from html.parser import HTMLParser
from urllib.parse import parse_qs
from uuid import uuid4

from tests.sept import fingerprint, text


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.select = {}, None

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "select":
            self.select = given["name"]
        elif tag == "option" and ("selected" in given or self.select not in self.values):
            self.values[self.select] = [given["value"]]
        elif tag == "input" and "name" in given:
            ticks = given.get("type") in ("checkbox", "radio")
            if not ticks or "checked" in given:
                value = given.get("value", "on" if ticks else "")
                self.values.setdefault(given["name"], []).append(value)


class Dialog:
    def __init__(self, person, action, *targets, **values):
        self.person = person
        self._show(person.send(action, *targets, open=1, **values))

    def press(self, do="", **values):
        """`do` is a button's own command, and `values` are what is typed or pressed."""
        data = self.values | {"key": uuid4().hex} | values | parse_qs(do)
        url = self.person.sept.url("commands")
        self._show(self.person.post(url, data, headers={"HX-Request": "true"}))
        return self

    def apply(self):
        """Accept the preview, if it is showing one."""
        if not (self.saved or self.refusal):
            self.press(previewed=fingerprint(self.page), reason="A mistake")
        return self

    def _show(self, response):
        self.page, self.saved = text(response), "Scarbook-Saved" in response
        self.refusal = response.get("Scarbook-Refusal")
        fields = _Fields()
        fields.feed(response.content.decode())
        # A refusal that is only a notice leaves the dialog as it was.
        self.values = fields.values or getattr(self, "values", {})
