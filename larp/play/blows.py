"""A hit's attacker: what she adds to it, and telling her player that it was entered."""

from collections.abc import Sequence
from uuid import UUID

from larp.models import Character, Reveal, Scene
from larp.play.draft import Draft
from rules.commands import Command

MOST_TOLD = 6


def as_dealt(draft: Draft, command: Command) -> Command:
    """The hit keeps what she added, so that a re-run needs only its target."""
    attacker = _attacker(draft, command)
    return draft.system.dealt_by(command, attacker.state) if attacker else command


def confirm(draft: Draft, command: Command, targets: Sequence[Character]) -> None:
    attacker = _attacker(draft, command)
    seen = [each.shown_name for each in targets if each.reveal != Reveal.HIDDEN]
    if attacker and attacker.player_id and attacker.scene and seen:
        on = [*struck(attacker, attacker.scene), *seen][-MOST_TOLD:]
        attacker.blows = {"round": _round(attacker.scene), "on": on}
        draft.touch(attacker)


def forget(draft: Draft, command: Command) -> None:
    """When the hit is corrected."""
    if (attacker := _attacker(draft, command)) and attacker.blows:
        attacker.blows = None
        draft.touch(attacker)


def struck(attacker: Character, scene: Scene) -> list[str]:
    """Those whom she has hit in this round, as she knows them."""
    blows = attacker.blows
    return blows["on"] if blows and blows["round"] == _round(scene) else []


def _round(scene: Scene) -> str:
    return f"{scene.uuid} {scene.moment.phase} {scene.moment.fight} {scene.moment.round}"


def _attacker(draft: Draft, command: Command) -> Character | None:
    named = getattr(command, "attacker", "") if command.verb == draft.system.controls.hit else ""
    return draft.characters([UUID(named)])[0] if named else None
