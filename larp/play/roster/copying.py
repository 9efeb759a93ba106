"""Ticking off characters' changes as copied to the master sheets, and taking a tick back."""

from collections.abc import Collection, Iterable

from django.db.models import Q, QuerySet

from larp.models import Character, Copied, EntryKind
from larp.play.transaction.draft import Draft
from larp.text.names import by_name
from rules import Refusal
from rules.core.display import counted

MOST_NAMED = 5


def tick_off(draft: Draft, seen: int, ids: Collection[int]) -> None:
    """`seen` is the revision at which the list was drawn, and `ids` are characters'."""
    characters = by_name(draft.chronicle.characters.filter(pk__in=ids).order_by("id"))
    if not characters or seen >= draft.entry.number:
        raise Refusal("That list is out of date. Look again.", code="stale")
    overtaken = _ticked_since(draft, seen).filter(character__in=characters)
    left = {tick.character: tick.taken_back or tick.entry for tick in overtaken}
    by = ", ".join(sorted({entry.author for entry in left.values()}))
    why = f"{by} changed the ticks of {_names(left)} after your list was drawn. Look again."
    if not (ticked := [each for each in characters if each not in left]):
        raise Refusal(why, code="stale")
    told = f"Ticked off as copied: {_names(ticked)}."
    draft.record(EntryKind.RECORD, f"{told} Not ticked: {_names(left)}." if left else told)
    draft.save()
    Copied.objects.bulk_create(Copied(character=c, up_to=seen, entry=draft.entry) for c in ticked)


def take_back(draft: Draft, seen: int, ids: Collection[int]) -> None:
    """`ids` are ticks'. Only a character's last can go, since each covers all that came before."""
    standing = _ticks(draft).filter(taken_back=None)
    last = {tick.character_id: tick for tick in standing}
    ticks = [tick for tick in last.values() if tick.pk in ids and tick.entry.number <= seen]
    if not ticks:
        raise Refusal("That tick was already taken back, or has a later one.", code="stale")
    draft.record(EntryKind.RECORD, f"To copy again: {_names(each.character for each in ticks)}.")
    draft.save()
    Copied.objects.filter(pk__in=[each.pk for each in ticks]).update(taken_back=draft.entry)


def _ticks(draft: Draft) -> QuerySet[Copied]:
    ticks = Copied.objects.filter(character__chronicle=draft.chronicle)
    return ticks.select_related("character", "entry").order_by("id")


def _ticked_since(draft: Draft, seen: int) -> QuerySet[Copied]:
    return _ticks(draft).filter(Q(entry__number__gt=seen) | Q(taken_back__number__gt=seen))


def _names(characters: Iterable[Character]) -> str:
    names = by_name(each.name for each in characters)
    return ", ".join(names) if len(names) <= MOST_NAMED else counted(len(names), "character")
