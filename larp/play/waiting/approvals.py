"""Deciding on a command that waits: a player's request, or a tap that arrived late."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from larp.models import Character, EntryKind, WaitingCommand
from larp.play.commands import applying
from larp.play.commands.preparing import prepare
from larp.play.corrections import undo
from larp.play.transaction.draft import Draft
from larp.play.waiting import duels, requests, settling
from larp.play.waiting.settling import Way
from larp.security import rights
from larp.security.rights import Forbidden, Right
from rules import Refusal
from rules.commands import Command
from rules.parts.challenges import Challenge

Status = WaitingCommand.Status


def approve(draft: Draft, uuid: UUID) -> None:
    waiting = _find(draft, uuid)
    if waiting.scene:
        settling.settle_one(draft, waiting, Way.NOW)
        return
    if waiting.stage:
        duels.enter(draft, waiting)
        return
    rows = _close(draft, waiting, Status.APPROVED)
    draft.entry.asked_by, draft.entry.made_at = waiting.member, waiting.made_at
    if waiting.undoes:
        undo.undo(draft, waiting.undoes.uuid)
    else:
        (asker,) = draft.characters([waiting.asker.uuid])
        _apply(draft, asker, draft.characters(row.target.uuid for row in rows), waiting.asked)


def _apply(draft: Draft, asker: Character, targets: Sequence[Character], choice: Command) -> None:
    """Whoever can no longer receive it is left out, and does not hold up the rest.

    Only staff are told why, since it would give that character's state away.
    """
    obstacles = _obstacles(draft, asker, targets, choice)
    if len(obstacles) == len(targets):
        if not draft.envelope.anyway:
            raise next(iter(obstacles.values()))
        obstacles = {}
    choice = replace(choice, anyway=choice.anyway or draft.envelope.anyway)
    applying.apply(draft, [each for each in targets if each not in obstacles], choice)
    if obstacles:
        draft.entry.summary = " ".join(f"Left out, {each.reason}" for each in obstacles.values())


def _obstacles(
    draft: Draft, asker: Character, targets: Sequence[Character], choice: Command
) -> dict[Character, Refusal]:
    found, commands = {}, prepare(draft, choice, targets)
    for target in (each for each in targets if each != asker):
        try:
            if target.scene_id != asker.scene_id:
                raise Refusal(f"Not in {asker}’s scene.", code="not_in_scene", can_overrule=True)
            draft.system.apply(target.state, commands[target], draft.chronicle.house)
        except Refusal as refusal:
            found[target] = refusal.after(target.name)
    return found


def insert_where_it_belonged(draft: Draft, uuid: UUID) -> None:
    settling.settle_one(draft, _find(draft, uuid), Way.IN_PLACE)


def enter_duel(draft: Draft, uuid: UUID, choice: Challenge | None = None) -> None:
    """As it stands, or as a storyteller has changed it."""
    duel = _find(draft, uuid)
    if not duel.stage:
        raise Refusal("That challenge is not in this chronicle.", code="not_found")
    if choice:
        duels.amend(draft, duel, choice)
    duels.enter(draft, duel)


@rights.needs(Right.PLAY)
def decline(draft: Draft, uuid: UUID) -> None:
    """By a storyteller; or by the player herself, to withdraw it."""
    waiting = _find(draft, uuid)
    _close(draft, waiting, Status.DECLINED if draft.by_staff else Status.WITHDRAWN)
    summary = f"{waiting.get_status_display()} for {waiting.asker}: {waiting.label}."
    draft.record(EntryKind.RECORD, summary, waiting.asker.scene)


def _find(draft: Draft, uuid: UUID) -> WaitingCommand:
    waiting = draft.chronicle.waiting.filter(uuid=uuid).first()
    if waiting is None or not (draft.by_staff or waiting.member == draft.member):
        raise Forbidden("That request is not yours to decide.")
    check_waits(waiting)
    return waiting


def check_waits(waiting: WaitingCommand) -> None:
    if not waiting.waits:
        raise Refusal(f"That request was already {waiting.status}.", code="already_decided")


def _close(draft: Draft, waiting: WaitingCommand, status: Status) -> list[WaitingCommand]:
    """A request on several is a row for each, and they are decided together."""
    if status == Status.WITHDRAWN and not waiting.can_withdraw:
        raise Refusal(
            "You cannot undo a roll, a throw or a test. "
            f"Speak to a {draft.system.words.storyteller}.",
            code="stands",
        )
    draft.entry.reason = draft.entry.reason or waiting.reason
    together = draft.chronicle.waiting.undecided().filter(key=waiting.key, scene=None)
    rows = [waiting] if waiting.scene_id else list(together.select_related("target", "member"))
    requests.decide(draft, rows, status)
    return rows
