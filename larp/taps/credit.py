"""Whom a player credits with a hit on her. Her page knows others only by their seats."""

from collections.abc import Sequence
from itertools import chain

from django import forms
from django.utils.crypto import get_random_string, salted_hmac

from larp.models import Character
from larp.play.commands import reach
from larp.play.scenes import lineup

Choices = Sequence[tuple[str, str]]
NOBODY = ("", "Not recorded")
WHOEVER_IS_UP_LABEL = "Whoever’s turn it is"
WHOEVER_IS_UP = "up."
# From a page that asked nothing first. It is followed by the seat that the page showed as up.
SEEN_UP = "seen."


def field(choices: Choices) -> forms.Field:
    """The first is the default. Any text will do, since someone may have left while she chose."""
    widget = forms.Select(choices=choices)
    return forms.CharField(label="By", required=False, initial=choices[0][0], widget=widget)


def choices(target: Character) -> Choices:
    others = [(str(c.seat), c.shown_name) for c in reach.within_reach(target) if c != target]
    if not target.turn:
        return [NOBODY, *others]
    cast = lineup.by_seat(reach.within_reach(target, hidden_too=True))
    up = lineup.order_of(cast.values()).up
    # The turn may be a hidden character's, so her page must not be able to tell whose it is.
    sealed = _sealed(get_random_string(12), str(cast[up.acting[0].id].uuid) if up else "")
    return [(sealed, WHOEVER_IS_UP_LABEL), *others, NOBODY]


def attacker(target: Character, chosen: str) -> str:
    """Her UUID, or "". She may have left or been hidden since."""
    if chosen.startswith(SEEN_UP):
        return _up_as_seen(target, chosen.removeprefix(SEEN_UP))
    if not chosen.startswith(WHOEVER_IS_UP):
        found = reach.in_seat(target.chronicle, chosen, hidden_too=True)
        return str(found.uuid) if found else ""
    everyone, nonce = (
        target.chronicle.characters.values_list("uuid", flat=True),
        chosen.split(".")[1],
    )
    likeliest_first = chain([""], everyone.filter(scene=target.scene_id or 0), everyone.iterator())
    return next((each for each in map(str, likeliest_first) if _sealed(nonce, each) == chosen), "")


def _up_as_seen(target: Character, seat: str) -> str:
    """If the turn has not been seen to move, whoever really has it, hidden or not."""
    cast = lineup.by_seat(reach.within_reach(target, hidden_too=True))
    order = lineup.order_of(cast.values())
    seen = lineup.known_to(order)
    if seat == (seen.up.first.id if seen.up else ""):
        acting = order.up.acting if order.up else ()
    else:
        members = next((slot.members for slot in seen.slots if slot.first.id == seat), ())
        acting = tuple(sorted(members, key=lambda each: bool(each.turn.hindrance)))
    return str(cast[acting[0].id].uuid) if acting else ""


def _sealed(nonce: str, uuid: str) -> str:
    return f"{WHOEVER_IS_UP}{nonce}.{salted_hmac('credit', nonce + uuid).hexdigest()[:16]}"
