"""Whose name the players of a scene were not meant to know."""

from collections.abc import Sequence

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
