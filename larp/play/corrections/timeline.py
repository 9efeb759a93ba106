"""One character's history from a change onward: her steps, and the time that passed between them.

A round or a stretch of real time that changed nothing for her has no step. It may matter once her
past is different, so it is read from her scene's entries.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import merge
from operator import attrgetter
from typing import Any, NamedTuple

from larp.models import Character, Entry, Step
from larp.models.journal import POSITION_DIGITS
from larp.play.transaction.results import Json, Result
from rules.commands import JoinScene, LeaveScene
from rules.core import codec

Edit = Step.Edit
# The id of the scene that each entry left her in, by its position. Under "", the one before any.
Moves = dict[str, int | None]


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


def from_first_of(character: Character, planned: Sequence[Change]) -> tuple[int, list[ReplayStep]]:
    """The first place, and the steps. A change that she has no step for gets a void one."""
    if not planned:
        return character.places + 1, []
    changes = {each.source.position: each for each in planned}
    first = _place_of(character, changes[min(changes)].source)
    stored = _steps(character, first)
    hers = {step.position for step in stored}
    gaps = (_gap_for(changes[position].source) for position in sorted(changes.keys() - hers))
    steps = list(merge(gaps, stored, key=attrgetter("position")))
    moves = _moves(character, (_as_changed(step, changes.get(step.position)) for step in steps))
    to_all = _given_to_all(character, first, set(moves.values()))
    unstepped = (step for step in to_all.values() if step.position not in hers)
    merged = merge(steps, unstepped, key=attrgetter("position"))
    return first, list(_while_there(merged, moves, to_all))


def moves_of(character: Character) -> Moves:
    return _moves(character, _steps(character, 2))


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


def _as_changed(step: ReplayStep, change: Change | None) -> ReplayStep:
    return step._replace(command=change.command, void=change.void) if change else step


def _steps(character: Character, first: int) -> list[ReplayStep]:
    rows = character.steps.filter(place__gte=first).order_by("place", "id")
    of_source = ("source__position", "source_id", "source__scene_id")
    columns = (*of_source, "command", "source__house", "place", "void", *Result._fields)
    newest = {row[5]: row for row in rows.values_list(*columns)}
    return [ReplayStep(*row[:7], Result(*row[7:])) for row in newest.values()]  # type: ignore[call-arg]


def _moves(character: Character, steps: Iterable[ReplayStep]) -> Moves:
    verbs = (JoinScene.verb, LeaveScene.verb)
    moves = [step for step in steps if not step.void and step.command["verb"] in verbs]
    after = {s.position: s.scene_id if s.command["verb"] == verbs[0] else None for s in moves}
    return {"": _scene_before(character, moves[0]) if moves else character.scene_id, **after}


def _scene_before(character: Character, move: ReplayStep) -> int | None:
    taken_out = replace(codec.load_command(move.command, character.chronicle.system), origin="")
    if taken_out == LeaveScene():
        return move.scene_id
    changes = Entry.objects.values_list("changes", flat=True).get(pk=move.source_id or 0)
    left, _ = changes.get(str(character.uuid), {}).get("scene", (None, None))
    return character.chronicle.scenes.get(uuid=left).pk if left else None


def _given_to_all(
    character: Character, first: int, scenes: set[int | None]
) -> dict[int | None, ReplayStep]:
    """Those since the step before, which may be long before the change itself."""
    before = character.steps.filter(place__in=[1, first - 1]).order_by("id")
    # Only the newest at a place is in force. An older one may be of a later entry.
    since = max(dict(before.values_list("place", "source__position")).values())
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
    moves: Moves,
    to_all: dict[int | None, ReplayStep],
) -> Iterator[ReplayStep]:
    """Leaves out what she was not there for, and joins real time into stretches."""
    scene, stretch = moves[""], list[ReplayStep]()
    for step in steps:
        given = to_all.get(step.source_id)
        if not (given and given.command["data"].get("by_clock")):
            if step.place or not given or given.scene_id == scene:
                yield from _joined(stretch)
                yield step._replace(present=given.scene_id == scene) if given else step
                scene = moves.get(step.position, scene)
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
