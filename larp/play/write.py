"""The one write path. Every change to a chronicle is a deed, done here in one transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.db import transaction

from larp.models import Chronicle, Entry, Member, WaitingCommand, chronicle_changed
from larp.play.draft import Draft, Forbidden
from larp.play.envelope import Envelope
from rules import Refusal

# A deed fills in the draft, or raises Refusal.
Deed = Callable[[Draft], object]


@dataclass(frozen=True)
class Receipt:
    # None when the command waits for a storyteller.
    entry: Entry | None

    @property
    def waits(self) -> bool:
        return self.entry is None


def write(envelope: Envelope, deed: Deed) -> Receipt:
    with transaction.atomic():
        chronicle = Chronicle.objects.select_for_update().get(pk=envelope.chronicle_id)
        member = _member(envelope)
        if first := first_receipt(envelope, may_wait=bool(member and not member.is_staff)):
            return first
        if envelope.anyway and member and not member.is_staff:
            raise Forbidden("Only a storyteller can overrule.")
        if envelope.anyway and not envelope.reason:
            raise Refusal("Give a reason for overruling.", can_overrule=True)

        draft = Draft(chronicle, member, envelope)
        deed(draft)
        entry = draft.save()
        wake = partial(chronicle_changed.send, Chronicle, chronicle_id=chronicle.pk)
        transaction.on_commit(wake)
    return Receipt(entry)


def first_receipt(envelope: Envelope, *, may_wait: bool = True) -> Receipt | None:
    """The result that this key has already had, if any."""
    keyed = {"chronicle": envelope.chronicle_id, "key": envelope.key}
    if entry := Entry.objects.filter(**keyed).first():
        return Receipt(entry)
    if may_wait and WaitingCommand.objects.filter(**keyed).exists():
        return Receipt(None)
    return None


def _member(envelope: Envelope) -> Member | None:
    if envelope.member_id is None:
        return None
    members = Member.objects.filter(chronicle=envelope.chronicle_id, removed=False)
    if member := members.filter(pk=envelope.member_id).first():
        return member
    raise Forbidden("You are no longer a member of this chronicle.")
