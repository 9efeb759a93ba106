"""Whose name the players of a scene were not meant to know."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from django.db.models import Subquery

from larp.models import Character, Chronicle, Reveal, Scene

SEATING = ("scene", "reveal", "alias")


def worn_in(
    chronicle: Chronicle, scenes: Sequence[Scene], characters: Sequence[Character]
) -> set[int]:
    """The ids of those who were hidden or under an alias at any time in those scenes.

    A disguise may be older than the scene, so the journal is read backwards from how she is now.
    """
    first = chronicle.entries.filter(scene__in=scenes).order_by("number").first()
    if first is None:
        return set()
    since = chronicle.entries.filter(number__gte=first.number).exclude(changes={})
    newest_first = list(since.order_by("-number").values_list("changes", flat=True))
    there = {str(scene.uuid) for scene in scenes}

    def wore_one(character: Character) -> bool:
        uuid, now = str(character.uuid), character.scene and str(character.scene.uuid)
        seatings = [dict(zip(SEATING, (now, character.reveal, character.alias), strict=True))]
        for changes in (each[uuid] for each in newest_first if uuid in each):
            seatings.append(seatings[-1] | {column: was for column, (was, _) in changes.items()})
        return any(
            each["scene"] in there and (each["alias"] or each["reveal"] == Reveal.HIDDEN)
            for each in seatings
        )

    return {character.pk for character in characters if wore_one(character)}


def hidden_in(scene: Scene) -> Callable[[str, str], bool]:
    """Tells whether the character with a UUID was hidden at a position in that scene's story."""
    chronicle, start = scene.chronicle, scene.entries.order_by("number").values("number")[:1]
    since = chronicle.entries.filter(number__gte=Subquery(start)).exclude(changes={})
    hidden = chronicle.characters.filter(reveal=Reveal.HIDDEN).values_list("uuid", flat=True)
    hidden_now, changed = set(map(str, hidden)), defaultdict[str, list[tuple[str, str]]](list)
    for position, changes in since.order_by("position").values_list("position", "changes"):
        for uuid in (uuid for uuid in changes if "reveal" in changes[uuid]):
            changed[uuid].append((position, changes[uuid]["reveal"][0]))

    def was_hidden(uuid: str, position: str) -> bool:
        was = next((was for later, was in changed[uuid] if later > position), None)
        return was == Reveal.HIDDEN if was else uuid in hidden_now

    return was_hidden
