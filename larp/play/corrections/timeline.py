"""One character's history from a change onward: her steps, and the time that passed between them.

A round or a stretch of real time that changed nothing for her has no step. It may matter once her
past is different, so it is read from her scene's entries.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import merge
from operator import attrgetter
from typing import Any, NamedTuple

from larp.models import Character, Entry, Step
from larp.models.journal import POSITION_DIGITS
from larp.play.corrections.moves import Moves
from larp.play.transaction.results import Json, Result

Edit = Step.Edit


@dataclass(frozen=True)
class Change:
    """What an entry's command is to be for one character, whether or not she had it before."""

    source: Entry
    command: Json
    void: bool = False
    edit: Edit = Edit.AMENDED
    # It comes back only because something else does, so it may fall again without a refusal.
    follows: bool = False


class ReplayStep(NamedTuple):
    """A step as plain values, since a preview may handle thousands."""

    position: str
    # None for the entry being written.
    source_id: int | None
    scene_id: int | None
    command: Any
    house: Any
    # None where she has no step yet.
    place: int | None = None
    void: bool = False
    result: Result = Result()
    edit: str = ""
    # For real time: the seconds that it now stands for, since a new step may split a stretch.
    seconds: int | None = None
    # For her step of a round or a fight: whether she was in that scene. A correction can alter it.
    present: bool | None = None


def from_first_of(
    character: Character, planned: Sequence[Change]
) -> tuple[int, list[ReplayStep], Moves]:
    """The first place, her steps and her moves. A change with no step yet gets a void one."""
    changes = {each.source.position: each for each in planned}
    first = _place_of(character, changes[min(changes)].source)
    stored = _steps(character, first)
    hers = {step.position for step in stored}
    gaps = (_gap_for(changes[position].source) for position in sorted(changes.keys() - hers))
    moves = Moves(character, ((each.source, each.command, each.void) for each in planned))
    since = _position_before(character, first)
    scenes = {moves.scene_at(since), *(s for at, s in moves.scenes.items() if at > since)}
    to_all = _given_to_all(since, scenes)
    unstepped = (step for step in to_all.values() if step.position not in hers)
    merged = merge(gaps, stored, unstepped, key=attrgetter("position"))
    return first, list(_while_there(merged, moves.scene_at(since), moves, to_all)), moves


def created_at(characters: Collection[Character]) -> dict[int, str]:
    """The position of the entry that made each, by her id."""
    made = Step.objects.filter(character__in=characters, place=1)
    return dict(made.values_list("character", "source__position"))


def _place_of(character: Character, source: Entry) -> int:
    # Places only ever move up, so the highest that an entry has had is where it is now.
    places = character.steps.order_by("-place").values_list("place", flat=True)
    own = places.filter(source=source, place__gt=1).first() if source.pk else None
    return own or (places.filter(source__position__lt=source.position).first() or 1) + 1


def _gap_for(source: Entry) -> ReplayStep:
    return ReplayStep(source.position, source.pk, source.scene_id, None, source.house, void=True)


def _steps(character: Character, first: int) -> list[ReplayStep]:
    rows = character.steps.filter(place__gte=first).order_by("place", "id")
    of_source = ("source__position", "source_id", "source__scene_id")
    columns = (*of_source, "command", "source__house", "place", "void", *Result._fields)
    newest = {row[5]: row for row in rows.values_list(*columns)}
    return [ReplayStep(*row[:7], Result(*row[7:])) for row in newest.values()]  # type: ignore[call-arg]


def _position_before(character: Character, first: int) -> str:
    """That of her step before, which may be long before the change itself."""
    before = character.steps.filter(place__in=[1, first - 1]).order_by("id")
    # Only the newest at a place is in force. An older one may be of a later entry.
    position: str = max(dict(before.values_list("place", "source__position")).values())
    return position


def _given_to_all(since: str, scenes: set[int | None]) -> dict[int | None, ReplayStep]:
    entries = Entry.objects.filter(
        scene__in=scenes,
        number__gt=int(since[:POSITION_DIGITS]),
        to_all__isnull=False,
        corrections=None,
    )
    rows = entries.order_by("number").values_list("position", "pk", "scene_id", "to_all", "house")
    return {row[1]: ReplayStep(*row) for row in rows}


def _while_there(
    steps: Iterable[ReplayStep],
    scene: int | None,
    moves: Moves,
    to_all: dict[int | None, ReplayStep],
) -> Iterator[ReplayStep]:
    """Leaves out what she was not there for, and joins real time into stretches."""
    stretch = list[ReplayStep]()
    for step in steps:
        given = to_all.get(step.source_id)
        if not (given and given.command["data"].get("by_clock")):
            if step.place or not given or given.scene_id == scene:
                yield from _joined(stretch)
                yield step._replace(present=given.scene_id == scene) if given else step
                scene = moves.scenes.get(step.position, scene)
                stretch = []
            continue
        if given.scene_id == scene:
            stretch.append(given)
        if step.place:
            # Her step stands for as much of the stretch as it did. Before that she had no timers.
            seconds = 0
            while given.scene_id == scene and stretch and seconds < _seconds(step):
                seconds += _seconds(stretch.pop())
            yield from _joined(stretch)
            yield step._replace(seconds=seconds)
            stretch = []
    yield from _joined(stretch)


def _joined(stretch: list[ReplayStep]) -> Iterator[ReplayStep]:
    if seconds := sum(map(_seconds, stretch)):
        yield stretch[-1]._replace(seconds=seconds)


def _seconds(step: ReplayStep) -> int:
    seconds: int = step.command["data"]["seconds"]
    return seconds
