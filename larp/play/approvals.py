"""Deciding on a player's waiting command."""

from dataclasses import replace
from uuid import UUID

from larp.models import EntryKind, WaitingCommand
from larp.play import acts
from larp.play.draft import Draft, Forbidden
from rules import Refusal, codec

Status = WaitingCommand.Status


def approve(draft: Draft, uuid: UUID) -> None:
    draft.need_staff()
    waiting = _close(draft, uuid, Status.APPROVED)
    command = codec.load_command(waiting.command, draft.system)
    draft.entry.asked_by, draft.entry.made_at = waiting.member, waiting.made_at
    targets = draft.characters([waiting.target.uuid])
    acts.apply(draft, targets, replace(command, anyway=draft.envelope.anyway))


def decline(draft: Draft, uuid: UUID) -> None:
    """By a storyteller; or by the player herself, to withdraw it or to clear its answer away."""
    if draft.chronicle.waiting.filter(uuid=uuid, member=draft.member, unread=True).update(
        unread=False
    ):
        draft.waiting_changed = True
        return
    waiting = _close(draft, uuid, Status.DECLINED if draft.by_staff else Status.WITHDRAWN)
    summary = f"{waiting.get_status_display()} for {waiting.asker}: {waiting.label}."
    draft.record(EntryKind.RECORD, summary, waiting.asker.scene)


def _close(draft: Draft, uuid: UUID, status: Status) -> WaitingCommand:
    waiting = draft.chronicle.waiting.filter(uuid=uuid).first()
    if waiting is None or not (draft.by_staff or waiting.member == draft.member):
        raise Forbidden("That request is not yours to decide.")
    if waiting.status != Status.WAITING:
        raise Refusal(f"That request was already {waiting.status}.")
    draft.waiting_changed = True
    waiting.status = status
    # An approved entry of her own speaks for itself, on her track.
    for_another = waiting.asker_id != waiting.target_id
    waiting.unread = status == Status.DECLINED or (status == Status.APPROVED and for_another)
    waiting.save(update_fields=["status", "unread"])
    return waiting
