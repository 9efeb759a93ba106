"""What a night leaves open, and its recap."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Max

from larp.models import BattleScar, Character, Entry, EntryKind, Scene, Step
from larp.record import recap
from rules.display import Description

# A first night has no earlier one to start from.
LONGEST_NIGHT = timedelta(days=4)


@dataclass(frozen=True)
class Night:
    """It is meant for players' eyes, so it leaves out NPCs."""

    scenes: list[tuple[Scene, list[str]]]
    scars: list[BattleScar]
    standing: list[tuple[Character, Description]]


def loose_ends(characters: Iterable[Character]) -> list[tuple[Character, str]]:
    found = []
    for character in characters:
        description = character.describe()
        found += [(character, "is dying.")] if description.dying else []
        found += [(character, prompt.text) for prompt in description.prompts if prompt.id]
    return found


def ended_by(entry: Entry) -> Night:
    chronicle = entry.chronicle
    earlier = chronicle.entries.filter(kind=EntryKind.NIGHT, number__lt=entry.number)
    start = earlier.aggregate(last=Max("made_at"))["last"] or entry.made_at - LONGEST_NIGHT
    ended = chronicle.scenes.filter(ended_at__gt=start, ended_at__lte=entry.made_at)
    scenes, last_seen = [], {}
    for scene in ended.order_by("ended_at"):
        steps = Step.objects.filter(source__scene=scene, character__npc=False, void=False)
        names = steps.order_by("character__name").values_list("character__name", flat=True)
        scenes.append((scene, list(names.distinct())))
        for character, description in recap.standing_after(scene, entry.position, staff=False):
            last_seen[character.pk] = character, description
    scars = chronicle.scars.standing().filter(scene__in=ended, character__npc=False)
    return Night(
        scenes,
        list(scars.select_related("character").order_by("gained_at")),
        sorted((p for p in last_seen.values() if not p[0].npc), key=lambda pair: pair[0].name),
    )
