"""A character's story, to keep. Whoever asks, it holds only what her player may see."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date, timedelta
from math import ceil
from typing import NamedTuple

from django.db.models import Q, QuerySet

from larp.history.scar_summary import summaries
from larp.history.steps import played_in
from larp.history.turnout import Turnout
from larp.models import BattleScar, Character, Chronicle, Night, NightScene, Step
from larp.models.scar import BY_HAND, glory_from
from larp.models.visits import OldScar, old_scars
from larp.play.corrections.steps import in_force
from rules.commands import DAY, Downtime
from rules.core import codec
from rules.core.display import Level, Tone, roughly, span
from rules.core.outcome import LAST_ACT
from rules.core.travel import AWAY, ComeHome


class Tale(NamedTuple):
    """Of a scar, or of her death."""

    name: str
    day: date
    about: str
    description: str
    effect: str = ""
    how: str = ""
    glory: str = ""
    glory_counts: bool = False
    healed: bool = False
    # Its file gave no date, so this is the day that it was read.
    undated: bool = False


class Since(NamedTuple):
    """What healing is counted from."""

    day: date | None
    event: str = "the last game"
    # Of downtime that she has had since.
    seconds: int = 0

    @property
    def downtime(self) -> str:
        return span(self.seconds) if self.seconds else ""


class Wounds(NamedTuple):
    # Empty while they do not hinder her.
    headline: str
    levels: tuple[Level, ...]
    # Such as "2 lethal, 1 aggravated". Empty when she has none.
    marks: str
    needs_more_than_rest: bool
    # Empty if the rules foretell nothing.
    heal_in: str
    since: Since
    healed_by: date | None


class Story(NamedTuple):
    """It is hashable, so that a live page draws it once."""

    name: str
    player: str
    chronicle: str
    storyteller: str
    scar_word: str
    # Empty if she has none, and can gain none.
    scars_title: str
    scars: tuple[Tale, ...]
    glory: int
    # Each with the names of her scenes.
    nights: tuple[tuple[date, tuple[str, ...]], ...]
    wounds: Wounds
    dead: bool
    death: Tale | None
    last_act: str

    @property
    def borne(self) -> int:
        return sum(not scar.healed for scar in self.scars)


def stories(chronicle: Chronicle, characters: Sequence[Character]) -> list[Story]:
    # A death that an admin has voided is still how she fell, until she is revived.
    rows = chronicle.scars.filter(character__in=characters, vanished=False, revived=False)
    rows = rows.select_related("character", "scene", "entry").order_by("gained_at", "id")
    kept = [row for row in rows if row.stands or row.is_death]
    told, from_home = summaries(chronicle, kept, staff=False), old_scars(chronicle, characters)
    nights = list(chronicle.nights.select_related("last_entry").order_by("opened_at", "id"))
    came_to, last_acts = _came_to(chronicle, characters, nights), _last_acts(characters)
    since = _since_last_game(chronicle, characters, nights[-1] if nights else None)

    def story(character: Character) -> Story:
        hers = [row for row in kept if row.character_id == character.pk]
        tales = [_old_tale(each) for each in from_home[character.pk]]
        tales += [_tale(row, told[row.pk]) for row in hers if not row.is_death]
        shown = character.describe(staff=False)
        may_scar = shown.can_scar and not shown.dead
        deaths = [row for row in hers if row.is_death and shown.dead]
        death = max(deaths, key=lambda row: row.entry.position, default=None)
        return Story(
            name=character.name,
            player=character.player_name,
            chronicle=chronicle.name,
            storyteller=chronicle.words.storyteller,
            scar_word=chronicle.words.scars.lower().removesuffix("s"),
            scars_title=chronicle.words.scars if tales or may_scar else "",
            scars=tuple(tales),
            glory=glory_from(hers) * chronicle.system.scars.has_glory,
            nights=tuple(came_to[character.pk]),
            wounds=_wounds(character, since[character.pk]),
            dead=shown.dead,
            death=_tale(death, told[death.pk]) if death else None,
            last_act=_last_act(death, last_acts[character.pk]) if death else "",
        )

    return [story(each) for each in characters]


def _tale(scar: BattleScar, how: str) -> Tale:
    chronicle = scar.chronicle
    # All that is known of how an old scar came is that it is old.
    is_old = scar.cause == BY_HAND
    return Tale(
        scar.name,
        scar.day,
        " · ".join(filter(None, [scar.grade_if_any, scar.cause_label * is_old])),
        scar.description,
        "" if scar.healed else scar.effect,
        "" if is_old else how,
        glory=scar.glory_in_words if chronicle.system.scars.has_glory else "",
        glory_counts=bool(scar.earned_glory),
        healed=scar.healed,
        undated=scar.is_imported and scar.day == chronicle.day_of(scar.entry.made_at),
    )


def _old_tale(scar: OldScar) -> Tale:
    return Tale(scar.name, scar.gained_on, scar.about, scar.description, scar.effect)


def _came_to(
    chronicle: Chronicle, characters: Sequence[Character], nights: Sequence[Night]
) -> dict[int, list[tuple[date, tuple[str, ...]]]]:
    came, scenes = Turnout(chronicle, chronicle.nights.all()).came, defaultdict(list)
    played = NightScene.objects.filter(night__chronicle=chronicle).select_related("scene")
    for each in played.order_by("scene__started_at", "scene"):
        scenes[each.night_id].append(each.scene)
    # A night's scenes and attendance are written only as it ends.
    if nights and nights[-1].ended_at is None:
        unwritten = chronicle.scenes.filter(Q(nights=None) | Q(ended_at=None)).distinct()
        scenes[nights[-1].pk] = list(unwritten.order_by("started_at", "id"))
    steps = in_force(played_in([scene for each in scenes.values() for scene in each]))
    hers = steps.filter(character__in=characters, void=False)
    seated = set(hers.values_list("source__scene", "character").distinct())

    found = defaultdict(list)
    for night in nights:
        tonight = [each for each in characters if each.here] if night.ended_at is None else []
        for pk in {each.pk for each in [*came.get(night.pk, ()), *tonight]}:
            names = tuple(scene.name for scene in scenes[night.pk] if (scene.pk, pk) in seated)
            found[pk].append((night.day, names))
    return found


def _commands(characters: Sequence[Character], *verbs: str) -> QuerySet[Step]:
    steps = Step.objects.filter(character__in=characters, void=False, command__verb__in=verbs)
    return in_force(steps).select_related("source").order_by("character", "source__position")


def _last_acts(characters: Sequence[Character]) -> dict[int, list[Step]]:
    """The steps that may tell of one, oldest first."""
    found = defaultdict(list)
    for step in _commands(characters, LAST_ACT, ComeHome.verb):
        found[step.character_id].append(step)
    return found


def _last_act(death: BattleScar, steps: Sequence[Step]) -> str:
    """The one that followed that death, or else that came home with the news of it."""
    act = ""
    for step in steps:
        if step.source.position > death.entry.position:
            act = next((str(n.values["act"]) for n in step.notes if n.rule == LAST_ACT), act)
        elif death.cause == AWAY and step.command["verb"] == ComeHome.verb:
            act = codec.load(step.command, ComeHome).last_act
    return act


def _since_last_game(
    chronicle: Chronicle, characters: Sequence[Character], night: Night | None
) -> dict[int, Since]:
    """A later fight on paper, or a return from a visit, takes the last game's place."""
    found = {each.pk: Since(night.day if night else None) for each in characters}
    if night and not night.last_entry:
        return found
    paper = chronicle.system.sheets.paper.command
    steps = _commands(characters, Downtime.verb, paper.verb, ComeHome.verb)
    ended = night.last_entry.position if night and night.last_entry else ""
    for step in steps.filter(source__position__gt=ended):
        pk, verb = step.character_id, step.command["verb"]
        day = chronicle.day_of(step.source.made_at)
        if verb == Downtime.verb:
            passed = found[pk].seconds + codec.load(step.command, Downtime).seconds
            found[pk] = found[pk]._replace(seconds=passed)
        elif verb == paper.verb:
            found[pk] = Since(day)
        elif codec.load(step.command, ComeHome).wounds:
            found[pk] = Since(day, "the visit")
    return found


def _wounds(character: Character, since: Since) -> Wounds:
    shown = character.describe(staff=False)
    marks = Counter(mark for level in shown.levels for mark in level.boxes if mark)
    left = shown.whole_in or 0
    days = (since.seconds + left) / DAY
    return Wounds(
        "" if shown.tone is Tone.CALM else shown.headline,
        shown.levels,
        ", ".join(f"{count} {mark}" for mark, count in marks.items()),
        needs_more_than_rest=shown.whole_in is None,
        heal_in=roughly(left) if left else "",
        since=since,
        healed_by=since.day + timedelta(ceil(days)) if since.day and left and days >= 1 else None,
    )
