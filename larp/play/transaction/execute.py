"""The one write path. Every change to a chronicle is an operation, done here in one transaction."""

from collections.abc import Callable
from functools import partial

from django.db import IntegrityError, transaction
from django.dispatch import Signal

from larp.models import Entry, Member, WaitingCommand
from larp.play.transaction import night_opening, overtaken, pack_effects
from larp.play.transaction.clock import Clocks
from larp.play.transaction.committed_change import CommittedChange, committed, needs_new_epoch
from larp.play.transaction.draft import Draft
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.lateness import AlreadyDone
from larp.play.transaction.receipt import Preview, PreviewRequired, Receipt
from larp.play.transaction.unit_of_work import UnitOfWork
from larp.security import rights
from larp.security.rights import Right
from rules import Refusal

# An operation fills in the draft, or raises Refusal.
Operation = Callable[[Draft], object]

# Sent with `chronicle_id`, so that a night that was forgotten ends before anything else is done.
about_to_write = Signal()


def execute(envelope: Envelope, operation: Operation) -> Receipt:
    """A repeat is refused by the rules or by the key's constraint, and gets the first result."""
    about_to_write.send(Envelope, chronicle_id=envelope.chronicle_id)
    try:
        return transact(envelope, operation)
    except (Refusal, IntegrityError) as failure:
        if first := first_receipt(envelope):
            return first
        # She is no longer looking, and a refusal would only wait for her to clear it away.
        if isinstance(failure, AlreadyDone) and envelope.delayed:
            return Receipt(None, already_done=failure.reason)
        raise


def execute_or_preview(envelope: Envelope, operation: Operation) -> Receipt | Preview:
    """For an operation that may have to be accepted first, as a correction must."""
    try:
        return execute(envelope, operation)
    except PreviewRequired as required:
        return first_receipt(envelope) or required.preview


@transaction.atomic
def transact(envelope: Envelope, operation: Operation) -> Receipt:
    """The transaction alone. Anything but the end of a night goes through `execute`."""
    unit = UnitOfWork(envelope.chronicle_id)
    member = _authorise(unit, envelope, operation)
    clocks = Clocks(unit)

    draft = Draft(clocks, member, envelope)
    operation(draft)
    overtaken.close_overtaken(draft)
    overtaken.make_duels_late(draft)
    draft.save()
    unit.save_characters()
    night_opening.follow_scenes(draft)

    following = pack_effects.follow(draft)
    unit.new_epoch = needs_new_epoch(draft)
    clocks.wind(draft)
    unit.close()

    change = CommittedChange.by(draft, [*clocks.builders, draft, *following])
    transaction.on_commit(partial(committed.send, CommittedChange, change=change))
    return Receipt(draft.entry if draft.entry.pk else None, draft.waits)


def first_receipt(envelope: Envelope) -> Receipt | None:
    """The result that this key has already had, if any."""
    keyed = {"chronicle": envelope.chronicle_id, "key": envelope.key}
    if WaitingCommand.objects.filter(**keyed).exists():
        return Receipt(None, waits=True, repeat=True)
    entry = Entry.objects.filter(**keyed).first()
    return Receipt(entry, repeat=True) if entry else None


def _authorise(unit: UnitOfWork, envelope: Envelope, operation: Operation) -> Member | None:
    member = unit.member(envelope.member_id) if envelope.member_id else None
    rights.check(member, rights.for_operation(operation))
    if envelope.anyway:
        rights.check(member, Right.RUN, "overrule")
    # A player's key may be in either of two tables, so no one constraint covers it.
    if member and not member.is_staff and first_receipt(envelope):
        raise Refusal("That has already been sent.", code="repeat")
    if envelope.anyway and not envelope.reason:
        raise Refusal("Give a reason for overruling.", code="required", can_overrule=True)
    return member
