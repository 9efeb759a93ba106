"""Applying an import: one entry, whole or not at all."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime, time
from typing import Any
from uuid import uuid4

from larp.exchange import preview
from larp.exchange.choices import Choices
from larp.exchange.found import Reading
from larp.exchange.preview import Candidate, Status
from larp.exchange.previous_imports import IMPORTED
from larp.models import Character, EntryKind, ScarEdit
from larp.play.roster import character_edits
from larp.play.scars import scar_edits
from larp.play.transaction.draft import Draft
from rules import Refusal

# By the UUID of a character or a scar.
News = dict[str, dict[str, Any]]
WORDS = {
    Status.NEW: "new",
    Status.CHANGED: "changed",
    Status.SAME: "the same",
    Status.ERROR: "in error",
}


def bring_in(draft: Draft, reading: Reading, choices: Choices, left_out: Collection[int]) -> None:
    """It is sorted again under the lock, so that two imports at once make no twins."""
    sorted_again = preview.candidates(draft.chronicle, reading, choices)
    sound = [each for each in sorted_again if not each.error and each.number not in left_out]
    chosen = [each for each in sound if each.applies]
    if not chosen:
        raise Refusal(
            "Nothing was imported. Tick at least one that is new or changed.", code="no_change"
        )
    players = character_edits.Players(draft, [each.columns.get("player", "") for each in chosen])
    known = {c.uuid: c for c in draft.characters(e.character.uuid for e in sound if e.character)}
    edits = []
    news: News = {}
    for each in sound:
        if each.character is None:
            newcomer = character_edits.Newcomer(each.found.name, each.state, **each.columns)
            character = character_edits.enrol(draft, newcomer, players)
        else:
            character = known[each.character.uuid]
            if each.columns or each.sheet or each.returns:
                edits.append(
                    character_edits.revise(draft, character, each.columns, each.sheet, players)
                )
            if each.returns:
                draft.change(character, retired=False)
        news[str(character.uuid)] = _without_players_name(each.news, character)
        news |= _keep_scars(draft, character, each)
    summary = f"{IMPORTED}{reading.file_name}: {in_words(chosen)}."
    draft.record(EntryKind.SHEET, " ".join([summary, *filter(None, edits)]))
    draft.chronicle.imported_files.create(
        entry_uuid=draft.entry.uuid,
        name=reading.file_name,
        source=choices.settle(reading).source,
        said={uuid: values for uuid, values in news.items() if values},
    )
    draft.new_epoch()


def in_words(candidates: Sequence[Candidate]) -> str:
    counts = Counter(each.status for each in candidates)
    return ", ".join(f"{counts[each]:,} {word}" for each, word in WORDS.items() if counts[each])


def _without_players_name(said: dict[str, Any], character: Character) -> dict[str, Any]:
    """A name can be anonymised, so a player is recorded by UUID, and only if she is the one."""
    rest = {column: value for column, value in said.items() if column != "player"}
    player, named = character.player, said.get("player", "").casefold()
    is_hers = player and named and player.name.casefold() == named
    return rest | {"player": player.uuid} if player and is_hers else rest


def _keep_scars(draft: Draft, character: Character, candidate: Candidate) -> News:
    zone, news = draft.chronicle.zone, {}
    for scar in candidate.scars:
        when = datetime.combine(scar.day, time(12), zone) if scar.day else draft.entry.made_at
        row = scar.known or scar_edits.from_before(draft, character, when, f"import/{uuid4().hex}")
        news[str(row.uuid)] = scar.news
        if not scar.applies:
            continue
        if scar.known:
            dated: dict[str, Any] = {"gained_at": when} if scar.day else {}
            values = scar.values | dated | scar_edits.BACK_TO_REVIEW
            draft.scars.edit(row, ScarEdit.Kind.AMENDED, **values)
        else:
            draft.scars.edit(row, ScarEdit.Kind.ADDED, **scar.values)
        draft.touch(character)
    return news
