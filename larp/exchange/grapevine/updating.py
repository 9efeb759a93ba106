"""A copy of the keeper's Grapevine file with a chronicle's scars and deaths. It stores nothing."""

from collections import defaultdict
from dataclasses import dataclass
from hashlib import sha256

from larp.exchange import grapevine
from larp.exchange.found import FileError, decoded
from larp.exchange.grapevine.master_file import MasterFile
from larp.exchange.grapevine.master_sheet import MasterSheet, Section, ids_in, unwritten
from larp.exchange.grapevine.scar_history import ScarHistory
from larp.exchange.matching import CharacterMatcher
from larp.exchange.previous_imports import PreviousImports
from larp.models import Chronicle

SAVE_AS_XML = (
    "That Grapevine file is binary, and only XML can be updated. In Grapevine, choose "
    "Save Game As, and the file type “Grapevine Game File (XML Format)”."
)


@dataclass(frozen=True)
class Update:
    copy: bytes
    changes_anything: bool
    # Those that have any lines, in order. Each line is (whom it is about, what).
    sections: list[tuple[Section, list[tuple[str, str]]]]
    # Those of the file who are like nobody on the roster.
    unknown: list[str]

    @property
    def fingerprint(self) -> str:
        return sha256(self.copy + repr(self.sections).encode()).hexdigest()


def update(chronicle: Chronicle, data: bytes) -> Update:
    """Raises FileError."""
    if data.startswith(grapevine.BINARY):
        raise FileError(SAVE_AS_XML)
    text = decoded(data).strip()
    if not text.startswith("<") or "\0" in text:
        raise FileError("That is not a Grapevine XML file, or it is damaged.")
    reading, file = grapevine.read_xml(text, "", chronicle.system), MasterFile(data)
    previous = PreviousImports(chronicle, reading.source)
    roster = CharacterMatcher(chronicle, reading, previous, {})
    history = ScarHistory(chronicle, previous)
    holders = {each: tag.text("name") for tag in file.characters for each in ids_in(tag)}
    lines, unknown = defaultdict[Section, list[tuple[str, str]]](list), []

    for number, (found, tag) in enumerate(zip(reading.rows, file.characters, strict=True)):
        told = [(Section.DOUBTFUL, warning) for warning in roster.warnings(number)]
        if character := roster.matched.get(number):
            told += MasterSheet(file, tag, character, history, holders).update()
        elif likely := " or ".join(each.label for each in roster.suggestions(number)):
            advice = "If so, import this file first, and press “Same as”."
            told.append((Section.DOUBTFUL, f"Left as it is, but may be {likely}. {advice}"))
        else:
            unknown.append(found.name)
        for section, what in told:
            lines[section].append((found.name, what))
    for character in roster.free:
        if not character.guest and (missed := unwritten(character, history, holders)):
            lines[Section.NOT_IN_FILE].append((character.name, missed))

    copy = file.copy()
    sections = [(section, lines[section]) for section in Section if lines[section]]
    return Update(copy, copy != data, sections, unknown)
