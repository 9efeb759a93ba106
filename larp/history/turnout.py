"""Who came to each night."""

from bisect import bisect_right
from collections import defaultdict
from datetime import datetime, timedelta
from functools import cached_property

from django.db.models import QuerySet

from larp.history.steps import from_paper
from larp.models import Attendance, Character, Chronicle, Night, Step
from larp.play.corrections.steps import in_force
from larp.text.names import natural


class Turnout:
    """Who came to some nights of one chronicle, in a fixed number of queries."""

    def __init__(self, chronicle: Chronicle, nights: QuerySet[Night]) -> None:
        self.chronicle, self._nights = chronicle, nights

    @cached_property
    def came(self) -> dict[int, list[Character]]:
        """Players' characters by name, for the id of each night."""
        rows = Attendance.objects.filter(night__in=self._nights)
        pairs = set(rows.values_list("night", "character"))
        pairs |= {(night, pk) for night, steps in self.on_paper.items() for _, pk in steps}
        played = self.chronicle.characters.filter(npc=False, pk__in={pk for _, pk in pairs})
        by_id = played.select_related("scene", "player").in_bulk()
        found: dict[int, list[Character]] = defaultdict(list)
        for night, pk in pairs:
            if pk in by_id:
                found[night].append(by_id[pk])
        for characters in found.values():
            characters.sort(key=lambda each: (natural(each.name), each.pk))
        return found

    @cached_property
    def on_paper(self) -> dict[int, list[tuple[int, int]]]:
        """The ids of an entry and a character, for the id of each night.

        Paper is typed in, and corrected, after its night has ended. So it is placed by its date.
        """
        steps = in_force(Step.objects.filter(source__in=from_paper(self.chronicle), void=False))
        nights = list(self.chronicle.nights.order_by("opened_at", "id"))
        found = defaultdict(list)
        for when, entry, character in steps.values_list("source__made_at", "source", "character"):
            following = bisect_right(nights, when, key=lambda night: night.opened_at)
            near = nights[max(following - 1, 0) : following + 1]
            if night := next((each for each in near if self._covers(each, when)), None):
                found[night.pk].append((entry, character))
        return found

    def _covers(self, night: Night, when: datetime) -> bool:
        start, close = (self.chronicle.start_of(night.day + timedelta(days)) for days in (0, 1))
        return start <= when and (when < close or night.ended_at is None or when <= night.ended_at)
