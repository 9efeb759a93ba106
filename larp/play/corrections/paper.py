"""A fight that was run on paper, entered where its date puts it."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from uuid import UUID

from larp.models import Character, Entry, EntryKind
from larp.play.corrections import timeline
from larp.play.corrections.rewriting import rewrite
from larp.play.corrections.timeline import Change, Edit
from larp.play.transaction.draft import Draft
from rules import Refusal
from rules.commands import DAY, LONGEST_WAIT, Downtime, FromPaper, LeaveScene, PassTime
from rules.core import codec


def enter_from_paper(
    draft: Draft, when: datetime, commands: Mapping[UUID, FromPaper], with_downtime: bool = False
) -> None:
    """It goes where its date puts it, so that whatever was played since still counts."""
    if not commands:
        raise Refusal("Fill in at least one character’s row.", code="required")
    if when > draft.entry.received_at:
        raise Refusal("That date is in the future.", code="invalid")
    draft.record(EntryKind.ACT)
    draft.entry.made_at = when
    before = draft.chronicle.entries.filter(made_at__lte=when).order_by("position").last()
    draft.entry.follow(before.position if before else Entry.BEGINNING)
    if before:
        draft.entry.house = before.house
    changes = {}
    for character in draft.characters(commands):
        days = days_until_next_play(character, draft.entry) if with_downtime else 0
        command = replace(commands[character.uuid], days=days, origin=str(draft.entry.uuid))
        changes[character] = [Change(draft.entry, codec.dump_command(command), edit=Edit.INSERTED)]
    rewrite(draft, changes)


def days_until_next_play(character: Character, entry: Entry) -> int:
    """Whole days from an entry that is being inserted, less the game time passed in them."""
    _, steps, _ = timeline.from_first_of(character, [Change(entry, None, void=True)])
    later = [each for each in steps if each.position > entry.position and not each.void]
    in_play = Entry.objects.filter(kind__in=(EntryKind.ACT, EntryKind.SCENE))
    passed = 0
    for step in later:
        if step.command["verb"] in (Downtime.verb, PassTime.verb):
            passed += step.command["data"]["seconds"] if step.seconds is None else step.seconds
        # A scene that was left running may be ended long after its play.
        elif step.command["verb"] != LeaveScene.verb and (
            played := in_play.filter(pk=step.source_id or 0).first()
        ):
            # Paper is dated to the minute.
            between = played.made_at - entry.made_at.replace(second=0, microsecond=0)
            return min(max(int(between.total_seconds()) - passed, 0), LONGEST_WAIT) // DAY
    return 0
