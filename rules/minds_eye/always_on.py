"""Powers that need no switching on. Her state holds what they give, and follows her sheet."""

from dataclasses import fields, replace

from rules.core import codec
from rules.core.presets import Item
from rules.minds_eye import extra_levels, known_powers, power_figures
from rules.minds_eye.house import House
from rules.minds_eye.state import RunningGift, State, Work

_FIGURES = {field.name for field in fields(RunningGift)} - {"rounds", "reminder"}


def is_always_on(power: Item) -> bool:
    return power.get("lasts") == "always"


def hers(state: State, house: House) -> list[Item]:
    return list(filter(is_always_on, known_powers.items(state, house)))


def started(state: State, house: House) -> State:
    """For a new state, which has no marks to slide."""
    always, healthy = _given(state, house)
    return replace(state, always=always, always_healthy=healthy)


def follow(work: Work) -> None:
    state = work.state
    if work.house.before_format_3 or not (state.sheet.known_gifts or state.always):
        return
    always, healthy = _given(state, work.house)
    work.set(always=always)
    if healthy != state.always_healthy:
        extra_levels.resize(work, always_healthy=healthy)


def _given(state: State, house: House) -> tuple[tuple[RunningGift, ...], int]:
    powers = list(filter(power_figures.lasting_effects, hers(state, house)))
    healthy = 0 if state.sheet.track_is_whole else sum(each.get("healthy", 0) for each in powers)
    return tuple(map(_running, powers)), min(healthy, extra_levels.MOST_EXTRA_LEVELS)


def _running(power: Item) -> RunningGift:
    given = {name: value for name, value in power.items() if value and name in _FIGURES}
    return codec.build(RunningGift, {**given, "name": power["source"]})
