"""Joining and leaving scenes, and the start and end of a fight."""

from rules.commands import EndFight, JoinScene, LeaveScene, StartFight
from rules.minds_eye import clock, conditions, scars
from rules.minds_eye.state import ROUND_SECONDS, Ask, Work


def start_fight(work: Work, command: StartFight) -> None:
    work.set(in_fight=True)


def end_fight(work: Work, command: EndFight | None = None) -> None:
    work.set(in_fight=False)
    scars.start_aftermath(work)


def join(work: Work, command: JoinScene) -> None:
    # Stepping out of a scene and back into it does not bring the Rage-Heals back.
    if not command.moved and command.scene != work.state.scene:
        _play_out_aftermath(work)
        work.set(rage_heals_used=0)
    if not command.in_fight:
        end_fight(work)
    work.set(scene=command.scene, in_fight=command.in_fight)


def leave(work: Work, command: LeaveScene) -> None:
    end_fight(work)
    conditions.end_with_scene(work)
    if command.scene_ended:
        _play_out_aftermath(work)
        work.set(scene="", rage_heals_used=0)


def _play_out_aftermath(work: Work) -> None:
    """A scar must not hang over to next month, but no offer lapses and nobody dies unseen."""
    state = work.state
    if state.dying is None and not state.asked(Ask.RAGE_HEAL):
        rounds = max((call.rounds or 0 for call in state.close_calls if not call.mortal), default=0)
        clock.elapse(work, rounds * ROUND_SECONDS)
