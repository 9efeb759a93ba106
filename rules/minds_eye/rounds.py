"""Her place in the order, and the extra actions that Rage buys."""

from dataclasses import replace

from rules.minds_eye import conditions, trait_lists
from rules.minds_eye.house import House
from rules.minds_eye.state import Ask, State, Work
from rules.minds_eye.vampire import celerity
from rules.parts import pools, turns

OPPOSED = {"Rage", "Gnosis"}


def buy_action(work: Work, command: turns.BuyAction) -> None:
    def pay() -> None:
        if "rage" in work.state.pools:
            pools.pay(work, "rage")

    if work.state.vampire:
        celerity.buy_one_action(work)
    else:
        most = most_extras(work.state, work.house)
        turns.add_action(work, pay, None if most is None else most + _granted(work.state))


def most_extras(state: State, house: House) -> int | None:
    """None is no limit."""
    sheet = state.sheet
    if house.extras_limit == "traits" and sheet.traits is not None:
        return len(sheet.traits) // 2
    if house.extras_limit == "rage" and sheet.rage is not None:
        return sheet.rage // 2
    return house.most_extras if house.extras_limit == "number" else None


def follow(work: Work) -> None:
    _KEEPER.follow(work)
    paid = {str(note.values["pool"]) for note in work.notes if note.rule in pools.PAYMENTS}
    if paid & OPPOSED and (turn := work.state.turn):
        this_round = (paid & OPPOSED).union(turn.paid)
        work.set(turn=replace(turn, paid=tuple(sorted(this_round))))
        if this_round == OPPOSED:
            work.note("rage_and_gnosis")


def _place(work: Work, luck: str) -> turns.Turn:
    state, house = work.state, work.house
    if house.place_by == "unspent":
        counted = *trait_lists.unspent(state), *trait_lists.unspent_of_form(state, house)
    else:
        counted = *(state.sheet.traits or ()), *trait_lists.of_form(state, house)
    place = max(len(counted) + sum(gift.initiative for gift in state.in_effect), 0)
    first = any(gift.first for gift in state.in_effect)
    return turns.Turn(0 if house.place_by == "typed" else place, first, extras=_granted(state))


def _granted(state: State) -> int:
    return min(sum(gift.extra_actions for gift in state.in_effect), turns.MOST_EXTRAS)


def _hindrance(work: Work) -> str:
    return "" if work.state.asked(Ask.RAGE_HEAL) else conditions.hindrance(work.state)


_KEEPER = turns.Turnkeeper[Work](_place, _hindrance)
