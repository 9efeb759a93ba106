"""Undoing an entry, or an earlier correction. The undo is an entry of its own."""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Q

from larp.models import Character, Entry, EntryKind, Moment, ScarEdit, Step
from larp.models.scar import BY_HAND
from larp.play.corrections.replay import RefusedInReplay
from larp.play.corrections.rewriting import find_entry, newest_steps, rewrite
from larp.play.corrections.timeline import Change, Edit
from larp.play.roster import character_edits
from larp.play.transaction.draft import Draft
from larp.play.transaction.results import as_stored
from larp.play.transaction.scar_ledger import BACK_TO_REVIEW
from rules import Refusal
from rules.core import codec
from rules.parts.turns import PassTurn

Changes = dict[Character, list[Change]]


def undo(draft: Draft, uuid: UUID, *, previewed: bool = False) -> None:
    """Previewed, it is what the screens call voiding."""
    entry = find_entry(draft, uuid)
    if entry.kind == EntryKind.CLOCK:
        raise Refusal(
            "Real time is not undone. Correct the entry that set it going.", code="not_correctable"
        )
    draft.record(EntryKind.UNDO, scene=entry.scene)
    draft.entry.corrects, draft.entry.left_scene = entry, entry.left_scene
    bearers = _put_old_scars_back(draft, entry)
    if entry.kind in (EntryKind.CORRECTION, EntryKind.UNDO):
        changes = _reverting(draft, entry)
    else:
        if entry.kind == EntryKind.SCENE:
            _put_scene_back(draft, entry)
        elif entry.kind == EntryKind.SHEET:
            _check_no_stay_has_begun(draft, entry)
        changes = _voiding(draft, entry) | _unmaking(draft, entry)
        if not (changes or bearers) and entry.kind != EntryKind.SCENE:
            raise _already(entry)
        for turn in _turns_after(entry):
            for character, voided in _voiding(draft, turn).items():
                changes.setdefault(character, []).extend(voided)
    # Whoever only had a column or a scar changed is in the preview too.
    changes = {each: [] for each in (*_put_columns_back(draft, entry), *bearers)} | changes
    rewrite(draft, changes, previewed, _verb(entry) if previewed else "")
    if previewed and entry.summary and entry.kind in (EntryKind.SCENE, EntryKind.SHEET):
        draft.entry.summary = f"Voided: “{entry.summary}”"


def _verb(entry: Entry) -> str:
    """It leads a summary, which gives a void a line in the journal, and so an Undo of its own."""
    struck = entry.steps.filter(edit=Edit.VOIDED).exists()
    return "Restored" if entry.kind == EntryKind.UNDO and struck else "Voided"


def restore(draft: Draft, uuid: UUID) -> None:
    """What fell with it comes back too. If it only fell with another, it comes back alone."""
    entry = find_entry(draft, uuid)
    steps = newest_steps(entry)
    struck = entry.outcomes.exclude(edit="").select_related("entry").order_by("id").last()
    if struck is None or not all(step.void for step in steps.values()):
        raise Refusal(
            "That entry has not been undone, so there is nothing to restore.", code="no_change"
        )
    if struck.entry.corrects_id == entry.pk:
        undo(draft, struck.entry.uuid, previewed=True)
        return
    draft.record(EntryKind.CORRECTION, scene=entry.scene)
    draft.entry.corrects = entry
    fell = entry.outcomes.filter(entry=struck.entry).values_list("character__uuid", flat=True)
    changes = {}
    for character in draft.characters(fell):
        command = codec.load_command(steps[character.uuid].command, draft.system)
        command = replace(command, anyway=command.anyway or draft.envelope.anyway)
        changes[character] = [Change(entry, codec.dump_command(command), edit=Edit.RESTORED)]
    try:
        rewrite(draft, changes, True, "Restored")
    except RefusedInReplay as refusal:
        refusal.reason += (
            f" A correction by {struck.entry.author} dropped it, and is still in force."
        )
        raise


