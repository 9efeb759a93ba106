"""What storytellers and players say about a scar."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any
from uuid import UUID, uuid4

from larp.models import BattleScar, Character, EntryKind, ScarEdit
from larp.models.scar import BY_HAND
from larp.play.transaction import edits, scar_ledger
from larp.play.transaction.draft import Draft
from larp.play.transaction.edits import NO_FORM, Values
from larp.security import rights
from larp.security.rights import Right
from rules import Refusal
from rules.parts.scar_list import FIGURE

Kind = ScarEdit.Kind
BACK_TO_REVIEW = scar_ledger.BACK_TO_REVIEW
DETAILS = ("grade", "name", "description", "effect", *FIGURE, "glory")
NO_PROPOSAL = {"proposed_name": "", "proposed_description": ""}


def add_by_hand(draft: Draft, character: UUID, when: datetime, columns: Mapping[str, Any]) -> None:
    (bearer,) = draft.characters([character])
    save_edit(draft, from_before(draft, bearer, when, str(uuid4())), Kind.ADDED, **columns)


def from_before(draft: Draft, bearer: Character, when: datetime, origin: str) -> BattleScar:
    return BattleScar(
        chronicle=draft.chronicle,
        character=bearer,
        origin=origin,
        cause=BY_HAND,
        gained_at=when,
        entry=draft.entry,
        last_entry=draft.entry,
        recorded_by=draft.member,
        storyteller=draft.member,
    )


def details_of(scar: BattleScar) -> Values:
    return {column: getattr(scar, column) for column in DETAILS}


def amend(draft: Draft, uuid: UUID, columns: Values, opened: Values = NO_FORM) -> None:
    scar = find(draft, uuid)
    edits.check(columns, opened, details_of(scar))
    changed = {column: value for column, value in columns.items() if getattr(scar, column) != value}
    if not changed:
        raise Refusal("Nothing was changed.", code="no_change")
    if "grade" in changed and (scar.is_death or not scar.grade):
        raise Refusal(
            "It has no grade yet. Answer its question on the character’s sheet.", code="scar_owed"
        )
    if "grade" in changed and not draft.envelope.reason:
        raise Refusal("Give a reason for changing the grade.", code="required")
    save_edit(draft, scar, Kind.AMENDED, **changed, **BACK_TO_REVIEW)


def name_each(draft: Draft, names: Mapping[UUID, str]) -> None:
    """Taking the name that her player proposed takes her description too."""
    for uuid, name in names.items():
        scar = find(draft, uuid)
        words = {"name": name}
        if name == scar.proposed_name:
            words |= NO_PROPOSAL | {"description": scar.proposed_description or scar.description}
        if name != scar.name:
            save_edit(draft, scar, Kind.AMENDED, **words, **BACK_TO_REVIEW)


@rights.needs(Right.PLAY)
def propose(draft: Draft, uuid: UUID, name: str, description: str) -> None:
    scar = find(draft, uuid)
    save_edit(draft, scar, Kind.PROPOSED, proposed_name=name, proposed_description=description)


def decide_proposal(draft: Draft, uuid: UUID, revision: int, accept: bool) -> None:
    scar = find(draft, uuid, revision)
    words = {"name": scar.proposed_name, "description": scar.proposed_description}
    taken = {column: text for column, text in words.items() if text} | BACK_TO_REVIEW
    save_edit(draft, scar, Kind.AMENDED, **NO_PROPOSAL, **(taken if accept else {}))


def heal(draft: Draft, uuid: UUID) -> None:
    scar = find(draft, uuid)
    if not draft.envelope.reason:
        raise Refusal("Say how it was healed.", code="required")
    if scar.is_death or scar.healed or not scar.stands:
        raise Refusal("There is no scar there to heal.", code="not_applicable")
    save_edit(draft, scar, Kind.HEALED, healed=True, **BACK_TO_REVIEW)


@rights.needs(Right.PLAY)
def reply(draft: Draft, uuid: UUID, remark: str) -> None:
    scar = find(draft, uuid)
    if not scar.edits.filter(kind=Kind.QUERIED).exists():
        raise Refusal("There is no query to reply to.", code="not_applicable")
    save_edit(draft, scar, Kind.REPLIED, remark)


def find(draft: Draft, uuid: UUID, revision: int | None = None) -> BattleScar:
    """With a revision, only if the scar is still as it was then."""
    scar = draft.chronicle.scars.select_related("character").filter(uuid=uuid).first()
    if scar is None:
        raise Refusal("That scar is not in this chronicle.", code="not_found")
    rights.check_hers(draft.member, scar.character)
    if revision not in (None, scar.revision):
        raise Refusal(
            f"{scar.character}’s “{scar}” has changed since you saw it. Look again.", code="stale"
        )
    return scar


def save_edit(draft: Draft, scar: BattleScar, kind: Kind, remark: str = "", **columns: Any) -> None:
    if not draft.scars.edit(scar, kind, remark, **columns):
        raise Refusal("Nothing was changed.", code="no_change")
    told = ", ".join(f"{edit.scar.character}’s “{edit.scar}”" for edit in draft.scars.edits)
    draft.record(EntryKind.RECORD, f"{kind.label}: {told}.")
    draft.touch(*draft.characters([scar.character.uuid]))
