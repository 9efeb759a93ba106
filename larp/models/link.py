import secrets
from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from larp.models.card import Card
from larp.models.chronicle import Chronicle
from larp.models.member import Member, Role, User

RESETS_LAST = timedelta(days=2)
INVITATIONS_LAST = timedelta(weeks=2)
PHONE_CODES_LAST = timedelta(minutes=5)


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Links(models.Manager["Link"]):
    def get_queryset(self) -> models.QuerySet["Link"]:
        return super().get_queryset().filter(spent_by=None)

    def usable(self, purpose: "Link.Purpose") -> models.QuerySet["Link"]:
        links, now = self.filter(purpose=purpose), timezone.now()
        if purpose == Link.Purpose.RESET:
            return links.filter(made_at__gt=now - RESETS_LAST, user__is_active=True)
        if purpose == Link.Purpose.INVITATION:
            return links.filter(
                Q(maker=None) | Q(maker__in=Member.objects.acting_admins()),
                Q(member=None) | Q(member__in=Member.objects.staff().filter(user=None)),
                made_at__gt=now - INVITATIONS_LAST,
            )
        if purpose == Link.Purpose.PHONE:
            return links.filter(made_at__gt=now - PHONE_CODES_LAST)
        return links


class Link(models.Model):
    """A secret address that lets someone in. It is revoked by deleting the row."""

    class Purpose(models.TextChoices):
        SET_UP = "set_up"
        INVITATION = "invitation"
        DEMO = "demo"
        RESET = "reset"
        PHONE = "phone"

    purpose = models.CharField(max_length=12, choices=Purpose)
    token = models.CharField(max_length=40, unique=True, default=new_token)
    made_at = models.DateTimeField(default=timezone.now)
    chronicle = models.ForeignKey(Chronicle, models.CASCADE, null=True, related_name="links")
    role = models.CharField(max_length=12, choices=Role, blank=True)
    # Whom an invitation is meant for, so that an admin can tell them apart.
    note = models.CharField(max_length=80, blank=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    card = models.ForeignKey(Card, models.CASCADE, null=True, related_name="+")
    # Nobody, for an invitation that the shell printed or that the first release stored.
    maker = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    # The member with no account whom the invited person becomes, if not a new one.
    # For a phone's code, the member whom it signs in.
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    # Who used it and on which device, so that a second press is known for a repeat.
    spent_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    spent_on = models.CharField(max_length=64, blank=True)

    objects = Links()
    spent_or_not = models.Manager["Link"]()

    def __str__(self) -> str:
        return self.get_purpose_display()

    def get_absolute_url(self) -> str:
        return reverse(self.purpose, args=[self.token])

    @property
    def invited_as(self) -> str:
        return self.member.role if self.member else self.role

    @property
    def invites_until(self) -> datetime:
        return self.made_at + INVITATIONS_LAST

    @property
    def signs_in_until(self) -> datetime:
        return self.made_at + PHONE_CODES_LAST

    @property
    def has_expired(self) -> bool:
        """Of a phone's code."""
        return timezone.now() >= self.signs_in_until

    def spend(self, user: User, device: str) -> None:
        # The note is a name, which anonymising would have to find.
        self.spent_by, self.spent_on, self.note = user, device, ""
        self.save()
