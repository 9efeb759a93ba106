"""Which scene a character was in, and when. A correction of her moves puts her where they lead."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Exists, OuterRef

from larp.models import Character, Entry
from larp.play.transaction.draft import Draft
from rules import Refusal
from rules.commands import JoinScene, LeaveScene

VERBS = (JoinScene.verb, LeaveScene.verb)


class Moves:
    def __init__(
        self, character: Character, changed: Iterable[tuple[Entry, Any, bool]] = ()
    ) -> None:
        """`changed` is what is about to be stored: an entry, its command, and if that is void."""
        steps = character.steps.order_by("id")
        undone = Exists(Entry.objects.filter(corrects=OuterRef("source")))
        made = steps.filter(~undone, place=1).values_list("source__position", "source__scene")
        rows = steps.filter(command__verb__in=VERBS).values_list(
            "source__position", "source__scene", "command", "void"
        )
        newest: dict[str, list[Any]] = {position: rest for position, *rest in rows}
        for entry, command, void in changed:
            if command and command["verb"] in VERBS:
                newest[entry.position] = [entry.scene_id, command, void]
        # The id of the scene that each entry left her in, by its position.
        self.scenes: dict[str, int | None] = {"": None, **dict(made)} | {
            position: scene if command["verb"] == JoinScene.verb else None
            for position, (scene, command, void) in newest.items()
            if not void
        }

    def scene_at(self, position: str) -> int | None:
        return self.scenes[max(each for each in self.scenes if each <= position)]

    @property
    def last_scene(self) -> int | None:
        return self.scenes[max(self.scenes)]


def unseat(draft: Draft, character: Character) -> None:
    # A minor NPC has no life outside her scene.
    retired = character.minor or character.retired
    draft.change(character, scene=None, retired=retired, ambush="", reveal_as="")
    character.own_step = None


def follow(draft: Draft, character: Character, moves: Moves) -> None:
    if (scene_id := moves.last_scene) == character.scene_id:
        return
    if scene_id is None:
        unseat(draft, character)
        return
    scene = draft.scene(draft.chronicle.scenes.get(pk=scene_id).uuid)
    if scene and scene.ended_at:
        raise Refusal(f"“{scene}” has ended.", code="scene_ended")
    if character.retired and not character.minor:
        raise Refusal(f"{character} has since retired.", code="retired")
    draft.change(character, scene=scene, retired=False)
