"""An admin's review of scars and deaths."""

from collections.abc import Collection, Mapping
from uuid import UUID

from larp.models import BattleScar, Review
from larp.play.scars.scar_edits import BACK_TO_REVIEW, Kind, find, save_edit
from larp.play.transaction.draft import Draft
from larp.security import rights
from larp.security.rights import Right
from rules import Refusal

# Each scar's UUID, and its revision as the admin saw it.
Seen = Mapping[UUID, int]


@rights.needs(Right.ADMINISTER)
def approve(draft: Draft, seen: Seen, her_cards: Collection[int] = ()) -> None:
    """`her_cards` are the ids of the characters whose cards her browser holds.

    Where a reply waits on a scar that is already approved or voided, it only marks that as read.
    """
    is_alone = draft.chronicle.members.staff().filter(user__is_active=True).count() < 2
    for scar in [find(draft, uuid, revision) for uuid, revision in seen.items()]:
        if scar.is_decided and scar.replied:
            save_edit(draft, scar, Kind.REPLIED, f"Read. It stays {scar.review_label.lower()}.")
            continue
        _check_stands(scar)
        if not scar.grade:
            raise Refusal(
                f"{scar.character}’s scar has no grade yet. Answer its question first.",
                code="scar_owed",
            )
        if scar.review != Review.APPROVED:
            own = not is_alone and (scar.character_id in her_cards or _is_hers(draft, scar))
            save_edit(draft, scar, Kind.APPROVED, review=Review.APPROVED, self_approved=own)


@rights.needs(Right.ADMINISTER)
def query(draft: Draft, seen: Seen, remark: str) -> None:
    for scar in _standing(draft, seen):
        if not remark:
            raise Refusal("Write the question. Staff and the player will read it.", code="required")
        save_edit(draft, scar, Kind.QUERIED, remark, review=Review.QUERIED, self_approved=False)


@rights.needs(Right.ADMINISTER)
def void(draft: Draft, seen: Seen) -> None:
    for scar in _standing(draft, seen):
        if not draft.envelope.reason:
            raise Refusal("Give a reason for voiding.", code="required")
        save_edit(draft, scar, Kind.VOIDED, voided=True)
        _tell_bearer(draft, scar)


@rights.needs(Right.ADMINISTER)
def restore(draft: Draft, seen: Seen) -> None:
    """Takes back a voiding or healing by hand."""
    for uuid, revision in seen.items():
        scar = find(draft, uuid, revision)
        if not (scar.voided or scar.healed):
            raise Refusal(
                "It was not voided or healed by hand. Undo the correction instead.",
                code="not_correctable",
            )
        save_edit(draft, scar, Kind.RESTORED, voided=False, healed=False, **BACK_TO_REVIEW)
        _tell_bearer(draft, scar)


def _tell_bearer(draft: Draft, scar: BattleScar) -> None:
    """A scar's question goes and comes back with it."""
    follow = draft.system.scars.follow
    if follow and not scar.grade:
        (bearer,) = draft.characters([scar.character.uuid])
        draft.send(bearer, follow(scar.origin, scar.cause, scar.voided))


def _standing(draft: Draft, seen: Seen) -> list[BattleScar]:
    scars = [find(draft, uuid, revision) for uuid, revision in seen.items()]
    for scar in scars:
        _check_stands(scar)
    return scars


def _check_stands(scar: BattleScar) -> None:
    if not scar.stands:
        raise Refusal(f"{scar.character}’s “{scar}” is already voided.", code="no_change")


def _is_hers(draft: Draft, scar: BattleScar) -> bool:
    admin, player = draft.member, scar.character.player
    if admin is None:
        return False
    # A player is a name on the roster, not an account, so only that name ties her to an admin.
    names = {admin.name.casefold(), admin.user.username.casefold() if admin.user else ""} - {""}
    plays = player is not None and player.name.casefold() in names
    authors = () if scar.gained_in else (scar.entry.member_id, scar.last_entry.member_id)
    return plays or admin.pk in authors
