"""Pieces of live pages. None holds anything of one viewer's, so each is rendered once."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlencode

from django.template import Context, Engine, Template
from django.utils.safestring import SafeString, mark_safe

from larp.models import Character, Chronicle, Moment, Phase, WaitingCommand
from rules.actions import Button
from rules.display import Description, Level
from rules.system import System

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


def command(action: str, **values: object) -> str:
    return urlencode({"action": action, **{key: value for key, value in values.items() if value}})


def tap(button: Button, **values: object) -> Tap:
    written = command(button.action, **dict(button.values), **values, open=int(button.opens))
    return Tap(button.label, written, button.primary, button.shortcut)


def preset_taps(chronicle: Chronicle, action: str, list_key: str) -> tuple[Tap, ...]:
    preset_list = chronicle.preset_list(list_key)
    if preset_list is None:
        return ()
    return tuple(
        Tap(
            name,
            command(action, preset=name),
            shortcut=str(number) if number < 10 else "",
            hint=preset_list.summary(item),
        )
        for number, (name, item) in enumerate(chronicle.presets(preset_list).items(), 1)
    )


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
def track(levels: tuple[Level, ...]) -> SafeString:
    spoken = "; ".join(
        f"{level.name}: {', '.join(mark or 'clear' for mark in level.boxes)}" for level in levels
    )
    long = sum(len(level.boxes) for level in levels) > 11
    return fragment("track", levels=levels, spoken=spoken, long=long)


def questions(
    character: Character, description: Description, name: str, acts: bool = True
) -> tuple[Rows, Rows]:
    """The urgent ones, and the rest."""
    urgent: Rows = {}
    others: Rows = {}
    for prompt in description.prompts:
        buttons = prompt.buttons if acts else ()
        taps = tuple(tap(each, target=character.uuid, question=prompt.id) for each in buttons)
        id = f"ask-{character.uuid}-{prompt.id.replace(':', '-')}"
        asked = {"text": prompt.text, "urgent": prompt.urgent, "subject": prompt.subject}
        rows = urgent if prompt.urgent else others
        rows |= row("question", id, name=name, taps=taps, **asked)
    return urgent, others


def approvals(waiting: Iterable[WaitingCommand]) -> Rows:
    rows: Rows = {}
    for each in (each for each in waiting if each.waits):
        whom = "" if each.target_id == each.asker_id else f", on {each.target}"
        taps: tuple[Tap, ...] = (
            Tap("Approve", command("approve", request=each.uuid), primary=True),
            Tap("Decline", command("decline", request=each.uuid)),
        )
        text = f"asks: {each.label}{whom}."
        if each.scene_id:
            word = each.chronicle.words.round
            when = f"{word} {each.round}" if word else "its scene"
            taps = (
                Tap("Apply now", command("approve", request=each.uuid), primary=True),
                Tap(f"Insert in {when}", command("insert_late", request=each.uuid)),
                Tap("Drop", command("decline", request=each.uuid)),
            )
            text = f"has a late tap from {each.member}: {each.label}."
        rows |= row("question", f"wait-{each.uuid}", name=each.asker.name, text=text, taps=taps)
    return rows


def round_and_phase(moment: Moment, system: System[Any, Any], counting: bool) -> tuple[str, str]:
    """The round as the screens name it, and the phase. Neither, if rounds do not count."""
    name = f"{system.words.round.title()} {moment.round}"
    if moment.phase is Phase.ENDED:
        return "Ended", ""
    if moment.phase is Phase.AFTERMATH:
        nth = system.aftermath_rounds - moment.aftermath_left + 1
        return name, f"aftermath {nth} of {system.aftermath_rounds}"
    if moment.phase is Phase.FIGHT:
        return name, ""
    return (name, "no fight") if counting else ("", "")
