"""What a row's type cannot say: that each of its values is one that the pages can show."""

import re
from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

import msgspec
from msgspec import UNSET, Raw

from larp.exchange import travel_files as travel
from larp.exchange.chronicle_file.parsing import Damaged, Parsed
from larp.exchange.chronicle_file.tables import CHRONICLE, TABLES, Table, key_of
from larp.exchange.dates import YEARS
from larp.exchange.foe_values import check_attacks, check_block, check_fields
from larp.exchange.found import MOST_ROWS, FileError
from larp.models import Chronicle, EntryKind, Moment, StatBlock
from larp.models.declaration import Declaration
from larp.models.journal import POSITION_DIGITS
from larp.models.scar import cause_labels
from larp.play.commands.powers import as_action, edited
from larp.play.visits import documents
from rules import SYSTEMS
from rules.commands import LONGEST_WAIT
from rules.core import codec
from rules.core.fields import Number, Tally, Text
from rules.core.outcome import Claim, Note, Scar, check_range
from rules.core.presets import SAME_AS, StoredLists
from rules.parts.challenges import Challenge

# In one document. Decoded, each takes some 70 bytes, however few it has in the file.
MOST_VALUES = 100_000
# These may hold a line for each row of a spreadsheet.
ROOMY = dict.fromkeys(["entries.changes", "imported_files.said"], 100 * MOST_ROWS)
NUL = re.compile(rb"(?<!\\)(\\\\)*\\u0000")
# Each of these counts boxes or pips, which describing a state would make one by one.
TOO_MANY_TO_DRAW = re.compile(rb'[{,]"(levels|always_healthy|\w+_spent)":-?\d{5}')
POSITION = re.compile(rf"([0-9]{{{POSITION_DIGITS}}})+")
OTHER_NAME = Text(SAME_AS, "Same as", longest=200)
Plain = str | int | bool | None
Changes = dict[str, tuple[Plain, Plain]]
ScarChanges = dict[str, tuple[Plain | codec.Json, Plain | codec.Json]]


def check_values(parsed: Parsed) -> None:
    if parsed.chronicle.system_key not in SYSTEMS:
        raise FileError("Its rule system is from a newer Scarbook. Upgrade, then import it.")
    trial = _Trial(parsed.chronicle.system_key)
    trial.row(CHRONICLE, None, parsed.chronicle)
    for table in TABLES:
        for place, row in enumerate(getattr(parsed, table.key)):
            trial.row(table, place, row)


def is_null(value: object) -> bool:
    return value is None or (isinstance(value, Raw) and len(value) == 4 and bytes(value) == b"null")


