"""Powers that need no switching on. Her state holds what they give, and follows her sheet."""

from dataclasses import fields, replace
from functools import lru_cache
from typing import NamedTuple

from rules.core import codec
from rules.core.display import Tag
from rules.core.presets import Item, PresetList
from rules.minds_eye import extra_levels, known_powers, power_figures, power_lists
from rules.minds_eye.house import House
from rules.minds_eye.state import RunningGift, State, Work

_FIGURES = {field.name for field in fields(RunningGift)} - {"rounds", "reminder"}


class _Given(NamedTuple):
    effects: tuple[RunningGift, ...]
    healthy: int
    reminders: tuple[Tag, ...]


def is_always_on(power: Item) -> bool:
    return power.get("lasts") == "always"


def reminders(state: State, house: House) -> tuple[Tag, ...]:
    return _given(state, house).reminders


def started(state: State, house: House) -> State:
    """For a new state, which has no marks to slide."""
    given = _given(state, house)
    return replace(state, always=given.effects, always_healthy=given.healthy)


def follow(work: Work) -> None:
    state = work.state
    if work.house.before_format_3 or not (state.sheet.known_gifts or state.always):
        return
    given = _given(state, work.house)
    work.set(always=given.effects)
    if given.healthy != state.always_healthy:
        extra_levels.resize(work, always_healthy=given.healthy)


def _given(state: State, house: House) -> _Given:
    given = _given_by(state.sheet.known_gifts, power_lists.lists_for(state), house.lists)
    return given._replace(healthy=0) if given.healthy and state.sheet.track_is_whole else given


@lru_cache(maxsize=1024)
def _given_by(known: tuple[str, ...] | None, lists: tuple[PresetList, ...], own: str) -> _Given:
    powers = list(filter(is_always_on, known_powers.looked_up(known, lists, own)))
    return _Given(
        tuple(_running(each) for each in powers if power_figures.lasting_effects(each)),
        min(sum(each.get("healthy", 0) for each in powers), extra_levels.MOST_EXTRA_LEVELS),
        tuple(Tag(p["source"], reminder=p["reminder"]) for p in powers if p.get("reminder")),
    )


def _running(power: Item) -> RunningGift:
    given = {name: value for name, value in power.items() if value and name in _FIGURES}
    return codec.build(RunningGift, {**given, "name": power["source"]})
