"""Putting choices into the past. Each meets the states that those before it have left."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.crypto import salted_hmac

from larp.models import Character, Entry
from larp.play.commands.preparing import involved, prepare
from larp.play.corrections.replay import Replay
from larp.play.corrections.timeline import Change, Edit
from larp.play.transaction.draft import Draft
from larp.play.transaction.entry_builder import with_luck
from rules.commands import Command
from rules.core import codec
from rules.core.system import State


@dataclass(frozen=True)
class Insertion:
    # It has its position, and need not be saved yet.
    entry: Entry
    choice: Command
    targets: Sequence[Character]
    # Its dice follow from this, so that what applies is what was previewed.
    seed: object


class Inserter:
    """One pass over each history, so a character's insertions must come in the order of play."""

    def __init__(self, draft: Draft, insertions: Sequence[Insertion]) -> None:
        planned = defaultdict(list)
        for each in insertions:
            stored = codec.dump_command(each.choice)
            for character in involved(draft, each.choice, each.targets):
                planned[character].append(Change(each.entry, stored, character not in each.targets))
        self.draft = draft
        self._replays = {each: Replay(draft, each, planned[each]) for each in planned}

    def state_before(self, character: Character, entry: Entry) -> State:
        return self._replays[character].state_before(entry)

    def insert(self, insertion: Insertion, *, anyway: bool = False) -> None:
        """For all of them or, if it is refused, for none."""
        entry, choice = insertion.entry, insertion.choice
        choice = replace(choice, origin=str(entry.uuid), anyway=choice.anyway or anyway)
        commands = prepare(
            self.draft, choice, insertion.targets, lambda each: self.state_before(each, entry)
        )
        changes = {}
        for character, command in commands.items():
            rolled = with_luck(command, steady_luck(insertion.seed, character.uuid))
            change = Change(entry, codec.dump_command(rolled), edit=Edit.INSERTED)
            changes[self._replays[character]] = change
        for replay, change in changes.items() if len(changes) > 1 else ():
            replay.check(change)
        for replay, change in changes.items():
            replay.make(change)

    def finish(self) -> list[Replay]:
        changed = (replay for replay in self._replays.values() if replay.edited)
        return [replay.finish() for replay in sorted(changed, key=lambda each: each.character.pk)]


def steady_luck(*occasion: object) -> str:
    return salted_hmac("luck", "/".join(map(str, occasion))).hexdigest()[:16]
