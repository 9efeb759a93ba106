"""Two people entering what looks like one hit. It may be two, so both apply, with a flag."""

from dataclasses import asdict
from datetime import timedelta

from larp.models import Character, WaitingCommand
from larp.play.transaction.draft import Draft
from rules.commands import Command
from rules.core import codec

SECONDS_APART = 15


def note_hit(draft: Draft, character: Character, hit: Command) -> None:
    amounts = _amounts(draft, hit)
    author = draft.entry.asked_by or draft.member
    by, at = author and str(author.uuid), draft.entry.made_at.timestamp()
    last = character.last_hit
    alike = last and last["amounts"] == amounts and abs(last["at"] - at) <= SECONDS_APART
    if last and alike and last["by"] != by:
        draft.entry.echo = True
    character.last_hit = {"amounts": amounts, "by": by, "at": at}


def was_entered(draft: Draft, late: WaitingCommand) -> bool:
    """Whether someone else entered a hit like this late one, at about the time that it was made."""
    if late.asked.verb != draft.system.controls.hit:
        return False
    apart = timedelta(seconds=SECONDS_APART)
    near = late.target.steps.filter(
        command__verb=late.asked.verb,
        source__made_at__range=(late.made_at - apart, late.made_at + apart),
    )
    newest = {step.source: step for step in near.select_related("source").order_by("id")}
    hits = (
        codec.load_command(step.command, draft.system)
        for entry, step in newest.items()
        if not step.void and (entry.asked_by_id or entry.member_id) != late.member_id
    )
    return any(_amounts(draft, hit) == _amounts(draft, late.asked) for hit in hits)


def _amounts(draft: Draft, hit: Command) -> dict[str, int]:
    """One may name the weapon and the attacker, and the other only the amounts."""
    entered = asdict(draft.system.dealt_by(hit, None))
    return {name: value for name, value in entered.items() if type(value) is int}