def _turns_after(entry: Entry) -> list[Entry]:
    """A round that is taken back takes with it the turns that were passed in it."""
    if not (entry.scene and entry.to_all and entry.moment_after):
        return []
    before, after = (codec.load(m, Moment) for m in (entry.moment_before, entry.moment_after))
    if before.fight_and_round == after.fight_and_round:
        return []
    later = entry.scene.entries.filter(kind=EntryKind.TURN, number__gt=entry.number)
    return list(later.exclude(outcomes=None).exclude(outcomes__void=True))


def _check_no_stay_has_begun(draft: Draft, entry: Entry) -> None:
    """What a guest gains is owed to her home, and her admission says from when."""
    for stay in draft.chronicle.stays.filter(entry=entry).select_related("character"):
        if stay.edition or _has_played_since(stay.character, entry):
            raise _owed_a_return(stay.character)


def _has_played_since(character: Character, entry: Entry) -> bool:
    return any(step.source.number > entry.number for step in _acts(character))


def _owed_a_return(guest: Character) -> Refusal:
    return Refusal(f"{guest} has played here since. Send them home instead.", code="guest")


def _acts(character: Character) -> list[Step]:
    """What has been done to her in play, and still stands."""
    newest = {step.place: step for step in character.steps.select_related("source").order_by("id")}
    acts = (step for step in newest.values() if step.source.kind == EntryKind.ACT and not step.void)
    # Someone else's challenge may have passed her the turn.
    return [step for step in acts if step.command["verb"] != PassTurn.verb]


def _already(entry: Entry) -> Refusal:
    if earlier := entry.corrections.order_by("number").last():
        return Refusal(f"That was already undone, by {earlier.author}.", code="already_undone")
    return Refusal("That entry has nothing left to undo.", code="no_change")


def _voiding(draft: Draft, entry: Entry) -> Changes:
    """If it was inserted, whatever it made fall comes back."""
    steps = {uuid: step for uuid, step in newest_steps(entry).items() if not step.void}
    changes = {
        character: [Change(entry, steps[character.uuid].command, True, Edit.VOIDED)]
        for character in draft.characters(steps)
    }
    for fell in entry.steps.filter(edit=Edit.DROPPED).select_related("source", "character"):
        edits = fell.character.steps.filter(source=fell.source).exclude(edit="")
        if fell.character in changes and edits.latest("id") == fell:
            back = Change(fell.source, fell.command, edit=Edit.RESTORED, follows=True)
            changes[fell.character].append(back)
    return changes


def _unmaking(draft: Draft, entry: Entry) -> Changes:
    """Whoever it made leaves the roster, and all that has happened to her since is dropped."""
    made = entry.outcomes.filter(command__isnull=True).values_list("character__uuid", flat=True)
    changes: Changes = {}
    for character in draft.characters(made):
        if character.retired and not character.minor:
            continue
        if character.scene not in (None, entry.scene):
            raise Refusal(f"{character} has since joined “{character.scene}”.", code="in_scene")
        played = _acts(character)
        changes[character] = [Change(s.source, s.command, True, Edit.DROPPED) for s in played]
        draft.change(character, retired=True)
    return changes


def _reverting(draft: Draft, correction: Entry) -> Changes:
    """Each command that it changed, struck or dropped goes back to what it was just before."""
    if correction.corrects and correction.corrects.kind == EntryKind.SCENE:
        raise Refusal(
            "Time, or a change to the scene, is not restored. Just do it again.",
            code="not_correctable",
        )
    changes = defaultdict(list)
    for step in correction.steps.exclude(edit="").select_related("character", "source"):
        versions = list(step.character.steps.filter(source=step.source).order_by("id"))
        if (versions[-1].command, versions[-1].void) != (step.command, step.void):
            raise Refusal(
                "That was undone or corrected again since. Start from the newest change.",
                code="later_entries",
            )
        changes[step.character.uuid].append(_back_to(step, versions[: versions.index(step)]))
    return {character: changes[character.uuid] for character in draft.characters(changes)}


def _back_to(step: Step, earlier: list[Step]) -> Change:
    if not earlier or earlier[-1].void:
        return Change(step.source, step.command, True, Edit.VOIDED)
    return Change(step.source, earlier[-1].command, edit=Edit.RESTORED, follows=True)


