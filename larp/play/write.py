"""The one write path. Every change to a chronicle is a deed, done here in one transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.db import IntegrityError, transaction

from larp.models import Entry, Member, WaitingCommand
from larp.play import packs, requests
from larp.play.books import Books
from larp.play.clock import Clocks
from larp.play.draft import Draft, Forbidden
from larp.play.envelope import Envelope
from larp.play.written import Written, committed
from rules import Refusal

# A deed fills in the draft, or raises Refusal.
Deed = Callable[[Draft], object]


@dataclass(frozen=True)
class Receipt:
    # None when the command left nothing in the journal.
    entry: Entry | None
    # It has changed nothing yet, and is before a storyteller.
    waits: bool = False


def write(envelope: Envelope, deed: Deed) -> Receipt:
    """A repeat is refused by the rules or by the key's constraint, and gets the first result."""
    try:
        return _write(envelope, deed)
    except (Refusal, IntegrityError):
        if first := first_receipt(envelope):
            return first
        raise


@transaction.atomic
def _write(envelope: Envelope, deed: Deed) -> Receipt:
    books = Books(envelope.chronicle_id)
    member = _authorise(books, envelope)
    clocks = Clocks(books)

    draft = Draft(clocks, member, envelope)
    deed(draft)
    requests.close_overtaken(draft)
    draft.save()
    books.save_characters()

    following = packs.follow(draft)
    clocks.wind(draft)
    books.close()

    written = Written.by(draft, [*clocks.writings, draft, *following])
    transaction.on_commit(partial(committed.send, Written, written=written))
    return Receipt(draft.entry if draft.entry.pk else None, draft.waits)


def first_receipt(envelope: Envelope) -> Receipt | None:
    """The result that this key has already had, if any."""
    keyed = {"chronicle": envelope.chronicle_id, "key": envelope.key}
    if WaitingCommand.objects.filter(**keyed).exists():
        return Receipt(None, waits=True)
    entry = Entry.objects.filter(**keyed).first()
    return Receipt(entry) if entry else None


def _authorise(books: Books, envelope: Envelope) -> Member | None:
    member = None
    if envelope.member_id is not None:
        member = books.chronicle.members.filter(pk=envelope.member_id, removed=False).first()
        if member is None:
            raise Forbidden("You are no longer a member of this chronicle.")
    if member and not member.is_staff:
        # A player's key may be in either of two tables, so no one constraint covers it.
        if first_receipt(envelope):
            raise Refusal("That has already been sent.")
        if envelope.anyway:
            raise Forbidden.to_players(books.chronicle, "overrule")
    if envelope.anyway and not envelope.reason:
        raise Refusal("Give a reason for overruling.", can_overrule=True)
    return member
