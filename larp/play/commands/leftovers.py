"""Answering at once all the questions that need no decision."""

from collections.abc import Sequence
from uuid import UUID

from larp.models import Chronicle
from larp.play.commands import applying
from larp.play.transaction import lateness
from larp.play.transaction.draft import Draft
from rules.commands import Command
from rules.core.display import Prompt


def roll_everything(draft: Draft, command: Command) -> None:
    scene = lateness.scene_in_play(draft)
    cast = draft.cast(scene)
    owing = [each for each in cast if any(p.owed_roll for p in each.describe().prompts)]
    if not owing:
        raise lateness.AlreadyDone("No roll is waiting to be made.")
    lateness.check_moment(draft, scene)
    applying.apply(draft, owing, command)


def is_leftover(chronicle: Chronicle, prompt: Prompt) -> bool:
    leftovers = chronicle.system.controls.leftovers
    return bool(
        leftovers and prompt.id and (prompt.owed_roll or prompt.subject in leftovers.subjects)
    )


def settle_leftovers(draft: Draft, uuids: Sequence[UUID]) -> None:
    leftovers = draft.system.controls.leftovers
    asked = [
        character
        for character in draft.characters(uuids)
        if any(is_leftover(draft.chronicle, each) for each in character.describe().prompts)
    ]
    if not (leftovers and asked):
        raise lateness.AlreadyDone("Those have already been dealt with.")
    applying.apply(draft, asked, leftovers.command)
