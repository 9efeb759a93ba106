"""A character's travels. A file is kept without people's names, which can be anonymised."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.db import models
from django.urls import reverse

from larp.models.card import CODE_LENGTH, new_code, printed
from larp.models.character import Character
from larp.models.chronicle import Chronicle, InChronicle
from larp.models.document import DocumentField
from larp.models.journal import Entry
from rules.parts.scar_list import figure_of


class Papers(InChronicle):
    """At her home."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="papers")
    character = models.ForeignKey(Character, models.CASCADE, related_name="papers")
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    file = DocumentField()
    # It stands for the file in any chronicle of this installation.
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)

    def __str__(self) -> str:
        return f"Papers for {self.character}"

    def get_absolute_url(self) -> str:
        return reverse("papers", args=[self.chronicle_id, self.uuid])

    @property
    def printed_code(self) -> str:
        return printed(self.code)


class DismissedPapers(models.Model):
    """Another chronicle's papers, which this one is no longer offered. They still work."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="dismissed_papers")
    papers = models.ForeignKey(Papers, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["chronicle", "papers"], name="papers_dismissed_once")
        ]

    def __str__(self) -> str:
        return f"{self.papers}, dismissed"


class Stay(InChronicle):
    """At her host's."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="stays")
    character = models.ForeignKey(Character, models.CASCADE, related_name="stays")
    # What she gains from this entry on goes home with her.
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    # Her papers' UUID, her own at home, and the scars on them. A walk-in has none.
    papers_id = models.UUIDField(null=True, db_index=True)
    traveller = models.UUIDField(null=True)
    old_scars = DocumentField(default=list)
    # Her return as last sent, the entry that sent it, and how many times it has been.
    sent = DocumentField(null=True)
    sending = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    edition = models.PositiveIntegerField(default=0)
    # Nobody has yet said that this edition has reached her player or her home.
    to_hand_over = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Stay of {self.character}"

    def get_absolute_url(self) -> str:
        return reverse("stay", args=[self.chronicle_id, self.uuid])


class OldScar(NamedTuple):
    name: str
    about: str
    gained_on: date
    description: str
    effect: str
    traits_down: int | None
    category: str
    applies_when: str


def old_scars(chronicle: Chronicle, characters: Sequence[Character]) -> dict[int, list[OldScar]]:
    """By character id: those on a guest's papers, less any that she gained here."""
    found: dict[int, list[OldScar]] = {each.pk: [] for each in characters}
    if not (stays := [each.stay for each in characters if each.stay]):
        return found
    own = chronicle.scars.standing().filter(character__in=characters).values_list("uuid", flat=True)
    known, grades = set(map(str, own)), chronicle.system.scars.grades
    for stay in chronicle.stays.filter(uuid__in=stays):
        found[stay.character_id] = [
            OldScar(
                scar["name"],
                f"{grades.get(scar['grade'], 'Not graded')} · from the papers",
                chronicle.day_of(datetime.fromisoformat(scar["gained_at"])),
                scar["description"],
                scar["effect"],
                **figure_of(scar),
            )
            for scar in stay.old_scars
            if scar["id"] not in known
        ]
    return found
