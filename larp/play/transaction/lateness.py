"""A tap that arrives after its round or scene has ended is the storyteller's to place."""

from collections.abc import Sequence

from larp.models import Character, Phase, Scene, WaitingCommand
from larp.play.transaction.draft import Draft
from rules import Refusal
from rules.commands import EndFight


class AlreadyDone(Refusal):
    """Play has gone past what it asks for, so there is nothing left to do or to put right."""

    code = "already_done"


def moved_on(draft: Draft) -> Scene | None:
    """The scene that the sender was looking at, if it or its round has ended since."""
    seen = draft.envelope
    if seen.scene is None or seen.round is None or not (scene := draft.scene(seen.scene)):
        return None
    now = scene.moment
    then = now.fight if seen.fight is None else seen.fight, seen.round
    # She played on, in a fight that others had ended.
    never_reached = then > now.fight_and_round and now.phase is not Phase.FIGHT
    return scene if scene.ended_at or then < now.fight_and_round or never_reached else None


def missed_scene(draft: Draft, characters: Sequence[Character]) -> Scene | None:
    """As `moved_on`, or if any of these has left it."""
    seen = draft.envelope
    if seen.scene is None or seen.round is None or not characters:
        return None
    has_left = any(not each.scene or each.scene.uuid != seen.scene for each in characters)
    return draft.scene(seen.scene) if has_left else moved_on(draft)


def queued_behind(draft: Draft) -> Scene | None:
    """The scene in which a tap waits that this one queued behind, and so must not overtake."""
    seen = draft.envelope
    if not (seen.delayed and seen.scene and seen.round is not None):
        return None
    hers = draft.chronicle.waiting.filter(
        status=WaitingCommand.Status.WAITING, member=draft.member, scene__uuid=seen.scene
    )
    arrivals = draft.chronicle.entries.filter(key__in=hers.values("key"))
    queued = arrivals.filter(received_at__gt=draft.entry.made_at).exists()
    return draft.scene(seen.scene) if queued else None


def scene_in_play(draft: Draft) -> Scene:
    """For a tap that only moves play on, which the end of the scene has done for it."""
    scene = draft.scene(draft.envelope.scene) if draft.envelope.scene else None
    if scene and scene.ended_at:
        raise AlreadyDone(f"“{scene}” has ended.")
    return draft.running_scene()


def fight_with_turns(draft: Draft) -> Scene:
    """The scene, if it is still in the fight that the sender saw."""
    scene = scene_in_play(draft)
    if not (draft.chronicle.keeps_turns and scene.moment.phase is Phase.FIGHT):
        raise AlreadyDone("There are turns only in a fight, with turns switched on.")
    if draft.envelope.fight not in (None, scene.moment.fight):
        raise AlreadyDone("That fight has already ended.")
    return scene


def round_of_turns(draft: Draft) -> Scene:
    """The scene, if it is still in the round that the sender saw."""
    scene = fight_with_turns(draft)
    if draft.envelope.round not in (None, scene.moment.round):
        raise AlreadyDone(f"That {draft.system.words.round} has already ended.")
    return scene


def fight_ended_since(draft: Draft, scene: Scene) -> bool:
    """Whether the tap was meant for a fight that is over, though its round may still be counted."""
    seen, now = draft.envelope, scene.moment
    if now.phase is Phase.FIGHT or not now.fight:
        return False
    ends = scene.entries.filter(to_all__verb=EndFight.verb, corrections=None)
    return (seen.round or 0) > now.round or ends.filter(made_at__gt=draft.entry.made_at).exists()


def check_moment(draft: Draft, scene: Scene) -> None:
    """A command to a whole scene has no place in the past, so a stale one is refused."""
    seen, now = draft.envelope, scene.moment
    if seen.anyway or seen.scene != scene.uuid or seen.round is None:
        return
    fight = now.fight if seen.fight is None else seen.fight
    if (fight, seen.round) != now.fight_and_round:
        word = draft.system.words.round
        then, present = _named(word, fight, seen.round), _named(word, now.fight, now.round)
        raise Refusal(
            f"That was tapped {then}. Play is now {present}.", code="stale", can_overrule=True
        )


def _named(word: str, fight: int, round: int) -> str:
    return (
        f"in {word} {round} of fight {fight}" if fight else f"in {word} {round}, before any fight"
    )
