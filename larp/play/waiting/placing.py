"""Where in the journal a late tap belongs."""

from collections import defaultdict

from larp.models import Entry, EntryKind, Moment, Phase, Scene, WaitingCommand
from rules.core import codec


def entry_before(waiting: WaitingCommand) -> Entry | None:
    assert waiting.scene
    return Rounds(waiting.scene).entry_before(waiting)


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

    def entry_before(self, waiting: WaitingCommand) -> Entry | None:
        """The last entry of the tap's round that was made before it, or else the round's first.

        If play never reached that round, it is the last entry of the nearest.
        """
        reached = [
            (round, fight)
            for fight, round in self._entries
            if waiting.fight in (None, fight) and round <= (waiting.round or 0)
        ]
        if not reached:
            return None
        round, fight = max(reached)
        entries = self._entries[fight, round]
        earlier = [e for e in entries if e.made_at <= waiting.made_at or round != waiting.round]
        return earlier[-1] if earlier else entries[0]
