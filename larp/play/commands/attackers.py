"""A hit's attacker: what she adds to it, and telling her player that it was entered."""

from collections.abc import Sequence
from uuid import UUID

from larp.models import Character, Reveal, Scene
from larp.play.corrections import timeline
from larp.play.transaction.draft import Draft
from rules.commands import Command

MOST_TOLD = 6


def as_dealt(draft: Draft, command: Command, position: str = "") -> Command:
    """Now, or at a position in the journal.

    The hit keeps what she added, so that a re-run needs only its target.
    """
    if (attacker := attacker_of(draft, command)) is None:
        return command
    state = timeline.state_at(attacker, position) if position else attacker.state
    return draft.system.dealt_by(command, state)


def confirm(draft: Draft, command: Command, targets: Sequence[Character]) -> None:
    attacker = attacker_of(draft, command)
    seen = [
        [str(draft.entry.uuid), str(each.uuid), each.shown_name]
        for each in targets
        if each.reveal != Reveal.HIDDEN
    ]
    if attacker and attacker.player_id and attacker.scene and seen:
        on = [*_this_round(attacker, attacker.scene), *seen][-MOST_TOLD:]
        attacker.blows = {"round": _round(attacker.scene), "on": on}
        draft.touch(attacker)


def follow_correction(draft: Draft, target: Character, was: Command, now: Command | None) -> None:
    """A hit that is struck out, or is no longer hers, is no longer confirmed."""
    attacker = attacker_of(draft, was)
    if attacker and attacker.blows and attacker != (now and attacker_of(draft, now)):
        on = [each for each in attacker.blows["on"] if each[:2] != [was.origin, str(target.uuid)]]
        attacker.blows = {**attacker.blows, "on": on} if on else None
        draft.touch(attacker)


def struck(attacker: Character, scene: Scene) -> list[str]:
    """Those whom she has hit in this round, as she knows them."""
    return [name for *_, name in _this_round(attacker, scene)]


def _this_round(attacker: Character, scene: Scene) -> list[list[str]]:
    """Each hit's entry, its target, and the name by which she knew that target."""
    blows = attacker.blows
    return blows["on"] if blows and blows["round"] == _round(scene) else []


def _round(scene: Scene) -> str:
    return f"{scene.uuid} {scene.moment.phase} {scene.moment.fight} {scene.moment.round}"


def attacker_of(draft: Draft, command: Command) -> Character | None:
    named = getattr(command, "attacker", "") if command.verb == draft.system.controls.hit else ""
    return draft.characters([UUID(named)])[0] if named else None
