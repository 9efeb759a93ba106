"""Closing the requests that a change has made needless, and the duels that it has made late."""

from larp.models import EntryKind, Moment, WaitingCommand
from larp.play.transaction.draft import Draft
from rules.core import codec
from rules.core.system import State

Stage = WaitingCommand.Stage


def close_overtaken(draft: Draft) -> None:
    """A request and its question are one thing, so it goes when that is settled some other way."""
    unit, questions = draft.unit, draft.system.questions.open
    gone = {
        (character.pk, question)
        for uuid, character in unit.touched.items()
        if uuid in unit.found
        for question in set(questions(unit.found[uuid])) - set(questions(character.state))
    }
    struck = {step.source_id for step in draft.steps if step.void}
    for request in draft.chronicle.waiting.undecided() if gone or struck else ():
        if (request.target_id, request.question) in gone or request.undoes_id in struck - {None}:
            request.status, request.unread = WaitingCommand.Status.OVERTAKEN, True
            request.save(update_fields=["status", "unread"])
            draft.waiting_changed = True


def is_down(draft: Draft, state: State) -> bool:
    """As far as a challenge goes."""
    rules = draft.system.challenges
    return bool(rules and rules.hindrance(state, draft.chronicle.house))


def make_duels_late(draft: Draft) -> None:
    """Once its round ends, or either side falls or leaves, a duel belongs in the past.

    It is in time again if that is undone.
    """
    unit = draft.unit
    undone = draft.entry.corrects if draft.entry.kind == EntryKind.UNDO else None
    down = (c for c in unit.touched.values() if c.uuid in unit.found and is_down(draft, c.state))
    fallen = {each.pk for each in down if not is_down(draft, unit.found[each.uuid])}
    has_moved = unit.changed_scenes or "scene" in unit.columns
    if not (draft.system.challenges and (fallen or has_moved or undone)):
        return
    duels = draft.chronicle.waiting.undecided().duels().select_related("asker", "target")
    for duel in duels.order_by("id"):
        entry = draft.chronicle.entries.filter(key=duel.key).first()
        scene = entry and entry.scene and unit.scene(entry.scene.uuid)
        if not (entry and scene):
            continue
        then, now = codec.load(entry.moment_before, Moment), scene.moment
        has_ended = (then.fight_and_round, then.phase) != (now.fight_and_round, now.phase)
        sides = [unit.touched.get(each.uuid, each) for each in (duel.asker, duel.target)]
        gone = {each.pk for each in sides if each.pk in fallen or each.scene_id != scene.pk}
        if has_ended or gone:
            if not duel.scene_id and has_ended and draft.entry.kind == EntryKind.SCENE:
                draft.entry.summary += (
                    f" {duel.asker}’s challenge against {duel.target} still waits for an answer."
                )
            if not duel.scene_id:
                duel.late_since = draft.entry.number
            duel.scene = scene
            if duel.stage == Stage.ASKED and duel.target_id in gone:
                duel.stage = Stage.UNASKED
        elif undone and undone.number == duel.late_since:
            if not any(is_down(draft, each.state) for each in sides):
                duel.scene = duel.late_since = None
        else:
            continue
        duel.save(update_fields=["scene", "stage", "late_since"])
        draft.waiting_changed = True
