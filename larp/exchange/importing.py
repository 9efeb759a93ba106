"""Applying an import: one entry, whole or not at all."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime, time
from zoneinfo import ZoneInfo

from larp.exchange import preview
from larp.exchange.found import Reading
from larp.exchange.preview import Candidate, Status
from larp.models import Character, EntryKind, ScarEdit
from larp.play import roster, scars
from larp.play.draft import Draft
from rules import Refusal


def bring_in(draft: Draft, reading: Reading, date_order: str, left_out: Collection[int]) -> None:
    """It is sorted again under the lock, so that two imports at once make no twins."""
    draft.need_staff()
    sorted_again = preview.candidates(draft.chronicle, reading, date_order)
    chosen = [each for each in sorted_again if each.applies and each.number not in left_out]
    if not chosen:
        raise Refusal("Nothing was imported. Tick at least one that is new or changed.")
    players = roster.Players(draft, [each.columns.get("player", "") for each in chosen])
    known = {c.uuid: c for c in draft.characters(e.character.uuid for e in chosen if e.character)}
    edits = []
    for each in chosen:
        if each.character is None:
            newcomer = roster.Newcomer(each.found.name, each.state, **each.columns)
            character = roster.enrol(draft, newcomer, players)
        else:
            character = known[each.character.uuid]
            if each.columns or each.sheet:
                edits.append(roster.revise(draft, character, each.columns, each.sheet, players))
        _keep_scars(draft, character, each)
    summary = f"Imported from {reading.file_name}: {in_words(chosen)}."
    draft.record(EntryKind.SHEET, " ".join([summary, *filter(None, edits)]))
    draft.new_epoch()


def in_words(candidates: Sequence[Candidate]) -> str:
    counts = Counter(each.status for each in candidates)
    words = {"new": "new", "changed": "changed", "same": "the same", "error": "in error"}
    return ", ".join(f"{counts[Status(s)]:,} {words[s]}" for s in words if counts[Status(s)])


def _keep_scars(draft: Draft, character: Character, candidate: Candidate) -> None:
    zone = ZoneInfo(draft.chronicle.time_zone)
    for scar in candidate.scars:
        if scar.known:
            draft.scars.edit(
                scar.known, ScarEdit.Kind.AMENDED, **scar.values, **scars.BACK_TO_REVIEW
            )
        else:
            when = datetime.combine(scar.day, time(12), zone) if scar.day else draft.entry.made_at
            row = scars.from_before(draft, character, when, scar.origin)
            draft.scars.edit(row, ScarEdit.Kind.ADDED, **scar.values)
        draft.touch(character)
