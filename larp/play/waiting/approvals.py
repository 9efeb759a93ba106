"""Deciding on a command that waits: a player's request, or a tap that arrived late."""

from dataclasses import replace
from uuid import UUID

from larp.models import EntryKind, WaitingCommand
from larp.play.commands import applying
from larp.play.corrections import amending, undo
from larp.play.transaction.draft import Draft
from larp.play.waiting import placing
from larp.security import rights
from larp.security.rights import Forbidden, Right
from rules import Refusal
from rules.commands import Command
from rules.parts.doers import Paid

Status = WaitingCommand.Status


def approve(draft: Draft, uuid: UUID) -> None:
    waiting, command, targets = _approved(draft, uuid)
    if waiting.undoes:
        undo.undo(draft, waiting.undoes.uuid)
    else:
        applying.apply(draft, draft.characters(targets), command)


def insert_where_it_belonged(draft: Draft, uuid: UUID) -> None:
    waiting, command, targets = _approved(draft, uuid)
    anchor = placing.entry_before(waiting) if waiting.scene else None
    if anchor is None:
        raise Refusal(
            "Its round is no longer in the journal. Apply it now, or drop it.", code="round_gone"
        )
    amending.insert(draft, anchor.uuid, targets, command, late=True)


@rights.needs(Right.PLAY)
def decline(draft: Draft, uuid: UUID) -> None:
    """By a storyteller; or by the player herself, to withdraw it or to clear its answer away."""
    answered = draft.chronicle.waiting.filter(uuid=uuid, member=draft.member, unread=True)
    if answered.update(unread=False):
        draft.waiting_changed = True
        return
    waiting = _close(draft, uuid, Status.DECLINED if draft.by_staff else Status.WITHDRAWN)
    summary = f"{waiting.get_status_display()} for {waiting.asker}: {waiting.label}."
    draft.record(EntryKind.RECORD, summary, waiting.asker.scene)


def _approved(draft: Draft, uuid: UUID) -> tuple[WaitingCommand, Command, list[UUID]]:
    waiting = _close(draft, uuid, Status.APPROVED)
    draft.entry.asked_by, draft.entry.made_at = waiting.member, waiting.made_at
    command, targets = waiting.asked, [waiting.target.uuid]
    # It is paid for once, so all its targets get it together.
    if isinstance(command, Paid) and command.doer:
        for other in draft.chronicle.waiting.filter(key=waiting.key, status=Status.WAITING):
            decide(draft, other, Status.APPROVED)
            targets.append(other.target.uuid)
    return waiting, replace(command, anyway=command.anyway or draft.envelope.anyway), targets


def _close(draft: Draft, uuid: UUID, status: Status) -> WaitingCommand:
    waiting = draft.chronicle.waiting.filter(uuid=uuid).first()
    if waiting is None or not (draft.by_staff or waiting.member == draft.member):
        raise Forbidden("That request is not yours to decide.")
    if waiting.status != Status.WAITING:
        raise Refusal(f"That request was already {waiting.status}.", code="already_decided")
    if status == Status.WITHDRAWN and not waiting.can_withdraw:
        raise Refusal(
            f"A roll, a chop or a test stands. Speak to a {draft.system.words.storyteller}.",
            code="stands",
        )
    draft.entry.reason = draft.entry.reason or waiting.reason
    decide(draft, waiting, status)
    return waiting


def decide(draft: Draft, waiting: WaitingCommand, status: Status) -> None:
    draft.waiting_changed = True
    waiting.status = status
    # An approved entry of her own speaks for itself, on her track.
    for_another = waiting.asker_id != waiting.target_id
    answer = status == Status.DECLINED or (status == Status.APPROVED and for_another)
    waiting.unread = answer and not waiting.member.is_staff
    waiting.save(update_fields=["status", "unread"])
