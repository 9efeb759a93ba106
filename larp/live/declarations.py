"""Which declarations still hold, for the board; and what a player may know of her own."""

from typing import NamedTuple
from uuid import UUID

from larp.live.fragments import Row, Rows, row
from larp.live.snapshot import Snapshot
from larp.models import Character, PlayerEntries, Scene
from larp.models.declaration import Declaration
from larp.play.commands import powers
from larp.text.data import as_data

ON_THE_BOARD = "fight", "round", "category", "attack", "gift", "defends", "words"


class Known(NamedTuple):
    """A declaration, as her player may know it."""

    # Its target's seat and shown name. Both are empty if it has none.
    seat: str
    name: str
    category: str
    attack: str
    gift: str
    defends: bool
    words: str


class Hers(NamedTuple):
    # For this round, if it holds.
    now: Known | None = None
    # What Same again would repeat, while she has not declared.
    again: Known | None = None
    # She has declared in this round, and must choose again. She is never told why.
    lapsed: bool = False


def hers(snapshot: Snapshot, character: Character) -> Hers:
    """It depends on her target too, so it belongs in the stamp of whatever draws it."""
    scene = snapshot.scenes.get(character.scene_id or 0) if character.turn else None
    if not (scene and (made := character.last_declared(scene))):
        return Hers()
    is_current, target = made.round == scene.moment.round, _target(snapshot, scene, made)
    if made.aim and not made.aim.holds(target, for_player=True):
        # That staff chose someone hidden for her is a secret too.
        return Hers(lapsed=is_current and not made.aim.hidden)
    seat, name = (str(target.seat), target.shown_name) if target else ("", "")
    known = Known(seat, name, made.category, made.attack, made.gift, made.defends, made.words)
    return Hers(now=known) if is_current else Hers(again=known)


def for_the_board(snapshot: Snapshot, scene_id: int) -> Rows:
    """Apart from the rows, which are large, and need not be sent again when a target falls."""
    scene = snapshot.scenes[scene_id]
    if not snapshot.chronicle.keeps_turns:
        return {}
    rows = Rows()
    for each in (snapshot.characters[pk] for pk in _ids(snapshot, scene).values()):
        made = each.last_declared(scene)
        stamp = made, bool(made and _holds(snapshot, scene, made))
        id, html = snapshot.remember(("declared", each.pk), stamp, _row, snapshot, each, *stamp)
        rows[id] = html
    return rows


def _row(snapshot: Snapshot, character: Character, made: Declaration | None, holds: bool) -> Row:
    """`Declarer` in static/js/board/declarations.js."""
    declares = character.chronicle.player_entries != PlayerEntries.OFF
    last = made and {
        **{name: getattr(made, name) for name in ON_THE_BOARD},
        "at": made.aim.uuid if made.aim else "",
        "holds": holds,
    }
    data = {
        "uuid": character.uuid,
        "isNpc": character.npc,
        "isAsked": declares and not character.npc,
        "gifts": _gifts(snapshot, character),
        "last": last,
    }
    return row("declared", f"declared-{character.uuid}", data=as_data(data)).popitem()


def _gifts(snapshot: Snapshot, character: Character) -> list[str]:
    """By the names on the chronicle's list, as the card has them."""
    chronicle, names = snapshot.chronicle, snapshot.describe(character, staff=True).powers
    if (rules := chronicle.system.powers) is None:
        return []
    items = (each.item for each in powers.known(chronicle, character.state, names) if each.item)
    return [powers.name_of(rules, item) for item in items if not rules.is_always_on(item)]


def _holds(snapshot: Snapshot, scene: Scene, made: Declaration) -> bool:
    return not made.aim or made.aim.holds(_target(snapshot, scene, made), for_player=False)


def _target(snapshot: Snapshot, scene: Scene, made: Declaration) -> Character | None:
    pk = made.aim and _ids(snapshot, scene).get(made.aim.uuid)
    return snapshot.characters[pk] if pk else None


def _ids(snapshot: Snapshot, scene: Scene) -> dict[UUID, int]:
    """The cast stays the same for an epoch."""

    def find() -> dict[UUID, int]:
        everyone = sorted(snapshot.characters.items())
        return {each.uuid: pk for pk, each in everyone if each.scene_id == scene.pk}

    return snapshot.remember(("ids", scene.pk), None, find)
