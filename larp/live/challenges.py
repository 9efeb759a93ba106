"""What the board's card needs to offer a challenge, with or without a signal."""

from collections.abc import Iterable, Sequence

from larp.live.fragments import Rows, row
from larp.live.scar_effects import Effect, bonuses
from larp.live.snapshot import Snapshot
from larp.models import Character, Chronicle
from larp.play.commands import powers
from larp.text.data import as_data
from rules.core.challenges import Contestant
from rules.core.presets import Item
from rules.core.system import State


def contestant(
    chronicle: Chronicle,
    state: State,
    from_block: Iterable[Item],
    power_names: Iterable[str],
    scars: Sequence[Effect] = (),
) -> Contestant | None:
    if (rules := chronicle.system.challenges) is None:
        return None
    known = filter(None, (each.item for each in powers.known(chronicle, state, power_names)))
    weapons = chronicle.index(chronicle.weapon_list)
    found = rules.contestant(state, chronicle.house, from_block, weapons, known)
    return found.with_bonuses(bonuses(scars)) if scars else found


def in_scene(snapshot: Snapshot, character: Character, *, staff: bool) -> Contestant | None:
    """Only staff know a stat block's attacks. Without any, the board and the phone share it."""
    from_block = character.attacks if staff else ()
    given = (
        character.state,
        from_block,
        snapshot.describe(character, staff=staff).powers,
        snapshot.scar_effects(character),
    )
    slot, stamp = ("contestant", character.pk, bool(from_block)), (character.revision, given[2:])
    return snapshot.remember(slot, stamp, contestant, snapshot.chronicle, *given)


def terms(chronicle: Chronicle) -> Rows:
    """`Terms` in static/js/board/challenge.js. With challenges off there are none."""
    rules = chronicle.system.challenges
    if not (rules and chronicle.plays_challenges):
        return {}
    data = {
        "house": rules.terms(chronicle.house),
        "categories": rules.categories,
        "weapons": [rules.attack(each) for each in chronicle.damaging_weapons()],
        "marks": [mark for mark, _ in reversed(chronicle.system.controls.damage)],
    }
    return row("challenge_terms", "challenge-terms", data=as_data(data))