def _put_scene_back(draft: Draft, entry: Entry) -> None:
    if entry.corrections.exists():
        raise _already(entry)
    scenes = [draft.scene(scene.uuid) for scene in (entry.scene, entry.left_scene) if scene]
    later = draft.chronicle.entries.filter(
        Q(scene__in=scenes) | Q(left_scene__in=scenes),
        kind=EntryKind.SCENE,
        number__gt=entry.number,
        # One that arrived late stands in the past, and a replay takes care of it.
        position__gt=entry.position,
        corrections=None,
    )
    if newest := next(filter(_stands, later.order_by("-number")), None):
        raise Refusal(
            f"A scene is undone newest first. First undo “{newest.summary}”", code="later_entries"
        )
    for character in draft.characters(map(UUID, entry.changes)):
        if move := entry.changes[str(character.uuid)].get("scene"):
            _check_free_to_return(character, move[1])
    if entry.moment_after and (scene := scenes[0]):
        # Everyone's real time is settled first, since a fight may be about to resume.
        draft.cast(scene)
        draft.move_on(scene, _moment_without(entry, scene.moment))


def _stands(entry: Entry) -> bool:
    """A late one is struck out with the rest of its batch."""
    steps = newest_steps(entry).values()
    return bool(entry.to_all or not steps or not all(step.void for step in steps))


def _moment_without(entry: Entry, now: Moment) -> Moment:
    """Whatever the clock has done by itself since then stands."""
    before, after = (codec.load(m, Moment) for m in (entry.moment_before, entry.moment_after))
    clock = now.clock - (after.clock - before.clock)
    return replace(before, clock=clock, ran=now.ran, running=now.running, gap=now.gap)


def _check_free_to_return(character: Character, left_in: str | None) -> None:
    if as_stored(character.scene) != left_in:
        raise Refusal(f"{character} has since joined “{character.scene}”.", code="in_scene")
    if character.retired and not character.minor:
        raise Refusal(f"{character} has since retired.", code="retired")


def _put_columns_back(draft: Draft, entry: Entry) -> list[Character]:
    characters = draft.characters(map(UUID, entry.changes))
    for character in characters:
        earlier = _as_it_was(draft, character, entry.changes[str(character.uuid)])
        if earlier.get("retired") and character.guest and _has_played_since(character, entry):
            raise _owed_a_return(character)
        if "player" in earlier:
            character_edits.take_from_player(character)
        draft.change(character, **earlier)
        if character.scene and character.scene.ended_at:
            raise Refusal(f"“{character.scene}” has ended.", code="scene_ended")
        if character.retired and character.scene:
            raise Refusal(f"{character} has since joined “{character.scene}”.", code="in_scene")
    return characters


def _put_old_scars_back(draft: Draft, entry: Entry) -> list[Character]:
    """An import's scars are in nobody's history, so a replay misses them. Returns their bearers."""
    if entry.kind not in (EntryKind.SHEET, EntryKind.UNDO):
        return []
    bearers = []
    edits = ScarEdit.objects.filter(entry=entry, scar__cause=BY_HAND).order_by("id")
    for edit in edits.select_related("scar__character"):
        scar, is_new = edit.scar, edit.kind == ScarEdit.Kind.ADDED
        earlier = _as_it_was(draft, scar, {"vanished": [True, False]} if is_new else edit.changes)
        # An earlier verdict did not see what has been changed since.
        if earlier and scar.revision != entry.number:
            earlier |= BACK_TO_REVIEW
        if draft.scars.edit(scar, ScarEdit.Kind.CORRECTED, **earlier):
            bearers.append(scar.character.uuid)
    characters = draft.characters(dict.fromkeys(bearers))
    for character in characters:
        draft.touch(character)
    return characters


def _as_it_was(draft: Draft, row: object, changes: dict[str, Any]) -> dict[str, Any]:
    """A column that has been changed again since keeps its newer value."""
    return {
        column: _from_stored(draft, column, before)
        for column, (before, after) in changes.items()
        if as_stored(getattr(row, column)) == after
    }


def _from_stored(draft: Draft, column: str, stored: Any) -> Any:
    if stored and column == "player":
        return draft.chronicle.members.filter(uuid=stored, removed=False).first()
    if stored and column in ("arrived_at", "gained_at"):
        return datetime.fromisoformat(stored)
    return draft.scene(UUID(stored)) if stored and column == "scene" else stored
