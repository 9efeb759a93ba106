"""What she can retest with in a challenge, and what each retest costs."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.core import codec
from rules.core.challenges import ABILITY, OVERBID, Retest
from rules.core.outcome import Refusal
from rules.core.presets import Item
from rules.minds_eye import costs, known_powers, power_figures, trait_lists, traits
from rules.minds_eye.gifts import UseGift
from rules.minds_eye.house import House
from rules.minds_eye.state import Category, Listed, State, Work
from rules.parts import pools

LUCK: Listed = "luck"
POWER = "power"
WILLPOWER = "willpower:"


def from_list(state: State, kind: Listed) -> list[Retest]:
    """Her Abilities or her luck, with those that are used up."""
    listed, spent = Counter(state.sheet.listed(kind) or ()), state.spent(kind)
    return [Retest(f"{kind}:{name}", name, listed[name] - spent.count(name)) for name in listed]


def from_powers(state: State, house: House, category: Category) -> list[Retest]:
    prices = {name: power_figures.price(item) for name, item in _bought(state, house, category)}
    prices |= dict.fromkeys(_running(state, category), "")
    return [Retest(f"{POWER}:{name}", name, cost=price) for name, price in prices.items()]


def from_willpower(state: State, category: Category) -> list[Retest]:
    """For a defender."""
    return [Retest(WILLPOWER, "Willpower", state.willpower)] * (category != "physical")


def _running(state: State, category: Category) -> list[str]:
    return [g.name for g in state.in_effect if g.gives_retest and g.counts_in(category)]


def _bought(state: State, house: House, category: Category) -> Iterable[tuple[str, Item]]:
    """Those that she can pay for on the spot."""
    for item in known_powers.items(state, house):
        suits = item.get("traits_in", "physical") in (category, "all") and item["on"] == "self"
        if item.get("gives_retest") and suits and not power_figures.has_test(item):
            yield item["source"], item


def check_limits(ids: Sequence[str]) -> None:
    kinds = [each.partition(":")[0] for each in ids]
    named = (each for each in ids if each not in (WILLPOWER, OVERBID))
    for each in named:
        kind, _, name = each.partition(":")
        if not name or kind not in (ABILITY, LUCK, POWER):
            raise Refusal(f"“{each}” is not a retest.", code="invalid")
    if len(set(ids)) < len(ids) or kinds.count(ABILITY) > 1:
        raise Refusal(
            "Each side can retest with only one Ability, and only once with anything else.",
            code="invalid",
        )


def spend(work: Work, ids: Sequence[str], category: Category, *, defending: bool) -> None:
    for each in ids:
        kind, _, name = each.partition(":")
        if each == OVERBID:
            work.note("overbids")
        elif each == WILLPOWER:
            work.require(
                defending and category != "physical",
                "Willpower retests only the defence of a Social or Mental challenge.",
                code="not_applicable",
            )
            pools.pay(work, "willpower")
        elif kind == POWER:
            _use_power(work, name, category)
        else:
            listed: Listed = LUCK if kind == LUCK else "abilities"
            left = trait_lists.left(work.state, work.house, listed)
            traits.use_up(work, name, left, listed, "retests", traits.NOUNS[listed])


def _use_power(work: Work, name: str, category: Category) -> None:
    work.note("retests", trait=name)
    if name not in _running(work.state, category):
        item = dict(_bought(work.state, work.house, category)).get(name)
        work.require(item, f"{name} gives no retest here.", code="not_applicable")
        if item:
            costs.pay(work, codec.build(UseGift, item))
