"""A scene, round by round, as it stands after any corrections."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise, zip_longest
from typing import NamedTuple

from larp.history import journal
from larp.history.steps import played_in
from larp.models import Character, Entry, EntryKind, Moment, Phase, Scene, Step
from larp.play.corrections.moves import Moves
from larp.text.names import natural
from rules.core import codec
from rules.core.display import Description


@dataclass(frozen=True)
class Round:
    title: str
    entries: list[Entry]


class Length(NamedTuple):
    title: str
    # Of real time. None while it is still being played.
    seconds: int | None


def rounds(scene: Scene, character: Character | None = None) -> list[Round]:
    """With a character, only the rounds that she was there for."""
    entries = journal.of_scene(scene).exclude(kind=EntryKind.CORRECTION).order_by("position")
    found: list[Round] = []
    moment, word = Moment(), scene.chronicle.words.round
    for entry in _while_there(character, scene, entries) if character else entries:
        # A move out of this scene carries the other scene's moment.
        if entry.scene_id == scene.pk:
            moment = codec.load(entry.moment_before, Moment)
        calm = "After the fight" if moment.fight else "Before any fight" if word else "The scene"
        title = journal.round_name(moment, word).capitalize() or calm
        if not found or found[-1].title != title:
            found.append(Round(title, []))
        found[-1].entries.append(entry)
    return found


def lengths(scene: Scene) -> list[Length]:
    """Each round of each fight. One whose end was undone runs on to the end that stands."""
    standing = scene.entries.filter(kind=EntryKind.SCENE, corrections=None).order_by("number")
    word, starts = scene.chronicle.words.round, list[tuple[str, datetime]]()
    for stored, made_at in standing.values_list("moment_after", "made_at"):
        if stored:
            moment = codec.load(stored, Moment)
            name = journal.round_name(moment, word) if moment.phase is Phase.FIGHT else ""
            if not starts or starts[-1][0] != name:
                starts.append((name, made_at))
    # A tap that waited for a signal can be older than the one before it.
    seconds = (max(int((end - at).total_seconds()), 0) for (_, at), (_, end) in pairwise(starts))
    return [
        Length(name.capitalize(), took) for (name, _), took in zip_longest(starts, seconds) if name
    ]


def _while_there(character: Character, scene: Scene, entries: Iterable[Entry]) -> Iterator[Entry]:
    """Her own entries, and the rounds and time that passed her by."""
    hers, moves = set(character.steps.values_list("source", flat=True)), Moves(character)
    for entry in entries:
        there = moves.scene_at(entry.position) == scene.pk
        if (entry.pk in hers and not entry.to_all) or (there and entry.moment_after):
            yield entry


def standing_after(
    scene: Scene, position: str, only: Character | None = None, *, staff: bool
) -> list[tuple[Character, Description]]:
    """Everyone who had been in the scene by then, as the entry at that position left her."""
    chronicle = scene.chronicle
    there = played_in([scene]).values("character")
    steps = Step.objects.filter(
        source__scene=scene, source__position__lte=position, character__in=there
    )
    rows = (steps.filter(character=only) if only else steps).order_by("id")
    changed = set(rows.filter(after__isnull=False).values_list("pk", flat=True))
    newest = {
        (character, source): (place, pk)
        for pk, character, source, place in rows.values_list("pk", "character", "source", "place")
    }
    last = {
        character: pk
        for (character, _), (_, pk) in sorted(newest.items(), key=lambda item: item[1])
        if pk in changed
    }
    standing = []
    found = Step.objects.filter(pk__in=last.values()).select_related("character")
    for step in found.order_by("character"):
        state = codec.load(step.after, chronicle.system.state_type)
        standing.append(
            (step.character, chronicle.system.describe(state, chronicle.house, staff=staff))
        )
    return sorted(standing, key=lambda pair: (pair[0].npc, natural(pair[0].name)))
