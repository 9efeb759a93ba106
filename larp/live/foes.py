"""What the board shows of characters' own attacks, and of those who lie hidden."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from larp.live import fragments
from larp.live.fragments import Pick, Rows, Tap, command, row
from larp.live.snapshot import Snapshot
from larp.live.turns import Lineup
from larp.models import Character, Chronicle
from larp.text.data import as_data

# With no order of turns, the attacks of the whole cast follow the chronicle's own list.
MOST_WITHOUT_TURNS = 6


def weapons(snapshot: Snapshot, scene_id: int, now: Lineup | None) -> Rows:
    cast = snapshot.draw_cast("attacks", scene_id, None, partial(_attacks, snapshot))
    armed = dict(filter(None, cast))
    if now:
        acting = now.order.up.acting if now.order.up else ()
        own = [pick for each in acting for pick in armed.get(each.id, ())]
    else:
        own = [pick for picks in armed.values() for pick in picks]
    stamp = tuple(dict.fromkeys(own)), bool(now)
    return snapshot.remember(("weapons", scene_id), stamp, _buttons, snapshot.chronicle, *stamp)


def _attacks(snapshot: Snapshot, character: Character) -> tuple[str, list[Pick]] | None:
    if not (attacks := character.own_attacks) or snapshot.describe(character, staff=True).dead:
        return None
    return str(character.seat), own_picks(snapshot.chronicle, attacks)


def own_picks(chronicle: Chronicle, attacks: Iterable[Mapping[str, Any]]) -> list[Pick]:
    return [fragments.pick_of(chronicle.weapon_list, each) for each in attacks]


def _buttons(chronicle: Chronicle, own: Sequence[Pick], first: bool) -> Rows:
    controls, usual = chronicle.system.controls, fragments.weapon_picks(chronicle)[0]
    # One of the usual keeps its place, and its key.
    more = [pick for pick in own if pick not in usual]
    picks = (*more, *usual) if first else (*usual, *more[:MOST_WITHOUT_TURNS])
    own = own if first else more
    amounts = tuple(map(fragments.tap, controls.amounts))
    by_name = {pick: pick._replace(value=pick.name) for pick in usual} if amounts else {}
    data = as_data(
        {"usual": [by_name.get(pick, pick) for pick in usual], "mostOwn": MOST_WITHOUT_TURNS}
    )
    if amounts:
        named = tuple(pick if pick in own else by_name[pick] for pick in picks)
        return row("amounts", "weapon-buttons", picks=named, taps=amounts, data=data)
    taps = tuple(
        Tap(
            pick.name,
            command(controls.hit, preset=pick.value),
            primary=pick in own,
            shortcut=str(number) if number < 10 else "",
            hint=pick.summary,
            brief=pick.summary,
        )
        for number, pick in enumerate(picks, 1)
    )
    return row("weapons", "weapon-buttons", taps=taps, data=data)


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
