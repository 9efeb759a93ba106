"""From what a file holds to characters on the roster."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from larp.exchange.found import Found
from larp.models import Chronicle
from larp.play import roster
from larp.play.draft import Draft
from rules import Refusal
from rules.display import Description
from rules.system import System

LONGEST = {"name": 120, "player": 150, "pack": 80, "tribe": 80}


@dataclass(frozen=True)
class Candidate:
    found: Found
    notes: tuple[str, ...]
    # Either she can come in, as `newcomer`, or `left_out` says why not.
    newcomer: roster.Newcomer | None = None
    description: Description | None = None
    left_out: str = ""

    def as_json(self) -> dict[str, Any]:
        record = self.found.record
        return {
            "name": self.found.name,
            "type": record.creature,
            "breed": record.breed,
            "rage": record.pools.get("rage", (0, 0))[0],
            "willpower": record.pools.get("willpower", (0, 0))[0],
            "track": list(record.track),
            "notes": list(self.notes),
            "left_out": self.left_out,
        }


def preview(
    found: Iterable[Found], system: System[Any, Any], house: Any, on_roster: Collection[str] = ()
) -> list[Candidate]:
    taken = dict.fromkeys(map(str.casefold, on_roster), "Already on the roster.")
    candidates = []
    for each in found:
        candidate = _candidate(each, system, house, taken.get(each.name.casefold(), ""))
        candidates.append(candidate)
        if candidate.newcomer:
            taken[each.name.casefold()] = "An earlier character in the file has the same name."
    return candidates


def preview_for(chronicle: Chronicle, found: Iterable[Found]) -> list[Candidate]:
    names = chronicle.characters.filter(copy_of="").values_list("name", flat=True)
    return preview(found, chronicle.system, chronicle.house, list(names))


def bring_in(draft: Draft, found: Sequence[Found], file_name: str) -> None:
    """The roster is read again under the lock, so that two imports at once make no twins."""
    newcomers = [each.newcomer for each in preview_for(draft.chronicle, found) if each.newcomer]
    if not newcomers:
        raise Refusal("Nobody was imported. Tick at least one who is not on the roster yet.")
    roster.create(draft, newcomers, file_name)


def _candidate(found: Found, system: System[Any, Any], house: Any, clash: str) -> Candidate:
    columns = {"name": found.name, "player": found.player, "pack": found.pack}
    columns["tribe"] = found.record.tribe
    too_long = [
        f"The {column} is longer than {LONGEST[column]} letters."
        for column, text in columns.items()
        if len(text) > LONGEST[column]
    ]
    if obstacle := found.error or clash or " ".join(too_long):
        return Candidate(found, found.notes, left_out=obstacle)
    try:
        state, assumed = system.from_record(found.record, house)
    except Refusal as refusal:
        return Candidate(found, found.notes, left_out=refusal.reason)
    newcomer = roster.Newcomer(state=state, npc=found.npc, **columns)
    description = system.describe(state, house, staff=True)
    return Candidate(found, (*found.notes, *assumed), newcomer, description)
