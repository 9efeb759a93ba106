"""Undoing an entry, or an earlier correction. The undo is an entry of its own."""

from collections import defaultdict
from dataclasses import replace
from uuid import UUID

from django.db.models import Q

from larp.models import Character, Entry, EntryKind, Moment, PlayerEntries, Step
from larp.play.corrections import Changes, find_entry, in_force, rewrite
from larp.play.draft import Draft, Forbidden
from larp.play.rerun import Change, Edit
from rules import Refusal, codec


def undo(draft: Draft, uuid: UUID, *, previewed: bool = False) -> None:
    """Previewed, it is what the screens call voiding."""
    if not draft.by_staff:
        _check_own_last_entry(draft, uuid)
    entry = find_entry(draft, uuid)
    if entry.kind == EntryKind.CLOCK:
        raise Refusal("Real time is not undone. Correct the entry that set it going.")
    draft.record(EntryKind.UNDO, scene=entry.scene)
    draft.entry.corrects, draft.entry.left_scene = entry, entry.left_scene

    if entry.kind == EntryKind.SCENE:
        _put_scene_back(draft, entry)
        changes = _voiding(draft, entry)
    elif entry.kind in (EntryKind.CORRECTION, EntryKind.UNDO):
        changes = _reverting(draft, entry)
    elif not (changes := _voiding(draft, entry)):
        raise _already(entry)
    rewrite(draft, changes, previewed=previewed)


def _already(entry: Entry) -> Refusal:
    if earlier := entry.corrections.order_by("number").last():
        return Refusal(f"That was already undone, by {earlier.author}.")
    return Refusal("That entry has nothing left to undo.")


def _voiding(draft: Draft, entry: Entry) -> Changes:
    steps = {uuid: step for uuid, step in in_force(entry).items() if not step.void}
    return {
        character: [Change(entry, steps[character.uuid].command, True, Edit.VOIDED)]
        for character in draft.characters(steps)
    }


def _reverting(draft: Draft, correction: Entry) -> Changes:
    """Each command that it changed, struck or dropped goes back to what it was just before."""
    if correction.corrects and correction.corrects.kind == EntryKind.SCENE:
        raise Refusal("Time, or a change to the scene, is not restored. Just do it again.")
    changes = defaultdict(list)
    for step in correction.steps.exclude(edit="").select_related("character", "source"):
        versions = list(step.character.steps.filter(source=step.source).order_by("id"))
        if (versions[-1].command, versions[-1].void) != (step.command, step.void):
            raise Refusal("That was undone or corrected again since. Start from the newest change.")
        changes[step.character.uuid].append(_back_to(step, versions[: versions.index(step)]))
    return {character: changes[character.uuid] for character in draft.characters(changes)}


def _back_to(step: Step, earlier: list[Step]) -> Change:
    if not earlier or earlier[-1].void:
        return Change(step.source, step.command, True, Edit.VOIDED)
    return Change(step.source, earlier[-1].command, edit=Edit.RESTORED)


def _check_own_last_entry(draft: Draft, uuid: UUID) -> None:
    ask = f"Ask a {draft.system.words.storyteller}"
    if draft.chronicle.player_entries != PlayerEntries.AT_ONCE:
        raise Forbidden(f"{ask} to undo it.")
    hers = draft.chronicle.characters.filter(player=draft.member, own_step__entry__uuid=uuid)
    if not hers.exists():
        raise Forbidden(f"You can undo only your own last entry. {ask}.")


def _put_scene_back(draft: Draft, entry: Entry) -> None:
    assert entry.scene
    if entry.corrections.exists():
        raise _already(entry)
    scenes = [scene for scene in (entry.scene, entry.left_scene) if scene]
    later = draft.chronicle.entries.filter(
        Q(scene__in=scenes) | Q(left_scene__in=scenes),
        kind=EntryKind.SCENE,
        number__gt=entry.number,
        corrections=None,
    )
    if newest := later.order_by("number").last():
        raise Refusal(f"A scene is undone newest first. First undo “{newest.summary}”")
    if entry.moment_after:
        draft.move_on(entry.scene, _moment_without(entry, entry.scene.moment))

    by_uuid = {str(scene.uuid): scene for scene in scenes}
    for character in draft.characters(map(UUID, entry.changes)):
        changes = entry.changes[str(character.uuid)]
        before = {column: values[0] for column, values in changes.items()}
        if "scene" in changes:
            before["scene"], became = (by_uuid.get(each) for each in changes["scene"])
            _check_free_to_return(character, became)
        draft.change(character, **before)


def _moment_without(entry: Entry, now: Moment) -> Moment:
    """Whatever the clock has done by itself since then stands."""
    before, after = (codec.load(m, Moment) for m in (entry.moment_before, entry.moment_after))
    clock = now.clock - (after.clock - before.clock)
    return replace(before, clock=clock, running=now.running, gap=now.gap)


def _check_free_to_return(character: Character, left_in: object) -> None:
    if character.scene != left_in:
        raise Refusal(f"{character} has since joined “{character.scene}”.")
    if character.retired and not character.minor:
        raise Refusal(f"{character} has since retired.")
