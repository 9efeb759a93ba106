"""One character's history from a change onward: her steps, and the time that passed between them.

A round or a stretch of real time that changed nothing for her has no step. It may matter once her
past is different, so it is read from her scene's entries.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from heapq import merge
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple

from larp.models import Character, Entry
from larp.models.journal import POSITION_DIGITS
from larp.play.transaction.results import Result
from rules.commands import JoinScene, LeaveScene
from rules.core import codec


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


def from_first_of(
    character: Character, sources: Sequence[Entry], voided: Collection[int]
) -> tuple[int, list[ReplayStep]]:
    """The first place, and the steps. A source that she has no step for gets a void one."""
    places = character.steps.order_by("-place").values_list("place", flat=True)
    starts, gaps = [], []
    for source in sorted(sources, key=attrgetter("position")):
        # Places only ever move up, so the highest that an entry has had is where it is now.
        place = places.filter(source=source).first() if source.pk else None
        if place is None:
            place = (places.filter(source__position__lt=source.position).first() or 1) + 1
            gaps.append(gap_for(source))
        starts.append(place)
    first = min(starts)
    steps = _steps(character, first)
    moves = _moves(character, (b for b in steps if not (b.void or b.source_id in voided)))
    to_all = _given_to_all(character, first, set(moves.values()))
    hers = {step.source_id for step in steps}
    unstepped = (step for step in to_all.values() if step.source_id not in hers)
    merged = merge(gaps, steps, unstepped, key=attrgetter("position"))
    return first, list(_while_there(merged, moves, to_all))


def gap_for(source: Entry) -> ReplayStep:
    return ReplayStep(source.position, source.pk, None, None, source.house, void=True)


def state_at(character: Character, position: str) -> Any:
    """As the entry there left her. None if she was not in Scarbook yet."""
    rows = character.steps.order_by("-place", "-id").values_list(
        "place", "source__position", "after"
    )
    for _, ((_, at, after), *_) in groupby(rows.iterator(), itemgetter(0)):
        if after and at <= position:
            return codec.load(after, character.chronicle.system.state_type)
    return None


def once_all_exist(characters: Collection[Character], position: str) -> str:
    """That position, or the entry that made the last of them, if that is later."""
    made = Entry.objects.filter(outcomes__character__in=characters, outcomes__place=1)
    return max([position, *made.values_list("position", flat=True)])


def _steps(character: Character, first: int) -> list[ReplayStep]:
    rows = character.steps.filter(place__gte=first).order_by("place", "id")
    of_source = ("source__position", "source_id", "source__scene_id")
    columns = (*of_source, "command", "source__house", "place", "void", *Result._fields)
    newest = {row[5]: row for row in rows.values_list(*columns)}
    return [ReplayStep(*row[:7], Result(*row[7:])) for row in newest.values()]  # type: ignore[call-arg]


def _moves(character: Character, standing: Iterable[ReplayStep]) -> dict[int | None, int | None]:
    """The scene that each entry left her in. Under None, the one that she was in before any."""
    verbs = (JoinScene.verb, LeaveScene.verb)
    moves = [step for step in standing if step.command["verb"] in verbs]
    after = {b.source_id: b.scene_id if b.command["verb"] == verbs[0] else None for b in moves}
    if not moves:
        return {None: character.scene_id}
    changes = Entry.objects.values_list("changes", flat=True).get(pk=moves[0].source_id or 0)
    left, _ = changes.get(str(character.uuid), {}).get("scene", (None, None))
    return {None: left and character.chronicle.scenes.get(uuid=left).pk, **after}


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
    moves: dict[int | None, int | None],
    to_all: dict[int | None, ReplayStep],
) -> Iterator[ReplayStep]:
    """Leaves out what she was not there for, and joins real time into stretches."""
    scene, stretch = moves[None], list[ReplayStep]()
    for step in steps:
        given = to_all.get(step.source_id)
        if not (given and given.command["data"].get("by_clock")):
            if step.place or not given or given.scene_id == scene:
                yield from _joined(stretch)
                yield step
                scene = moves.get(step.source_id, scene) if step.source_id else scene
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
