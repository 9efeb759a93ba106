"""Open questions and waiting requests, as the board and the sheet ask them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from larp.history import doubled_hits
from larp.live import duels
from larp.live.fragments import Rows, Tap, command, row, tap
from larp.live.snapshot import Snapshot
from larp.models import Character, Scene, WaitingCommand
from larp.play.waiting import late_taps
from rules.core.display import Prompt, span
from rules.core.questions import DEATH

Status = WaitingCommand.Status


class Questions(NamedTuple):
    urgent: Rows
    others: Rows
    # They need no answer, so they come last.
    notices: Rows


def questions(
    snapshot: Snapshot, character: Character, *, staff: bool, acts: bool = True
) -> Questions:
    found = Questions({}, {}, {})
    for prompt in snapshot.describe(character, staff=staff).prompts:
        rows = found.urgent if prompt.urgent else found.others if prompt.id else found.notices
        rows |= question(snapshot, character, prompt, staff=staff, acts=acts)
    return found


def question(
    snapshot: Snapshot,
    character: Character,
    prompt: Prompt,
    *,
    staff: bool,
    acts: bool = True,
    where: str = "",
) -> Rows:
    """An answer that waits takes the place of the buttons."""
    buttons = prompt.buttons if acts else ()
    taps = tuple(tap(each, target=character.uuid, question=prompt.id) for each in buttons)
    id, answer = f"ask-{character.uuid}-{prompt.id.replace(':', '-')}", ""
    if request := snapshot.answers.get((character.pk, prompt.id)):
        # Another id, so that a tap meant for the old buttons does not land on the new.
        id, taps = f"wait-{request.uuid}", _deciding(request) if staff else _own_taps(request)
        answer = f"The player answers: {request.label}." if staff else _own_words(request)
    asked = {"text": prompt.text, "urgent": prompt.urgent, "subject": prompt.subject}
    if staff and prompt.subject == DEATH and (fix := _fix_doubled_hit(snapshot, character)):
        taps, asked["doubled"] = (*taps, fix), True
    name = character.name if staff else ""
    owed = prompt.owed_roll and not answer
    return row("question", id, name=name, where=where, answer=answer, taps=taps, owed=owed, **asked)


def _fix_doubled_hit(snapshot: Snapshot, character: Character) -> Tap | None:
    """The journal is read only as a death is asked about."""
    slot = "doubled hit", character.pk
    line = snapshot.remember(slot, character.revision, doubled_hits.latest, character)
    if line is None:
        return None
    # With no target, so that the rows which are chosen do not come with it.
    return Tap("Fix that hit…", command(line.fix, entry=line.uuid, target=[""], open=1))


def gap_question(scene: Scene, *, on_its_board: bool) -> Rows:
    if scene.ended_at or not scene.moment.gap:
        return {}
    taps = (
        Tap("No, carry on from there", command("run_clock", scene=scene.uuid), primary=True),
        Tap("Yes, let it pass", command("make_up_gap", scene=scene.uuid)),
    )
    away = span(scene.moment.gap)
    text = f"Scarbook was off or asleep for {away}, so the clock paused. Did play go on?"
    name = "" if on_its_board else f"{scene}:"
    return row("question", f"ask-gap-{scene.uuid}", name=name, text=text, urgent=True, taps=taps)


def approvals(requests: Iterable[WaitingCommand]) -> Rows:
    """For staff: those that answer no question. A scene's late taps are asked as one."""
    together = defaultdict(list)
    asking = (each for each in requests if each.waits and not each.question)
    for each in sorted(asking, key=lambda each: each.is_quiet):
        together[f"late-{each.scene_id}" if each.scene_id else each.key].append(each)
    rows: Rows = {}
    for id, (first, *rest) in together.items():
        if rest and first.scene_id:
            settle = Tap("Review…", command("settle_late", request=first.uuid, open=1), True)
            text = f"Entered offline, and arrived late: {late_taps.heading([first, *rest])}."
            rows |= row("question", id, text=text, taps=(settle,))
        else:
            rows |= _approval(first, *rest)
    return rows


def _approval(request: WaitingCommand, *rest: WaitingCommand) -> Rows:
    if request.stage:
        return duels.to_staff(request)
    on_herself = request.target_id == request.asker_id and not rest
    whom = "" if on_herself else f", on {', '.join(str(each.target) for each in (request, *rest))}"
    by = f", by {request.doer_name}" if request.doer_name else ""
    text = f"asks: {request.label}{whom}{by}."
    if request.scene_id:
        text = f"has a tap entered offline by {request.member}: {request.label}{whom}{by}."
    name, taps = request.asker.name, _deciding(request)
    return row("question", f"wait-{request.uuid}", name=name, text=text, taps=taps)


def own_requests(requests: Iterable[WaitingCommand]) -> Rows:
    """For a player: those that wait, and answer no question."""
    rows: Rows = {}
    for first, *rest in _own(each for each in requests if each.waits and not each.question):
        text, taps = _own_words(first, *rest), _own_taps(first)
        rows |= row("question", f"wait-{first.uuid}", text=text, taps=taps)
    return rows


def own_answers(requests: Iterable[WaitingCommand]) -> tuple[str, ...]:
    """For a player: what became of her requests, the newest first."""
    decided = _own(each for each in requests if not each.waits)
    return tuple(_own_words(*together) for together in reversed(decided))


def _own(requests: Iterable[WaitingCommand]) -> list[list[WaitingCommand]]:
    """The rows of each request. A storyteller's late tap on her is none of her business."""
    together = defaultdict(list)
    for each in (each for each in requests if not each.member.is_staff):
        together[each.key, each.status].append(each)
    return list(together.values())


def _deciding(request: WaitingCommand) -> tuple[Tap, ...]:
    approve, decline = (command(each, request=request.uuid) for each in ("approve", "decline"))
    if not request.scene_id:
        return Tap("Approve", approve, primary=True), Tap("Decline", decline)
    word = request.chronicle.words.round
    when = f"{word} {request.round}" if word else "its scene"
    # A late answer's question has closed since, so it can only go back to when that was open.
    answers = bool(request.asked.question)
    insert = Tap(f"Insert in {when}", command("insert_late", request=request.uuid), primary=answers)
    now = () if answers else (Tap("Apply now", approve, primary=True),)
    return *now, insert, Tap("Drop", decline)


def _own_words(request: WaitingCommand, *rest: WaitingCommand) -> str:
    if request.stage:
        return duels.to_challenger(request)
    storyteller = request.chronicle.words.storyteller
    leads: dict[str, str] = {
        Status.WAITING: f"Waiting for a {storyteller}",
        Status.OVERTAKEN: "No longer needed",
    }
    lead = leads.get(request.status, f"A {storyteller} {request.status}")
    whom = ", ".join(filter(None, (each.target_name for each in (request, *rest))))
    return f"{lead}: {request.label}{whom and f', on {whom}'}."


def _own_taps(request: WaitingCommand) -> tuple[Tap, ...]:
    withdraw = Tap("Cancel the request", command("decline", request=request.uuid))
    return (withdraw,) if request.can_withdraw else ()
