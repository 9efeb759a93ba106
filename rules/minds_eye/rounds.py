"""Her place in the order, and the extra actions that Rage buys."""

from dataclasses import replace

from rules.minds_eye import conditions, declaring, traits
from rules.minds_eye.house import House
from rules.minds_eye.state import Ask, State, Work
from rules.minds_eye.vampire import blood
from rules.parts import pools, turns

OPPOSED = {"Rage", "Gnosis"}


def buy_action(work: Work, command: turns.BuyAction) -> None:
    def pay() -> None:
        if "rage" in work.state.pools:
            pools.pay(work, "rage")

    if work.state.vampire:
        blood.use_celerity(work)
    else:
        turns.add_action(work, pay, most_extras(work.state, work.house))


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
    counted = traits.unspent(state) if house.place_by == "unspent" else state.sheet.traits or ()
    place = 0 if house.place_by == "typed" else len(counted) + declaring.from_form(state, house)
    return turns.Turn(place, any(gift.first for gift in state.running))


def _hindrance(work: Work) -> str:
    return "" if work.state.asked(Ask.RAGE_HEAL) else conditions.hindrance(work.state)


_KEEPER = turns.Turnkeeper[Work](_place, _hindrance)
