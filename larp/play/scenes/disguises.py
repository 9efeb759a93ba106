"""What the players see of a character. Only those whom they have seen get numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, islice, product
from string import ascii_uppercase
from uuid import uuid4

from django.db.models import Max, Q, QuerySet

from larp.models import Character, Reveal, Scene
from larp.play.transaction.draft import Draft

LONGEST_NUMBERED_ALIAS = 75


@dataclass(frozen=True)
class Shown:
    """Whatever is None stays as it is for each of them."""

    reveal: str | None = None
    alias: str | None = None

    def __str__(self) -> str:
        alias = f"as “{self.alias}”" if self.alias else "under their own name"
        reveal = self.reveal and Reveal(self.reveal).label.lower()
        return ", ".join(filter(None, [reveal, "" if self.alias is None else alias]))


Look = tuple[Character, Shown]


def put_on(draft: Draft, scene: Scene, characters: Sequence[Character], shown: Shown) -> None:
    put_on_each(draft, scene, [(character, shown) for character in characters])


def put_on_each(draft: Draft, scene: Scene, looks: Sequence[Look]) -> None:
    characters = [character for character, _ in looks]
    was = {each.uuid: (each.shown_name, _in_sight(each, scene)) for each in characters}
    for character, shown in looks:
        alias = character.alias if shown.alias is None else shown.alias
        draft.change(character, reveal=shown.reveal or character.reveal, alias=alias)
        if character.reveal != Reveal.HIDDEN:
            draft.change(character, ambush="", reveal_as="")
    seen = [each for each in characters if each.reveal != Reveal.HIDDEN]
    _number_copies(draft, scene, [c for c in seen if c.minor and not (c.alias or c.copy_number)])
    _number_aliases(draft, scene, [c for c in seen if c.alias and was[c.uuid] != (c.alias, True)])
    for character in characters:
        if character.scene != scene or character.shown_name != was[character.uuid][0]:
            draft.change(character, seat=uuid4())


def lettered(draft: Draft, scene: Scene, name: str, copies: int) -> list[str]:
    """Names for the board, until the players see each copy under her own."""
    taken = set(_copies(draft, scene, name).values_list("name", flat=True))
    if copies == 1 and not taken:
        return [name]
    letters = ("".join(each) for size in count(1) for each in product(ascii_uppercase, repeat=size))
    return list(islice((n for each in letters if (n := f"{name} {each}") not in taken), copies))


def _in_sight(character: Character, scene: Scene) -> bool:
    return character.scene == scene and character.reveal != Reveal.HIDDEN


def _copies(draft: Draft, scene: Scene, name: str) -> QuerySet[Character]:
    """A name is never given twice in one scene, even after its bearer has left."""
    here = Q(retired=False) | Q(steps__entry__scene=scene)
    return draft.chronicle.characters.filter(here, copy_of=name)


def _number_copies(draft: Draft, scene: Scene, newly_seen: Sequence[Character]) -> None:
    for name in dict.fromkeys(each.copy_of for each in newly_seen):
        copies = [each for each in newly_seen if each.copy_of == name]
        last = _copies(draft, scene, name).aggregate(last=Max("copy_number"))["last"] or 0
        for number, copy in enumerate(copies, last + 1):
            numbered = f"{name} {number}" if last + len(copies) > 1 else name
            draft.change(copy, name=numbered, copy_number=number)


def _number_aliases(draft: Draft, scene: Scene, newly_seen: Sequence[Character]) -> None:
    """One name given to several is numbered, so that players can tell them apart."""
    if not newly_seen:
        return
    others = [each for each in draft.cast(scene) if each not in newly_seen]
    for alias in dict.fromkeys(each.alias for each in newly_seen):
        alike, stem = [c for c in newly_seen if c.alias == alias], alias[:LONGEST_NUMBERED_ALIAS]
        found = (re.fullmatch(rf"{re.escape(stem)} (\d{{1,4}})", each.alias) for each in others)
        numbers = [int(each[1]) for each in found if each]
        twin = any(each.alias == alias and _in_sight(each, scene) for each in others)
        if twin or len(alike) > 1 or 1 in numbers:
            for number, character in enumerate(alike, max([int(twin), *numbers]) + 1):
                draft.change(character, alias=f"{stem} {number}")
