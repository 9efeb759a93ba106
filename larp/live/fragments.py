"""Pieces of live pages. None holds anything of one viewer's, so each is rendered once."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from django.template import Context, Engine, Template
from django.utils.safestring import SafeString, mark_safe

from larp.models import Chronicle, Moment, Phase
from rules.core.actions import Action, Button
from rules.core.display import Level
from rules.core.presets import Item, PresetList
from rules.core.system import System

# A section is the element with that id. Its rows are its children, by their own ids.
Row = tuple[str, SafeString]
Rows = dict[str, SafeString]
Sections = dict[str, Rows]
# A page: what is its own, and what it shares with others, which is compared only once.
Parts = tuple[Sections, Sections]


@dataclass(frozen=True)
class Tap:
    """A button that sends the page's one command form."""

    label: str
    # The command, written as a query string.
    command: str
    primary: bool = False
    shortcut: str = ""
    hint: str = ""
    # What it is called while it waits, where the label would not do: in full, and on its row.
    listed_as: str = ""
    brief: str = ""
    # A longer hint, shown where there is room.
    more: str = ""
    running: bool = False
    # More `data-` attributes.
    data: tuple[tuple[str, object], ...] = ()


def command(action: str, **values: object) -> str:
    given = {key: value for key, value in values.items() if value}
    return urlencode({"action": action, **given}, doseq=True)


@lru_cache(maxsize=1024)
def tap(button: Button, **values: object) -> Tap:
    written = command(button.action, **dict(button.values), **values, open=int(button.opens))
    return Tap(button.label, written, button.primary, button.shortcut, button.hint)


def standing_taps(system: System[Any, Any], states: Collection[Any]) -> tuple[Tap, ...]:
    """A storyteller's large buttons. That for powers goes by these characters' word for them."""
    return tuple(
        tap(replace(button, label=f"{system.powers.word(states)}…"))
        if system.powers and button.action == "powers"
        else tap(button)
        for button in system.controls.board
    )


class Pick(NamedTuple):
    """A preset as a page offers it."""

    name: str
    summary: str
    # Its name, a tab and its values, so that what was shown applies even if the list has changed.
    value: str


def picks(chronicle: Chronicle, action: Action) -> tuple[Pick, ...]:
    if (preset_list := chronicle.preset_list(action.presets)) is None:
        return ()
    items = filter(action.suits, chronicle.presets(preset_list).values())
    return tuple(pick_of(preset_list, item, action.hint) for item in items)


def weapon_picks(chronicle: Chronicle) -> tuple[tuple[Pick, ...], tuple[Pick, ...]]:
    """The usual ones, and those that are seldom used."""
    rules, weapons = chronicle.system.weapons, chronicle.weapon_list
    usual, seldom = list[Pick](), list[Pick]()
    for item in chronicle.damaging_weapons():
        (seldom if rules and rules.is_seldom_used(item) else usual).append(pick_of(weapons, item))
    return tuple(usual), tuple(seldom)


def pick_of(preset_list: PresetList, item: Item, hint: Callable[[Item], str] | None = None) -> Pick:
    name = item[preset_list.naming]
    values = {f.name: item[f.name] for f in preset_list.fields if item.get(f.name)}
    return Pick(name, (hint or preset_list.summary)(item), f"{name}\t{urlencode(values)}")


def read_pick(value: str) -> tuple[str, dict[str, str]]:
    """Its name, and the values that it was shown with, if it carries them."""
    name, _, values = value.partition("\t")
    return name, dict(parse_qsl(values))


@cache
def _template(name: str) -> Template:
    return Engine.get_default().get_template(f"live/{name}.html")


@lru_cache(maxsize=4096)
def fragment(template: str, **context: Hashable) -> SafeString:
    plain = Context(context, use_l10n=False, use_tz=False)
    lines = _template(template).render(plain).splitlines()
    # One line, because an event stream gives a line break a meaning.
    return mark_safe(" ".join(filter(None, map(str.strip, lines))))


def row(template: str, id: str, **context: Hashable) -> Rows:
    return {id: fragment(template, id=id, **context)}


@lru_cache(maxsize=1024)
def bare_track(levels: tuple[Level, ...]) -> SafeString:
    """For other players. The names of her levels could tell them what she is."""
    boxes = [mark or "clear" for level in levels for mark in level.boxes]
    return _track(levels, ", ".join(f"{count} {mark}" for mark, count in Counter(boxes).items()))


@lru_cache(maxsize=1024)
def track(levels: tuple[Level, ...]) -> SafeString:
    spoken = "; ".join(
        f"{level.name}: {', '.join(mark or 'clear' for mark in level.boxes)}" for level in levels
    )
    return _track(levels, spoken)


def _track(levels: tuple[Level, ...], spoken: str) -> SafeString:
    long = sum(len(level.boxes) for level in levels) > 11
    return fragment("track", levels=levels, spoken=spoken, long=long)


def round_and_phase(moment: Moment, system: System[Any, Any], counting: bool) -> tuple[str, str]:
    """The round as the screens name it, and the phase. Neither, if rounds do not count."""
    name = f"{system.words.round.title()} {moment.round}"
    if moment.phase is Phase.ENDED:
        return "Ended", ""
    if moment.phase is Phase.AFTERMATH:
        nth = system.time.aftermath_rounds - moment.aftermath_left + 1
        return name, f"aftermath {nth} of {system.time.aftermath_rounds}"
    if moment.phase is Phase.FIGHT:
        return name, ""
    paused = system.time.played_live and not moment.running
    return (name, "clock paused" if paused else "no fight") if counting else ("", "")
