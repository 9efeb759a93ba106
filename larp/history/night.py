"""What a night leaves open, and its recap."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property

from django.db.models import Max, Min, Q, QuerySet

from larp.history import disguises, games, scar_rows
from larp.history.steps import from_paper, played_in
from larp.models import BattleScar, Character, Chronicle, Entry, EntryKind, Scene, Step
from larp.models.character import LONGEST_NIGHT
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
    # The names of those who left alike, and how.
    standing: list[tuple[str, str]]
    # How many are left out for a disguise.
    disguised: int


def scars_since_the_last(chronicle: Chronicle) -> QuerySet[BattleScar]:
    last = chronicle.entries.filter(kind=EntryKind.NIGHT).aggregate(number=Max("number"))
    played_here = chronicle.scars.standing().filter(gained_in="", character__retired=False)
    since = played_here.filter(last_entry__number__gt=last["number"] or 0)
    return since.select_related("character").order_by("gained_at", "id")


class Night:
    """All that was played between the entry that ended it and the end of the night before."""

    def __init__(self, end: Entry) -> None:
        self.end, self.chronicle = end, end.chronicle
        self.nights = self.chronicle.entries.filter(kind=EntryKind.NIGHT)
        earlier = self.nights.filter(number__lt=end.number).aggregate(last=Max("made_at"))
        self.start: datetime = earlier["last"] or end.made_at - LONGEST_NIGHT
        ended = self.chronicle.scenes.filter(ended_at__gt=self.start, ended_at__lte=end.made_at)
        self.scenes = list(ended.order_by("ended_at", "id"))

        # It is dated by its play, since End the night may be pressed on the morning after.
        acts = self.chronicle.entries.filter(scene__in=self.scenes, kind=EntryKind.ACT)
        played = acts.aggregate(first=Min("made_at"), last=Max("made_at"))
        self.first_day, self.day = (
            games.day_of(played[each] or end.made_at, self.chronicle) for each in ("first", "last")
        )

    def recap(self) -> Recap:
        disguised = disguises.worn_in(self.chronicle, self.scenes, self.came)
        named = {each.pk: each for each in self.came if each.pk not in disguised}
        left = defaultdict(list)
        for character in (each for pk, each in named.items() if pk in self._played):
            left[self._how_she_left(character)].append(character.name)
        return Recap(
            self.day,
            list(named.values()),
            [
                (scene, [each.name for pk, each in named.items() if (scene.pk, pk) in self._seated])
                for scene in self.scenes
            ],
            [scar for scar in self._scars if scar.character_id in named and not scar.revived],
            [(", ".join(names), how) for how, names in left.items()],
            len(disguised),
        )

    @cached_property
    def came(self) -> list[Character]:
        """Players' characters who were marked as here, or were played."""
        earliest = games.start_of(self.first_day, self.chronicle) - LONGEST_NIGHT
        arrivals = {uuid: each.get("arrived_at") for uuid, each in self.end.changes.items()}
        marked = [
            u for u, at in arrivals.items() if at and datetime.fromisoformat(at[0]) > earliest
        ]
        everyone = self.chronicle.characters.filter(Q(pk__in=self._played) | Q(uuid__in=marked))
        played = everyone.filter(npc=False).select_related("scene", "player")
        return sorted(played.order_by("id"), key=lambda each: each.name.casefold())

    @cached_property
    def _seated(self) -> set[tuple[int, int]]:
        """The ids of each scene and character."""
        steps = in_force(played_in(self.scenes)).filter(void=False)
        return set(steps.values_list("source__scene", "character").distinct())

    @cached_property
    def _played(self) -> set[int]:
        on_paper = in_force(Step.objects.filter(source__in=self._papers)).filter(void=False)
        played = {pk for _, pk in self._seated} | {scar.character_id for scar in self._scars}
        return played | set(on_paper.values_list("character", flat=True))

    @property
    def _opening(self) -> datetime:
        return max(self.start, games.start_of(self.first_day, self.chronicle))

    @cached_property
    def _papers(self) -> list[Entry]:
        """Paper is often typed in once the night is over, and then dated with that time."""
        close = games.start_of(self.day + timedelta(days=1), self.chronicle)
        followed = self.nights.filter(number__gt=self.end.number, made_at__lt=close).exists()
        until = self.end.made_at if followed else max(close, self.end.made_at)
        return list(
            from_paper(self.chronicle).filter(made_at__gt=self._opening, made_at__lte=until)
        )

    @cached_property
    def _scars(self) -> list[BattleScar]:
        between_scenes = Q(
            setting=None, gained_at__gt=self._opening, gained_at__lte=self.end.made_at
        )
        that_night = Q(setting__in=[each.pk for each in self.scenes]) | Q(entry__in=self._papers)
        here = self.chronicle.scars.standing().filter(gained_in="").exclude(cause=BY_HAND)
        played = scar_rows.with_setting(here)
        found = played.filter(that_night | between_scenes).select_related("character")
        return list(found.order_by("gained_at", "id"))

    def _how_she_left(self, character: Character) -> str:
        deaths = [s for s in self._scars if s.character_id == character.pk and s.is_death]
        # A death of that night may have been confirmed after it.
        until = max([self.end.position, *(death.entry.position for death in deaths)])
        # Her first step counts, in case paper is dated before she was in Scarbook.
        by_then = Q(source__position__lte=until) | Q(source__in=self._papers) | Q(place=1)
        changed = in_force(character.steps.filter(by_then, after__isnull=False))
        system, house = self.chronicle.system, self.chronicle.house
        state = codec.load(changed.latest("place").after, system.state_type)

        questions = system.describe(state, house, staff=True).prompts
        if any(each.action == ConfirmDeath.verb for q in questions for each in q.buttons):
            return "Awaiting a ruling."
        description = system.describe(state, house, staff=False)
        if description.dead and deaths and deaths[-1].revived:
            return f"{description.headline}, but since revived."
        return f"{description.headline}. {description.forecast}"
