"""The card on which a player enters her own challenge. It holds nobody's figures but hers."""

from collections import defaultdict
from collections.abc import Iterator

from larp.live import uses
from larp.live.fragments import Rows, row
from larp.live.uses import Use, Uses
from larp.text.data import as_data
from rules.core.challenges import OVERBID, Bonus, Contestant, Retest, Standing
from rules.parts.challenges import MOST_BIDS


def rows(hers: Contestant, offered: Uses, chosen: Use) -> Rows:
    """With no script they show all that any of her uses needs. `sheet/dock.js` narrows that."""
    if hers.hindrance:
        return row("sheet_cannot", "act-cannot", why=hers.hindrance)
    traits = ((name, c) for c, standing in hers.categories.items() for name in standing.traits)
    adds = {key: each.adds for key, each in hers.abilities.items() if each.adds}
    return {
        **uses.chips("act", offered, chosen),
        **row(
            "sheet_retests",
            "act-retests",
            retests=tuple(_retests(hers)),
            most_x=max(each.most_x for each in offered.own),
        ),
        **row(
            "sheet_ties",
            "act-ties",
            ties=tuple(_ties(hers, offered, chosen)),
            bonuses=tuple(_bonuses(hers)),
            adds=as_data(adds),
        ),
        **row(
            "sheet_bids",
            "act-bids",
            bids=range(hers.bids, hers.bids + MOST_BIDS + 1),
            traits=tuple((uses.input_id(c, name), name, c) for name, c in traits),
        ),
        **row("sheet_results", "act-results"),
    }


def _retests(hers: Contestant) -> Iterator[tuple[str, Retest, str, str]]:
    """Those that she has left: an id, the retest, and its Ability's key or else its categories."""
    suits = defaultdict[Retest, list[str]](list)
    for category, standing in hers.categories.items():
        overbid = [Retest(OVERBID, "Overbid")] * _can_bid(standing, hers.bids + 1)
        for each in (*standing.retests, *overbid):
            suits[each].append(category)
    found = [(each.retest, key, "") for key, each in hers.abilities.items()]
    found += [(each, "", " ".join(categories)) for each, categories in suits.items()]
    for retest, ability, categories in found:
        if retest.left != 0:
            yield uses.input_id("retest", retest.id), retest, ability, categories


def _ties(hers: Contestant, offered: Uses, chosen: Use) -> Iterator[tuple[object, ...]]:
    """For each category: the likeliest use, her total without it and with it, and any remark."""
    for index, (category, standing) in enumerate(hers.categories.items()):
        likely = offered.others if index else offered.own[::-1]
        use = next(each for each in (chosen, *likely) if each.category == category)
        ability = hers.abilities.get(use.ability)
        added = use.traits + (ability.adds if ability else 0)
        total = None if standing.total is None else max(standing.total + added, 0)
        yield category, use.name, standing.total, total, " ".join(_remarks(hers, standing))


def _remarks(hers: Contestant, standing: Standing) -> Iterator[str]:
    if not _can_bid(standing, hers.bids):
        yield "You have too few traits to bid."
    if standing.wins_ties != hers.loses_ties:
        yield "You win ties." if standing.wins_ties else "You lose ties."


def _bonuses(hers: Contestant) -> Iterator[tuple[str, str, Bonus, str]]:
    """Each with an id, its category, and what it gives."""
    for category, standing in hers.categories.items():
        for each in standing.bonuses:
            yield uses.input_id(f"bonus-{category}", each.name), category, each, gives(each)


def gives(bonus: Bonus) -> str:
    traits = [f"{bonus.traits:+}".replace("-", "−")] * bool(bonus.traits)
    return ", ".join(traits + ["win ties"] * bonus.wins_ties)


def _can_bid(standing: Standing, bids: int) -> bool:
    return standing.left is None or standing.left >= bids
