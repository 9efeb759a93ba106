"""The one write path. Every change to a chronicle is a deed, done here in one transaction."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial

from django.db import IntegrityError, transaction
from django.db.models import F
from django.dispatch import Signal

from larp.models import Character, Chronicle, Entry, Member, WaitingCommand
from larp.play.draft import Draft, Forbidden
from larp.play.envelope import Envelope
from rules import Refusal

# A deed fills in the draft, or raises Refusal.
Deed = Callable[[Draft], object]

# Sent once a write has committed, with its `draft`, which nothing changes afterwards.
committed = Signal()


@dataclass(frozen=True)
class Receipt:
    # None when the command left nothing in the journal.
    entry: Entry | None
    # It has changed nothing yet, and is before a storyteller.
    waits: bool = False


@dataclass(frozen=True)
class Seen:
    """Rows that the caller read, in this order, to check a command. They may save a second read."""

    chronicle: Chronicle
    member: Member
    characters: Sequence[Character]


def write(envelope: Envelope, deed: Deed, seen: Seen | None = None) -> Receipt:
    """A repeat is refused by the rules or by the key's constraint, and gets the first result."""
    try:
        return _write(envelope, deed, seen)
    except (Refusal, IntegrityError):
        if first := first_receipt(envelope):
            return first
        raise


@transaction.atomic
def _write(envelope: Envelope, deed: Deed, seen: Seen | None) -> Receipt:
    draft = _lock(envelope, seen)
    member = draft.member
    if member and not member.is_staff:
        # A player's key may be in either of two tables, so no one constraint covers it.
        if first_receipt(envelope):
            raise Refusal("That has already been sent.")
        if envelope.anyway:
            raise Forbidden("Only a storyteller can overrule.")
    if envelope.anyway and not envelope.reason:
        raise Refusal("Give a reason for overruling.", can_overrule=True)

    deed(draft)
    entry = draft.save()
    transaction.on_commit(partial(committed.send, Draft, draft=draft))
    return Receipt(entry, draft.waits)


def first_receipt(envelope: Envelope) -> Receipt | None:
    """The result that this key has already had, if any."""
    keyed = {"chronicle": envelope.chronicle_id, "key": envelope.key}
    if WaitingCommand.objects.filter(**keyed).exists():
        return Receipt(None, waits=True)
    entry = Entry.objects.filter(**keyed).first()
    return Receipt(entry) if entry else None


def _lock(envelope: Envelope, seen: Seen | None) -> Draft:
    """Raising the revision takes the row's lock. If nobody else has raised it, `seen` holds."""
    row, raised = Chronicle.objects.filter(pk=envelope.chronicle_id), F("revision") + 1
    if seen and row.filter(revision=seen.chronicle.revision).update(revision=raised):
        chronicle = copy(seen.chronicle)
        chronicle.revision += 1
        return Draft(chronicle, seen.member, envelope, seen.characters)
    row.update(revision=raised)
    return Draft(row.get(), _member(envelope), envelope)


def _member(envelope: Envelope) -> Member | None:
    if envelope.member_id is None:
        return None
    member = Member.objects.get(pk=envelope.member_id)
    if member.removed or member.chronicle_id != envelope.chronicle_id:
        raise Forbidden("You are no longer a member of this chronicle.")
    return member
