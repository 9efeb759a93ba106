"""Storytellers and admins joining, changing role and leaving."""

from uuid import UUID

from larp.models import EntryKind, Link, Member, Role, User
from larp.play.draft import Draft
from rules import Refusal


def accept_invitation(draft: Draft, link: Link, user: User) -> None:
    spent, _ = Link.objects.filter(pk=link.pk).delete()
    if not spent:
        raise Refusal("That invitation has been used or revoked.")
    member, _ = draft.chronicle.members.get_or_create(user=user, defaults={"name": user.name})
    # An invitation never demotes.
    if member.removed or not member.is_admin:
        member.role = link.role
    member.removed = False
    member.save()
    draft.record(EntryKind.RECORD, f"{member.mention} joined as {member.role}.")


def set_role(draft: Draft, uuid: UUID, role: str | None) -> None:
    """None removes her."""
    draft.need_admin()
    staff = Member.objects.staff().filter(chronicle=draft.chronicle)
    member = staff.filter(uuid=uuid).first()
    if member is None:
        raise Refusal("They are no longer on the staff.")
    # An imported chronicle's other admins have no account here.
    admins = staff.filter(role=Role.ADMIN, user__isnull=False)
    if role != Role.ADMIN and not admins.exclude(pk=member.pk).exists():
        raise Refusal("A chronicle needs an admin. Make someone else one first.")
    member.role, member.removed = role or member.role, role is None
    member.save()
    draft.record(
        EntryKind.RECORD,
        f"{member.mention} is now {role}." if role else f"{member.mention} was removed.",
    )
    draft.new_epoch()
