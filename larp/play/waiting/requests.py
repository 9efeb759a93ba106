"""Commands that wait for a storyteller: a player's requests, and anyone's late taps."""

from collections.abc import Sequence

from larp.models import Character, Entry, Reveal, Scene, WaitingCommand
from larp.play.transaction.draft import Draft
from rules import Refusal
from rules.commands import Command
from rules.core import codec

MOST_WAITING = 50

Status = WaitingCommand.Status


def make(
    draft: Draft,
    asker: Character,
    target: Character,
    command: Command,
    label: str,
    *,
    late_for: Scene | None = None,
    undoes: Entry | None = None,
    **columns: object,
) -> WaitingCommand:
    waiting = draft.chronicle.waiting.undecided().filter(asker=asker)
    if not draft.by_staff and waiting.count() >= MOST_WAITING:
        raise Refusal(
            f"You already have {MOST_WAITING} entries waiting for approval.", code="limit"
        )
    assert draft.member
    draft.waits = draft.waiting_changed = True
    draft.chronicle.waiting.filter(asker=asker, unread=True).update(unread=False)
    is_seen = target != asker and target.reveal != Reveal.HIDDEN
    return WaitingCommand.objects.create(
        chronicle=draft.chronicle,
        key=draft.envelope.key,
        member=draft.member,
        asker=asker,
        target=target,
        target_name=target.shown_name if is_seen else "",
        label=label,
        command=codec.dump_command(command),
        undoes=undoes,
        reason=draft.envelope.reason,
        scene=late_for,
        made_at=draft.entry.made_at,
        **{"fight": draft.envelope.fight, "round": draft.envelope.round} | columns,
    )


def decide(draft: Draft, rows: Sequence[WaitingCommand], status: Status) -> None:
    draft.waiting_changed = True
    for row in rows:
        # An approved entry of her own speaks for itself, on her track.
        for_another = row.asker_id != row.target_id
        answer = status == Status.DECLINED or (status == Status.APPROVED and for_another)
        row.status, row.unread = status, answer and not row.member.is_staff
    for unread in {row.unread for row in rows}:
        alike = [row.pk for row in rows if row.unread == unread]
        WaitingCommand.objects.filter(pk__in=alike).update(status=status, unread=unread)
