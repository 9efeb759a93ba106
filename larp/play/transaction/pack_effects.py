"""What a pack's members do to one another, such as carrying silver. It follows any write."""

from collections import defaultdict

from larp.models import Character, EntryKind
from larp.play.transaction.draft import Draft
from larp.play.transaction.entry_builder import EntryBuilder
from larp.play.transaction.envelope import Envelope
from larp.text.names import pack_key
from rules.commands import Command

CORRECTING = (EntryKind.UNDO, EntryKind.CORRECTION)


def follow(draft: Draft) -> list[EntryBuilder]:
    """An entry of its own, so that it follows an undo or a change of pack just as it does play."""
    rule, kind = draft.system.pack_rule, draft.entry.kind
    verbs = {step.command["verb"] for step in draft.steps if step.command}
    if not (rule and (kind in (*CORRECTING, EntryKind.SHEET) or verbs.intersection(rule.after))):
        return []
    if not (owed := _owed(draft, corrected=draft.entry.corrects is not None)):
        return []
    characters = draft.characters(each.uuid for each in owed)
    builder = EntryBuilder(draft.unit, None, Envelope(draft.chronicle.pk, None))
    builder.record(EntryKind.RECORD, scene=draft.entry.scene)
    for character in characters:
        builder.send(character, owed[character])
    builder.save()
    draft.unit.save_characters()
    return [builder]


def _owed(draft: Draft, *, corrected: bool) -> dict[Character, Command]:
    rule, house = draft.system.pack_rule, draft.chronicle.house
    assert rule
    packs = defaultdict(list)
    for character in draft.chronicle.characters.on_roster():
        packs[pack_key(character.pack)].append(character)
    owed: dict[Character, Command] = {}
    for name, members in packs.items():
        command = rule.command([each.state for each in members] if name else [], corrected)
        owed |= {m: command for m in members if draft.system.apply(m.state, command, house).notes}
    return owed
