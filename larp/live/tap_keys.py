"""Naming, on each stream, its own member's taps whose results it has just carried."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Max

from larp.models import Entry, WaitingCommand
from larp.play.transaction.committed_change import CommittedChange


class TapKeys:
    """Keys are gathered before the snapshot reads, so that none is named ahead of its result."""

    def __init__(self, chronicle_id: int) -> None:
        self._entries = Entry.objects.filter(chronicle=chronicle_id)
        self._waiting = WaitingCommand.objects.filter(chronicle=chronicle_id)
        # A waiting row has no revision, but the chronicle's lock makes its ids rise with them.
        self._last_waiting: int | None = None
        # By member, in order and each once. They outlast a drawing that fails.
        self._keys: defaultdict[int, dict[str, None]] = defaultdict(dict)

    def follow(self, change: CommittedChange) -> None:
        self._gather((entry.member_id, entry.key) for entry, _ in change.entries)
        if change.requests_changed:
            self._read_waiting()

    def read(self, since: int, revision: int, afresh: bool) -> None:
        """`afresh` says that the database may have gone back, and its ids with it."""
        last = self._last_waiting
        if last is None or afresh:
            newest = self._waiting.aggregate(newest=Max("pk", default=0))["newest"]
            self._last_waiting = newest if last is None else min(last, newest)
        # Before the first drawing, everyone is a newcomer.
        if 0 <= since < revision:
            entries = self._entries.filter(number__range=(since + 1, revision))
            self._gather(entries.order_by("number").values_list("member", "key"))
            self._read_waiting()

    def take_events(self) -> dict[int | None, bytes]:
        """By member."""
        gathered, self._keys = self._keys, defaultdict(dict)
        return {
            member_id: f"event: taps\ndata: {' '.join(keys)}\n\n".encode()
            for member_id, keys in gathered.items()
        }

    def _read_waiting(self) -> None:
        rows = self._waiting.filter(pk__gt=self._last_waiting).order_by("pk")
        for pk, member_id, key in rows.values_list("pk", "member", "key"):
            self._keys[member_id][key], self._last_waiting = None, pk

    def _gather(self, taps: Iterable[tuple[int | None, str]]) -> None:
        for member_id, key in taps:
            if member_id:
                self._keys[member_id][key] = None
