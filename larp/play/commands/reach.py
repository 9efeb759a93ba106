"""Whom a character can do something to."""

from larp.models import Character, Reveal


def within_reach(character: Character, *, hidden_too: bool = False) -> list[Character]:
    """Those whom her player can see, and then herself."""
    if character.scene_id is None:
        return [character]
    cast = character.chronicle.characters.filter(scene=character.scene_id).order_by("position")
    seen = cast if hidden_too else cast.exclude(reveal=Reveal.HIDDEN)
    return [*seen.exclude(pk=character.pk), character]
