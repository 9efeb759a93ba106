"""A night's recap."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import OuterRef, Q, Subquery

from larp.history import disguises, scar_rows
from larp.history.steps import from_paper, played_in
from larp.history.turnout import Turnout
from larp.models import BattleScar, Character, Chronicle, Night, Scene, Step
from larp.models.scar import BY_HAND
from larp.play.corrections.steps import in_force
from rules.core import codec
from rules.parts.fate import ConfirmDeath


@dataclass(frozen=True)
class Recap:
    """It is for players' eyes, so it leaves out NPCs and anyone who was disguised."""

    day: date
    came: list[Character]
    scenes: list[tuple[Scene, list[str]]]
    scars: list[BattleScar]
    # The names of those who left alike, and how. The unhurt crowd comes last, being largest.
    standing: list[tuple[str, str]]
    # How many are left out for a disguise.
    disguised: int


def recap(night: Night) -> Recap:
    chronicle = night.chronicle
    turnout = Turnout(chronicle, chronicle.nights.filter(pk=night.pk))
    came, on_paper = turnout.came[night.pk], turnout.on_paper[night.pk]
    papers = [entry for entry, _ in on_paper]
    scenes = list(night.scenes.order_by("started_at", "id"))
    seated, scars = _seated(night, scenes), _scars(night, scenes, papers)

    everyone = list(dict.fromkeys([*came, *(scar.character for scar in scars)]))
    disguised = disguises.worn_in(chronicle, scenes, everyone)
    named = [each for each in everyone if each.pk not in disguised]
    played = {pk for _, pk in [*seated, *on_paper]} | {scar.character_id for scar in scars}
    deaths = [scar for scar in scars if scar.is_death]
    left = defaultdict(list)
    for character, state in _as_left(night, [c for c in named if c.pk in played], papers, deaths):
        hers = [death for death in deaths if death.character_id == character.pk]
        left[_in_words(chronicle, state, bool(hers) and hers[-1].revived)].append(character.name)
    return Recap(
        night.day,
        [each for each in came if each.pk not in disguised],
        [(s, [each.name for each in named if (s.pk, each.pk) in seated]) for s in scenes],
        [scar for scar in scars if scar.character_id not in disguised and not scar.revived],
        [(", ".join(left[how]), how) for how in sorted(left, key=lambda how: len(left[how]))],
        len(disguised),
    )


def _during(night: Night, entry: str) -> Q:
    """For rows whose entry, by that name, has its place in the night's part of the story."""
    since = Q(**{f"{entry}__position__gte": night.first_entry.position})
    last = night.last_entry
    return since & Q(**{f"{entry}__position__lte": last.position}) if last else since


def _seated(night: Night, scenes: Sequence[Scene]) -> set[tuple[int, int]]:
    """The ids of each scene and character."""
    steps = in_force(played_in(scenes)).filter(_during(night, "source"), void=False)
    return set(steps.values_list("source__scene", "character").distinct())


def _scars(night: Night, scenes: Sequence[Scene], papers: Sequence[int]) -> list[BattleScar]:
    """A death may be confirmed long after its scene, so a scene's scars go by their setting."""
    of_scenes = Q(setting__in=[each.pk for each in scenes])
    of_scenes &= Q(entry__position__gte=night.first_entry.position)
    taken_up = night.chronicle.nights.filter(pk__gt=night.pk, scenes__in=scenes).order_by("id")
    for scene, position in taken_up.values_list("scenes", "first_entry__position"):
        of_scenes &= ~Q(scene=scene, entry__position__gte=position)
    between_scenes = Q(setting=None) & _during(night, "entry")
    between_scenes &= ~Q(entry__in=from_paper(night.chronicle))
    here = night.chronicle.scars.standing().filter(gained_in="", character__npc=False)
    found = scar_rows.with_setting(here.exclude(cause=BY_HAND)).filter(
        of_scenes | between_scenes | Q(entry__in=papers)
    )
    return list(found.select_related("character__scene", "entry").order_by("gained_at", "id"))


def _as_left(
    night: Night, characters: Sequence[Character], papers: Sequence[int], deaths: list[BattleScar]
) -> list[tuple[Character, codec.Json]]:
    steps = in_force(Step.objects.filter(character=OuterRef("pk"), after__isnull=False))
    if night.last_entry:
        # Her first step counts, in case paper is dated before she was in Scarbook.
        by_then = Q(source__position__lte=night.last_entry.position) | Q(place=1)
        # A death of that night may have been confirmed after it.
        for death in deaths:
            by_then |= Q(character=death.character_id, source__position__lte=death.entry.position)
        steps = steps.filter(by_then | Q(source__in=papers))
    theirs = Character.objects.filter(pk__in=[each.pk for each in characters])
    last = theirs.values(step=Subquery(steps.order_by("-place").values("pk")[:1]))
    states = dict(Step.objects.filter(pk__in=last).values_list("character", "after"))
    return [(each, state) for each in characters if (state := states.get(each.pk))]


def _in_words(chronicle: Chronicle, stored_state: codec.Json, revived: bool) -> str:
    system, house = chronicle.system, chronicle.house
    state = codec.load(stored_state, system.state_type)
    questions = system.describe(state, house, staff=True).prompts
    if any(each.action == ConfirmDeath.verb for q in questions for each in q.buttons):
        return "Awaiting a ruling."
    description = system.describe(state, house, staff=False)
    if description.dead and revived:
        return f"{description.headline}, but since revived."
    return f"{description.summary}. {description.forecast}"
