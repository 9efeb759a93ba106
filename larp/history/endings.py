"""What a scene or a night leaves open, and what its end would do to each character."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from django.db.models import Max, Q, QuerySet

from larp.models import BattleScar, Character, Chronicle, EntryKind, Scene, WaitingCommand
from rules.commands import EndNight, LeaveScene
from rules.core.display import Description
from rules.core.outcome import Note

Ends = LeaveScene | EndNight
SCENE_ENDS = LeaveScene(scene_ended=True)


@dataclass(frozen=True)
class Ending:
    character: Character
    before: Description
    after: Description
    working: str
    new_question: bool
    # If she has marks that can be dropped: how that would leave her.
    if_dropped: Description | None

    @property
    def starts_dying(self) -> bool:
        return self.after.dying and not self.before.dying

    @property
    def needs_settling(self) -> bool:
        return self.starts_dying or self.new_question


def endings(characters: Iterable[Character], command: LeaveScene = SCENE_ENDS) -> list[Ending]:
    return _listed((each, [command]) for each in characters)


def night_endings(roster: Iterable[Character], in_scenes: Collection[Character]) -> list[Ending]:
    """Those of the running scenes, and then those of whatever lasts for the night."""

    def commands(character: Character) -> Iterator[Ends]:
        if character in in_scenes:
            yield SCENE_ENDS
        if EndNight.verb in character.chronicle.system.commands:
            yield EndNight()

    return _listed((each, list(commands(each))) for each in roster)


def _listed(given: Iterable[tuple[Character, Sequence[Ends]]]) -> list[Ending]:
    """For those who are changed, the most pressing first. A minor NPC goes with her scene."""
    found = filter(None, (_ending(each, commands) for each, commands in given if not each.minor))
    return sorted(found, key=lambda each: (not each.starts_dying, not each.needs_settling))


def _ending(character: Character, commands: Sequence[Ends]) -> Ending | None:
    system, house = character.chronicle.system, character.chronicle.house
    state = dropped = character.state
    notes: list[Note] = []
    for command in commands:
        outcome = system.apply(state, command, house)
        state = outcome.state
        notes += outcome.notes
    if not notes:
        return None
    for command in commands:
        dropped = system.apply(dropped, replace(command, drop_marks=True), house).state
    return Ending(
        character,
        character.describe(),
        system.describe(state, house, staff=True),
        system.explain(notes, staff=True, names={}),
        bool(set(system.questions.open(state)) - set(system.questions.open(character.state))),
        system.describe(dropped, house, staff=True) if dropped != state else None,
    )


def loose_ends(scene: Scene, characters: Sequence[Character]) -> list[tuple[Character, str]]:
    found = []
    for character in characters:
        description = character.describe()
        if description.dying:
            found.append((character, "is dying."))
        found += [(character, prompt.text) for prompt in description.prompts if prompt.id]
    theirs = Q(scene=scene) | Q(asker__in=characters) | Q(target__in=characters)
    waiting = scene.chronicle.waiting.filter(theirs, status=WaitingCommand.Status.WAITING)
    for each in waiting.select_related("asker", "target").order_by("id"):
        if each.stage:
            found.append((each.asker, f"challenged {each.target}, and it waits for an answer."))
            continue
        what = "tap entered offline" if each.scene_id else "request"
        found.append((each.asker, f"has a {what} waiting: {each.label}."))
    return found


def scars_since_last_night(chronicle: Chronicle) -> QuerySet[BattleScar]:
    last = chronicle.entries.filter(kind=EntryKind.NIGHT).aggregate(number=Max("number"))
    played_here = chronicle.scars.standing().filter(gained_in="", character__retired=False)
    since = played_here.filter(last_entry__number__gt=last["number"] or 0)
    return since.select_related("character").order_by("gained_at", "id")
