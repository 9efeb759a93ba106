"""The one write path. Every change to a chronicle is a deed, done here in one transaction."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import F
from django.dispatch import Signal
from django.utils import timezone

from larp.models import Character, Chronicle, Entry, Member, Scene, WaitingCommand
from larp.models.direct import raise_revision
from larp.play import clock, packs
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


class _OtherClock(Exception):
    """The deed reached into a scene whose clock had not been caught up."""


def write(envelope: Envelope, deed: Deed, seen: Seen | None = None) -> Receipt:
    """A repeat is refused by the rules or by the key's constraint, and gets the first result."""
    try:
        try:
            return _write(envelope, deed, seen, envelope.scene)
        except _OtherClock:
            return _write(envelope, deed, None, None)
    except (Refusal, IntegrityError):
        if first := first_receipt(envelope):
            return first
        raise


def settle_if_due(scene: Scene) -> bool:
    """Of several processes that try at once, the first finds it due and the rest do not."""
    if not clock.is_due(scene, timezone.now()):
        return False
    with transaction.atomic():
        draft = _lock(Envelope(scene.chronicle_id, None), None)
        current = draft.scene(scene.uuid)
        if current and clock.is_due(current, draft.entry.received_at):
            clock.catch_up(draft, current)
            _commit(draft)
        else:
            transaction.set_rollback(True)
    return True


@transaction.atomic
def _write(envelope: Envelope, deed: Deed, seen: Seen | None, only: UUID | None) -> Receipt:
    """Elapsed time is settled first: in the `only` scene, or with None in all of them."""
    draft = _lock(envelope, seen)
    member = draft.member
    if member and not member.is_staff:
        # A player's key may be in either of two tables, so no one constraint covers it.
        if first_receipt(envelope):
            raise Refusal("That has already been sent.")
        if envelope.anyway:
            raise Forbidden.to_players(draft.chronicle, "overrule")
    if envelope.anyway and not envelope.reason:
        raise Refusal("Give a reason for overruling.", can_overrule=True)

    now = draft.entry.received_at
    scenes = [draft.scene(only)] if only else draft.chronicle.scenes.filter(ended_at=None)
    for scene in scenes:
        if scene and clock.is_behind(scene, now):
            clocks_own = Draft(draft.chronicle, None, Envelope(envelope.chronicle_id, None))
            clock.catch_up(clocks_own, scene)
            _commit(clocks_own)
            draft = _lock(envelope, None)

    deed(draft)
    if only and any(s.uuid != only and clock.is_behind(s, now) for s in draft.scenes.values()):
        raise _OtherClock
    receipt = Receipt(_commit(draft), draft.waits)
    if packs.is_out_of_step(draft):
        _write(
            Envelope(envelope.chronicle_id, None), partial(packs.follow, written=draft), None, None
        )
    return receipt


def _commit(draft: Draft) -> Entry | None:
    entry = draft.save()
    clock.wind(draft)
    transaction.on_commit(partial(committed.send, Draft, draft=draft))
    return entry


def first_receipt(envelope: Envelope) -> Receipt | None:
    """The result that this key has already had, if any."""
    keyed = {"chronicle": envelope.chronicle_id, "key": envelope.key}
    if WaitingCommand.objects.filter(**keyed).exists():
        return Receipt(None, waits=True)
    entry = Entry.objects.filter(**keyed).first()
    return Receipt(entry) if entry else None


def _lock(envelope: Envelope, seen: Seen | None) -> Draft:
    """Raising the revision takes the row's lock. If nobody else has raised it, `seen` holds."""
    if seen and raise_revision(seen.chronicle):
        chronicle = copy(seen.chronicle)
        chronicle.revision += 1
        return Draft(chronicle, seen.member, envelope, seen.characters)
    row = Chronicle.objects.filter(pk=envelope.chronicle_id)
    row.update(revision=F("revision") + 1)
    return Draft(row.get(), _member(envelope), envelope)


def _member(envelope: Envelope) -> Member | None:
    if envelope.member_id is None:
        return None
    member = Member.objects.get(pk=envelope.member_id)
    if member.removed or member.chronicle_id != envelope.chronicle_id:
        raise Forbidden("You are no longer a member of this chronicle.")
    return member
