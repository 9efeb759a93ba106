"""Joining and leaving scenes, and the start and end of a fight."""

from dataclasses import dataclass

from rules.commands import (
    Command,
    EndFight,
    EndNight,
    JoinScene,
    LeaveScene,
    StartFight,
)
from rules.minds_eye import clock, conditions, death, questions, running_gifts, scars, traits
from rules.minds_eye.state import ROUND_SECONDS, Ask, Work

SCENES_REMEMBERED = 8
# Nothing lasting hangs on these.
MAY_LAPSE = (Ask.FRENZY, Ask.PAIN_TEST, Ask.LAST_ACT)


@dataclass(frozen=True)
class LetLapse(Command):
    verb = "let_lapse"


def let_lapse(work: Work, command: LetLapse) -> None:
    questions.lapse_tests(work, Ask.FRENZY, Ask.PAIN_TEST)
    if work.state.asked(Ask.LAST_ACT):
        death.no_last_act(work, death.NoLastAct())


def start_fight(work: Work, command: StartFight) -> None:
    work.set(in_fight=True)


def end_fight(work: Work, command: EndFight | None = None) -> None:
    work.set(in_fight=False, blood_this_round=0)
    scars.start_aftermath(work)


def join(work: Work, command: JoinScene) -> None:
    state = work.state
    counts = dict(state.used_elsewhere) | {state.scene: state.rage_heals_used}
    used = counts.pop(command.scene, 0)
    if command.moved:
        used = max(used, state.rage_heals_used)
    elif command.scene != state.scene:
        put_last_scene_behind(work)
        _play_out_aftermath(work)
    if not command.in_fight:
        end_fight(work)
    remembered = [(scene, count) for scene, count in counts.items() if scene and count]
    work.set(
        scene=command.scene,
        in_fight=command.in_fight,
        rage_heals_used=used,
        used_elsewhere=tuple(remembered[-SCENES_REMEMBERED:]),
    )


def leave(work: Work, command: LeaveScene) -> None:
    """Stepping out of a running scene cures nothing, since she may come back."""
    end_fight(work)
    if command.scene_ended:
        conditions.end_with_scene(work)
        end_gifts = running_gifts.end_all if command.going_home else running_gifts.end_with_scene
        end_gifts(work, command.drop_marks)
        _play_out_aftermath(work)
        scars.mark_overdue(work)
        work.set(scene="", rage_heals_used=0)


def finish_aftermath(work: Work) -> None:
    """After any command, since no round will come for someone whose scene has ended."""
    state, passes_time = work.state, work.command.passes_time
    if any(call.overdue for call in state.close_calls) and not (state.scene or passes_time):
        _play_out_aftermath(work)


def end_night(work: Work, command: EndNight) -> None:
    running_gifts.end_with_night(work, command.drop_marks)
    traits.end_with_night(work)
    work.set(aggravated_wait=0)


def put_last_scene_behind(work: Work) -> None:
    """Its tests can be answered after it ends, but nothing that they bring reaches the next."""
    conditions.end_with_scene(work)
    # One that was used between scenes is for the next.
    if work.state.scene:
        running_gifts.end_with_scene(work)
    questions.lapse_tests(work, Ask.FRENZY, Ask.PAIN_TEST)


def _play_out_aftermath(work: Work) -> None:
    """A scar must not hang over to next month, but no offer lapses and nobody dies unseen."""
    state = work.state
    if state.dying is None and not state.asked(Ask.RAGE_HEAL):
        rounds = max((call.rounds or 0 for call in state.close_calls if not call.mortal), default=0)
        clock.TIME.elapse(work, rounds * ROUND_SECONDS)
