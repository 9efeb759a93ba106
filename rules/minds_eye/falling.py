"""What follows when marks cross Incapacitated, Mortally Wounded or the last box, either way."""

from dataclasses import dataclass, replace
from typing import Any

from rules.commands import Command
from rules.core.display import counted
from rules.minds_eye import conditions, consciousness, death, questions, scars, trait_lists
from rules.minds_eye.house import House
from rules.minds_eye.state import THROUGH_NEXT_ROUND, Ask, State, Work
from rules.minds_eye.track import Landing
from rules.minds_eye.vampire import torpor


@dataclass(frozen=True)
class Fall(Command):
    """Decline the Rage-Heal."""

    verb = "fall"


def take_landing(work: Work, landing: Landing, **changes: Any) -> None:
    changes["marks"] = landing.marks
    change_track(work, **changes)
    if landing.fatal and not work.state.clocks_stopped:
        death.propose(work, death.FINAL_DEATH)


def change_track(work: Work, *, averts_scar: bool = True, **changes: Any) -> None:
    """Every change to the marks or the boxes comes through here."""
    before = work.state
    work.set(**changes)
    after = work.state
    if torpor.box_is_marked(after) and not (torpor.box_is_marked(before) or after.dead):
        torpor.enter(work)
    elif after.level != before.level:
        work.note("level", name=after.level)

    if before.mortally_wounded and not after.mortally_wounded:
        death.stop_dying(work)
    off_last_box = death.past_last_box(before) and not death.past_last_box(after)
    if off_last_box:
        questions.withdraw(work, Ask.LAST_BOX)
        conditions.remove(work, conditions.OUT_OF_ACTION)
        death.withdraw_proposal(work, death.LAST_BOX)
    if after.dead:
        return
    if before.incapacitated and not after.incapacitated:
        _rise(work, averts_scar)
    elif work.state.out_for == 0 and not after.mortally_wounded:
        consciousness.wake(work)

    newly_down = after.incapacitated and not before.incapacitated
    newly_mortal = after.mortally_wounded and not before.mortally_wounded
    if newly_down or newly_mortal:
        scars.note_fall(work, newly_down=newly_down, mortal=newly_mortal)
        _offer_or_fall(work)
    if newly_mortal or (off_last_box and after.mortally_wounded):
        death.start_dying(work)
    if death.past_last_box(after) and not death.past_last_box(before):
        death.mark_last_box(work)


def rage_heal_obstacle(state: State, house: House) -> str:
    """Why she cannot make a Rage-Heal, or "" if she can."""
    if limit := limit_reached(state, house):
        return limit
    if state.rage == 0:
        return "No Rage left."
    if house.rage_heal_costs == "trait" and trait_lists.stamina_left(state, house) == []:
        return "No Stamina trait left."
    return ""


def rage_heals_left(state: State, house: House) -> int | None:
    """In this scene. None is no limit."""
    return None if house.rage_heals is None else max(house.rage_heals - state.rage_heals_used, 0)


def limit_reached(state: State, house: House) -> str:
    if house.rage_heals is None or rage_heals_left(state, house):
        return ""
    return f"The limit of {counted(house.rage_heals, 'Rage-Heal')} a scene is used up."


def decline(work: Work, command: Fall) -> None:
    questions.answer(work, Ask.RAGE_HEAL)
    work.note("declines")
    consciousness.knock_out(work)


def lapse_offer(work: Work) -> None:
    offer = work.state.asked(Ask.RAGE_HEAL)
    if offer is None or offer.rounds is None:
        return
    if offer.rounds > 1:
        _set_deadline(work, offer.rounds - 1)
        return
    questions.withdraw(work, Ask.RAGE_HEAL)
    work.note("offer_lapses")
    consciousness.knock_out(work)


def _offer_or_fall(work: Work) -> None:
    state = work.state
    if state.asked(Ask.RAGE_HEAL):
        _set_deadline(work, THROUGH_NEXT_ROUND)
    elif not state.shifter or state.sheet.minor or state.asked(Ask.DEATH):
        consciousness.knock_out(work)
    elif obstacle := rage_heal_obstacle(state, work.house):
        work.note("no_offer", reason=obstacle)
        consciousness.knock_out(work)
    else:
        questions.ask(work, Ask.RAGE_HEAL, rounds=THROUGH_NEXT_ROUND)
        work.note("offer")


def _set_deadline(work: Work, rounds: int) -> None:
    work.set(
        questions=tuple(
            replace(question, rounds=rounds) if question.kind is Ask.RAGE_HEAL else question
            for question in work.state.questions
        )
    )


def _rise(work: Work, averts_scar: bool) -> None:
    if work.state.asked(Ask.RAGE_HEAL):
        questions.withdraw(work, Ask.RAGE_HEAL)
        work.note("offer_withdrawn")
    consciousness.wake(work)
    if averts_scar:
        scars.avert(work)
