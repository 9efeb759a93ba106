"""Using a Gift: it is paid for, takes effect, and later ends by itself."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.commands import Command
from rules.core.outcome import Refusal, check_range
from rules.minds_eye import armor, conditions, costs, extra_levels, healing, rulings
from rules.minds_eye.declaring import MOST_ADDED
from rules.minds_eye.hit import HEAVIEST_HIT
from rules.minds_eye.state import Lasts, RunningGift, State, Work
from rules.minds_eye.track import MOST_BOXES
from rules.parts import doers

MOST_RUNNING = 12
MOST_ROUNDS = 99


@dataclass(frozen=True)
class UseGift(costs.Costly):
    """With no user named, whoever it is used on pays."""

    verb = "use_gift"
    source: str
    healer: str = ""
    lasts: Lasts = "once"
    # The present one included.
    rounds: int = 1
    levels: int = 0
    supernatural: bool = True
    reaches_aggravated: bool = True
    healthy: int = 0
    armor: int = 0
    painless: bool = False
    traits: int = 0
    claws: int = 0
    first: bool = False
    condition: str = ""

    @property
    def lingers(self) -> bool:
        given = self.healthy, self.armor, self.painless, self.traits, self.claws, self.first
        return self.lasts != "once" or any(given)


@dataclass(frozen=True)
class EndGift(Command):
    verb = "end_gift"
    name: str


def use(work: Work, command: UseGift) -> None:
    if command.pays:
        hindrance = command.hindrance if command.healer else conditions.hindrance(work.state)
        doers.require_able(work, replace(command, hindrance=hindrance))
        costs.require_within_reach(work, command, command.source)
        work.note("uses_gift", source=command.source)
        costs.pay(work, command)
    elif command.lingers or not command.levels:
        work.note("receives_gift", source=command.source, healer=command.healer)
    if command.receives:
        _take_effect(work, command)


def _take_effect(work: Work, command: UseGift) -> None:
    check_range("Levels healed", command.levels, 0, MOST_BOXES)
    if command.levels and (work.state.marks or not command.lingers):
        reach = command.supernatural, command.reaches_aggravated
        healing.clear_marks(
            work, healing.Heal(command.levels, command.source, *reach, command.healer)
        )
    if command.condition:
        rulings.add_condition(work, rulings.AddCondition(command.condition))
    if not command.lingers:
        return
    renewed = any(gift.name == command.source for gift in work.state.running)
    others = [gift for gift in work.state.running if gift.name != command.source]
    check_range("The number of running Gifts", len(others) + 1, 1, MOST_RUNNING)
    work.set(running=(*others, _running(work.state, command)))
    if renewed:
        work.note("gift_renewed")
    if command.armor:
        armor.wear(work, armor.WearArmor("barrier", command.armor, command.source))
    if command.healthy and not (renewed and _adds_levels(work.state, command.source)):
        extra_levels.add(work, extra_levels.AddLevels(command.source, command.healthy))


def _running(state: State, command: UseGift) -> RunningGift:
    check_range("Rounds", command.rounds, 1, MOST_ROUNDS)
    check_range("Traits added", command.traits, 0, MOST_ADDED)
    check_range("Damage added", command.claws, 0, HEAVIEST_HIT)
    return RunningGift(
        command.source,
        "ended" if command.lasts == "once" else command.lasts,
        command.rounds if command.lasts == "rounds" else None,
        command.painless,
        command.traits,
        command.claws,
        command.first,
        rulings.condition_name(state, command.condition),
    )


def end_gift(work: Work, command: EndGift) -> None:
    if all(gift.name != command.name for gift in work.state.running):
        raise Refusal(f"{command.name} has already ended.", code="already_ended")
    _end(work, lambda gift: gift.name == command.name)


def end_levels(work: Work, command: extra_levels.EndLevels) -> None:
    """Its Gift ends with them."""
    extra_levels.end(work, command)
    for gift in work.state.running:
        if gift.name == command.source:
            _take_back(work, gift)


def end_named_levels(work: Work, command: extra_levels.EndNamedLevels) -> None:
    end_levels(work, extra_levels.EndLevels(command.name))


def count_down(work: Work) -> None:
    _end(work, lambda gift: gift.rounds == 1)
    later = (replace(gift, rounds=gift.rounds and gift.rounds - 1) for gift in work.state.running)
    work.set(running=tuple(later))


def end_with_scene(work: Work, drop_marks: bool = False) -> None:
    _end(work, lambda gift: gift.lasts in ("rounds", "scene"), drop_marks)


def end_with_night(work: Work, drop_marks: bool = False) -> None:
    _end(work, lambda gift: gift.lasts != "ended", drop_marks)


def end_all(work: Work, drop_marks: bool) -> None:
    _end(work, lambda gift: True, drop_marks)
    for levels in work.state.gifts:
        extra_levels.end(work, extra_levels.EndLevels(levels.name, drop_marks))


def _end(work: Work, is_over: Callable[[RunningGift], bool], drop_marks: bool = False) -> None:
    for gift in filter(is_over, work.state.running):
        if _adds_levels(work.state, gift.name):
            extra_levels.end(work, extra_levels.EndLevels(gift.name, drop_marks))
        else:
            work.note("levels_end", source=gift.name)
        _take_back(work, gift)


def _take_back(work: Work, gift: RunningGift) -> None:
    work.set(
        running=tuple(each for each in work.state.running if each != gift),
        armor=tuple(item for item in work.state.armor if item.name != gift.name),
    )
    if all(each.condition != gift.condition for each in work.state.running):
        conditions.remove(work, gift.condition)


def _adds_levels(state: State, name: str) -> bool:
    return any(gift.name == name for gift in state.gifts)


def will_lose_levels(state: State) -> bool:
    return any(gift.lasts != "ended" and _adds_levels(state, gift.name) for gift in state.running)
