"""Two people entering what looks like one hit or challenge. Both apply, with a flag."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from larp.models import Character, Entry, Step, WaitingCommand
from larp.play.transaction.draft import Draft
from rules.commands import Command
from rules.core import codec
from rules.parts.challenges import Challenge, hits_taken

SECONDS_APART = 15
APART = timedelta(seconds=SECONDS_APART)


def note(draft: Draft, character: Character, command: Command) -> None:
    amounts, outcomes = _amounts(command), _outcomes(command)
    if not (amounts or outcomes):
        return
    author = draft.entry.asked_by or draft.member
    by, at = author and str(author.uuid), draft.entry.made_at.timestamp()
    if (last := character.last_hit) and last["by"] != by and abs(last["at"] - at) <= SECONDS_APART:
        draft.entry.echo |= _is_like(command, last["amounts"], last.get("outcomes", ()))
    if amounts:
        character.last_hit = {"amounts": amounts, "outcomes": sorted(outcomes), "by": by, "at": at}
    if isinstance(command, Challenge) and command.receives and author:
        _flag_duels(draft, outcomes, author.pk, draft.entry.made_at)


def note_duel(draft: Draft, duel: WaitingCommand) -> None:
    """It is flagged while it waits, so that one of the two can be dropped."""
    has_twin = _flag_duels(draft, _outcomes(duel.asked), duel.member_id, duel.made_at)
    if has_twin or entered_by_others(draft, [duel]):
        duel.echo = True
        duel.save(update_fields=["echo"])


def _flag_duels(draft: Draft, outcomes: set[str], author_id: int, at: datetime) -> bool:
    near = draft.chronicle.waiting.undecided().filter(made_at__range=(at - APART, at + APART))
    others = (each for each in near if each.stage and each.member_id != author_id)
    if twins := [each.pk for each in others if outcomes & _outcomes(each.asked)]:
        near.filter(pk__in=twins).update(echo=True)
        draft.waiting_changed = True
    return bool(twins)


def entered_by_others(draft: Draft, late: Sequence[WaitingCommand]) -> set[str]:
    """The keys of the late hits of which someone else entered one alike, at about that time."""
    hits = [row for row in late if _amounts(row.asked)]
    if not hits:
        return set()
    times = [row.made_at for row in hits]
    near = Step.objects.filter(
        character__in={row.target_id for row in hits},
        command__verb__in=[draft.system.controls.hit, Challenge.verb],
        source__made_at__range=(min(times) - APART, max(times) + APART),
    )
    entered = defaultdict[int, dict[Entry, Step]](dict)
    for step in near.select_related("source").order_by("id"):
        entered[step.character_id][step.source] = step
    return {
        row.key
        for row in hits
        for entry, step in entered[row.target_id].items()
        if not step.void
        and abs(entry.made_at - row.made_at) <= APART
        and (entry.asked_by_id or entry.member_id) != row.member_id
        and _doubles(row, codec.load_command(step.command, draft.system))
    }


def _doubles(row: WaitingCommand, entered: Command) -> bool:
    asked = row.asked
    if isinstance(asked, Challenge):
        asked = replace(asked, defender=str(row.target.uuid))
    return _is_like(asked, _amounts(entered), _outcomes(entered))


def _is_like(command: Command, amounts: dict[str, int], outcomes: Collection[str]) -> bool:
    """Two challenges go by who beat whom, since in a big fight many deal one foe the same wound."""
    if outcomes and (own := _outcomes(command)):
        return not own.isdisjoint(outcomes)
    return _amounts(command) == amounts


def _amounts(command: Command) -> dict[str, int]:
    """What two entries must share. A challenge that left her no wound goes by who made it."""
    if hits := hits_taken(command):
        return hits[0].amounts
    return {command.attacker: 1} if isinstance(command, Challenge) and command.receives else {}


def _outcomes(command: Command) -> set[str]:
    """Who beat whom, which reads the same whichever of them is taken for the challenger."""
    found = set()
    for each in command.pairings if isinstance(command, Challenge) else ():
        sides = [each.attacker, each.defender][:: 1 if each.lands else -1]
        told = " drew with ".join(sorted(sides)) if each.result == "draw" else " beat ".join(sides)
        found.add(f"{each.category}: {told}")
    return found
