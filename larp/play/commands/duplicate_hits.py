"""Two people entering what looks like one hit. It may be two, so both apply, with a flag."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from larp.models import Character, Entry, Step, WaitingCommand
from larp.play.transaction.draft import Draft
from rules.commands import Command
from rules.core import codec
from rules.parts.challenges import Challenge, hits_taken

SECONDS_APART = 15


def note(draft: Draft, character: Character, command: Command) -> None:
    if not (amounts := _amounts(command)):
        return
    author = draft.entry.asked_by or draft.member
    by, at = author and str(author.uuid), draft.entry.made_at.timestamp()
    last = character.last_hit
    alike = last and last["amounts"] == amounts and abs(last["at"] - at) <= SECONDS_APART
    if last and alike and last["by"] != by:
        draft.entry.echo = True
    character.last_hit = {"amounts": amounts, "by": by, "at": at}


def entered_by_others(draft: Draft, late: Sequence[WaitingCommand]) -> set[str]:
    """The keys of the late hits of which someone else entered one alike, at about that time."""
    hits = [(row, amounts) for row in late if (amounts := _amounts(row.asked))]
    if not hits:
        return set()
    apart, times = timedelta(seconds=SECONDS_APART), [row.made_at for row, _ in hits]
    near = Step.objects.filter(
        character__in={row.target_id for row, _ in hits},
        command__verb__in=[draft.system.controls.hit, Challenge.verb],
        source__made_at__range=(min(times) - apart, max(times) + apart),
    )
    entered = defaultdict[int, dict[Entry, Step]](dict)
    for step in near.select_related("source").order_by("id"):
        entered[step.character_id][step.source] = step
    return {
        row.key
        for row, amounts in hits
        for entry, step in entered[row.target_id].items()
        if not step.void
        and abs(entry.made_at - row.made_at) <= apart
        and (entry.asked_by_id or entry.member_id) != row.member_id
        and _amounts(codec.load_command(step.command, draft.system)) == amounts
    }


def _amounts(command: Command) -> dict[str, int]:
    """What two entries must share. A challenge that left her no wound goes by who made it."""
    if hits := hits_taken(command):
        return hits[0].amounts
    return {command.attacker: 1} if isinstance(command, Challenge) and command.receives else {}
