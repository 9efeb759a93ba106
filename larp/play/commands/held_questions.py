"""An answer that was sent in time holds its question open while it waits for approval."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from larp.models import Character
from larp.play.transaction.draft import Draft
from rules.commands import Command, Timed


def answered(draft: Draft, characters: Iterable[Character]) -> dict[int, tuple[str, ...]]:
    """By character id: the open questions to which an answer, sent in time, waits."""
    found = defaultdict[int, tuple[str, ...]](tuple)
    asked = [each for each in characters if draft.system.questions.open(each.state)]
    for request in draft.chronicle.waiting.undecided().filter(target__in=asked) if asked else ():
        if request.question:
            found[request.target_id] += (request.question,)
    return found


def send_holding(draft: Draft, characters: Sequence[Character], command: Command) -> None:
    """If it passes time, it leaves open each question whose answer waits."""
    held = answered(draft, characters) if isinstance(command, Timed) else {}
    for character in characters:
        if isinstance(command, Timed) and character.pk in held:
            draft.send(character, replace(command, held=held[character.pk]))
        else:
            draft.send(character, command)
