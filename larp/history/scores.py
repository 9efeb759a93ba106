"""What each character won, lost, dealt and took in a scene, as it stands after corrections."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from larp.history import disguises
from larp.history.steps import played_in
from larp.models import Character, Scene, Step
from larp.models.character import npcs_last
from larp.play.corrections.steps import in_force
from rules.core.damage import Damage
from rules.core.outcome import CHALLENGE
from rules.parts.challenge_notes import Told


@dataclass
class Score:
    # With the drawn ones.
    challenges: int = 0
    won: int = 0
    lost: int = 0
    dealt: int = 0
    taken: int = 0


class _Met(NamedTuple):
    """What one step tells of its character."""

    uuid: str
    position: str
    challenges: list[Told]
    damage: list[Damage]


def of_all(scene: Scene) -> list[tuple[Character, Score]]:
    scores = _count(list(_steps(scene)))
    cast = scene.chronicle.characters.filter(pk__in=played_in([scene]).values("character"))
    in_order = npcs_last(cast)
    return [(each, scores[str(each.uuid)]) for each in in_order]


def of_player(scene: Scene, character: Character) -> Score:
    """She dealt what was entered, whatever got through. Nobody told her of a hit on the hidden."""
    steps, uuid = list(_steps(scene)), str(character.uuid)
    was_hidden = disguises.hidden_in(scene)
    known = (each for each in steps if each.challenges or not was_hidden(each.uuid, each.position))
    score = _count(steps)[uuid]
    score.dealt = sum(hit.entered for each in known for hit in each.damage if hit.attacker == uuid)
    return score


def _count(steps: list[_Met]) -> defaultdict[str, Score]:
    scores = defaultdict[str, Score](Score)
    for step in steps:
        hers = scores[step.uuid]
        hers.challenges += len(step.challenges)
        hers.won += sum(each.won for each in step.challenges)
        hers.lost += sum(each.lost for each in step.challenges)
        for damage in step.damage:
            hers.taken += damage.marked
            scores[damage.attacker].dealt += damage.marked
    return scores


def _steps(scene: Scene) -> Iterator[_Met]:
    steps = in_force(Step.objects.filter(source__scene=scene, stored_notes__isnull=False))
    rows = steps.filter(void=False).order_by("character", "place")
    columns = rows.values_list("character__uuid", "source__position", "stored_notes")
    for uuid, found in groupby(columns, lambda row: row[0]):
        hers = {position: Step(stored_notes=notes).notes for _, position, notes in found}
        damage = scene.chronicle.system.damage.read(hers.values())
        for (position, notes), met in zip(hers.items(), damage, strict=True):
            challenges = [Told.in_note(note) for note in notes if note.rule == CHALLENGE]
            yield _Met(str(uuid), position, challenges, met)
