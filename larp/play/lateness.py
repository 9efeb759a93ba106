"""A tap that arrives after its round or scene has ended is the storyteller's to place."""

from collections.abc import Sequence

from larp.models import Character, Entry, EntryKind, Moment, Phase, Scene, WaitingCommand
from larp.play.draft import Draft
from rules import Refusal
from rules.core import codec


def missed_scene(draft: Draft, characters: Sequence[Character]) -> Scene | None:
    """The scene that the sender was looking at, if it has moved on since."""
    seen = draft.envelope
    if seen.scene is None or seen.round is None or not characters:
        return None
    here = {character.scene for character in characters}
    scene = next((each for each in here if each and each.uuid == seen.scene), None)
    if scene is None or len(here) > 1:
        return draft.scene(seen.scene)
    now = scene.moment
    fight = now.fight if seen.fight is None else seen.fight
    return scene if (fight, seen.round) < now.fight_and_round else None


def check_moment(draft: Draft, scene: Scene) -> None:
    """A command to a whole scene has no place in the past, so a stale one is refused."""
    seen, now = draft.envelope, scene.moment
    if seen.anyway or seen.scene != scene.uuid or seen.round is None:
        return
    fight = now.fight if seen.fight is None else seen.fight
    if (fight, seen.round) != now.fight_and_round:
        word = draft.system.words.round
        then, present = _named(word, fight, seen.round), _named(word, now.fight, now.round)
        raise Refusal(f"That was tapped {then}. Play is now {present}.", can_overrule=True)


def _named(word: str, fight: int, round: int) -> str:
    return (
        f"in {word} {round} of fight {fight}" if fight else f"in {word} {round}, before any fight"
    )


def entry_before(waiting: WaitingCommand) -> Entry | None:
    """The last entry of the tap's round that was made before it, or else the round's first."""
    played = Entry.objects.filter(scene=waiting.scene, corrections=None)
    in_round = []
    for entry in played.exclude(kind__in=[EntryKind.UNDO, EntryKind.CORRECTION]).order_by(
        "position"
    ):
        moment = codec.load(entry.moment_after or entry.moment_before, Moment)
        same_fight = waiting.fight in (None, moment.fight)
        if same_fight and moment.round == waiting.round and moment.phase is not Phase.ENDED:
            in_round.append(entry)
    earlier = [entry for entry in in_round if entry.made_at <= waiting.made_at]
    return earlier[-1] if earlier else next(iter(in_round), None)
