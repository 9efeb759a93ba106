"""What a character brings to a challenge, as the card offers it."""

from collections.abc import Iterable, Mapping, Sequence

from rules.core.challenges import (
    Ability,
    Attack,
    Bonus,
    Challenges,
    Contestant,
    Gift,
    Standing,
    Terms,
)
from rules.core.presets import Item, plain, those_set
from rules.minds_eye import (
    challenge,
    conditions,
    declaring,
    power_figures,
    retests,
    ties,
    trait_lists,
    weapons,
)
from rules.minds_eye.declaring import BRAWL, DODGE
from rules.minds_eye.house import House
from rules.minds_eye.state import CATEGORIES, UNNAMED_TRAIT, Category, State


def contestant(
    state: State,
    house: House,
    from_block: Iterable[Item],
    listed: Mapping[str, Item],
    powers: Iterable[Item],
) -> Contestant:
    penalties, held = conditions.penalties(state, house), state.in_hand
    attacks = weapons.attacks(state, from_block, listed)
    names = [each["source"] for each in attacks]
    gifts = [each for each in powers if category_of(each)]
    return Contestant(
        hindrance=challenge.hindrance(state, house),
        loses_challenges=penalties.loses_challenges,
        loses_ties=penalties.loses_ties,
        bids=challenge.opening_bids(state, house),
        categories={c: _standing(state, house, c, gifts) for c in CATEGORIES},
        abilities=dict(_abilities(state, house)),
        attacks=tuple(map(attack, attacks)),
        usual=next((name for name in names if held and plain(name) == plain(held.name)), names[0]),
        held_traits=held.traits if held else 0,
        held_ability=plain(held.retest if held else BRAWL),
        sharper=sum(gift.claws for gift in state.in_effect),
        barred=challenge.barred_traits(state, house),
    )


def attack(weapon: Item) -> Attack:
    figures = those_set({field.name: weapon.get(field.name) for field in weapons.WEAPONS.fields})
    traits, ability = figures.get("traits", 0), plain(figures.get("retest", ""))
    return Attack(figures, traits, ability, figures.get("natural", False))


def category_of(power: Item) -> str:
    opposed = power["on"] in ("another", "anyone") and not power.get("against")
    return str(power["test"]) if opposed and power.get("test") in CATEGORIES else ""


def _abilities(state: State, house: House) -> Iterable[tuple[str, Ability]]:
    for retest in retests.from_list(state, "abilities"):
        adds = trait_lists.level_of(state, retest.name) if house.ability_adds else 0
        yield plain(retest.name), Ability(retest, adds)


def _standing(state: State, house: House, category: Category, gifts: Sequence[Item]) -> Standing:
    tracked = state.sheet.listed(category) is not None
    left = [each.name for each in trait_lists.left(state, house, category)] if tracked else []
    running = [gift for gift in state.in_effect if gift.counts_in(category)]
    return Standing(
        total=declaring.unarmed(state, house, category),
        left=len(left) if tracked else None,
        traits=tuple(name for name in dict.fromkeys(left) if name != UNNAMED_TRAIT),
        wins_ties=ties.wins_ties(state, category),
        retests=(*retests.from_list(state, "luck"), *retests.from_powers(state, house, category)),
        defending_retests=tuple(retests.from_willpower(state, category)),
        bonuses=tuple(
            Bonus(gift.name, f"for {gift.only_when}", gift.traits, gift.wins_ties)
            for gift in running
            if gift.only_when and (gift.traits or gift.wins_ties)
        ),
        gifts=tuple(_gift(each) for each in gifts if each["test"] == category),
    )


def _gift(power: Item) -> Gift:
    return Gift(
        name=power["source"],
        cost=power_figures.price({**power, "takes_action": False}),
        ability=plain(power.get("retest", "")),
        most_x=power.get("x_most") or 0,
    )


def _terms(house: House) -> Terms:
    counts_bids, defender_wins = house.lost_bids == "loser", house.equal_totals == "defender"
    return Terms(counts_bids, defender_wins, plain(DODGE), house.most_attackers)


CHALLENGES = Challenges(
    challenge.Challenge, CATEGORIES, _terms, attack, contestant, category_of, challenge.hindrance
)
