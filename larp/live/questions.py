"""Open questions and waiting requests, as the board and the sheet ask them."""

from collections.abc import Iterable

from larp.live.fragments import Rows, Tap, command, row, tap
from larp.models import Character, WaitingCommand
from rules.display import Description


def questions(
    character: Character, description: Description, name: str, acts: bool = True
) -> tuple[Rows, Rows]:
    """The urgent ones, and the rest."""
    urgent: Rows = {}
    others: Rows = {}
    for prompt in description.prompts:
        buttons = prompt.buttons if acts else ()
        taps = tuple(tap(each, target=character.uuid, question=prompt.id) for each in buttons)
        id = f"ask-{character.uuid}-{prompt.id.replace(':', '-')}"
        asked = {"text": prompt.text, "urgent": prompt.urgent, "subject": prompt.subject}
        rows = urgent if prompt.urgent else others
        rows |= row("question", id, name=name, taps=taps, **asked)
    return urgent, others


def approvals(waiting: Iterable[WaitingCommand]) -> Rows:
    rows: Rows = {}
    for each in (each for each in waiting if each.waits):
        whom = "" if each.target_id == each.asker_id else f", on {each.target}"
        taps: tuple[Tap, ...] = (
            Tap("Approve", command("approve", request=each.uuid), primary=True),
            Tap("Decline", command("decline", request=each.uuid)),
        )
        text = f"asks: {each.label}{whom}."
        if each.scene_id:
            word = each.chronicle.words.round
            when = f"{word} {each.round}" if word else "its scene"
            taps = (
                Tap("Apply now", command("approve", request=each.uuid), primary=True),
                Tap(f"Insert in {when}", command("insert_late", request=each.uuid)),
                Tap("Drop", command("decline", request=each.uuid)),
            )
            text = f"has a late tap from {each.member}: {each.label}."
        rows |= row("question", f"wait-{each.uuid}", name=each.asker.name, text=text, taps=taps)
    return rows
