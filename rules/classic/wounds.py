"""Soak, silver, critical wounds, and what a wound costs a human."""

from dataclasses import dataclass

from rules.classic.state import MARK_NAMES, MARKS, ORDER, Attribute, State, Work
from rules.commands import HOUR, Command
from rules.core import questions
from rules.core.outcome import Refusal, Scar
from rules.parts import dice, fate, owed_scars, scar_list
from rules.wod import blame, soaking
from rules.wod.marks import worst_on_top
from rules.wod.seven_levels import CRIPPLED, LEVELS, name_of

WOUNDS, BLED = "wounds", "bled"
DEATH_CAUSES = {WOUNDS: "Died of wounds", BLED: "Bled to death", **fate.CAUSES}
CRITICAL = "critical"
SCAR_CAUSES = {CRITICAL: "Critically wounded", "paper": "From paper"}
BLAME = blame.rules({CRITICAL: "was critically wounded", BLED: "bled to death"}, ["scar_owed"])


@dataclass(frozen=True)
class TakeScar(Command):
    verb = "take_scar"


@dataclass(frozen=True)
class LosePoint(Command):
    verb = "lose_point"
    attribute: Attribute


@dataclass(frozen=True)
class BleedOut(Command):
    verb = "bleed_out"


def soak_pool(state: State, mark: str) -> int:
    return state.stamina if state.garou or mark == "N" else 0


def hit(work: Work, command: soaking.Hit) -> None:
    state, kind = work.state, soaking.read_hit(work, command, tuple(MARKS))
    mark, pool = MARKS[kind], soak_pool(state, MARKS[kind])
    why_not = "Only a werewolf can soak aggravated damage."
    if command.silver and state.garou:
        mark, pool, why_not = "A", 0, "Silver cannot be soaked."
        work.note("silver")
    check = dice.Check(
        soaking.SOAK, pool, soaking.USUAL_DIFFICULTY, command.amount, mark, command.source
    )
    soaking.soak_hit(work, command, check, why_not, wound)


def after_soak(work: Work, check: dice.Check, successes: int) -> None:
    soaking.after_soak(work, check, successes, wound)


def wound(work: Work, mark: str, levels: int) -> None:
    if not levels:
        work.note("no_damage")
        return
    fate.hurt_again(work)
    state = work.state
    marked = min(levels, len(LEVELS) - len(state.marks))
    work.set(marks=worst_on_top(state.marks + mark * marked, ORDER))
    if marked:
        work.note("marked", levels=marked, damage=MARK_NAMES[mark], now=name_of(work.state.level))
    if state.level < CRIPPLED <= work.state.level and not (state.garou or state.sheet.minor):
        work.set(points_owed=(*state.points_owed, work.command.origin))
        work.note("point_owed")
    if levels > marked:
        work.note("dropped", levels=levels - marked)
        _past_the_track(work)


def _past_the_track(work: Work) -> None:
    state = work.state
    if not state.garou:
        if not state.fate.proposed:
            fate.propose(work, WOUNDS)
        return
    work.set(critical=True, out_for=HOUR, mending=None)
    work.note("critical")
    if not (state.critical or state.sheet.minor or state.sheet.never_scars):
        work.set(scars_owed=(*state.scars_owed, work.command.origin))
        work.scars.append(Scar(work.command.origin, CRITICAL))
        work.note("scar_owed")


def _answered(owed: tuple[str, ...], command: Command) -> tuple[str, tuple[str, ...]]:
    """The one that the command names, or else the oldest; and the rest."""
    if not owed:
        raise Refusal(questions.NO_LONGER_OPEN, code="question_closed")
    named = questions.origin(command.question)
    place = owed.index(named) if named in owed else 0
    return owed[place], owed[:place] + owed[place + 1 :]


def take_scar(work: Work, command: TakeScar) -> None:
    origin, rest = _answered(work.state.scars_owed, command)
    work.set(scars_owed=rest)
    work.scars.append(Scar(origin, CRITICAL, scar_list.GRADE))
    work.note("scar_gained")


def follow_scar(work: Work, command: owed_scars.FollowScar) -> None:
    its = command.scar if command.cause == CRITICAL else None
    work.set(scars_owed=owed_scars.follow(work, command, work.state.scars_owed, its))


def lose_point(work: Work, command: LosePoint) -> None:
    _, rest = _answered(work.state.points_owed, command)
    work.set(points_owed=rest, points_lost=(*work.state.points_lost, command.attribute))
    work.note("point_lost", attribute=command.attribute.title())


def bleed_out(work: Work, command: BleedOut) -> None:
    state = work.state
    work.require(
        state.incapacitated and not state.garou,
        "Only an Incapacitated human bleeds to death.",
        code="not_applicable",
    )
    work.note("cannot_be_stemmed")
    fate.propose(work, BLED)
