"""Who has come tonight."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import Q

from larp.models import Card, Character, EntryKind
from larp.models.night import LONGEST_SILENCE
from larp.play.transaction import night_opening
from larp.play.transaction.draft import Draft
from larp.play.transaction.lateness import AlreadyDone
from rules import Refusal


def mark(draft: Draft, uuids: Sequence[UUID], here: bool) -> None:
    """A storyteller's tick. Unlike a check-in, it opens the night."""
    ticked = draft.entry.made_at
    # A night that was forgotten was over long before the entry that says so.
    then_open = Q(last_entry__received_at__gt=ticked, ended_at__gt=ticked - LONGEST_SILENCE)
    if draft.chronicle.nights.filter(then_open).exists():
        raise Refusal("The night that this was ticked in has ended.", code="night_ended")
    changing = [each for each in draft.characters(uuids) if each.here != here]
    if not changing:
        raise AlreadyDone(f"Already marked as {'here' if here else 'not here'}.")
    _record(draft, changing, here)
    if here:
        draft.save()
        night_opening.ensure_open(draft)


def check_in(draft: Draft, uuid: UUID) -> None:
    """Until a night opens, each check-in is kept: only the latest may be near enough to count."""
    (character,) = draft.characters([uuid])
    Card.objects.filter(character=character).update(used=True)
    if not (character.here and draft.chronicle.open_night):
        _record(draft, [character], True)


def take_as_here(draft: Draft, characters: Iterable[Character]) -> None:
    """Whoever is played in a scene has come, whether or not her phone said so."""
    for character in characters:
        if not (character.npc or character.here):
            draft.change(character, arrived_at=draft.entry.made_at)


def clear(draft: Draft) -> list[Character]:
    """Returns those who were here."""
    marked = draft.chronicle.characters.exclude(arrived_at=None).values_list("uuid", flat=True)
    characters = draft.characters(marked)
    here = [each for each in characters if each.here]
    for character in characters:
        draft.change(character, arrived_at=None)
    return here


def _record(draft: Draft, characters: Sequence[Character], here: bool) -> None:
    names = ", ".join(each.name for each in characters)
    draft.record(EntryKind.RECORD, f"{'Here' if here else 'Not here'}: {names}.")
    for character in characters:
        draft.change(character, arrived_at=draft.entry.made_at if here else None)
