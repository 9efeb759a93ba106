from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone

from larp.models.chronicle import Chronicle, InChronicle
from larp.models.document import DocumentField
from rules.core import codec
from rules.core.system import System

LARGEST_CAST = 200


class Phase(StrEnum):
    CALM = "calm"
    FIGHT = "fight"
    AFTERMATH = "aftermath"
    ENDED = "ended"


@dataclass(frozen=True)
class Moment:
    """Where a scene stands. The entries that change it store it before and after."""

    phase: Phase = Phase.CALM
    # Fights begun so far. Each counts its rounds from one.
    fight: int = 0
    round: int = 1
    # Seconds of game time.
    clock: int = 0
    # How many of them the running clock has added.
    ran: int = 0
    aftermath_left: int = 0
    # Whether the storyteller wants real time. Rounds can still hold the clock.
    running: bool = False
    # Seconds for which the server was away, until she says whether they count.
    gap: int = 0

    @property
    def fight_and_round(self) -> tuple[int, int]:
        return self.fight, self.round

    @property
    def timeless(self) -> "Moment":
        """It stays the same for as long as the clock just runs."""
        return replace(self, clock=0, ran=0)

    def after(self, seconds: int, system: System[Any, Any]) -> "Moment":
        later = replace(self, clock=self.clock + seconds)
        if not system.time.round_seconds:
            return later
        rounds = later.clock // system.time.round_seconds - self.clock // system.time.round_seconds
        if self.phase is Phase.FIGHT or seconds == system.time.round_seconds:
            later = replace(later, round=self.round + rounds)
        if self.phase is Phase.AFTERMATH:
            left = max(self.aftermath_left - rounds, 0)
            later = replace(later, aftermath_left=left, phase=self.phase if left else Phase.CALM)
        return later


class Scene(InChronicle):
    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="scenes")
    name = models.CharField(max_length=80)
    stored_moment = DocumentField()
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    # Set while the clock follows the wall's: the time at which the moment's clock was right.
    anchored_at = models.DateTimeField(null=True)
    # Set while something is counting down on it: when that is due, and when a server last looked.
    due_at = models.DateTimeField(null=True)
    watched_at = models.DateTimeField(null=True)

    class Meta(InChronicle.Meta):
        indexes = [
            models.Index(fields=["chronicle", "ended_at"]),
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="scenes_due"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("board", args=[self.chronicle_id, self.uuid])

    @cached_property
    def moment(self) -> Moment:
        return codec.load(self.stored_moment, Moment)

    @property
    def round_of_fight(self) -> str:
        return self.round_at(self.moment)

    def round_at(self, now: Moment) -> str:
        """A name that no other round has. Empty outside a fight."""
        return f"{self.uuid}/{now.fight}/{now.round}" if now.phase is Phase.FIGHT else ""
