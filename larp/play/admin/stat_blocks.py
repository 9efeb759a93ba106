"""Keeping the chronicle's stat blocks and encounters."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from larp.models import Chronicle, Encounter, EncounterLine, EntryKind, StatBlock
from larp.models.scene import LARGEST_CAST
from larp.play.roster.namesakes import name_key
from larp.play.transaction.draft import Draft
from rules import Refusal

MOST_BLOCKS = 200
MOST_ENCOUNTERS = 100
MOST_ATTACKS = 4


def save_block(draft: Draft, block: StatBlock) -> None:
    block.suggested = False
    keep_block(draft.chronicle, block)
    _record(draft, f"Stat block saved: {block}.")


def remove_block(draft: Draft, uuid: UUID) -> None:
    block = _still_there(draft.chronicle.blocks, uuid)
    using = draft.chronicle.encounters.filter(lines__block=block).order_by("name")
    if names := ", ".join(f"“{each}”" for each in using):
        raise Refusal(f"{block} is in {names}. Take it out of there first.", code="in_use")
    _record(draft, f"Stat block removed: {block}.")
    block.delete()


def save_encounter(draft: Draft, encounter: Encounter, lines: Sequence[EncounterLine]) -> None:
    encounter.suggested = False
    keep_encounter(draft.chronicle, encounter, lines)
    _record(draft, f"Encounter saved: “{encounter}”, with {', '.join(map(str, lines))}.")


def remove_encounter(draft: Draft, uuid: UUID) -> None:
    encounter = _still_there(draft.chronicle.encounters, uuid)
    _record(draft, f"Encounter removed: “{encounter}” ({encounter.summary}).")
    encounter.delete()


def keep_block(chronicle: Chronicle, block: StatBlock) -> None:
    block.chronicle = chronicle
    _check_room(chronicle.blocks, block, MOST_BLOCKS, "stat block")
    block.new_state()
    block.save()


def keep_encounter(
    chronicle: Chronicle, encounter: Encounter, lines: Sequence[EncounterLine]
) -> None:
    encounter.chronicle = chronicle
    _check_room(chronicle.encounters, encounter, MOST_ENCOUNTERS, "encounter")
    if not 1 <= sum(line.count for line in lines) <= LARGEST_CAST:
        raise Refusal(f"An encounter holds from 1 to {LARGEST_CAST} characters.", code="limit")
    wanted = {line.block.pk for line in lines if line.block}
    if chronicle.blocks.filter(pk__in=wanted).count() < len(wanted):
        raise Refusal("One of its stat blocks has just been removed.", code="not_found")
    encounter.save()
    encounter.lines.all().delete()
    for line in lines:
        line.encounter = encounter
    EncounterLine.objects.bulk_create(lines)


def suggest(chronicle: Chronicle) -> None:
    """For a new chronicle."""
    foes, lines = chronicle.system.foes, []
    for each in foes.suggestions:
        block = StatBlock(name=each.name, minor=each.minor, note=each.note, suggested=True)
        block.chronicle, block.stored_sheet, block.attacks = chronicle, each.sheet, each.attacks
        block.save()
        lines += [EncounterLine(block=block, count=each.in_encounter)] * bool(each.in_encounter)
    if lines:
        encounter = Encounter(name=foes.suggested_encounter, hidden=True, suggested=True)
        keep_encounter(chronicle, encounter, lines)


def _check_room(kept: Any, row: StatBlock | Encounter, most: int, what: str) -> None:
    if row.pk:
        _still_there(kept, row.uuid)
    others = list(kept.exclude(uuid=row.uuid).values_list("name", flat=True))
    if name_key(row.name) in map(name_key, others):
        raise Refusal(f"Another {what} is called “{row.name}”.", code="name_taken")
    if len(others) >= most:
        raise Refusal(f"A chronicle keeps at most {most} {what}s.", code="limit")


def _still_there(kept: Any, uuid: UUID) -> Any:
    if not (row := kept.filter(uuid=uuid).first()):
        raise Refusal("That has been removed.", code="not_found")
    return row


def _record(draft: Draft, summary: str) -> None:
    draft.record(EntryKind.RECORD, summary)
    # Boards keep the list of what is prepared for when there is no signal.
    draft.new_epoch()
