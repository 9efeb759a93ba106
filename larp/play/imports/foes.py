"""Taking in another chronicle's stat blocks and encounters."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count
from typing import Annotated, Any

from msgspec import Meta, Struct

from larp.models import (
    Character,
    Chronicle,
    Encounter,
    EncounterLine,
    EntryKind,
    Reveal,
    Side,
    StatBlock,
    foes,
)
from larp.models.character import LONGEST_NOTE
from larp.models.scene import LARGEST_CAST
from larp.play.admin import stat_blocks
from larp.play.roster.namesakes import name_key
from larp.play.scenes.cast import MOST_COPIES
from larp.play.transaction.draft import Draft
from larp.text.json_files import ANY_TEXT
from rules import Refusal
from rules.core.display import counted

Name = Annotated[str, Meta(max_length=80, pattern=r"^[^\s\x00][^\x00]*\Z")]


class Block(Struct):
    name: Name
    sheet: dict[str, Any]
    minor: bool = True
    attacks: list[dict[str, Any]] = []
    side: Side = Side.FOES
    reveal: Reveal = Reveal.NAME
    alias: Annotated[str, Meta(max_length=80, pattern=ANY_TEXT)] = ""
    note: Annotated[str, Meta(max_length=LONGEST_NOTE, pattern=ANY_TEXT)] = ""


class Copies(Struct):
    block: Name
    count: Annotated[int, Meta(ge=1, le=MOST_COPIES)] = 1


class Group(Struct):
    name: Name
    hidden: bool = False
    blocks: Annotated[list[Copies], Meta(max_length=LARGEST_CAST)] = []
    # From the roster, each with a block to stand in for her where the roster lacks her.
    npcs: Annotated[list[Block], Meta(max_length=LARGEST_CAST)] = []


def bring_in(draft: Draft, blocks: Sequence[Block], groups: Sequence[Group]) -> None:
    """Nothing is replaced. What differs from its namesake here comes in under a number."""
    importer = _Importer(draft.chronicle)
    rows = {name_key(block.name): importer.block(block) for block in blocks}
    for group in groups:
        importer.encounter(group, rows)
    if not (importer.blocks or importer.encounters):
        raise Refusal("This chronicle already has everything in that file.", code="no_change")
    made = (
        counted(len(importer.blocks), "stat block"),
        counted(len(importer.encounters), "encounter"),
    )
    names = ", ".join(map(str, [*importer.blocks, *importer.encounters]))
    draft.record(EntryKind.RECORD, f"Brought in {' and '.join(made)}: {names}.")
    draft.new_epoch()


class _Importer:
    def __init__(self, chronicle: Chronicle) -> None:
        self.chronicle = chronicle
        self.blocks: list[StatBlock] = []
        self.encounters: list[Encounter] = []
        self._blocks = {name_key(each.name): each for each in chronicle.blocks.all()}
        self._encounters = {name_key(each.name): each for each in foes.prepared(chronicle)}
        npcs = chronicle.characters.on_roster().filter(npc=True, guest=False)
        self._npcs = {name_key(each.name[:80]): each for each in npcs.order_by("-id")}

    def block(self, written: Block) -> StatBlock:
        block = row_from_block(self.chronicle, written)
        for name in _names_for(written.name, self._blocks):
            block.name = name
            if (here := self._blocks.get(name_key(name))) and block_from_row(
                here
            ) == block_from_row(block):
                return here
        stat_blocks.store_block(self.chronicle, block)
        self._blocks[name_key(block.name)] = block
        self.blocks.append(block)
        return block

    def encounter(self, group: Group, blocks: Mapping[str, StatBlock]) -> None:
        counts: dict[Character | StatBlock, int] = {
            self._npcs.get(name_key(npc.name)) or self.block(npc): 1 for npc in group.npcs
        }
        for each in group.blocks:
            block = blocks[name_key(each.block)]
            counts[block] = min(counts.get(block, 0) + each.count, MOST_COPIES)
        encounter = Encounter(hidden=group.hidden)
        for name in _names_for(group.name, self._encounters):
            encounter.name, here = name, self._encounters.get(name_key(name))
            if here and (here.hidden, _counts(here)) == (group.hidden, counts):
                return
        lines = [
            EncounterLine(block=who, count=copies)
            if isinstance(who, StatBlock)
            else EncounterLine(character=who)
            for who, copies in counts.items()
        ]
        stat_blocks.store_encounter(self.chronicle, encounter, lines)
        self._encounters[name_key(encounter.name)] = encounter
        self.encounters.append(encounter)


def _names_for(name: str, taken: Collection[str]) -> list[str]:
    """Its own and then numbered ones, as far as the first that is free."""
    names = [name]
    numbers = count(2)
    while name_key(names[-1]) in taken:
        names.append(f"{name[:74]} ({next(numbers)})")
    return names


def _counts(encounter: Encounter) -> dict[Any, int]:
    return {line.block or line.character: line.count for line in encounter.lines.all()}


def block_from_row(block: StatBlock) -> Block:
    """With every field filled in, so that two that play alike are equal."""
    sheet = foes.values_of(block.chronicle, block.new_state())
    fields = [field.name for field in block.chronicle.weapon_list.fields]
    attacks = [{name: each[name] for name in fields if each.get(name)} for each in block.attacks]
    side, reveal = Side(block.side), Reveal(block.reveal)
    return Block(block.name, sheet, block.minor, attacks, side, reveal, block.alias, block.note)


def row_from_block(chronicle: Chronicle, block: Block) -> StatBlock:
    return StatBlock(
        chronicle=chronicle,
        name=block.name,
        minor=block.minor,
        stored_sheet=block.sheet,
        attacks=block.attacks,
        side=block.side.value,
        reveal=block.reveal.value,
        alias=block.alias,
        note=block.note,
    )
