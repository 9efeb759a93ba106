"""What the board shows of characters' own attacks, and of those who lie hidden."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import Any
from zlib import crc32

from larp.live import fragments
from larp.live.fragments import Pick, Rows, Sections, Tap, command, row
from larp.live.snapshot import Snapshot
from larp.live.turns import Lineup
from larp.models import Character, Chronicle
from larp.text.data import as_data
from rules.core.actions import Controls

# With no order of turns, the attacks of the whole cast are offered.
MOST_WITHOUT_TURNS = 6
# The usual weapons have the other digits, whoever attacks.
OWN_KEY = "0"


def weapons(snapshot: Snapshot, scene_id: int, now: Lineup | None) -> Sections:
    chronicle = snapshot.chronicle
    usual, drawn = snapshot.remember("usual weapons", None, _usual, chronicle)
    cast = snapshot.draw_cast("attacks", scene_id, None, partial(_attacks, snapshot))
    armed = dict(filter(None, cast))
    if now:
        acting = now.order.up.acting if now.order.up else ()
        own = tuple(dict.fromkeys(pick for each in acting for pick in armed.get(each.id, ())))
    else:
        everyones = dict.fromkeys(pick for picks in armed.values() for pick in picks)
        own = tuple(pick for pick in everyones if pick not in usual)[:MOST_WITHOUT_TURNS]
    return {"usual": drawn, "own": _own(chronicle.system.controls, own, bool(now))}


def _attacks(snapshot: Snapshot, character: Character) -> tuple[str, list[Pick]] | None:
    dead = snapshot.describe(character, staff=True).dead
    return None if dead else (str(character.seat), attacks_of(character))


def attacks_of(character: Character) -> list[Pick]:
    """Her stat block's, her sheet's, and then that of her form."""
    chronicle, rules = character.chronicle, character.chronicle.system.weapons
    listed = chronicle.index(chronicle.weapon_list)
    natural = rules.natural(character.state, listed) if rules else ()
    return own_picks(chronicle, [*character.own_attacks, *natural])


def own_picks(chronicle: Chronicle, attacks: Iterable[Mapping[str, Any]]) -> list[Pick]:
    return [fragments.pick_of(chronicle.weapon_list, each) for each in attacks]


def _usual(chronicle: Chronicle) -> tuple[tuple[Pick, ...], Rows]:
    controls, usual = chronicle.system.controls, fragments.weapon_picks(chronicle)[0]
    picks = tuple(pick._replace(value=pick.name) for pick in usual) if controls.amounts else usual
    return usual, row(
        "weapons",
        "weapon-buttons",
        weapons=_offered(controls, picks, "123456789"),
        amounts=tuple(map(fragments.tap, controls.amounts)),
        data=as_data({"usual": usual, "mostOwn": MOST_WITHOUT_TURNS, "ownKey": OWN_KEY}),
    )


def _own(controls: Controls, own: tuple[Pick, ...], is_up: bool) -> Rows:
    """The id changes with the attacks, so that the new ones ignore taps for a moment."""
    offered = _offered(controls, own, OWN_KEY)
    shown = {"weapons": offered, "amounts": bool(controls.amounts), "is_up": is_up}
    return row("own_attacks", f"own-{crc32(repr(own).encode())}", **shown)


def _offered(controls: Controls, picks: Sequence[Pick], keys: str) -> tuple[tuple[Pick, Tap], ...]:
    return tuple(
        (
            pick,
            Tap(
                pick.name,
                command(controls.hit, preset=pick.value),
                shortcut=keys[place : place + 1],
                hint=pick.summary,
                brief=pick.summary,
            ),
        )
        for place, pick in enumerate(picks)
    )


def ambushes(snapshot: Snapshot, scene_id: int) -> Rows:
    waiting = Counter(snapshot.draw_cast("ambush", scene_id, None, attrgetter("ambush")))
    rows = Rows()
    for name in filter(None, waiting):
        reveal = Tap("Reveal them", command("reveal_ambush", ambush=name))
        text = f"has {waiting[name]} hidden."
        rows |= row(
            "question", f"ambush-{name.encode().hex()}", name=name, text=text, taps=(reveal,)
        )
    return rows
