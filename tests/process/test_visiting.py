"""A character goes from one real installation to another and home again, twice over."""

import json
import re
from contextlib import closing
from html import unescape

import pytest

from tests.process.visitor import Visitor
from tests.programs import Server, scarbook
from tests.sept import form_of

JORY = "Silent Jory"


class Storyteller(Visitor):
    def press(self, address, **data):
        return self.post(address, data=data, headers=self.csrf)

    @property
    def visitors(self):
        return self.commands.replace("commands", "visitors")

    def download(self, page):
        return self.get(re.search(r'href="([^"]+(papers|return)\.json)"', page.text)[1]).content

    def preview(self, file):
        return self.post(self.visitors, files={"file": ("file.json", file)}, headers=self.csrf)

    def bring_in(self, file):
        shown = unescape_values(form_of(self.preview(file).text))
        return self.press(self.visitors, text=shown["text"], previewed=shown["previewed"])

    def does(self, action, **values):
        reply = self.command(action, **values)
        assert "Scarbook-Saved" in reply.headers, reply.text


def unescape_values(form):
    return {name: unescape(values[0]) for name, values in form.items()}


@pytest.mark.night
def test_there_and_back_twice(serve, tmp_path):
    first = serve("--demo")
    with (
        Server(tmp_path / "elsewhere", "--demo") as second,
        closing(Storyteller(first, "Storyteller")) as home,
        closing(Storyteller(second, "Storyteller")) as host,
    ):
        jory = home.uuid_of(JORY)
        for rage_spent, chop in enumerate(("tied", "lost"), 1):
            papers = home.download(home.press(home.visitors, character=jory))
            assert len(json.loads(papers)["scars"]) == rage_spent - 1
            card = host.bring_in(papers)
            guest = re.search(r"characters/([^/]+)/card", str(card.url))[1]
            host.does("add", characters=guest)
            marked = len(json.loads(papers)["wounds"]["marks"])
            host.does("hit", target=guest, aggravated=8 - marked)
            host.does("rage_heal", target=guest)
            host.does("rage_heal_scar", target=guest, chop=chop)
            host.does("no_frenzy", target=guest)

            returned = host.download(host.press(f"{host.visitors}guests/{guest}/"))
            assert json.loads(returned)["wounds"]["rage_spent"] == rage_spent
            assert "The return is in" in home.bring_in(returned).text
            assert "brought in already" in home.preview(returned).text

        log = home.get(home.commands.replace("commands", "scars"), params={"q": JORY}).text
        assert re.findall(r"<td >(\w+)</td>", log) == ["Major", "Minor"]
        assert log.count("Away, in Sept of the Iron Lake") == 2
        for server in (first, second):
            verified = scarbook(server.env, "verify")
            assert verified.returncode == 0, verified.stdout + verified.stderr
