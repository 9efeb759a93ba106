"""The board's standing buttons, and those behind its Pools button."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import Any

from larp.live import fragments
from larp.live.fragments import Sections, Tap, row
from larp.live.snapshot import Snapshot
from larp.models import Character
from rules.core.actions import POOLS_BUTTON, Button
from rules.core.display import in_one_order
from rules.core.system import System

MORE = Button("More", "menu", opens=True, shortcut="m")


class _Own:
    """A character's board buttons. Most of a cast share one, so a hit need not compare them all."""

    def __init__(self, buttons: tuple[Button, ...]) -> None:
        self.buttons = buttons


_shared = lru_cache(maxsize=256)(_Own)


def sections(snapshot: Snapshot, scene_id: int) -> Sections:
    def her_own(character: Character) -> _Own:
        return _shared(snapshot.describe(character, staff=True).board_buttons)

    system = snapshot.chronicle.system
    own = tuple(dict.fromkeys(snapshot.draw_cast("own", scene_id, None, her_own)))
    states = snapshot.draw_cast("state", scene_id, None, attrgetter("state"))
    return _sections(system, own, system.powers.word(states) if system.powers else "")


@lru_cache(maxsize=256)
def _sections(system: System[Any, Any], own: tuple[_Own, ...], power: str) -> Sections:
    needed, standing = in_one_order(each.buttons for each in own), system.controls.standing
    pools = tuple(fragments.tap(each) for each in needed if each.action not in standing)
    places = _places((*standing, MORE), needed, power)
    return {
        "large": row("standing_buttons", "standing-buttons", places=places),
        "small": row("pool_buttons", "pool-buttons", taps=pools),
    }


def _places(
    standing: Collection[Button | str], needed: Collection[Button], power: str
) -> tuple[tuple[Tap, int], ...]:
    """Each with its width. The place of one that nobody needs goes to the one before it."""
    by_action = {each.action: each for each in needed}
    widths: dict[Button, int] = {}
    for each in standing:
        if button := (by_action.get(each) if isinstance(each, str) else each):
            widths[button] = 1
        else:
            widths[next(reversed(widths))] += 1
    return tuple((_tap(button, power), width) for button, width in widths.items())


def _tap(button: Button, power: str) -> Tap:
    if button is POOLS_BUTTON:
        return Tap(button.label, "", shortcut=button.shortcut)
    label = power if button.action == "powers" else button.label.removesuffix("…")
    return fragments.tap(replace(button, label=label))
