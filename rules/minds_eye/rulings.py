"""What a storyteller can simply declare."""

from dataclasses import dataclass

from rules.commands import Command
from rules.core.outcome import REVIVED, Refusal, check_range
from rules.minds_eye import conditions, consciousness, death, falling, questions, scars, track
from rules.minds_eye.power_figures import MOST_ROUNDS
from rules.minds_eye.state import ROUND_SECONDS, THROUGH_NEXT_ROUND, Ask, Condition, State, Work
from rules.minds_eye.vampire import torpor
from rules.minds_eye.vampire.torpor import TORPOR
from rules.parts.conditions import EndCondition, as_stored, check_room
from rules.parts.fate import RULING, ProposeDeath, Revive
from rules.wod import marks

# Not kept in `State.conditions`, but a storyteller adds and ends them in the same way.
UNCONSCIOUS = "unconscious"
DYING = "dying"
SCAR_PENDING = "scar pending"

FOR_THE_SCENE = (*conditions.FRENZIES, conditions.SHOCK, conditions.PAINLESS, conditions.SUNLIGHT)
OTHER_NAMES = {"shock": conditions.SHOCK}
VAMPIRES_NAMES = {
    **OTHER_NAMES,
    "stake": conditions.STAKED,
    "sunlight": conditions.SUNLIGHT,
    "rotschreck": conditions.ROTSCHRECK,
}
TRACK_GUIDE = "B, L or A for each box, top first."


@dataclass(frozen=True)
class AddCondition(Command):
    """With no count of rounds it lasts for the scene, unless it is lasting."""

    verb = "add_condition"
    name: str
    # The present one included.
    rounds: int | None = None
    # None goes by its name: one that the rules do not know is lasting.
    lasting: bool | None = None
    stops: bool = False


def endable(state: State) -> list[str]:
    held = {
        UNCONSCIOUS: state.out_for is not None,
        DYING: state.dying,
        SCAR_PENDING: scars.pending(state),
        TORPOR: state.torpor,
    }
    return [each.name for each in state.conditions] + [name for name in held if held[name]]


def read_marks(work: Work, written: str) -> str:
    read = track.in_order(marks.read(written, "BLA", len(work.state.boxes)), work.house)
    marks.note_set(work, read, work.state.marks)
    return read


def set_track(work: Work, command: marks.SetTrack) -> None:
    was_marked = torpor.box_is_marked(work.state)
    falling.change_track(work, marks=read_marks(work, command.marks))
    if was_marked and not torpor.box_is_marked(work.state):
        torpor.leave(work)


def condition_name(state: State, typed: str) -> str:
    name = as_stored(typed)
    return (VAMPIRES_NAMES if state.vampire else OTHER_NAMES).get(name, name)


def add_condition(work: Work, command: AddCondition) -> None:
    name = condition_name(work.state, command.name)
    if name in ("", DYING, SCAR_PENDING):
        raise Refusal(
            "Name a condition. Dying and scars follow from the track, so set that.", code="invalid"
        )
    if command.rounds is not None:
        check_range("Rounds", command.rounds, 1, MOST_ROUNDS)
    if name == UNCONSCIOUS:
        questions.withdraw(work, Ask.RAGE_HEAL)
        consciousness.knock_out(work)
        if command.rounds and not work.state.torpor:
            work.set(out_for=command.rounds * ROUND_SECONDS)
        return
    if name == TORPOR and work.state.vampire:
        torpor.enter(work)
        return
    check_room(name, [held.name for held in work.state.conditions])
    usual = {conditions.STAGGERED: THROUGH_NEXT_ROUND, conditions.WILLPOWER: 1}.get(name)
    rounds = command.rounds or (None if command.lasting else usual)
    lasting = name not in FOR_THE_SCENE if command.lasting is None else command.lasting
    lasting = (lasting or name == conditions.STAKED) and not rounds
    conditions.add(work, Condition(name, rounds, lasting, command.stops))
    work.note("condition", name=name)
    if command.stops:
        work.note("cannot_act")


def end_condition(work: Work, command: EndCondition) -> None:
    held = endable(work.state)
    name = command.name if command.name in held else condition_name(work.state, command.name)
    if name not in held:
        raise Refusal(f"“{name}” has already ended.", code="already_ended")
    if name in (DYING, SCAR_PENDING) and not command.anyway:
        raise Refusal(f"Only a ruling ends “{name}”.", code="not_applicable", can_overrule=True)
    if name == UNCONSCIOUS:
        consciousness.wake(work)
    elif name == DYING:
        death.stop_dying(work)
    elif name == SCAR_PENDING:
        scars.waive(work)
    elif name == TORPOR and work.state.torpor:
        torpor.leave(work)
        falling.change_track(work, marks=work.state.marks[: len(work.state.boxes) - 1])
    else:
        conditions.remove(work, name)
        work.note("condition_ends", name=name)


def propose_death(work: Work, command: ProposeDeath) -> None:
    if work.state.dead:
        raise Refusal("This character is already dead.", code="dead")
    death.propose(work, RULING)


def revive(work: Work, command: Revive) -> None:
    if not work.state.dead:
        raise Refusal("Only a dead character can be revived.", code="not_applicable")
    questions.withdraw(work, Ask.LAST_ACT)
    work.set(dead=False)
    work.note(REVIVED)
    if not work.state.incapacitated:
        consciousness.wake(work)
