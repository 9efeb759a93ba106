"""All that one character's printed sheet shows."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from larp.models import Character
from larp.models.scar import glory_from
from larp.models.visits import OldScar
from larp.play.commands import powers
from rules.core.display import Checklist, Description, Pool
from rules.core.presets import Item

# A name, and its figures.
Line = tuple[str, str]
USED_ON = {"another": "on another", "anyone": "on anyone", "several": "on several"}


@dataclass
class PrintedSheet:
    character: Character
    old_scars: list[OldScar]

    def __post_init__(self) -> None:
        self._chronicle, self._state = self.character.chronicle, self.character.state
        self._system = self._chronicle.system

    @cached_property
    def shown(self) -> Description:
        return self.character.describe(staff=False)

    @cached_property
    def checklists(self) -> tuple[Checklist, ...]:
        return self._system.sheets.checklists(self._state, self._chronicle.house)

    @cached_property
    def armor(self) -> list[Pool]:
        return [Pool(each.layer, each.name, each.left, each.full) for each in self.shown.armor]

    @cached_property
    def details(self) -> list[Line]:
        listed = {each.title for each in self.checklists}
        details = self._system.sheets.details(self._state, self._chronicle.house)
        return [(label, text) for label, text in details if label not in listed]

    @cached_property
    def attacks(self) -> list[Line]:
        """Her body's in each of her forms, then her stat block's, then her weapons."""
        chronicle, rules = self._chronicle, self._system.weapons
        if rules is None:
            return [self._attack(each) for each in self.character.attacks]
        weapons = chronicle.weapon_list
        listed, forms, natural = chronicle.index(weapons), defaultdict(list), {}
        for form, state in self._system.sheets.in_each_form(self._state) or [("", self._state)]:
            for item in rules.natural(state, listed):
                natural[item[weapons.naming]] = item
                forms[item[weapons.naming]].append(form)
        carried = *self.character.attacks, *chronicle.weapons_of(self._state)
        held = rules.in_hand(self._state)
        return [
            *(self._attack(item, ", ".join(forms[name])) for name, item in natural.items()),
            *(self._attack(item, "in hand" * (item[weapons.naming] == held)) for item in carried),
        ]

    @cached_property
    def glory(self) -> int:
        return glory_from(self.character.scars.all())

    @cached_property
    def powers_word(self) -> str:
        return self._system.powers.word([self._state]) if self._system.powers else ""

    @cached_property
    def powers(self) -> list[Line]:
        known = powers.known(self._chronicle, self._state, self.shown.powers)
        return [(name, self._power(item) if item else "") for name, item in known]

    def _attack(self, item: Item, remark: str = "") -> Line:
        weapons = self._chronicle.weapon_list
        return item[weapons.naming], " · ".join(filter(None, [weapons.in_full(item), remark]))

    def _power(self, item: Item) -> str:
        rules = self._system.powers
        assert rules
        listed, own = rules.any_list, rules.own_button(item, self._chronicle.house)
        # Both may say how long it lasts.
        figures = [*(own.hint.split(", ") if own else ()), *listed.summary(item).split(", ")]
        parts = (
            ", ".join(dict.fromkeys(filter(None, figures))),
            USED_ON.get(item["on"], ""),
            rules.test_in_words(item),
            listed.more(item),
        )
        return " · ".join(filter(None, parts)) or "no cost"
