from datetime import timedelta

from django.db import models
from django.utils import timezone

from larp.models.member import Member

# An open page reports every 20 seconds: see static/js/live/device.js.
LONGEST_QUIET = timedelta(seconds=45)


class Device(models.Model):
    """What a staff member's browser last said of itself. It is no part of the chronicle's file."""

    class Kind(models.TextChoices):
        PHONE = "phone"
        TABLET = "tablet"
        LAPTOP = "laptop"

    class Page(models.TextChoices):
        """Its page that takes taps."""

        OPEN = "open"
        # The screen was locked, or another tab or app came to the front.
        HIDDEN = "hidden"
        CLOSED = "closed"

    member = models.ForeignKey(Member, models.CASCADE, related_name="devices", db_index=False)
    sign_in = models.CharField(max_length=32)
    kind = models.CharField(max_length=8, choices=Kind)
    page = models.CharField(max_length=8, choices=Page)
    unsent = models.PositiveSmallIntegerField()
    # In milliseconds by its own clock, since reports can overtake each other.
    reported_at = models.PositiveBigIntegerField()
    heard_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "sign_in"], name="one_device_each_sign_in")
        ]

    def __str__(self) -> str:
        return f"{self.member}’s {self.kind}"

    @property
    def is_out_of_touch(self) -> bool:
        """It fell silent with a page open, or was put away with taps unsent."""
        if self.page == self.Page.OPEN:
            return timezone.now() - self.heard_at > LONGEST_QUIET
        return self.unsent > 0

    @property
    def is_asleep(self) -> bool:
        """It held nothing then, but could since have been woken where there is no signal."""
        is_carried = self.kind != self.Kind.LAPTOP
        return is_carried and self.page == self.Page.HIDDEN and not self.unsent
