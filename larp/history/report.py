"""An admin's report on some dates. A game that runs past midnight counts on its first day."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property

from django.db.models import Count, Exists, OuterRef, Q

from larp.history import journal, scar_rows
from larp.history.copy_list import CopyList
from larp.history.flags import flags_of
from larp.history.turnout import Turnout
from larp.models import BattleScar, Character, Chronicle, EntryKind, Night, Review, Stay, Step
from larp.models.scar import BY_HAND, STANDS, has_reply
from larp.text.names import natural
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
        return sorted(counts.items(), key=lambda pair: (-pair[1], natural(pair[0].name)))

    @cached_property
    def scars(self) -> list[BattleScar]:
        return [each for each in self.standing if not each.is_death]

    @cached_property
    def deaths(self) -> list[BattleScar]:
        return [each for each in self.standing if each.is_death]

    @cached_property
    def flagged(self) -> list[tuple[BattleScar, list[str]]]:
        return [(each, flags) for each in self.gained if (flags := flags_of(each))]

    @cached_property
    def unreviewed(self) -> list[BattleScar]:
        return [each for each in self.gained if each.replied or not each.is_decided]

    @cached_property
    def older_unreviewed(self) -> int:
        """From other dates, or from before Scarbook."""
        waits = has_reply() | (STANDS & ~Q(review=Review.APPROVED))
        scars = BattleScar.objects.filter(waits, chronicle__in=self.chronicles)
        return scars.count() - len(self.unreviewed)

    @cached_property
    def months(self) -> list[date]:
        """From the first in which anything happened to the last."""
        days = [*(each.night.day for each in self.nights), *(each.day for each in self.standing)]
        counted = [day.year * 12 + day.month - 1 for day in days]
        every = range(min(counted), max(counted) + 1) if counted else ()
        return [date(each // 12, each % 12 + 1, 1) for each in every]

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
    def copy_list(self) -> CopyList:
        return CopyList(self.chronicles, self.since, self.until)

    @cached_property
    def gained(self) -> list[BattleScar]:
        """Every scar and death of those dates, the voided too."""
        dated = Q()
        for chronicle in self.chronicles:
            dated |= Q(chronicle=chronicle, gained_at__range=self._span(chronicle))
        scars = BattleScar.objects.filter(dated).exclude(cause=BY_HAND)
        return scar_rows.shown(scars.order_by("gained_at", "id"), self.chronicles)

    @cached_property
    def standing(self) -> list[BattleScar]:
        return _counted_once(self.gained)

    @cached_property
    def recorded(self) -> list[BattleScar]:
        """All that stand, of any date, or from before Scarbook."""
        by_id = {each.pk: each for each in self.chronicles}
        standing = BattleScar.objects.standing().filter(chronicle__in=self.chronicles)
        rows = standing.select_related("character__player").defer("character__stored_state")
        scars = list(rows.order_by("id"))
        for scar in scars:
            scar.chronicle = scar.character.chronicle = by_id[scar.chronicle_id]
        return scars

    @cached_property
    def ever(self) -> list[BattleScar]:
        return _counted_once(self.recorded)

    def _span(self, chronicle: Chronicle) -> tuple[datetime, datetime]:
        end = chronicle.start_of(self.until + timedelta(days=1))
        return chronicle.start_of(self.since), end - timedelta.resolution


def _counted_once(scars: Sequence[BattleScar]) -> list[BattleScar]:
    """What a visitor gained counts at her host's, if both chronicles are reported on."""
    standing = [each for each in scars if each.stands and not each.revived]
    at_hosts = [each for each in standing if each.character.guest]
    hosts_ids = {str(each.uuid) for each in at_hosts}
    stays = Stay.objects.filter(character__in=[s.character_id for s in at_hosts if s.is_death])
    dead = set(stays.values_list("traveller", flat=True))
    return [
        each
        for each in standing
        if each.hosts_id not in hosts_ids
        and not (each.cause == AWAY and each.character.uuid in dead)
    ]
