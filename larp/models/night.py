from datetime import timedelta

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from larp.models.character import Character
from larp.models.chronicle import Chronicle, InChronicle
from larp.models.journal import Entry
from larp.models.scene import Scene

# With no entry for this long, a night ends by itself.
LONGEST_SILENCE = timedelta(hours=36)


class Nights(models.QuerySet["Night"]):
    def with_recaps(self) -> "Nights":
        """Those that had a scene or a character when they were ended."""
        played, came = (
            Exists(model.objects.filter(night=OuterRef("pk"))) for model in (NightScene, Attendance)
        )
        return self.filter(played | came)


class Night(InChronicle):
    """One game. Its day, scenes and attendance are written down as it ends."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="nights")
    day = models.DateField()
    opened_at = models.DateTimeField()
    first_entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    # Both are empty while it is open.
    ended_at = models.DateTimeField(null=True)
    last_entry = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    # A scene whose end is undone can be played in a second night.
    scenes: "models.ManyToManyField[Scene, NightScene]" = models.ManyToManyField(
        Scene, through="NightScene", related_name="nights"
    )
    came: "models.ManyToManyField[Character, Attendance]" = models.ManyToManyField(
        Character, through="Attendance", related_name="nights"
    )

    objects = Nights.as_manager()

    class Meta(InChronicle.Meta):
        constraints = [
            *InChronicle.Meta.constraints,
            models.UniqueConstraint(
                fields=["chronicle"], condition=Q(ended_at=None), name="one_night_is_open"
            ),
            models.CheckConstraint(
                condition=Q(ended_at=None, last_entry=None)
                | Q(ended_at__isnull=False, last_entry__isnull=False),
                name="a_night_ends_with_an_entry",
            ),
        ]

    def __str__(self) -> str:
        return f"The night of {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.chronicle_id, self.uuid])


class NightScene(models.Model):
    night = models.ForeignKey(Night, models.CASCADE, related_name="+", db_index=False)
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["night", "scene"], name="a_scene_counts_once")
        ]

    def __str__(self) -> str:
        return f"{self.night}: {self.scene}"


class Attendance(models.Model):
    """NPCs have these rows too, since a character can be made a player's afterwards."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="+", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["night", "character"], name="a_character_comes_once")
        ]

    def __str__(self) -> str:
        return f"{self.night}: {self.character}"
