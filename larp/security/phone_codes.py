"""The code on a laptop's screen that signs a phone in, with no password."""

from django.db import transaction
from django.db.models import Q, QuerySet

from larp.models import Link, Member


def _codes() -> QuerySet[Link]:
    return Link.spent_or_not.filter(purpose=Link.Purpose.PHONE)


def may_make(maker: Member, member: Member) -> bool:
    """Her own, or as an admin for someone who has no other way in."""
    if member.removed or maker.removed or not (member.user and member.user.is_active):
        return False
    is_acting = Member.objects.acting_admins().filter(pk=maker.pk).exists
    return maker == member or (member.relies_on_admins and is_acting())


@transaction.atomic
def make(maker: Member, member: Member) -> None:
    """A second press keeps the code that is on the screen."""
    if not Link.objects.usable(Link.Purpose.PHONE).filter(maker=maker, member=member).exists():
        cancel(maker, member)
        about = {"chronicle": member.chronicle, "user": member.user}
        Link.objects.create(purpose=Link.Purpose.PHONE, maker=maker, member=member, **about)


def latest(maker: Member, member: Member) -> Link | None:
    """Even if it has been used, or has expired."""
    return _codes().filter(maker=maker, member=member).order_by("id").last()


def cancel(maker: Member, member: Member) -> None:
    _codes().filter(maker=maker, member=member).delete()


def revoke_for(user_id: int | None) -> None:
    """Those that sign her in, and those that she made for others."""
    if user_id:
        _codes().filter(Q(user=user_id) | Q(maker__user=user_id)).delete()
