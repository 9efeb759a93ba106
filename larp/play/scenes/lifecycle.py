"""Scenes, fights, rounds and time. Each goes to every character in the scene."""

from collections.abc import Collection
from dataclasses import replace
from uuid import UUID

from larp.models import Character, EntryKind, Moment, Phase, Scene, Step
from larp.play.commands import held_questions
from larp.play.scenes import answers, cast
from larp.play.transaction import lateness
from larp.play.transaction.draft import Draft
from larp.play.transaction.lateness import AlreadyDone
from larp.text.names import by_name
from rules import Refusal
from rules.commands import (
    LONGEST_WAIT,
    Command,
    EndFight,
    EndRound,
    LeaveScene,
    PassTime,
    StartFight,
)
from rules.core import codec
from rules.core.display import span


def start_scene(draft: Draft, name: str) -> None:
    made = draft.chronicle.scenes.create(
        name=name, stored_moment=codec.dump(Moment()), started_at=draft.entry.made_at
    )
    scene = draft.running_scene(made.uuid)
    draft.record(EntryKind.RECORD, "The scene starts.", scene)
    draft.move_on(scene, Moment(running=draft.system.time.played_live))


def end_scene(draft: Draft, drop_marks: Collection[UUID] = ()) -> None:
    def ending(character: Character) -> LeaveScene:
        return LeaveScene(scene_ended=True, drop_marks=character.uuid in drop_marks)

    scene = lateness.scene_in_play(draft)
    lateness.check_moment(draft, scene)
    draft.record(EntryKind.SCENE, "The scene ends.", scene)
    answers.clear(draft, draft.cast(scene))
    for character in draft.cast(scene):
        cast.leave(draft, character, ending(character))
    for character in draft.characters(each.uuid for each in left_early(scene)):
        draft.send(character, ending(character))
    draft.move_on(scene, replace(scene.moment, phase=Phase.ENDED))


def start_fight(draft: Draft) -> None:
    scene = _scene_with_rounds(draft)
    if scene.moment.phase is Phase.FIGHT:
        raise AlreadyDone("The fight has already started.")
    lateness.check_moment(draft, scene)
    moment = replace(
        scene.moment, phase=Phase.FIGHT, fight=scene.moment.fight + 1, round=1, aftermath_left=0
    )
    _to_all(draft, scene, "The fight starts.", StartFight(), moment)


def end_fight(draft: Draft) -> None:
    scene = lateness.scene_in_play(draft)
    if scene.moment.phase is not Phase.FIGHT or draft.envelope.fight not in (
        None,
        scene.moment.fight,
    ):
        raise AlreadyDone("That fight has already ended.")
    lateness.check_moment(draft, scene)
    rounds = draft.system.time.aftermath_rounds
    phase = Phase.AFTERMATH if rounds else Phase.CALM
    moment = replace(scene.moment, phase=phase, aftermath_left=rounds)
    _to_all(draft, scene, "The fight ends.", EndFight(), moment)


def next_round(draft: Draft) -> None:
    scene, seen, word = _scene_with_rounds(draft), draft.envelope, draft.system.words.round
    if seen.round is None:
        raise Refusal(f"“Next {word}” must name the {word} that it ends.", code="invalid")
    now = scene.moment
    then = now.fight if seen.fight is None else seen.fight, seen.round
    if then < now.fight_and_round:
        raise AlreadyDone(
            f"{word.title()} {seen.round} has already ended. It is {word} {now.round}."
        )
    if lateness.fight_ended_since(draft, scene):
        raise AlreadyDone("That fight has already ended.")
    if then > now.fight_and_round:
        raise Refusal(
            f"Play has not reached {word} {seen.round}. It is {word} {now.round}.",
            code="round_not_reached",
        )
    moment = now.after(draft.system.time.round_seconds, draft.system)
    _to_all(draft, scene, f"{word.title()} {seen.round} ends.", EndRound(), moment)


def pass_time(draft: Draft, seconds: int) -> None:
    scene = draft.running_scene()
    if not 0 < seconds <= LONGEST_WAIT:
        raise Refusal(f"Time passes by one second to {span(LONGEST_WAIT)} at once.", code="limit")
    lateness.check_moment(draft, scene)
    moment = scene.moment.after(seconds, draft.system)
    new_round = moment.phase is Phase.FIGHT and moment.round != scene.moment.round
    _to_all(draft, scene, f"{span(seconds)} later.", PassTime(seconds, new_round=new_round), moment)


def set_clock(draft: Draft, running: bool) -> None:
    scene = draft.running_scene()
    if scene.moment.running == running and not scene.moment.gap:
        raise Refusal(
            f"The clock is already {'running' if running else 'paused'}.", code="no_change"
        )
    lateness.check_moment(draft, scene)
    draft.record(EntryKind.RECORD, "The clock runs." if running else "The clock is paused.", scene)
    draft.move_on(scene, replace(scene.moment, running=running, gap=0))


def make_up_gap(draft: Draft) -> None:
    """The time for which the server was away counts after all."""
    scene = draft.running_scene()
    if not scene.moment.gap:
        raise Refusal("That has already been decided.", code="already_decided")
    pass_time(draft, scene.moment.gap)
    draft.move_on(scene, replace(scene.moment, running=True, gap=0))


def left_early(scene: Scene) -> list[Character]:
    """Those who have been in no other scene since."""
    chronicle = scene.chronicle
    played = Step.objects.filter(entry__scene=scene).values("character")
    away = chronicle.characters.filter(scene=None, retired=False, pk__in=played)
    last_scene = chronicle.system.time.last_scene
    return by_name(c for c in away.order_by("id") if last_scene(c.state) == str(scene.uuid))


def _scene_with_rounds(draft: Draft) -> Scene:
    if not draft.system.time.round_seconds:
        raise Refusal("This system is played in real time, with no rounds.", code="unsupported")
    return lateness.scene_in_play(draft)


def _to_all(draft: Draft, scene: Scene, summary: str, command: Command, moment: Moment) -> None:
    draft.record(EntryKind.SCENE, summary, scene)
    draft.entry.to_all = codec.dump_command(replace(command, origin=str(draft.entry.uuid)))
    held_questions.send_holding(draft, draft.cast(scene), command)
    draft.move_on(scene, moment)
