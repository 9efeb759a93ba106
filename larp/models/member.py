from datetime import timedelta

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from larp.models.chronicle import Chronicle, InChronicle

# Far longer than any worker takes to notice one.
SIGN_OUTS_LAST = timedelta(days=1)


class User(AbstractUser):
    """Someone with a password. The superuser is the installation's operator."""

    # The mark of the sign-in that chose her present password, and so outlived the old one.
    password_chosen_by = models.CharField(max_length=100, blank=True, editable=False)

    @classmethod
    def operator_exists(cls) -> bool:
        return cls.objects.filter(is_superuser=True).exists()

    @property
    def name(self) -> str:
        return self.first_name or self.username

    def mark_of(self, sign_in: str) -> str:
        """It changes with her password."""
        return f"{sign_in} {self.get_session_auth_hash()}"

    def still_trusts(self, sign_in: str, signed_in_with: str) -> bool:
        """`signed_in_with` is the hash of the password that she had then."""
        return self.is_active and (
            signed_in_with == self.get_session_auth_hash()
            or self.password_chosen_by == self.mark_of(sign_in)
        )


class SignOut(models.Model):
    """A sign-in that has lately ended. From this, every worker knows to end its streams."""

    sign_in = models.CharField(max_length=32, db_index=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Signed out at {self.at}"


class Role(models.TextChoices):
    ADMIN = "admin"
    STORYTELLER = "storyteller"
    PLAYER = "player"


STAFF_ROLES = (Role.ADMIN, Role.STORYTELLER)


class Members(models.Manager["Member"]):
    def staff(self) -> models.QuerySet["Member"]:
        return self.filter(role__in=STAFF_ROLES, removed=False)

    def acting_admins(self) -> models.QuerySet["Member"]:
        """Those who can sign in. An imported chronicle's admins have no account at first."""
        return self.staff().filter(role=Role.ADMIN, user__is_active=True)


class Member(InChronicle):
    """A person in one chronicle. A player needs no account: her cards stand for her."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="memberships")
    # Empty for a player whom nobody has named.
    name = models.CharField(max_length=150, blank=True)
    role = models.CharField(max_length=12, choices=Role)
    # The row stays, because the journal names it.
    removed = models.BooleanField(default=False)

    objects = Members()

    class Meta(InChronicle.Meta):
        constraints = [
            *InChronicle.Meta.constraints,
            models.UniqueConstraint(fields=["chronicle", "user"], name="one_membership_each"),
        ]

    def __str__(self) -> str:
        return self.name or "the player"

    @property
    def mention(self) -> str:
        """How a stored sentence names her, so that her name can later be taken out of it."""
        return f"<@{self.uuid}>"

    @property
    def is_staff(self) -> bool:
        return self.role in STAFF_ROLES

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def is_last_admin(self) -> bool:
        return list(Member.objects.acting_admins().filter(chronicle=self.chronicle_id)) == [self]

    @property
    def relies_on_admins(self) -> bool:
        """Her account has no password and opens only this chronicle, so its admins let her in."""
        user = self.user
        return bool(
            user
            and not (user.has_usable_password() or user.is_staff or user.is_superuser)
            and not Member.objects.staff().filter(user=user).exclude(pk=self.pk).exists()
        )

    @property
    def anonymous_name(self) -> str:
        return f"Former member {self.pk}"
