"""Touching silver, and the Gnosis lost by carrying it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.commands import DAY, Command
from rules.core.actions import PackRule
from rules.core.outcome import Refusal, check_range
from rules.tabletop import going_down, modifiers
from rules.tabletop.modifiers import BULLETS_TO_AN_OBJECT, GNOSIS
from rules.tabletop.state import Modifier, Silver, State, Work

MOST_CARRIED = 999
OBJECTS_TO_A_POINT = 5
FADING = "silver put away"
PURITY = (
    "Sterling counts as silver, and jewelry silver if you say so; compounds do not. "
    "Plating is ruined after a couple of blows."
)


@dataclass(frozen=True)
class TouchSilver(Command):
    verb = "touch_silver"


@dataclass(frozen=True)
class CarrySilver(Command):
    """All that she carries from now on."""

    verb = "carry_silver"
    bullets: int = 0
    klaives: int = 0
    grand_klaives: int = 0


@dataclass(frozen=True)
class PackSilver(Command):
    verb = "pack_silver"
    loss: int
    # The silver was never there, so nothing has to fade.
    corrected: bool = False


def touch(work: Work, command: TouchSilver) -> None:
    if not work.state.garou:
        raise Refusal("Silver burns only a werewolf.", code="wrong_kind")
    work.set(touching_silver=True)
    work.note("touches_silver" if work.state.regenerates else "silver_safe")


def burns(state: State) -> bool:
    return state.touching_silver and state.regenerates


def at_end_of_turn(work: Work) -> None:
    if burns(work.state):
        work.note("hazard", source="Silver", amount=1, damage="aggravated")
        going_down.wound(work, "A", 1)


def carry(work: Work, command: CarrySilver) -> None:
    counts = command.bullets, command.klaives, command.grand_klaives
    for count in counts:
        check_range("Silver objects", count, 0, MOST_CARRIED)
    before = modifiers.own_silver(work.state)
    work.set(silver=Silver(*counts))
    work.note("carries", bullets=counts[0], klaives=counts[1], grand=counts[2])
    _follow_loss(work, modifiers.own_silver(work.state) - before)


def share(work: Work, command: PackSilver) -> None:
    more = command.loss - work.state.pack_silver
    if more and work.state.garou:
        work.set(pack_silver=command.loss)
        work.note("pack_silver", loss=command.loss)
        _follow_loss(work, more, fades=not command.corrected)


def _follow_loss(work: Work, more: int, *, fades: bool = True) -> None:
    """Silver that is picked up again within the day is not counted twice."""
    if not work.state.garou:
        return
    kept, unmatched = [], max(more, 0)
    for each in work.state.modifiers:
        taken_back = min(unmatched, -each.amount) if each.cause == FADING else 0
        unmatched -= taken_back
        if not taken_back or each.amount + taken_back:
            kept.append(replace(each, amount=each.amount + taken_back))
    if more < 0 and fades:
        kept.append(Modifier(FADING, GNOSIS, more, DAY))
    work.set(modifiers=tuple(kept))
    work.note("gnosis", loss=-modifiers.total(work.state, GNOSIS))


def _for_the_pack(members: Sequence[State], corrected: bool) -> Command:
    carried = [member.silver for member in members if not member.dead]
    objects = sum(each.bullets for each in carried) // BULLETS_TO_AN_OBJECT
    objects += sum(each.klaives + each.grand_klaives for each in carried)
    return PackSilver(objects // OBJECTS_TO_A_POINT, corrected)


PACK_RULE = PackRule((CarrySilver.verb, "confirm_death", "revive"), _for_the_pack)
