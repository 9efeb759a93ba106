"""Pieces of live pages. None holds anything of one viewer's, so each is rendered once."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from django.template import Context, Engine, Template
from django.utils.safestring import SafeString, mark_safe

from larp.models import Chronicle, Moment, Phase
from larp.play.commands import powers
from rules.core.actions import Button, PresetList, plain
from rules.core.display import Level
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
    # More `data-` attributes.
    data: tuple[tuple[str, object], ...] = ()


def command(action: str, **values: object) -> str:
    given = {key: value for key, value in values.items() if value}
    return urlencode({"action": action, **given}, doseq=True)


@lru_cache(maxsize=1024)
def tap(button: Button, **values: object) -> Tap:
    written = command(button.action, **dict(button.values), **values, open=int(button.opens))
    return Tap(button.label, written, button.primary, button.shortcut)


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


def picks(
    chronicle: Chronicle, preset_list: PresetList | None, suits: Callable[[Any], bool] = bool
) -> tuple[Pick, ...]:
    if preset_list is None:
        return ()
    items = filter(suits, chronicle.presets(preset_list).values())
    return tuple(pick_of(preset_list, item) for item in items)


def pick_of(preset_list: PresetList, item: Mapping[str, Any]) -> Pick:
    name = item[preset_list.fields[0].name]
    values = {f.name: item[f.name] for f in preset_list.fields if item.get(f.name)}
    return Pick(name, preset_list.summary(item), f"{name}\t{urlencode(values)}")


def read_pick(value: str) -> tuple[str, dict[str, str]]:
    """Its name, and the values that it was shown with, if it carries them."""
    name, _, values = value.partition("\t")
    return name, dict(parse_qsl(values))


def power_taps(
    chronicle: Chronicle, names: Iterable[str]
) -> tuple[tuple[Tap, ...], tuple[Tap, ...]]:
    """Those on the chronicle's list, and those that are not."""
    listed, offered, ready, unlisted = powers.listed(chronicle), chronicle.system.powers, [], []
    for name in dict.fromkeys(names):
        if offered and (item := listed.get(plain(name))):
            written = command("power", power=name, open=int(item["on"] != "self"))
            ready.append(Tap(name, written, hint=offered.listed.summary(item)))
        else:
            unlisted.append(Tap(name, command("power", power=name, open=1)))
    return tuple(ready), tuple(unlisted)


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
