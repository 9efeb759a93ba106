"""Whom a character can do something to."""

from larp.models import Character, Chronicle, Reveal
from larp.models.chronicle import A_UUID


def within_reach(character: Character, *, hidden_too: bool = False) -> list[Character]:
    """Those whom her player can see, and then herself."""
    if character.scene_id is None:
        return [character]
    cast = character.chronicle.characters.filter(scene=character.scene_id).order_by("position")
    seen = cast if hidden_too else cast.exclude(reveal=Reveal.HIDDEN)
    return [*seen.exclude(pk=character.pk), character]


def in_seat(chronicle: Chronicle, seat: str, *, hidden_too: bool = False) -> Character | None:
    """Wherever she is now, since the tap that names her may be late."""
    found = chronicle.characters.filter(seat=seat) if A_UUID.fullmatch(seat) else ()
    return next((each for each in found if hidden_too or each.reveal != Reveal.HIDDEN), None)
