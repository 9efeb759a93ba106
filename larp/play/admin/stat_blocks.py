"""Keeping the chronicle's stat blocks and encounters."""

from collections import Counter
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from larp.models import Chronicle, Encounter, EncounterLine, EntryKind, StatBlock, foes
from larp.models.scene import LARGEST_CAST
from larp.play.roster.namesakes import name_key
from larp.play.transaction import edits
from larp.play.transaction.draft import Draft
from larp.play.transaction.edits import NO_FORM, Removed, Values
from larp.text.names import by_name, natural
from rules import Refusal

MOST_BLOCKS = 200
MOST_ENCOUNTERS = 100
MOST_ATTACKS = 4
BLOCK_COLUMNS = ("name", "minor", "side", "reveal", "alias", "note")
# How the keys begin, in the values of a block and of an encounter.
ATTACK, COUNT, NPC = "attack:", "count-", "npc-"


def block_values(block: StatBlock) -> Values:
    """An attack goes by its name, which stays the same as others come and go."""
    values = {column: getattr(block, column) for column in BLOCK_COLUMNS}
    values |= foes.values_of(block.chronicle, block.new_state())
    naming, namesakes = block.chronicle.weapon_list.fields[0].name, Counter[str]()
    for attack in block.attacks:
        namesakes[name := attack[naming]] += 1
        values[f"{ATTACK}{name}:{namesakes[name]}"] = attack
    return values


def encounter_values(encounter: Encounter) -> Values:
    values: dict[str, Any] = {"name": encounter.name, "hidden": encounter.hidden}
    for line in encounter.lines.select_related("block", "character"):
        if line.block:
            values[f"{COUNT}{line.block.uuid}"] = line.count
        elif line.character:
            values[f"{NPC}{line.character.uuid}"] = True
    return values


def save_block(draft: Draft, uuid: UUID | None, changes: Values, opened: Values = NO_FORM) -> None:
    """With no UUID it is new, and `changes` are all of its values."""
    block = _find(draft.chronicle.blocks, uuid) if uuid else StatBlock()
    current = block_values(block) if uuid else {}
    edits.check(changes, opened, current)
    values = {**current, **changes}
    for column in BLOCK_COLUMNS:
        setattr(block, column, values.pop(column))
    attacks = [values.pop(key) for key in list(values) if key.startswith(ATTACK)]
    block.attacks, block.stored_sheet, block.suggested = list(filter(None, attacks)), values, False
    if len(block.attacks) > MOST_ATTACKS:
        raise Refusal(f"A foe has at most {MOST_ATTACKS} attacks.", code="limit")
    store_block(draft.chronicle, block)
    _record(draft, f"Stat block saved: {block}.")


def remove_block(draft: Draft, uuid: UUID) -> None:
    block = _find(draft.chronicle.blocks, uuid)
    using = draft.chronicle.encounters.filter(lines__block=block).order_by("id")
    if names := ", ".join(f"“{each}”" for each in by_name(using)):
        raise Refusal(f"{block} is in {names}. Take it out of there first.", code="in_use")
    _record(draft, f"Stat block removed: {block}.")
    block.delete()


def save_encounter(
    draft: Draft, uuid: UUID | None, changes: Values, opened: Values = NO_FORM
) -> None:
    """With no UUID it is new, and `changes` are all of its values."""
    encounter = _find(draft.chronicle.encounters, uuid) if uuid else Encounter()
    current = encounter_values(encounter) if uuid else {}
    edits.check(changes, opened, current)
    values = {**current, **changes}
    encounter.name, encounter.hidden, encounter.suggested = values["name"], values["hidden"], False
    lines = _lines(draft.chronicle, values)
    store_encounter(draft.chronicle, encounter, lines)
    _record(draft, f"Encounter saved: “{encounter}”, with {', '.join(map(str, lines))}.")


def remove_encounter(draft: Draft, uuid: UUID) -> None:
    encounter = _find(draft.chronicle.encounters, uuid)
    _record(draft, f"Encounter removed: “{encounter}” ({encounter.summary}).")
    encounter.delete()


def store_block(chronicle: Chronicle, block: StatBlock) -> None:
    block.chronicle = chronicle
    _check_room(chronicle.blocks, block, MOST_BLOCKS, "stat block")
    block.new_state()
    block.save()


def store_encounter(
    chronicle: Chronicle, encounter: Encounter, lines: Sequence[EncounterLine]
) -> None:
    encounter.chronicle = chronicle
    _check_room(chronicle.encounters, encounter, MOST_ENCOUNTERS, "encounter")
    if not 1 <= sum(line.count for line in lines) <= LARGEST_CAST:
        raise Refusal(f"An encounter holds from 1 to {LARGEST_CAST} characters.", code="limit")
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
        store_encounter(chronicle, encounter, lines)


def _lines(chronicle: Chronicle, values: Values) -> list[EncounterLine]:
    def wanted(prefix: str) -> dict[UUID, Any]:
        given = {key: value for key, value in values.items() if key.startswith(prefix) and value}
        return {UUID(key.removeprefix(prefix)): value for key, value in given.items()}

    counts = wanted(COUNT)
    blocks = [block for block in foes.blocks_of(chronicle) if block.uuid in counts]
    if len(blocks) < len(counts):
        raise Refusal("One of its stat blocks has just been removed.", code="not_found")
    npcs = chronicle.characters.filter(uuid__in=wanted(NPC))
    in_order = sorted(npcs, key=lambda each: (natural(each.name), each.pk))
    return [
        *(EncounterLine(character=npc) for npc in in_order),
        *(EncounterLine(block=block, count=counts[block.uuid]) for block in blocks),
    ]


def _check_room(kept: Any, row: StatBlock | Encounter, most: int, what: str) -> None:
    others = list(kept.exclude(uuid=row.uuid).values_list("name", flat=True))
    if name_key(row.name) in map(name_key, others):
        raise Refusal(f"Another {what} is called “{row.name}”.", code="name_taken")
    if len(others) >= most:
        raise Refusal(f"A chronicle keeps at most {most} {what}s.", code="limit")


def _find(kept: Any, uuid: UUID) -> Any:
    if not (row := kept.filter(uuid=uuid).first()):
        raise Removed
    return row


def _record(draft: Draft, summary: str) -> None:
    draft.record(EntryKind.RECORD, summary)
    # Boards keep the list of what is prepared for when there is no signal.
    draft.new_epoch()
