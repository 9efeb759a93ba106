import secrets
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from larp.models.card import Card
from larp.models.chronicle import Chronicle
from larp.models.member import Role, User

RESETS_LAST = timedelta(days=2)


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Links(models.Manager["Link"]):
    def fresh_resets(self) -> models.QuerySet["Link"]:
        return self.filter(purpose=Link.Purpose.RESET, made_at__gt=timezone.now() - RESETS_LAST)


class Link(models.Model):
    """A secret address that lets someone in. It is revoked or spent by deleting the row."""

    class Purpose(models.TextChoices):
        SET_UP = "set_up"
        INVITATION = "invitation"
        DEMO = "demo"
        RESET = "reset"

    purpose = models.CharField(max_length=12, choices=Purpose)
    token = models.CharField(max_length=40, unique=True, default=new_token)
    made_at = models.DateTimeField(default=timezone.now)
    chronicle = models.ForeignKey(Chronicle, models.CASCADE, null=True, related_name="links")
    role = models.CharField(max_length=12, choices=Role, blank=True)
    # Whom an invitation is meant for, so that an admin can tell them apart.
    note = models.CharField(max_length=80, blank=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    card = models.ForeignKey(Card, models.CASCADE, null=True, related_name="+")

    objects = Links()

    def __str__(self) -> str:
        return self.get_purpose_display()

    def get_absolute_url(self) -> str:
        return reverse(self.purpose, args=[self.token])
