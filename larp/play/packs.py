"""What a pack's members do to one another, such as carrying silver. It follows any write."""

from collections import defaultdict

from larp.models import Character, EntryKind
from larp.play.draft import Draft
from larp.play.envelope import Envelope
from larp.play.writing import Writing
from rules.commands import Command

CORRECTING = (EntryKind.UNDO, EntryKind.CORRECTION)


def follow(written: Draft) -> list[Writing]:
    """An entry of its own, so that it follows an undo or a change of pack just as it does play."""
    rule, kind = written.system.pack_rule, written.entry.kind
    verbs = {step.command["verb"] for step in written.steps if step.command}
    if not (rule and (kind in (*CORRECTING, EntryKind.SHEET) or verbs.intersection(rule.after))):
        return []
    if not (owed := _owed(written, corrected=written.entry.corrects is not None)):
        return []
    characters = written.characters(each.uuid for each in owed)
    writing = Writing(written.books, None, Envelope(written.chronicle.pk, None))
    writing.record(EntryKind.RECORD, scene=written.entry.scene)
    for character in characters:
        writing.send(character, owed[character])
    writing.save()
    written.books.save_characters()
    return [writing]


def _owed(draft: Draft, *, corrected: bool) -> dict[Character, Command]:
    rule, house = draft.system.pack_rule, draft.chronicle.house
    assert rule
    packs = defaultdict(list)
    for character in draft.chronicle.characters.on_roster():
        packs[character.pack.casefold()].append(character)
    owed: dict[Character, Command] = {}
    for name, members in packs.items():
        command = rule.command([each.state for each in members] if name else [], corrected)
        owed |= {m: command for m in members if draft.system.apply(m.state, command, house).notes}
    return owed
