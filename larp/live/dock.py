"""The part of a player's dock in which she declares and challenges."""

from collections.abc import Iterable
from string import digits

from larp.live import challenges, own_card, power_buttons, uses
from larp.live.declarations import Hers, Known
from larp.live.fragments import Rows, Sections, Tap, row
from larp.live.snapshot import Snapshot
from larp.models import Character, PlayerEntries, Reveal
from larp.play.commands import powers

Seats = tuple[tuple[str, str], ...]


def can_challenge(snapshot: Snapshot, character: Character) -> bool:
    return snapshot.chronicle.plays_challenges and _takes_part(snapshot, character)


def opens_card(snapshot: Snapshot, character: Character, declared: Hers) -> bool:
    """Whether her turn brings it up by itself."""
    is_challenge = declared.now is None or bool(declared.now.seat and declared.now.category)
    return is_challenge and _can_act(character) and can_challenge(snapshot, character)


def sections(snapshot: Snapshot, character: Character, declared: Hers) -> Sections:
    """A panel keeps its rows for as long as it may be open, so nothing that she has set is lost."""
    # Whoever is up first has no time for Same again, so her card starts from it too.
    chronicle, made = snapshot.chronicle, declared.now or declared.again
    declares = bool(character.turn) and _takes_part(snapshot, character)
    has_card = can_challenge(snapshot, character)
    names = snapshot.describe(character, staff=False).powers
    hers, seats, weapons = None, Seats(), tuple[uses.Use, ...]()
    if declares or has_card:
        # A stat block's attacks are for staff.
        hers = challenges.contestant(chronicle, character.state, (), names)
        seats = snapshot.remember(("seats", character.pk), None, _seats, snapshot, character)
        weapons = snapshot.remember("listed uses", None, uses.listed, chronicle)

    found: Sections = {}
    if chronicle.system.turns:
        found |= {"declared": {}, "plan_uses": {}, "plan_targets": {}}
    if chronicle.system.challenges:
        found |= {"act_targets": {}, "act_card": {}}
    if declares:
        offered = uses.to_declare(character, hers, names, weapons)
        found["declared"] = _declared(character, declared, names) if _can_act(character) else {}
        found["plan_uses"] = uses.chips("plan", offered, offered.declared(made))
        found["plan_targets"] = snapshot.remember(("plan", character.pk), None, _buttons, seats)
    if has_card and hers:
        offered, at = uses.to_challenge(character, hers, weapons), made.seat if made else ""
        found["act_targets"] = snapshot.remember(("act", character.pk), at, _options, seats, at)
        found["act_card"] = own_card.rows(hers, offered, offered.declared(made))
    return found


def _takes_part(snapshot: Snapshot, character: Character) -> bool:
    enters = snapshot.chronicle.player_entries != PlayerEntries.OFF
    dead = snapshot.describe(character, staff=False).dead
    return bool(enters and character.scene_id and not dead)


def _can_act(character: Character) -> bool:
    turn = character.turn
    return bool(turn and turn.actions_left and not turn.hindrance)


def _seats(snapshot: Snapshot, character: Character) -> Seats:
    """The others whom she sees, by name, with copies as they joined. They last for an epoch."""
    cast = (each for each in snapshot.characters.values() if each.scene_id == character.scene_id)
    seen = [each for each in cast if each.reveal != Reveal.HIDDEN and each.pk != character.pk]
    seen.sort(key=lambda each: (each.shown_name.rstrip(digits).casefold(), each.position))
    return tuple((str(each.seat), each.shown_name) for each in seen)


def _buttons(seats: Seats) -> Rows:
    rows = (row("sheet_target", f"plan-{seat}", seat=seat, name=name) for seat, name in seats)
    return dict(each.popitem() for each in rows)


def _options(seats: Seats, at: str) -> Rows:
    rows = (
        row("sheet_option", f"at-{seat}", seat=seat, name=name, selected=seat == at)
        for seat, name in (("", "Choose a target"), *seats)
    )
    return dict(each.popitem() for each in rows)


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
