"""Gifts that are running, and how each ends."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rules.commands import Command
from rules.core.outcome import Refusal, check_range
from rules.minds_eye import conditions, extra_levels
from rules.minds_eye.state import RunningGift, State, Work

MOST_RUNNING = 30


@dataclass(frozen=True)
class EndGift(Command):
    verb = "end_gift"
    name: str


def is_running(state: State, name: str) -> bool:
    return any(gift.name == name for gift in state.running)


def start(work: Work, gift: RunningGift) -> None:
    """In place of any of its name."""
    others = [each for each in work.state.running if each.name != gift.name]
    check_range("The number of running Gifts", len(others) + 1, 1, MOST_RUNNING)
    work.set(running=(*others, gift))


def end_gift(work: Work, command: EndGift) -> None:
    if not is_running(work.state, command.name):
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
        if adds_levels(work.state, gift.name):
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


def adds_levels(state: State, name: str) -> bool:
    return any(gift.name == name for gift in state.gifts)


def will_lose_levels(state: State) -> bool:
    return any(gift.lasts != "ended" and adds_levels(state, gift.name) for gift in state.running)
