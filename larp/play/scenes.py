"""Scenes, fights, rounds and time. Each goes to every character in the scene."""

from dataclasses import replace

from larp.models import EntryKind, Moment, Phase, Scene
from larp.play import cast
from larp.play.draft import Draft
from rules import Refusal, codec
from rules.commands import LONGEST_WAIT, Command, EndFight, EndRound, PassTime, StartFight
from rules.display import span


def start_scene(draft: Draft, name: str) -> None:
    draft.need_staff()
    scene = draft.chronicle.scenes.create(
        name=name, stored_moment=codec.dump(Moment()), started_at=draft.entry.made_at
    )
    draft.record(EntryKind.RECORD, "The scene starts.", scene)


def end_scene(draft: Draft) -> None:
    scene = _scene(draft)
    draft.record(EntryKind.SCENE, "The scene ends.", scene)
    for character in draft.cast(scene):
        cast.leave(draft, character, scene_ended=True)
    draft.move_on(scene, replace(scene.moment, phase=Phase.ENDED))
    draft.new_epoch()


def start_fight(draft: Draft) -> None:
    scene = _scene(draft)
    if scene.moment.phase is Phase.FIGHT:
        raise Refusal("The fight has already started.")
    moment = Moment(Phase.FIGHT, scene.moment.fight + 1, clock=scene.moment.clock)
    _to_all(draft, scene, "The fight starts.", StartFight(), moment)


def end_fight(draft: Draft) -> None:
    scene = _scene(draft)
    if scene.moment.phase is not Phase.FIGHT or draft.envelope.fight not in (
        None,
        scene.moment.fight,
    ):
        raise Refusal("That fight has already ended.")
    rounds = draft.system.aftermath_rounds
    phase = Phase.AFTERMATH if rounds else Phase.CALM
    moment = replace(scene.moment, phase=phase, aftermath_left=rounds)
    _to_all(draft, scene, "The fight ends.", EndFight(), moment)


def next_round(draft: Draft) -> None:
    scene, seen = _scene(draft), draft.envelope
    if seen.round is None:
        raise Refusal("“Next round” must name the round that it ends.")
    if seen.round != scene.moment.round or seen.fight not in (None, scene.moment.fight):
        raise Refusal(f"Round {seen.round} has already ended. It is round {scene.moment.round}.")
    moment = scene.moment.after(draft.system.round_seconds, draft.system)
    _to_all(draft, scene, f"Round {seen.round} ends.", EndRound(), moment)


def pass_time(draft: Draft, seconds: int) -> None:
    scene = _scene(draft)
    if not 0 < seconds <= LONGEST_WAIT:
        raise Refusal(f"Time passes by one second to {span(LONGEST_WAIT)} at once.")
    moment = scene.moment.after(seconds, draft.system)
    _to_all(draft, scene, f"{span(seconds)} later.", PassTime(seconds), moment)


def _scene(draft: Draft) -> Scene:
    draft.need_staff()
    return draft.running_scene()


def _to_all(draft: Draft, scene: Scene, summary: str, command: Command, moment: Moment) -> None:
    draft.record(EntryKind.SCENE, summary, scene)
    for character in draft.cast(scene):
        draft.send(character, command)
    draft.move_on(scene, moment)
