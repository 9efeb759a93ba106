"""An admin's report on some dates. A game that runs past midnight counts on its first day."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property

from django.db.models import Count, Exists, OuterRef, Q

from larp.history import journal, overview, scar_rows, sheet_changes
from larp.history.flags import flags_of
from larp.history.overview import Bar
from larp.history.sheet_changes import Change
from larp.history.turnout import Turnout
from larp.models import BattleScar, Character, Chronicle, EntryKind, Night, Review, Stay, Step
from larp.models.scar import BY_HAND, is_graded
from rules.core.travel import AWAY


@dataclass(frozen=True)
class Played:
    night: Night
    scenes: int
    came: list[Character]


@dataclass
class Report:
    chronicles: Sequence[Chronicle]
    since: date
    until: date

    @cached_property
    def nights(self) -> list[Played]:
        found = []
        for chronicle in self.chronicles:
            nights = chronicle.nights.with_recaps().filter(day__range=(self.since, self.until))
            came = Turnout(chronicle, nights).came
            scenes = dict(nights.values_list("pk").annotate(Count("scenes")))
            attended = (each for each in nights.order_by("id") if each.pk in came)
            found += [Played(each, scenes[each.pk], came[each.pk]) for each in attended]
        return sorted(found, key=lambda each: each.night.day)

    @cached_property
    def scenes_in_no_night(self) -> int:
        return sum(
            each.scenes.filter(nights=None, started_at__range=self._span(each)).count()
            for each in self.chronicles
        )

    @cached_property
    def attendance(self) -> list[tuple[Character, int]]:
        counts = Counter(character for each in self.nights for character in each.came)
        return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0].name.casefold()))

    @cached_property
    def scars(self) -> list[BattleScar]:
        return [each for each in self._standing if not each.is_death]

    @cached_property
    def deaths(self) -> list[BattleScar]:
        return [each for each in self._standing if each.is_death]

    @cached_property
    def flagged(self) -> list[tuple[BattleScar, list[str]]]:
        return [(each, flags) for each in self.gained if (flags := flags_of(each))]

    @cached_property
    def unreviewed(self) -> list[BattleScar]:
        return [each for each in self.gained if each.stands and each.review != Review.APPROVED]

    @cached_property
    def older_unreviewed(self) -> int:
        """From other dates, or from before Scarbook."""
        standing = BattleScar.objects.standing().filter(chronicle__in=self.chronicles)
        return standing.exclude(review=Review.APPROVED).count() - len(self.unreviewed)

    @cached_property
    def is_graded(self) -> bool:
        return any(map(is_graded, self.chronicles))

    @cached_property
    def by_grade(self) -> list[Bar]:
        grades = Counter(each.grade for each in self._standing)
        return overview.by_grade(grades, overview.labels_of(self.chronicles))

    @cached_property
    def months(self) -> list[date]:
        """From the first in which anything happened to the last."""
        days = [*(each.night.day for each in self.nights), *(each.day for each in self._standing)]
        counted = [day.year * 12 + day.month - 1 for day in days]
        every = range(min(counted), max(counted) + 1) if counted else ()
        return [date(each // 12, each % 12 + 1, 1) for each in every]

    @cached_property
    def scars_by_month(self) -> list[Bar]:
        counts = {month: Counter[str]() for month in self.months}
        for scar in self._standing:
            counts[scar.day.replace(day=1)][scar.grade] += 1
        return overview.bars(counts, overview.labels_of(self.chronicles))

    @cached_property
    def attendance_by_month(self) -> list[Bar]:
        counts = {month: Counter[str]() for month in self.months}
        for played in self.nights:
            kinds = ("guest" if each.guest else "" for each in played.came)
            counts[played.night.day.replace(day=1)].update(kinds)
        return overview.bars(counts, {"": "of our own", "guest": "visiting"})

    @cached_property
    def rulings(self) -> list[tuple[Chronicle, journal.Line]]:
        """Those that were undone are struck through."""
        overruled = Exists(Step.objects.filter(source=OuterRef("pk"), command__data__anyway=True))
        found = []
        for chronicle in self.chronicles:
            acts = chronicle.entries.filter(
                kind=EntryKind.ACT, made_at__range=self._span(chronicle)
            )
            entries = list(journal.listed(acts.filter(overruled)))
            found += [(chronicle, line) for line in journal.Reader(chronicle).lines(entries)]
        return sorted(found, key=lambda pair: pair[1].made_at)

    @cached_property
    def changes(self) -> list[tuple[Character, list[Change]]]:
        by_character = defaultdict(list)
        for chronicle in self.chronicles:
            for change in sheet_changes.during(chronicle, self._span(chronicle)):
                by_character[change.character].append(change)
        return sorted(by_character.items(), key=lambda pair: (pair[0].npc, pair[0].name.casefold()))

    @cached_property
    def newcomers(self) -> list[Character]:
        return [
            c for each in self.chronicles for c in sheet_changes.newcomers(each, self._span(each))
        ]

    @cached_property
    def gained(self) -> list[BattleScar]:
        """Every scar and death of those dates, the voided too."""
        dated = Q()
        for chronicle in self.chronicles:
            dated |= Q(chronicle=chronicle, gained_at__range=self._span(chronicle))
        scars = BattleScar.objects.filter(dated).exclude(cause=BY_HAND)
        return scar_rows.shown(scars.order_by("gained_at", "id"), self.chronicles)

    @cached_property
    def _standing(self) -> list[BattleScar]:
        """What a visitor gained counts once, at her host's, if both chronicles are reported on."""
        standing = [each for each in self.gained if each.stands and not each.revived]
        at_hosts = [each for each in standing if each.character.guest]
        scars = {str(each.uuid) for each in at_hosts}
        stays = Stay.objects.filter(character__in=[s.character_id for s in at_hosts if s.is_death])
        dead = set(stays.values_list("traveller", flat=True))
        return [
            each
            for each in standing
            if each.hosts_id not in scars
            and not (each.cause == AWAY and each.character.uuid in dead)
        ]

    def _span(self, chronicle: Chronicle) -> tuple[datetime, datetime]:
        end = chronicle.start_of(self.until + timedelta(days=1))
        return chronicle.start_of(self.since), end - timedelta.resolution
