"""Joining and leaving scenes, and the start and end of a fight."""

from rules.commands import EndFight, JoinScene, LeaveScene, StartFight
from rules.parts import conditions
from rules.tabletop import going_down, hazards, remaining_active
from rules.tabletop.hazards import poison
from rules.tabletop.state import Work


def start_fight(work: Work, command: StartFight) -> None:
    work.set(in_fight=True)


def end_fight(work: Work, command: EndFight) -> None:
    work.set(in_fight=False)


def join(work: Work, command: JoinScene) -> None:
    state = work.state
    new_scene = not command.moved and command.scene != state.scene
    if command.moved and going_down.has_raged(state):
        remaining_active.use_in(work, command.scene)
    if new_scene and state.scene:
        put_scene_behind(work)
    work.set(scene=command.scene, in_fight=command.in_fight)
    if new_scene:
        poison.in_new_scene(work)


def leave(work: Work, command: LeaveScene) -> None:
    """Stepping out of a running scene ends nothing, since she may come back."""
    work.set(in_fight=False, strained=False)
    if command.scene_ended:
        put_scene_behind(work)
        work.set(scene="", raged_in=tuple(filter(None, work.state.raged_in)))


def put_scene_behind(work: Work) -> None:
    """When it ends; or, if she left it early, as downtime or another scene begins."""
    conditions.end(work, remaining_active.FRENZY)
    hazards.end_with_scene(work)
