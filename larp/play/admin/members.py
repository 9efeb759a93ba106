"""Storytellers and admins joining, changing role and leaving."""

from uuid import UUID

from django.db.models import Q

from larp.models import EntryKind, Link, Member, Role, User
from larp.play.transaction.draft import Draft
from larp.security import phone_codes, rights
from larp.security.rights import Right
from rules import Refusal

NEEDS_AN_ADMIN = "A chronicle needs an admin. Make someone else one first."


def accept_invitation(draft: Draft, link: Link, user: User) -> None:
    if not Link.objects.usable(Link.Purpose.INVITATION).filter(pk=link.pk).exists():
        raise Refusal("That invitation has been used or revoked.", code="not_found")
    if reason := why_not_for(link, user):
        raise Refusal(reason, code="already_member")
    if link.member:
        _give_account(link.member, user)
    member = _take_on(draft, user, link.invited_as)
    draft.record(EntryKind.RECORD, f"{member.mention} joined as {member.role}.")


def why_not_for(link: Link, user: User) -> str:
    """Empty if she may accept it. An invitation that would give her nothing is someone else's."""
    member = Member.objects.staff().filter(chronicle=link.chronicle, user=user).first()
    if member is None:
        return ""
    already = f"You are already on the staff, as {member}."
    if link.member:
        return f"{already} To join as {link.member} instead, ask an admin to remove {member} first."
    if link.role == Role.ADMIN and not member.is_admin:
        return ""
    return f"{already} This link still works: send it to the person whom it is for."


@rights.needs(Right.ADMINISTER)
def set_role(draft: Draft, uuid: UUID, role: str | None) -> None:
    """None removes her."""
    member = Member.objects.staff().filter(chronicle=draft.chronicle, uuid=uuid).first()
    if member is None:
        raise Refusal("They are no longer on the staff.", code="not_found")
    if role == member.role:
        return
    if role != Role.ADMIN:
        if member.is_last_admin:
            raise Refusal(NEEDS_AN_ADMIN, code="last_admin")
        revoke_invitations_of(member)
        phone_codes.revoke_for(member.user_id)
    member.role, member.removed = role or member.role, role is None
    member.save()
    draft.record(
        EntryKind.RECORD,
        f"{member.mention} is now {role}." if role else f"{member.mention} was removed.",
    )
    draft.new_epoch()


def appoint_admin(draft: Draft, user: User) -> None:
    """The operator's operation, for a chronicle that nobody can manage."""
    if Member.objects.acting_admins().filter(chronicle=draft.chronicle).exists():
        raise Refusal("The chronicle has an admin, who can make others.", code="has_admin")
    member = _take_on(draft, user, Role.ADMIN)
    draft.record(EntryKind.RECORD, f"{member.mention} is now admin.")


def revoke_invitations_of(member: Member) -> None:
    """Every admin sees the links that have no maker, so those go with her too."""
    if member.is_admin and member.user_id and not member.removed:
        hers = Q(maker=member) | Q(maker=None)
        member.chronicle.links.filter(hers, purpose=Link.Purpose.INVITATION).delete()


def _take_on(draft: Draft, user: User, role: str) -> Member:
    member, _ = draft.chronicle.members.get_or_create(user=user, defaults={"name": user.name})
    member.role, member.removed = role, False
    member.save()
    return member


def _give_account(member: Member, user: User) -> None:
    user.memberships.filter(chronicle=member.chronicle_id).update(user=None)
    member.user = user
    member.save(update_fields=["user"])
