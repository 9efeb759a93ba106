"""Where in the journal a late tap belongs."""

from collections import defaultdict
from dataclasses import replace
from itertools import takewhile

from larp.models import Entry, EntryKind, Moment, Phase, Scene, WaitingCommand
from rules.core import codec


def put_after(entry: Entry, anchor: Entry) -> None:
    """It takes the anchor's round and house rules."""
    entry.moment_before, entry.house = anchor.moment_after or anchor.moment_before, anchor.house
    entry.follow(anchor.position)


class Rounds:
    """A scene's entries, by the fight and round in which each now stands."""

    def __init__(self, scene: Scene) -> None:
        # The record of a late tap bears the tap's time, but stands where it arrived.
        arrivals = WaitingCommand.objects.filter(scene=scene).values("key")
        played = Entry.objects.filter(scene=scene, corrections=None).exclude(key__in=arrivals)
        played = played.exclude(kind__in=[EntryKind.UNDO, EntryKind.CORRECTION])
        self._entries = defaultdict[tuple[int, int], list[tuple[Entry, Moment]]](list)
        now = Moment()
        for entry in played.order_by("position"):
            own = codec.load(entry.moment_after or entry.moment_before, Moment)
            # Any other may name a round that has been undone since.
            moves_on = entry.kind == EntryKind.SCENE and entry.moment_after
            now = own if moves_on else replace(now, clock=own.clock, ran=own.ran)
            if now.phase is not Phase.ENDED:
                self._entries[now.fight_and_round].append((entry, now))

    def place(self, entry: Entry, fight: int | None, round: int | None) -> Entry | None:
        """It goes into that round, before the first entry made after it. Returns its anchor.

        If play never reached that round, it goes at the end of the nearest.
        """
        reached = [(r, f) for f, r in self._entries if fight in (None, f) and r <= (round or 0)]
        if not reached:
            return None
        nearest, its_fight = max(reached)
        first, *rest = self._entries[its_fight, nearest]
        earlier = takewhile(lambda e: e[0].made_at <= entry.made_at or nearest != round, rest)
        anchor, moment = [first, *earlier][-1]
        put_after(entry, anchor)
        entry.moment_before = codec.dump(moment)
        return anchor