class _Trial:
    def __init__(self, system_key: str) -> None:
        self.chronicle = Chronicle(system_key=system_key)
        self.system = self.chronicle.system
        # Most documents come many times over, and are tried once.
        self.passed: set[int] = set()
        self.readers: dict[str, Callable[[Any], object]] = {
            "chronicle.name": lambda name: _insist(name.strip(), "It is empty"),
            "chronicle.time_zone": ZoneInfo,
            "chronicle.stored_house": self.own_house,
            "chronicle.stored_presets": self.presets,
            "scenes.stored_moment": self.moment,
            "characters.stored_state": self.present_state,
            "characters.attacks": self.attacks,
            "characters.stored_declaration": lambda made: codec.load(made, Declaration),
            "blocks.stored_sheet": self.block,
            "blocks.attacks": self.attacks,
            "entries.position": lambda at: _insist(POSITION.fullmatch(at), "It is no position"),
            "entries.moment_before": self.moment,
            "entries.moment_after": self.moment,
            "entries.house": self.house,
            "entries.changes": lambda changes: msgspec.convert(changes, dict[str, Changes]),
            "entries.to_all": self.command,
            "steps.command": self.command,
            "steps.before": self.state,
            "steps.after": self.state,
            "steps.stored_notes": self.notes,
            "steps.stored_scars": lambda scars: codec.load(scars, tuple[Scar, ...]),
            "scars.cause": cause_labels(self.chronicle).__getitem__,
            "scars.stored_claim": lambda claim: codec.load(claim, Claim),
            "scar_edits.changes": lambda changes: msgspec.convert(changes, ScarChanges),
            "papers.file": lambda file: self.travel_file(file, documents.PapersFile),
            "stays.sent": lambda file: self.travel_file(file, documents.ReturnFile),
            "stays.old_scars": lambda scars: msgspec.convert(scars, documents.Scars),
            "waiting.command": self.command,
            "imported_files.said": lambda said: msgspec.convert(said, dict[UUID, dict[str, Any]]),
        }

    def row(self, table: Table, place: int | None, row: Any) -> None:
        column = ""
        try:
            for field in table.fields:
                column, value = field.name, getattr(row, field.name)
                if value is UNSET or (field.null and is_null(value)):
                    continue
                read = self.readers.get(name := f"{table.key}.{column}")
                if isinstance(value, Raw):
                    self.document(value, read or _like(field), ROOMY.get(name, MOST_VALUES))
                elif isinstance(value, date):
                    _insist(value.year in YEARS, f"{value.year} is not a year of play")
                elif read:
                    read(value)
            if table.key == "waiting" and row.stage:
                column = "command"
                asked = codec.load_command(msgspec.json.decode(row.command), self.system)
                _insist(isinstance(asked, Challenge), "It is no challenge")
            for column in _needed(table, row):
                _insist(not is_null(getattr(row, column)), "It is missing")
        # The rules trust what they are given, so a damaged value can fail in any way at all.
        except Exception as error:
            cause = repr(error) if isinstance(error, LookupError) else str(error) or repr(error)
            raise Damaged(cause, table.key, place, key_of(column)) from error

    def document(self, raw: Raw, read: Callable[[Any], object], most: int) -> None:
        text = bytes(raw)
        if (seen := hash((read, text))) not in self.passed:
            _insist(sum(map(text.count, b",[{")) <= most, f"It holds over {most:,} values")
            _insist(b"\\u0000" not in text or not NUL.search(text), "It holds a NUL character")
            read(msgspec.json.decode(text))
            self.passed.add(seen)

    def house(self, document: codec.Json) -> None:
        house = codec.load(document, self.system.house_type)
        for field in self.system.house_fields:
            value = getattr(house, field.name)
            if isinstance(field, Number) and value is not None:
                check_range(field.label, value, field.lowest, field.highest)
            elif isinstance(field, Tally):
                check_fields([field], {field.name: [*value] if isinstance(value, tuple) else value})
        if self.system.houses:
            self.lists(self.system.houses.lists_in(house))

    def own_house(self, document: codec.Json) -> None:
        self.house(document)
        self.chronicle.stored_house = document
        self.system.topics(self.chronicle.own_house)

    def presets(self, document: codec.Json) -> None:
        self.chronicle.stored_presets = msgspec.convert(document, dict[str, list[dict[str, Plain]]])
        self.lists(self.chronicle.own_lists)
        if powers := self.system.powers:
            for item in edited(self.chronicle, powers):
                as_action(powers, item)
                powers.endings(item)

    def lists(self, stored: StoredLists) -> None:
        for preset_list in self.system.presets:
            for item in stored.get(preset_list.key, ()):
                _insist(item.get(preset_list.naming), "An item has no name")
                check_fields((*preset_list.fields, OTHER_NAME), item)
                if not item.get(SAME_AS):
                    preset_list.in_full(item)

    def block(self, document: codec.Json) -> None:
        sheet = msgspec.convert(document, dict[str, Any])
        check_block(StatBlock(chronicle=self.chronicle, stored_sheet=sheet))

    def attacks(self, document: codec.Json) -> None:
        check_attacks(self.chronicle, msgspec.convert(document, list[dict[str, Any]]))

    def travel_file(self, document: codec.Json, kind: type[documents.File]) -> None:
        travel.check(msgspec.convert(document, kind), self.chronicle)

    def moment(self, document: codec.Json) -> None:
        codec.load(document, Moment).after(1, self.system)

    def command(self, document: codec.Json) -> None:
        codec.load_command(document, self.system)

    def notes(self, document: codec.Json) -> None:
        notes = codec.load(document, tuple[Note, ...])
        self.system.explain(notes, staff=True, names={})
        # A recap reads values that no sentence shows.
        list(self.system.damage.read([notes]))

    def state(self, document: codec.Json) -> Any:
        state = codec.load(document, self.system.state_type)
        too_many = TOO_MANY_TO_DRAW.search(msgspec.json.encode(document))
        _insist(not too_many, "It has too many boxes or points")
        sheet = self.system.sheets.values(state)
        if (seen := hash(repr(sheet))) not in self.passed:
            self.system.new_state(sheet)
            self.passed.add(seen)
        self.system.describe(state, self.chronicle.house, staff=False)
        return state

    def present_state(self, document: codec.Json) -> None:
        state, house = self.state(document), self.chronicle.house
        self.system.describe(state, house, staff=True, round=1)
        self.system.actions(state, house)
        wait = self.system.time.next_change(state, house) or 0
        check_range("The wait for a character’s next change", wait, 0, LONGEST_WAIT)


def _needed(table: Table, row: Any) -> list[str]:
    """The columns that may be empty in other rows, but not in this one."""
    if table.key == "entries":
        return ["scene", "moment_before"] if row.scene or row.kind == EntryKind.SCENE else []
    if table.key == "steps":
        needed = [] if is_null(row.before) else ["after"]
        return [*needed, "command" if row.place > 1 else "after"]
    return []


@cache
def _like(field: Any) -> Callable[[Any], object]:
    """For a document with no reader of its own."""
    kind = list if isinstance(field.get_default(), list) else dict
    return lambda document: msgspec.convert(document, kind)


def _insist(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
