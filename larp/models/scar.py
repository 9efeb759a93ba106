from django.db import models
from django.urls import reverse

from larp.models.append_only import AppendOnly
from larp.models.character import Character
from larp.models.chronicle import Chronicle, InChronicle
from larp.models.journal import Entry
from larp.models.scene import Scene


class BattleScar(InChronicle):
    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="scars")
    character = models.ForeignKey(Character, models.CASCADE, related_name="scars")
    # With the character and the cause, this identifies the scar through any correction.
    origin = models.CharField(max_length=36)
    cause = models.CharField(max_length=30)
    # Empty while the scar is owed.
    grade = models.CharField(max_length=30, blank=True)
    chop = models.CharField(max_length=30, blank=True)
    scene = models.ForeignKey(Scene, models.RESTRICT, null=True, related_name="scars")
    gained_at = models.DateTimeField()
    # An undo took away what caused it.
    vanished = models.BooleanField(default=False)

    name = models.CharField(max_length=80, blank=True)
    description = models.TextField(max_length=2000, blank=True)

    class Meta(InChronicle.Meta):
        constraints = [
            *InChronicle.Meta.constraints,
            models.UniqueConstraint(fields=["character", "origin", "cause"], name="scar_identity"),
        ]
        indexes = [models.Index(fields=["chronicle", "gained_at"])]

    def __str__(self) -> str:
        return self.name or "Unnamed scar"

    def get_absolute_url(self) -> str:
        return reverse("scar", args=[self.chronicle_id, self.uuid])

    @property
    def grade_label(self) -> str:
        return self.chronicle.system.scar_grades.get(self.grade, "Chop owed")

    @property
    def cause_label(self) -> str:
        return self.chronicle.system.scar_causes[self.cause]


class ScarEdit(AppendOnly):
    """One change to a scar. Its entry says who made it, when and why."""

    scar = models.ForeignKey(BattleScar, models.CASCADE, related_name="edits")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    # {column: [before, after]}
    changes = models.JSONField()

    def __str__(self) -> str:
        return f"Edit of {self.scar}"
