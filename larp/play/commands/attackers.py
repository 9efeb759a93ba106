"""Telling an attacker's player that her hit was entered."""

from larp.models import Character, Reveal, Scene
from larp.play.commands.preparing import doers_of
from larp.play.transaction.draft import Draft
from rules.commands import Command
from rules.parts.challenges import hits_taken

MOST_TOLD = 6


def confirm(draft: Draft, command: Command, target: Character) -> None:
    for attacker in _attackers_in(draft, command):
        if attacker.player_id and attacker.scene and target.reveal != Reveal.HIDDEN:
            seen = [str(draft.entry.uuid), str(target.uuid), target.shown_name]
            on = [*_this_round(attacker, attacker.scene), seen][-MOST_TOLD:]
            attacker.blows = {"round": _round(attacker.scene), "on": on}
            draft.touch(attacker)


def follow_correction(draft: Draft, target: Character, was: Command, now: Command | None) -> None:
    """A hit that is struck out, or is no longer hers, is no longer confirmed."""
    still = _attackers_in(draft, now) if now else []
    for attacker in _attackers_in(draft, was):
        if attacker.blows and attacker not in still:
            on = [hit for hit in attacker.blows["on"] if hit[:2] != [was.origin, str(target.uuid)]]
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


def _attackers_in(draft: Draft, command: Command) -> list[Character]:
    return [attacker for hit in hits_taken(command) for attacker in doers_of(draft, hit)]
