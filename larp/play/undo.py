"""Undoing an entry. Nothing is erased: the undo is an entry of its own."""

from uuid import UUID

from django.db.models import Q

from larp.models import Character, Entry, EntryKind, Moment, PlayerEntries, Step
from larp.play import rerun
from larp.play.draft import Draft, Forbidden
from rules import Refusal, codec

UNDOABLE = (EntryKind.ACT, EntryKind.SCENE)


def undo(draft: Draft, uuid: UUID) -> None:
    entry = draft.chronicle.entries.filter(uuid=uuid).first()
    if not draft.by_staff:
        _check_own_last_entry(draft, entry)
    if entry is None or entry.kind not in UNDOABLE:
        raise Refusal("That entry cannot be undone.")
    if earlier := entry.undone_by.first():
        raise Refusal(f"That was already undone, by {earlier.author}.")
    draft.record(EntryKind.UNDO, scene=entry.scene)
    draft.entry.undoes, draft.entry.left_scene = entry, entry.left_scene
    draft.new_epoch()

    commanded = entry.steps.filter(command__isnull=False).values_list("character__uuid", flat=True)
    with_steps = set(commanded)
    characters = draft.characters(with_steps | {UUID(each) for each in entry.changes})
    if entry.kind == EntryKind.SCENE:
        _put_scene_back(draft, entry, characters)
    dropped = [
        each
        for character in characters
        if character.uuid in with_steps
        for each in rerun.void(draft, character, [entry])
    ]
    if dropped and not draft.envelope.anyway:
        raise _later_entries_depend_on_it(draft, dropped)


def _check_own_last_entry(draft: Draft, entry: Entry | None) -> None:
    if draft.chronicle.player_entries != PlayerEntries.AT_ONCE:
        raise Forbidden("Ask a storyteller to undo it.")
    hers = draft.chronicle.characters.filter(player=draft.member, own_step__entry=entry)
    if entry is None or not hers.exists():
        raise Forbidden("You can undo only your own last entry. Ask a storyteller.")


def _put_scene_back(draft: Draft, entry: Entry, characters: list[Character]) -> None:
    assert entry.scene
    scenes = [scene for scene in (entry.scene, entry.left_scene) if scene]
    later = draft.chronicle.entries.filter(
        Q(scene__in=scenes) | Q(left_scene__in=scenes),
        kind=EntryKind.SCENE,
        number__gt=entry.number,
        undone_by=None,
    )
    if newest := later.order_by("number").last():
        raise Refusal(f"A scene is undone newest first. First undo “{newest.summary}”")
    if entry.moment_after:
        draft.move_on(entry.scene, codec.load(entry.moment_before, Moment))

    by_uuid = {str(scene.uuid): scene for scene in scenes}
    for character in characters:
        changes = entry.changes.get(str(character.uuid), {})
        before = {column: values[0] for column, values in changes.items()}
        if "scene" in changes:
            was, became = (by_uuid.get(each) for each in changes["scene"])
            if character.scene != became:
                raise Refusal(f"{character} has since joined “{character.scene}”.")
            if character.retired and not character.minor:
                raise Refusal(f"{character} has since retired.")
            before["scene"] = was
        draft.change(character, **before)


def _later_entries_depend_on_it(draft: Draft, dropped: list[tuple[Step, str]]) -> Refusal:
    if not draft.by_staff:
        return Refusal("Later entries depend on that one. Ask a storyteller to undo it.")
    listed = " ".join(
        f"{step.character}: “{draft.system.explain(step.notes, staff=True, names={})}” ({why})"
        for step, why in dropped
    )
    return Refusal(f"These later entries would be dropped with it. {listed}", can_overrule=True)
