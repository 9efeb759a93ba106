"""Changing an earlier entry, and inserting one after it. Nothing is erased."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from larp.models import Character, Entry, EntryKind, Step
from larp.play.commands.preparing import prepare
from larp.play.corrections import placing, timeline
from larp.play.corrections.inserting import Inserter, Insertion, steady_luck
from larp.play.corrections.replay import Replay
from larp.play.corrections.rewriting import conclude, find_entry, newest_steps, rewrite
from larp.play.corrections.timeline import Change, Edit
from larp.play.transaction.draft import Draft
from larp.play.transaction.entry_builder import with_luck
from rules import Refusal
from rules.commands import Command
from rules.core import codec
from rules.core.system import State
from rules.parts.challenges import Challenge


def change(
    draft: Draft, uuid: UUID, choice: Command, was_on: Sequence[UUID], now_on: Sequence[UUID]
) -> None:
    """Amend and retarget at once: the entry's choice becomes this one, for those in `now_on`."""
    entry = find_entry(draft, uuid)
    if entry.kind != EntryKind.ACT:
        raise Refusal(
            "Only an entry on a character can be changed. This one can be undone.",
            code="not_correctable",
        )

    def state_then(character: Character) -> State:
        return Replay(draft, character, [Change(entry, None, void=True)]).state_before(entry)

    choice = replace(choice, origin=str(entry.uuid), anyway=choice.anyway or draft.envelope.anyway)
    commands = prepare(draft, choice, draft.characters(now_on), state_then)
    steps = newest_steps(entry)
    standing = {uuid: step for uuid, step in steps.items() if not step.void}
    if isinstance(choice, Challenge):
        # Whoever it is taken from keeps the turn that it passed to her.
        for each in draft.characters(standing.keys() & map(UUID, choice.passes)):
            commands.setdefault(each, replace(choice.passes[str(each.uuid)], origin=choice.origin))
    changes = {
        character: [Change(entry, standing[character.uuid].command, True, Edit.VOIDED)]
        for character in draft.characters(standing.keys() & was_on)
        if character not in commands
    }
    for character, command in commands.items():
        step = steps.get(character.uuid)
        played = step.command["data"].get("luck", "") if step else ""
        luck = played or steady_luck(_seed(entry, [character]), character.uuid)
        rolled = with_luck(command, luck)
        stored = codec.dump_command(rolled)
        if step is None or step.void:
            _check_existed([character], entry)
            changes[character] = [Change(entry, stored, edit=Edit.ADDED)]
        elif codec.load_command(step.command, draft.system) != rolled:
            changes[character] = [Change(entry, stored)]
    if not changes:
        raise Refusal("That is what the entry already says.", code="no_change")
    draft.record(EntryKind.CORRECTION, scene=entry.scene)
    draft.entry.corrects = entry
    verbs = {"retargeted" if _moves_it(each) else "amended" for (each,) in changes.values()}
    rewrite(draft, changes, verb=" and ".join(sorted(verbs)).capitalize())


def _moves_it(change: Change) -> bool:
    """An attacker's or a payer's own part comes and goes with no change of target."""
    receives = not change.command or change.command["data"].get("receives", True)
    return change.edit is not Edit.AMENDED and receives


def insert(draft: Draft, after: UUID, targets: Sequence[UUID], choice: Command) -> None:
    """It takes the time of the entry that it follows."""
    anchor, entry, characters = find_entry(draft, after), draft.entry, draft.characters(targets)
    draft.record(EntryKind.ACT, "Inserted afterwards.", anchor.scene)
    placing.put_after(entry, anchor)
    entry.made_at = anchor.made_at
    insertion = Insertion(entry, choice, characters, _seed(anchor, characters))
    inserter = Inserter(draft, [insertion])
    inserter.insert(insertion, anyway=draft.envelope.anyway)
    replays = inserter.finish()
    _check_existed([replay.character for replay in replays], entry)
    conclude(draft, replays)


def _seed(entry: Entry, characters: Sequence[Character]) -> str:
    """The same until a correction applies, so that the dice fall as they were previewed."""
    return f"{entry.uuid}/{Step.objects.filter(character__in=characters).exclude(edit='').count()}"


def _check_existed(characters: Sequence[Character], entry: Entry) -> None:
    created = timeline.created_at(characters)
    for character in characters:
        if created[character.pk] > entry.position:
            raise Refusal(
                f"{character} was not in Scarbook yet at that point.", code="not_yet_created"
            )
