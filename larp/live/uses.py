"""What a player can use on someone: her attacks and Gifts, as the chips of her dock."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode
from zlib import crc32

from larp.live import fragments
from larp.live.declarations import Known
from larp.live.fragments import Rows, fragment, row
from larp.models import Character, Chronicle
from larp.play.commands import powers
from rules.core.challenges import Contestant
from rules.core.presets import Item


class Use(NamedTuple):
    name: str
    note: str = ""
    category: str = ""
    # A weapon's pick, or else a Gift's name.
    attack: str = ""
    gift: str = ""
    # For her total and her retests: the key of its Ability, and the traits that it adds.
    ability: str = ""
    traits: int = 0
    most_x: int = 0


class Uses(NamedTuple):
    # Her usual attack is first.
    own: tuple[Use, ...]
    # One tap further away: a bare challenge of each category but the first, and then weapons.
    others: tuple[Use, ...]

    def declared(self, made: Known | None) -> Use:
        """Her usual attack, unless she named something else that she has."""
        named = (each for each in (*self.own, *self.others) if made and _is_declared(each, made))
        return next(named, self.own[0])


def _is_declared(use: Use, made: Known) -> bool:
    if made.gift or made.attack:
        return (use.gift, use.attack and use.name) == (made.gift, made.attack)
    return use.category == made.category and not use.gift


def listed(chronicle: Chronicle) -> tuple[Use, ...]:
    return tuple(_weapon(chronicle, each) for each in chronicle.damaging_weapons())


def to_declare(
    character: Character, hers: Contestant | None, names: Iterable[str], weapons: Iterable[Use]
) -> Uses:
    """Any Gift that she can use on another, whether or not it is played as a challenge."""
    chronicle, offered = character.chronicle, character.chronicle.system.powers
    gifts = (
        Use(name, offered.price(item), gift=name)
        for name, item in _powers(character, names)
        if offered and item["on"] != "self" and powers.can_be_used(chronicle, offered, item)
    )
    bare = _bare_challenges(chronicle) if chronicle.plays_challenges else ()
    return _with_others((*_attacks(character, hers), *gifts), bare, weapons)


def to_challenge(character: Character, hers: Contestant, weapons: Iterable[Use]) -> Uses:
    gifts = (
        Use(each.name, each.cost, category, "", each.name, each.ability, most_x=each.most_x)
        for category, standing in hers.categories.items()
        for each in standing.gifts
    )
    harmless = Use("No damage", category=next(iter(hers.categories)), ability=hers.held_ability)
    bare = _bare_challenges(character.chronicle)
    return _with_others((*_attacks(character, hers), *gifts), bare, (harmless, *weapons))


def chips(form: str, uses: Uses, chosen: Use) -> Rows:
    """`form` is the id of the form that sends the chosen one."""
    # It is first, since a small phone may have to scroll for the last.
    own = dict.fromkeys([chosen, *uses.own])
    return row(
        "sheet_uses",
        f"{form}-chips",
        own=tuple(_chip(form, each, each == chosen) for each in own),
        others=tuple(_chip(form, each, False) for each in uses.others if each != chosen),
    )


@lru_cache(maxsize=1024)
def _chip(form: str, use: Use, checked: bool) -> str:
    """Its id lets a redrawing keep her choice, wherever the chip has moved."""
    on_card = form == "act"
    given = {"category": use.category, "gift": use.gift}
    given |= {"attacking_attack": use.attack} if on_card else {"attack": use.attack and use.name}
    value = urlencode({name: each for name, each in given.items() if each})
    id = input_id(form, f"{use.name}\t{use.gift}")
    return fragment("sheet_use", id=id, use=use, value=value, checked=checked, on_card=on_card)


def input_id(kind: str, name: str) -> str:
    return f"{kind}-{crc32(name.encode()):x}"


def _with_others(own: tuple[Use, ...], bare: tuple[Use, ...], weapons: Iterable[Use]) -> Uses:
    names = {each.name for each in own if not each.gift}
    return Uses(own, (*bare, *(each for each in weapons if each.name not in names)))


def _attacks(character: Character, hers: Contestant | None) -> list[Use]:
    chronicle, state = character.chronicle, character.state
    if hers is None:
        return [Use("Attack"), *(_weapon(chronicle, each) for each in chronicle.attacks_of(state))]
    found = (_weapon(chronicle, each.figures, hers.sharper * each.natural) for each in hers.attacks)
    return sorted(found, key=lambda each: each.name != hers.usual)


def _weapon(chronicle: Chronicle, item: Item, sharper: int = 0) -> Use:
    name, damage, pick = fragments.pick_of(chronicle.weapon_list, item)
    if (rules := chronicle.system.challenges) is None:
        return Use(name, damage, attack=pick)
    attack, note = rules.attack(item), f"{damage}, +{sharper}" if sharper else damage
    return Use(name, note, rules.categories[0], pick, "", attack.ability, attack.traits)


def _powers(character: Character, names: Iterable[str]) -> Iterator[tuple[str, Item]]:
    """By the list's spelling, which is the card's."""
    chronicle = character.chronicle
    for _, item in powers.known(chronicle, character.state, names):
        if item and (offered := chronicle.system.powers):
            yield powers.name_of(offered, item), item


def _bare_challenges(chronicle: Chronicle) -> tuple[Use, ...]:
    rules = chronicle.system.challenges
    return tuple(Use(each.title(), category=each) for each in rules.categories[1:]) if rules else ()
