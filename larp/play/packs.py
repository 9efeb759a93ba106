"""What a pack's members do to one another, such as carrying silver. It follows any write."""

from collections import defaultdict

from larp.models import Character, EntryKind
from larp.play.draft import Draft
from rules.commands import Command

CORRECTING = (EntryKind.UNDO, EntryKind.CORRECTION)


def is_out_of_step(written: Draft) -> bool:
    rule = written.system.pack_rule
    if rule is None:
        return False
    verbs = (step.command["verb"] for step in written.steps if step.command)
    concerned = written.entry.kind in (*CORRECTING, EntryKind.SHEET) or set(rule.after) & set(verbs)
    return bool(concerned and _owed(written, corrected=False))


def follow(draft: Draft, written: Draft) -> None:
    """An entry of its own, so that it follows an undo or a change of pack just as it does play."""
    owed = _owed(draft, corrected=written.entry.kind in CORRECTING)
    draft.record(EntryKind.RECORD, scene=written.entry.scene)
    for character in draft.characters(each.uuid for each in owed):
        draft.send(character, owed[character])


def _owed(draft: Draft, *, corrected: bool) -> dict[Character, Command]:
    rule, house = draft.system.pack_rule, draft.chronicle.house
    assert rule
    packs = defaultdict(list)
    for character in draft.chronicle.characters.filter(retired=False, copy_of=""):
        packs[character.pack.casefold()].append(character)
    owed: dict[Character, Command] = {}
    for name, members in packs.items():
        command = rule.command([each.state for each in members] if name else [], corrected)
        owed |= {m: command for m in members if draft.system.apply(m.state, command, house).notes}
    return owed
