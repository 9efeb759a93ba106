"""The buttons for the Gifts that someone knows."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from larp.live.fragments import Tap, command, tap
from larp.models import Chronicle
from larp.play.commands.powers import Known, name_of
from larp.text.names import natural
from rules.core.powers import Powers
from rules.core.presets import Item


class Buttons(NamedTuple):
    ready: tuple[Tap, ...] = ()
    # Each name, with what it does. These need no button.
    always: tuple[tuple[str, str], ...] = ()
    unlisted: tuple[Tap, ...] = ()


def opens_dialog(powers: Powers, item: Item) -> bool:
    return item["on"] != "self" or bool(powers.asks(item))


def for_known(
    chronicle: Chronicle, known: Iterable[Known], running: Collection[str] = ()
) -> Buttons:
    if (powers := chronicle.system.powers) is None:
        return Buttons()
    ready, always, unlisted = [], [], []
    for name, item in sorted(known, key=lambda each: natural(each.name)):
        if item is None:
            unlisted.append(Tap(name, command("power", power=name, open=1)))
        elif powers.is_always_on(item):
            always.append((name, powers.any_list.in_full(item)))
        elif own := powers.own_button(item, chronicle.house):
            ready.append(replace(tap(own), running=own.label in running))
        else:
            is_running = name_of(powers, item) in running
            ready.append(replace(button(powers, name, item), running=is_running))
    return Buttons(tuple(dict.fromkeys(ready)), tuple(always), tuple(unlisted))


def button(powers: Powers, name: str, item: Item) -> Tap:
    written = command("power", power=name, open=int(opens_dialog(powers, item)))
    does = " · ".join(filter(None, [powers.effects(item), powers.any_list.more(item)]))
    return Tap(name, written, hint=powers.price(item) or "no cost", more=does)
