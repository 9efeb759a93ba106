"""Storytellers and admins joining, changing role and leaving."""

from uuid import UUID

from django.db.models import Q

from larp.models import EntryKind, Link, Member, Role, User
from larp.play.draft import Draft
from larp.security import rights
from larp.security.rights import Right
from rules import Refusal

NEEDS_AN_ADMIN = "A chronicle needs an admin. Make someone else one first."


def accept_invitation(draft: Draft, link: Link, user: User) -> None:
    if not Link.objects.usable(Link.Purpose.INVITATION).filter(pk=link.pk).exists():
        raise Refusal("That invitation has been used or revoked.")
    if link.member:
        _give_account(link.member, user)
    member = _take_on(draft, user, link.invited_as)
    draft.record(EntryKind.RECORD, f"{member.mention} joined as {member.role}.")


@rights.needs(Right.ADMINISTER)
def set_role(draft: Draft, uuid: UUID, role: str | None) -> None:
    """None removes her."""
    member = Member.objects.staff().filter(chronicle=draft.chronicle, uuid=uuid).first()
    if member is None:
        raise Refusal("They are no longer on the staff.")
    if role == member.role:
        return
    if role != Role.ADMIN:
        if member.is_last_admin:
            raise Refusal(NEEDS_AN_ADMIN)
        revoke_invitations_of(member)
    member.role, member.removed = role or member.role, role is None
    member.save()
    draft.record(
        EntryKind.RECORD,
        f"{member.mention} is now {role}." if role else f"{member.mention} was removed.",
    )
    draft.new_epoch()


def appoint_admin(draft: Draft, user: User) -> None:
    """The operator's deed, for a chronicle that nobody can manage."""
    if Member.objects.acting_admins().filter(chronicle=draft.chronicle).exists():
        raise Refusal("The chronicle has an admin, who can make others.")
    member = _take_on(draft, user, Role.ADMIN)
    draft.record(EntryKind.RECORD, f"{member.mention} is now admin.")


def revoke_invitations_of(member: Member) -> None:
    """Every admin sees the links that have no maker, so those go with her too."""
    if member.is_admin and member.user_id and not member.removed:
        hers = Q(maker=member) | Q(maker=None)
        member.chronicle.links.filter(hers, purpose=Link.Purpose.INVITATION).delete()


def _take_on(draft: Draft, user: User, role: str) -> Member:
    """It never demotes."""
    member, _ = draft.chronicle.members.get_or_create(user=user, defaults={"name": user.name})
    if member.removed or not member.is_admin:
        member.role = role
    member.removed = False
    member.save()
    return member


def _give_account(member: Member, user: User) -> None:
    hers = user.memberships.filter(chronicle=member.chronicle_id)
    if other := hers.filter(removed=False).first():
        raise Refusal(
            f"You are already on the staff, as {other}. To join as {member} instead, ask an admin "
            f"to remove {other} first."
        )
    hers.update(user=None)
    member.user = user
    member.save(update_fields=["user"])
