"""Two people entering what looks like one hit. It may be two, so both apply, with a flag."""

from dataclasses import asdict

from larp.models import Character
from larp.play.draft import Draft
from rules.commands import Command

SECONDS_APART = 15


def note_hit(draft: Draft, character: Character, hit: Command) -> None:
    # One may name the weapon and the attacker, and the other only the amounts.
    entered = asdict(draft.system.dealt_by(hit, None))
    amounts = {name: value for name, value in entered.items() if type(value) is int}
    author = draft.entry.asked_by or draft.member
    by, at = author and str(author.uuid), draft.entry.made_at.timestamp()
    last = character.last_hit
    alike = last and last["amounts"] == amounts and abs(last["at"] - at) <= SECONDS_APART
    if last and alike and last["by"] != by:
        draft.entry.echo = True
    character.last_hit = {"amounts": amounts, "by": by, "at": at}
