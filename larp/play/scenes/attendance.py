"""Who has come tonight."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from larp.models import Character, EntryKind
from larp.play.transaction.draft import Draft
from larp.play.transaction.lateness import AlreadyDone


def mark(draft: Draft, uuids: Sequence[UUID], here: bool) -> None:
    changing = [each for each in draft.characters(uuids) if each.here != here]
    if not changing:
        raise AlreadyDone(f"Already marked as {'here' if here else 'not here'}.")
    names = ", ".join(each.name for each in changing)
    draft.record(EntryKind.RECORD, f"{'Here' if here else 'Not here'}: {names}.")
    for character in changing:
        draft.change(character, arrived_at=draft.entry.made_at if here else None)


def take_as_here(draft: Draft, characters: Iterable[Character]) -> None:
    """Whoever is played in a scene has come, whether or not her phone said so."""
    for character in characters:
        if not (character.npc or character.here):
            draft.change(character, arrived_at=draft.entry.made_at)


def clear(draft: Draft) -> None:
    came = draft.chronicle.characters.exclude(arrived_at=None).values_list("uuid", flat=True)
    for character in draft.characters(came):
        draft.change(character, arrived_at=None)
