"""Whom a player credits with a hit on her. Her page knows others only by their seats."""

from collections.abc import Sequence

from django import forms
from django.utils.crypto import get_random_string, salted_hmac

from larp.models import Character, Reveal
from larp.play.commands import reach
from larp.play.scenes import lineup

Choices = Sequence[tuple[str, str]]
NOBODY = ("", "Not recorded")
WHOEVER_IS_UP = "up."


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
    return [(sealed, "Whoever’s turn it is"), *others, NOBODY]


def attacker(target: Character, chosen: str) -> str:
    """Her UUID, or ""."""
    here = target.chronicle.characters.filter(scene=target.scene_id or 0)
    if chosen.startswith(WHOEVER_IS_UP):
        nonce = chosen.split(".")[1]
        uuids = map(str, here.values_list("uuid", flat=True))
        return next((uuid for uuid in uuids if _sealed(nonce, uuid) == chosen), "")
    seen = here.exclude(reveal=Reveal.HIDDEN).values_list("seat", "uuid") if chosen else ()
    return next((str(uuid) for seat, uuid in seen if str(seat) == chosen), "")


def _sealed(nonce: str, uuid: str) -> str:
    return f"{WHOEVER_IS_UP}{nonce}.{salted_hmac('credit', nonce + uuid).hexdigest()[:16]}"
