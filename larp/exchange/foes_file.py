"""Stat blocks and encounters as a file, for another chronicle. docs/formats.md has its format."""

from typing import IO, Annotated

from msgspec import Meta

from larp.exchange import shared_files
from larp.exchange.foe_values import check_block
from larp.exchange.found import LARGEST_FILE, FileError
from larp.models import (
    Chronicle,
    Encounter,
    StatBlock,
    foes,
)
from larp.play.admin import stat_blocks
from larp.play.imports.foes import Block, Copies, Group, block_from_row, row_from_block
from larp.play.roster.namesakes import name_key
from larp.text.json_files import VERSION, Heading
from rules import Refusal

FORMAT = "scarbook-foes"


class File(Heading):
    blocks: Annotated[list[Block], Meta(max_length=stat_blocks.MOST_BLOCKS)] = []
    encounters: Annotated[list[Group], Meta(max_length=stat_blocks.MOST_ENCOUNTERS)] = []


def write(chronicle: Chronicle) -> bytes:
    blocks = [block_from_row(block) for block in foes.blocks_of(chronicle)]
    groups = [_group(chronicle, encounter) for encounter in foes.prepared(chronicle)]
    return shared_files.write(File(FORMAT, VERSION, chronicle.system_key, blocks, groups))


def read(upload: IO[bytes], chronicle: Chronicle) -> File:
    """Raises FileError."""
    file = shared_files.read(
        upload.read(LARGEST_FILE + 1),
        chronicle,
        {FORMAT: File},
        largest=LARGEST_FILE,
        called="a file of foes",
        advice="Download one from another chronicle’s Foes.",
    )
    names = [name_key(block.name) for block in file.blocks]
    if twice := next((b.name for b in file.blocks if names.count(name_key(b.name)) > 1), None):
        raise FileError(f"Two stat blocks in that file are called “{twice}”.")
    for group in file.encounters:
        wanted = [name_key(each.block) for each in group.blocks]
        if len(set(wanted).intersection(names)) < len(wanted):
            raise FileError(f"“{group.name}” lists a stat block twice, or one that is not there.")
    for block in (*file.blocks, *(npc for group in file.encounters for npc in group.npcs)):
        try:
            check_block(row_from_block(chronicle, block))
        except Refusal as refusal:
            raise FileError(f"{block.name}: {refusal.reason}") from refusal
    return file


def _group(chronicle: Chronicle, encounter: Encounter) -> Group:
    group = Group(encounter.name, encounter.hidden)
    for line in encounter.lines.all():
        if line.block:
            group.blocks.append(Copies(line.block.name, line.count))
        elif line.character:
            line.character.chronicle = chronicle
            group.npcs.append(block_from_row(StatBlock.like(line.character)))
    return group
