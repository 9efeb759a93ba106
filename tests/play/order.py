"""Reading and playing the order of turns, as a storyteller does from her board."""

import re

from tests.sept import form_of, text

# Long enough ago that the sender is no longer looking.
HELD_UP = 60_000


def back(sept, by=None):
    up = sept.order.up
    return (by or sept.storyteller).does("turn_back", slot=up.id if up else "")


def rest(sept):
    """Who acts, in order, as the round is played out."""
    played = []
    while sept.up:
        played.append(sept.up)
        sept.done()
    return played


class PlacesDialog:
    def __init__(self, person):
        self.person = person
        self.show(text(person.send("places", open=1)))

    def show(self, page):
        self.page = page
        self.boxes = {name: id for id, name in re.findall(r'for="dialog-(place_.+?)">(.+?)<', page)}
        self.values = {name: [""] for name in re.findall(r'name="([\w-]*place_.+?)"', page)}
        self.values |= {name: value for name, value in form_of(page).items() if "place_" in name}
        self.values |= dict(re.findall(r'name="(place_[\w-]+)" value="(\d+)"', page))

    def save(self, typed, **more):
        """The refusal's code, if any. The dialog then shows what came back."""
        self.values |= {self.boxes[name]: place for name, place in typed.items()}
        reply = self.person.send("places", **self.values, **more)
        self.show(text(reply))
        return "" if "Scarbook-Saved" in reply else reply.get("Scarbook-Refusal", "invalid")


def type_places(sept, typed):
    assert PlacesDialog(sept.storyteller).save(typed) == ""
