"""The one write path. Every change to a chronicle is a deed, done here in one transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.db import IntegrityError, transaction

from larp.models import Entry, Member, WaitingCommand
from larp.play import packs, requests
from larp.play.books import Books
from larp.play.clock import Clocks
from larp.play.draft import Draft
from larp.play.envelope import Envelope
from larp.play.lateness import Moot
from larp.play.written import Written, committed
from larp.security import rights
from larp.security.rights import Right
from rules import Refusal

# A deed fills in the draft, or raises Refusal.
Deed = Callable[[Draft], object]


@dataclass(frozen=True)
class Receipt:
    # None when the command left nothing in the journal.
    entry: Entry | None
    # It has changed nothing yet, and is before a storyteller.
    waits: bool = False
    # Why there was nothing left for it to do.
    moot: str = ""
    # Its key had been used, and this is the result of that first time.
    repeat: bool = False


def write(envelope: Envelope, deed: Deed) -> Receipt:
    """A repeat is refused by the rules or by the key's constraint, and gets the first result."""
    try:
        return _write(envelope, deed)
    except (Refusal, IntegrityError) as failure:
        if first := first_receipt(envelope):
            return first
        # She is no longer looking, and a refusal would only wait for her to clear it away.
        if isinstance(failure, Moot) and envelope.held_up:
            return Receipt(None, moot=failure.reason)
        raise


@transaction.atomic
def _write(envelope: Envelope, deed: Deed) -> Receipt:
    books = Books(envelope.chronicle_id)
    member = _authorise(books, envelope, deed)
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
        return Receipt(None, waits=True, repeat=True)
    entry = Entry.objects.filter(**keyed).first()
    return Receipt(entry, repeat=True) if entry else None


def _authorise(books: Books, envelope: Envelope, deed: Deed) -> Member | None:
    member = books.member(envelope.member_id) if envelope.member_id else None
    rights.check(member, rights.for_deed(deed))
    if envelope.anyway:
        rights.check(member, Right.RUN, "overrule")
    # A player's key may be in either of two tables, so no one constraint covers it.
    if member and not member.is_staff and first_receipt(envelope):
        raise Refusal("That has already been sent.")
    if envelope.anyway and not envelope.reason:
        raise Refusal("Give a reason for overruling.", can_overrule=True)
    return member
