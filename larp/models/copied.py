from django.db import models

from larp.models.character import Character
from larp.models.journal import Entry


class Copied(models.Model):
    """A tick: a character's changes are on the master sheet. Its entry says who ticked and when."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    # The chronicle's revision when the list was drawn. What came later is still to copy.
    up_to = models.PositiveBigIntegerField()
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    taken_back = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")

    class Meta:
        verbose_name_plural = "copied"

    def __str__(self) -> str:
        return f"{self.character}, up to entry {self.up_to}"
