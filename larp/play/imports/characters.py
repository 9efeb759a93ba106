"""Applying an import of characters or scars: one entry, whole or not at all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from typing import Any
from uuid import uuid4

from larp.models import BattleScar, Character, Chronicle, EntryKind, ScarEdit
from larp.models.scar import FROM_A_FILE
from larp.play.roster import character_edits
from larp.play.scars import scar_edits
from larp.play.transaction.draft import Draft
from rules import Refusal
from rules.core.system import State

# How the summary of an import's entry begins.
IMPORTED = "Imported from "
# By the UUID of a character or a scar.
News = dict[str, dict[str, Any]]


@dataclass(frozen=True)
class OldScar:
    # Of a new scar, all that the file gives; of a known one, what is to change.
    day: date | None
    values: dict[str, Any]
    known: BattleScar | None = None
    # What no earlier version of the file had said of it.
    news: dict[str, Any] = field(default_factory=dict)
    # Columns in which it differs from the file, and stays so.
    kept: tuple[str, ...] = ()
    # Its row from an import that was undone, which is used again so that it has no twin.
    undone: BattleScar | None = None

    @property
    def applies(self) -> bool:
        return bool(self.values or self.day)


@dataclass(kw_only=True)
class ImportRow:
    """What a file would do to one character."""

    name: str
    character: Character | None = None
    # As she would be. A row that is in error, or is a scar, has none.
    state: State | None = None
    # For a newcomer, all that the file gives; otherwise, what differs.
    columns: dict[str, Any] = field(default_factory=dict)
    sheet: dict[str, Any] = field(default_factory=dict)
    scars: list[OldScar] = field(default_factory=list)
    # What no earlier version of the file had said of her.
    news: dict[str, Any] = field(default_factory=dict)
    # Her import was undone, which retired her.
    returns: bool = False


@dataclass(frozen=True)
class Plan:
    file_name: str
    source: str
    rows: Sequence[ImportRow]
    # Such as "2 new, 1 changed". Empty if no row changes anything.
    summary: str


def bring_in(draft: Draft, make_plan: Callable[[Chronicle], Plan]) -> None:
    """The plan is made under the lock, so that two imports at once make no twins."""
    plan = make_plan(draft.chronicle)
    if not plan.summary:
        raise Refusal(
            "Nothing was imported. Tick at least one that is new or changed.", code="no_change"
        )
    players = character_edits.Players(draft, [row.columns.get("player", "") for row in plan.rows])
    packs = character_edits.Packs(draft)
    uuids = (row.character.uuid for row in plan.rows if row.character)
    known = {character.uuid: character for character in draft.characters(uuids)}
    edits = []
    news: News = {}
    for each in plan.rows:
        if each.character is None:
            assert each.state
            newcomer = character_edits.Newcomer(each.name, each.state, **each.columns)
            character = character_edits.enrol(draft, newcomer, players, packs)
        else:
            character = known[each.character.uuid]
            if each.columns or each.sheet or each.returns:
                edits.append(
                    character_edits.revise(
                        draft, character, each.columns, each.sheet, players, packs
                    )
                )
            if each.returns:
                draft.change(character, retired=False)
        news[str(character.uuid)] = _without_players_name(each.news, character)
        news |= _keep_scars(draft, character, each)
    summary = f"{IMPORTED}{plan.file_name}: {plan.summary}."
    draft.record(EntryKind.SHEET, " ".join([summary, *filter(None, edits)]))
    draft.chronicle.imported_files.create(
        entry_uuid=draft.entry.uuid,
        name=plan.file_name,
        source=plan.source,
        said={uuid: values for uuid, values in news.items() if values},
    )


def _without_players_name(said: dict[str, Any], character: Character) -> dict[str, Any]:
    """A name can be anonymised, so a player is recorded by UUID, and only if she is the one."""
    rest = {column: value for column, value in said.items() if column != "player"}
    player, named = character.player, said.get("player", "").casefold()
    is_hers = player and named and player.name.casefold() == named
    return rest | {"player": player.uuid} if player and is_hers else rest


def _keep_scars(draft: Draft, character: Character, imported: ImportRow) -> News:
    zone, news = draft.chronicle.zone, {}
    for scar in imported.scars:
        when = datetime.combine(scar.day, time(12), zone) if scar.day else draft.entry.made_at
        row = scar.known or scar.undone
        row = row or scar_edits.from_before(draft, character, when, FROM_A_FILE + uuid4().hex)
        news[str(row.uuid)] = scar.news
        if not scar.applies:
            continue
        if scar.known:
            dated: dict[str, Any] = {"gained_at": when} if scar.day else {}
            values = scar.values | dated | scar_edits.BACK_TO_REVIEW
            draft.scars.edit(row, ScarEdit.Kind.AMENDED, **values)
        else:
            draft.scars.edit(
                row, ScarEdit.Kind.ADDED, **scar.values, gained_at=when, vanished=False
            )
        draft.touch(character)
    return news
