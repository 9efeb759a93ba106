"""What a character's scars do in play. It is no part of her state, so nothing is replayed."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from larp.models import BattleScar
from larp.models.visits import OldScar
from rules.core.challenges import Bonus


class Effect(NamedTuple):
    name: str
    words: str
    traits_down: int | None
    category: str
    applies_when: str

    def __str__(self) -> str:
        return f"{self.name}: {self.words}"

    @property
    def figure(self) -> str:
        return (
            f"{self.name}: −{self.traits_down} {self.category.title()} {self.applies_when}".strip()
        )


def effects_of(own: Iterable[BattleScar], from_home: Iterable[OldScar]) -> tuple[Effect, ...]:
    """An effect holds from when its scar is named, reviewed or not."""
    borne: list[BattleScar | OldScar] = [*from_home, *(each for each in own if each.is_borne)]
    found, seen = [], Counter[str]()
    for scar in (each for each in borne if each.name and each.effect):
        # Each is ticked by its name.
        seen[scar.name] += 1
        name = scar.name + f" ({seen[scar.name]})" * (seen[scar.name] > 1)
        words = " ".join(scar.effect.split())
        found.append(Effect(name, words, scar.traits_down, scar.category, scar.applies_when))
    return tuple(found)


def bonuses(effects: Iterable[Effect]) -> dict[str, list[Bonus]]:
    """By category."""
    found = defaultdict(list)
    for each in effects:
        if each.traits_down:
            found[each.category].append(
                Bonus(each.name, each.applies_when, -each.traits_down, False)
            )
    return found
