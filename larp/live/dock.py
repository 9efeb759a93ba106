"""The part of a player's dock in which she declares and challenges."""

from collections.abc import Iterable
from string import digits
from typing import NamedTuple

from larp.live import challenges, own_card, power_buttons, uses
from larp.live.declarations import Hers, Known
from larp.live.fragments import Rows, Sections, Tap, row
from larp.live.snapshot import Snapshot
from larp.models import Character, PlayerEntries, Reveal
from larp.play.commands import powers

NOBODY = "Choose a target"


class _Seen(NamedTuple):
    """Those whom the players see in a scene, by seat. They stay the same for an epoch."""

    names: dict[str, str]
    buttons: Rows
    options: Rows


def can_challenge(snapshot: Snapshot, character: Character) -> bool:
    return snapshot.chronicle.plays_challenges and _takes_part(snapshot, character)


def opens_card(snapshot: Snapshot, character: Character, declared: Hers) -> bool:
    """Whether her turn brings it up. She declares first, even then, or she could join no mob."""
    is_challenge = bool(declared.now and declared.now.seat and declared.now.category)
    return is_challenge and _can_act(character) and can_challenge(snapshot, character)


def sections(snapshot: Snapshot, character: Character, declared: Hers) -> Sections:
    """A panel keeps its rows for as long as it may be open, so nothing that she has set is lost."""
    # With no signal, Same again cannot fill her card in, so it starts from that too.
    chronicle, made = snapshot.chronicle, declared.now or declared.again
    found: Sections = {}
    if chronicle.system.turns:
        found |= {"declared": {}, "plan_uses": {}, "plan_targets": {}}
    if chronicle.system.challenges:
        found |= {"act_targets": {}, "act_card": {}}
    if not (_takes_part(snapshot, character) and (character.turn or chronicle.plays_challenges)):
        return found

    names, scene_id = snapshot.describe(character, staff=False).powers, character.scene_id
    hers = challenges.in_scene(snapshot, character, staff=False)
    seen = snapshot.remember(("targets", scene_id), None, _seen, snapshot, scene_id)
    weapons = snapshot.remember("listed uses", None, uses.listed, chronicle)
    if character.turn:
        offered = uses.to_declare(character, hers, names, weapons)
        found["declared"] = _declared(character, declared, names) if _can_act(character) else {}
        found["plan_uses"] = uses.chips("plan", offered, offered.declared(made))
        found["plan_targets"] = _without(seen.buttons, f"plan-{character.seat}")
    if chronicle.plays_challenges and hers:
        offered, at = uses.to_challenge(character, hers, weapons), made.seat if made else ""
        at = at if at in seen.names and at != str(character.seat) else ""
        chosen = _option(at, seen.names[at], selected=True)
        found["act_targets"] = _without(seen.options, f"at-{character.seat}") | chosen
        found["act_card"] = own_card.rows(hers, offered, offered.declared(made))
    return found


def _takes_part(snapshot: Snapshot, character: Character) -> bool:
    enters = snapshot.chronicle.player_entries != PlayerEntries.OFF
    dead = snapshot.describe(character, staff=False).dead
    return bool(enters and character.scene_id and not dead)


def _can_act(character: Character) -> bool:
    turn = character.turn
    return bool(turn and turn.actions_left and not turn.hindrance)


def _likeliest_first(character: Character) -> tuple[bool, str, int]:
    """Sides are secret, but numbered copies are mostly foes. The rest go by name."""
    stem = character.shown_name.rstrip(digits)
    return stem == character.shown_name, stem.casefold(), character.position


def _seen(snapshot: Snapshot, scene_id: int | None) -> _Seen:
    cast = (each for each in snapshot.characters.values() if each.scene_id == scene_id)
    shown = [each for each in cast if each.reveal != Reveal.HIDDEN]
    shown.sort(key=_likeliest_first)
    seen = _Seen({"": NOBODY}, {}, _option("", NOBODY))
    for seat, name in ((str(each.seat), each.shown_name) for each in shown):
        seen.names[seat] = name
        seen.buttons.update(row("sheet_target", f"plan-{seat}", seat=seat, name=name))
        seen.options.update(_option(seat, name))
    return seen


def _option(seat: str, name: str, *, selected: bool = False) -> Rows:
    return row("sheet_option", f"at-{seat}", seat=seat, name=name, selected=selected)


def _without(rows: Rows, id: str) -> Rows:
    rest = rows.copy()
    rest.pop(id, None)
    return rest


def _declared(character: Character, declared: Hers, names: Iterable[str]) -> Rows:
    now, again = (each and _in_words(each) for each in (declared.now, declared.again))
    gift = declared.now and _gift_button(character, declared.now.gift, names)
    shown = {"now": now, "again": again, "lapsed": declared.lapsed, "gift": gift}
    return row("sheet_declared", "declared-now", **shown)


def _gift_button(character: Character, gift: str, names: Iterable[str]) -> Tap | None:
    """As on her sheet, for a turn on which she has no card."""
    chronicle, state = character.chronicle, character.state
    if not (item := gift and powers.finder(chronicle)(state, gift)):
        return None
    known = (each for each in powers.known(chronicle, state, names) if each.item == item)
    return next(iter(power_buttons.for_known(chronicle, known).ready), None)


def _in_words(made: Known) -> str:
    if made.defends or made.words:
        return made.words or "Defend"
    what = made.gift or made.attack or f"{made.category} attack".strip().capitalize()
    return f"{what} → {made.name}" if made.name else what
