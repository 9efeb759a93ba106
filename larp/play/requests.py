"""Commands that wait for a storyteller: a player's requests, and anyone's late taps."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.db.models import QuerySet

from larp.models import Character, Entry, Scene, WaitingCommand
from larp.play.draft import Draft
from rules import Refusal
from rules.commands import Command, Timed
from rules.core import codec

MOST_WAITING = 50

Status = WaitingCommand.Status


def make(
    draft: Draft,
    asker: Character,
    target: Character,
    command: Command,
    label: str,
    *,
    late_for: Scene | None = None,
    undoes: Entry | None = None,
) -> None:
    waiting = _waiting(draft).filter(asker=asker)
    if not draft.by_staff and waiting.count() >= MOST_WAITING:
        raise Refusal(f"You already have {MOST_WAITING} entries waiting for approval.")
    assert draft.member
    draft.waits = draft.waiting_changed = True
    draft.chronicle.waiting.filter(asker=asker, unread=True).update(unread=False)
    WaitingCommand.objects.create(
        chronicle=draft.chronicle,
        key=draft.envelope.key,
        member=draft.member,
        asker=asker,
        target=target,
        target_name="" if target == asker else target.shown_name,
        label=label,
        command=codec.dump_command(command),
        undoes=undoes,
        reason=draft.envelope.reason,
        scene=late_for,
        fight=draft.envelope.fight,
        round=draft.envelope.round,
        made_at=draft.entry.made_at,
    )


def answered(draft: Draft, characters: Iterable[Character]) -> dict[int, tuple[str, ...]]:
    """By character id: the open questions to which an answer, sent in time, waits."""
    found = defaultdict[int, tuple[str, ...]](tuple)
    asked = [each for each in characters if draft.system.questions(each.state)]
    for request in _waiting(draft).filter(target__in=asked) if asked else ():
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


def close_overtaken(draft: Draft) -> None:
    """A request and its question are one thing, so it goes when that is settled some other way."""
    books, questions = draft.books, draft.system.questions
    gone = {
        (character.pk, question)
        for uuid, character in books.touched.items()
        if uuid in books.found
        for question in set(questions(books.found[uuid])) - set(questions(character.state))
    }
    struck = {step.source_id for step in draft.steps if step.void}
    for request in _waiting(draft) if gone or struck else ():
        if (request.target_id, request.question) in gone or request.undoes_id in struck - {None}:
            request.status, request.unread = Status.OVERTAKEN, True
            request.save(update_fields=["status", "unread"])
            draft.waiting_changed = True


def clear_answers(draft: Draft) -> None:
    """From the players' sheets, so that the next game does not open with them."""
    draft.waiting_changed |= bool(draft.chronicle.waiting.filter(unread=True).update(unread=False))


def _waiting(draft: Draft) -> QuerySet[WaitingCommand]:
    return draft.chronicle.waiting.filter(status=Status.WAITING)
