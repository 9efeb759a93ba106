"""What a scene leaves open, and what its end would do to each character."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.db.models import Q

from larp.models import Character, Scene, WaitingCommand
from rules.commands import LeaveScene
from rules.core.display import Description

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
    """For those whom it changes, the most pressing first. A minor NPC goes with her scene."""
    found = filter(None, (_ending(each, command) for each in characters if not each.minor))
    return sorted(found, key=lambda each: (not each.starts_dying, not each.needs_settling))


def _ending(character: Character, command: LeaveScene) -> Ending | None:
    system, house, state = character.chronicle.system, character.chronicle.house, character.state
    outcome = system.apply(state, command, house)
    if not outcome.notes:
        return None
    dropped = system.apply(state, replace(command, drop_marks=True), house).state
    return Ending(
        character,
        character.describe(),
        system.describe(outcome.state, house, staff=True),
        system.explain(outcome.notes, staff=True, names={}),
        bool(set(system.questions.open(outcome.state)) - set(system.questions.open(state))),
        system.describe(dropped, house, staff=True) if dropped != outcome.state else None,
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
    for each in waiting.select_related("asker").order_by("id"):
        what = "late tap" if each.scene_id else "request"
        found.append((each.asker, f"has a {what} waiting: {each.label}."))
    return found
