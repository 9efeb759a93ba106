"""With no script, Back can bring up a page whose key is spent."""

import re

from tests.forms.reading import untouched


def test_another_tap_from_it_counts_and_the_same_one_is_said_to_be_a_repeat(sept):
    key = re.search(r'name="key" value="([^"]+)"', sept.player.sheet)[1]
    for preset in ("Gun", "Fire"):
        sept.player.send("hit", htmx=False, key=key, preset=preset)
        assert "Saved." in sept.player.sheet
    sept.player.send("hit", htmx=False, key=key, preset="Fire")
    assert "had been sent already" in sept.player.sheet
    assert sept.marks("Ash") == "LLA"


def test_another_edit_from_it_is_saved_and_a_double_press_counts_once(sept):
    address = sept.url("edit_character", sept.find("Marta").uuid)
    shown = untouched(sept.storyteller.get(address), "name")
    before = sept.chronicle.entries.count()
    for edit in ({"pack": "Embers"}, {"name": "Clinker"}, {"name": "Clinker"}):
        assert sept.storyteller.post(address, shown | edit).status_code == 302
    assert sept.find("Clinker").pack == "Embers"
    assert sept.chronicle.entries.count() == before + 2
