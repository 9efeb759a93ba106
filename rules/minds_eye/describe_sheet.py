"""Her totals, what she has left to bid and to retest with, and the rest of her sheet."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from rules.core.display import Pool, tallied
from rules.minds_eye import armor_list, declaring, falling, own_lists, trait_lists
from rules.minds_eye.house import House
from rules.minds_eye.state import CATEGORIES, UNNAMED_TRAIT, Listed, State
from rules.minds_eye.trait_actions import GROUPS, RETESTS
from rules.parts import pools

RETESTING: tuple[Listed, ...] = ("abilities", "luck")


def all_pools(state: State, house: House) -> tuple[Pool, ...]:
    rage_heals = _for_rage_heals(state, house) if state.shifter and not state.sheet.minor else ()
    return *_totals(state, house), *pools.shown(state), *rage_heals


def _totals(state: State, house: House) -> Iterable[Pool]:
    """The Physical one is first."""
    if physical := declaring.declared(state, house):
        total, working = physical
        label, group = "On a tie, say", GROUPS["physical"]
        yield Pool("declare", label, total, None, group=group, column="Traits", working=working)
    if house.ability_adds and (defence := declaring.declared(state, house, defending=True)):
        yield Pool("defending", "Defending", defence[0], None, working=defence[1])
    for category in CATEGORIES[1:]:
        if found := declaring.declared(state, house, category):
            label = f"{category.title()} total"
            yield Pool(category, label, found[0], None, group=GROUPS[category], working=found[1])


def _for_rage_heals(state: State, house: House) -> Iterable[Pool]:
    if house.rage_heal_costs == "trait":
        left = trait_lists.stamina_left(state, house)
        if left is None:
            yield Pool("stamina", "Stamina", None, None)
        else:
            names, full = tallied(t.name for t in left), trait_lists.stamina_in_all(state, house)
            yield Pool("stamina", "Stamina", len(left), full, names, GROUPS["physical"])
    heals, most = falling.rage_heals_left(state, house), house.rage_heals
    note = "no limit" if most is None else ""
    yield Pool("rage_heals", "Rage-Heals", heals, most, note, column="Heals")


def bids(state: State, house: House) -> tuple[Pool, ...]:
    found = []
    for category in CATEGORIES:
        if (own := state.sheet.listed(category)) is None:
            continue
        left, full = len(trait_lists.unspent(state, category)), len(own)
        if category == "physical":
            left += len(trait_lists.unspent_of_form(state, house))
            full += len(trait_lists.of_form(state, house))
        found.append(Pool(category, category.title(), left, full, group=GROUPS[category]))
    return tuple(found)


def retests(state: State) -> tuple[Pool, ...]:
    listed = (_retests(k, state.sheet.listed(k) or (), state.spent(k)) for k in RETESTING)
    powers = (Pool("power", g.name, None, None) for g in state.in_effect if g.gives_retest)
    return *chain.from_iterable(listed), *powers


@lru_cache(maxsize=1024)
def _retests(kind: Listed, names: tuple[str, ...], spent: tuple[str, ...]) -> tuple[Pool, ...]:
    return tuple(
        Pool(kind, name, full - spent.count(name), full, group=RETESTS)
        for name, full in Counter(names).items()
    )


def details(state: State, house: House) -> tuple[tuple[str, str], ...]:
    sheet, listed = state.sheet, own_lists.index(house.lists, armor_list.ARMOR)
    unrated = (text for text in sheet.armor or () if not armor_list.whole(text, listed))
    lent = trait_lists.of_form(state, house) if sheet.traits is not None else ()
    found = {
        "Rank": sheet.rank,
        "Blood a round": str((state.has_blood and sheet.most_blood_a_round) or ""),
        "Physical": _named(sheet.traits or (), state.traits_spent),
        state.form.title(): _named(lent, state.form_traits_spent),
        **{c.title(): _named(sheet.listed(c) or (), state.spent(c)) for c in CATEGORIES[1:]},
        "Negative Traits": _named(sheet.negative_traits or (), ()),
        "Merits": "; ".join(sheet.merits or ()),
        "Flaws": "; ".join(sheet.flaws or ()),
        "Armor with no rating": "; ".join(unrated),
    }
    return tuple((label, text) for label, text in found.items() if text)


def _named(names: tuple[str, ...], spent: tuple[str, ...]) -> str:
    parts = []
    for name, count in Counter(names).items():
        told = f"{count} unnamed" if name == UNNAMED_TRAIT else name + f" ×{count}" * (count > 1)
        lost = min(spent.count(name), count)
        parts.append(
            f"{told} ({'lost' if lost == count == 1 else f'{lost} lost'})" if lost else told
        )
    return ", ".join(parts)
