"""Where in the journal a late tap belongs."""

from collections import defaultdict
from datetime import datetime

from larp.models import Entry, EntryKind, Moment, Phase, Scene, WaitingCommand
from rules.core import codec


def put_after(entry: Entry, anchor: Entry) -> None:
    """It takes the anchor's round and house rules."""
    entry.moment_before, entry.house = anchor.moment_after or anchor.moment_before, anchor.house
    entry.follow(anchor.position)


class Rounds:
    """A scene's entries, by the fight and round in which each left it."""

    def __init__(self, scene: Scene) -> None:
        # The record of a late tap bears the tap's time, but stands where it arrived.
        arrivals = WaitingCommand.objects.filter(scene=scene).values("key")
        played = Entry.objects.filter(scene=scene, corrections=None).exclude(key__in=arrivals)
        played = played.exclude(kind__in=[EntryKind.UNDO, EntryKind.CORRECTION])
        self._entries = defaultdict[tuple[int, int], list[Entry]](list)
        for entry in played.order_by("position"):
            moment = codec.load(entry.moment_after or entry.moment_before, Moment)
            if moment.phase is not Phase.ENDED:
                self._entries[moment.fight_and_round].append(entry)

    def entry_before(self, fight: int | None, round: int | None, made_at: datetime) -> Entry | None:
        """The last entry of a tap's round that was made before it, or else the round's first.

        If play never reached that round, it is the last entry of the nearest.
        """
        reached = [(r, f) for f, r in self._entries if fight in (None, f) and r <= (round or 0)]
        if not reached:
            return None
        nearest, its_fight = max(reached)
        entries = self._entries[its_fight, nearest]
        earlier = [each for each in entries if each.made_at <= made_at or nearest != round]
        return earlier[-1] if earlier else entries[0]
