"""What a storyteller prepares: stat blocks, and encounters made of them."""

from collections.abc import Mapping
from typing import Any

from django.db import models
from django.urls import reverse

from larp.models.character import LONGEST_NOTE, Character, Reveal, Side
from larp.models.chronicle import Chronicle, InChronicle
from larp.models.document import DocumentField
from larp.text.names import SortKey, natural
from rules.core.display import Description
from rules.core.system import State


class StatBlock(InChronicle):
    """A foe to make copies of. A copy takes its values, and keeps no link to it."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="blocks")
    name = models.CharField(max_length=80)
    minor = models.BooleanField(default=True)
    # By field: the sheet's, and those that the system's `foes.kit` adds.
    stored_sheet = DocumentField(default=dict)
    attacks = DocumentField(default=list)
    side = models.CharField(max_length=7, choices=Side, default=Side.FOES)
    reveal = models.CharField(max_length=6, choices=Reveal, default=Reveal.NAME)
    alias = models.CharField(max_length=80, blank=True)
    note = models.TextField(max_length=LONGEST_NOTE, blank=True)
    # One of Scarbook's own, which nobody has changed.
    suggested = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("block", args=[self.chronicle_id, self.uuid])

    def new_state(self) -> State:
        """Raises Refusal."""
        system, sheet = self.chronicle.system, dict(self.stored_sheet)
        kit = {each.name: sheet.pop(each.name) for each in system.foes.kit if each.name in sheet}
        state: State = system.foes.equipped(system.new_state(sheet, self.minor), kit)
        return state

    def describe(self) -> Description:
        return self.chronicle.system.describe(self.new_state(), self.chronicle.house, staff=True)

    def attack_lines(self) -> list[str]:
        chronicle = self.chronicle
        return chronicle.attacks_in_words(chronicle.attacks_of(self.new_state(), self.attacks))

    @classmethod
    def like(cls, character: Character) -> "StatBlock":
        """Unsaved, and with none of her wounds or spending."""
        chronicle = character.chronicle
        return cls(
            chronicle=chronicle,
            name=(character.copy_of or character.name)[:80],
            minor=character.minor,
            stored_sheet=values_of(chronicle, character.state),
            attacks=character.attacks,
            side=character.on_side.value,
            reveal=character.reveal_as or character.reveal,
            alias=character.alias,
            note=character.note,
        )


def values_of(chronicle: Chronicle, state: State) -> dict[str, Any]:
    """Every field of a block, from a state."""
    system = chronicle.system
    sheet: Mapping[str, Any] = system.sheets.values(state)
    declared = (field.name for field in system.sheets.fields(chronicle.house))
    return {name: sheet[name] for name in declared} | system.foes.kit_of(state)


class Encounter(InChronicle):
    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=80)
    # Its members come in unseen, to be revealed together.
    hidden = models.BooleanField(default=False)
    suggested = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("encounter", args=[self.chronicle_id, self.uuid])

    @property
    def summary(self) -> str:
        return "Hidden: " * self.hidden + ", ".join(map(str, self.lines.all()))


class EncounterLine(models.Model):
    """So many copies of a block, or one NPC from the roster."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="lines")
    block = models.ForeignKey(StatBlock, models.CASCADE, null=True, related_name="lines")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    count = models.PositiveSmallIntegerField(default=1)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(block__isnull=True) ^ models.Q(character__isnull=True),
                name="line_has_a_block_or_a_character",
            )
        ]

    def __str__(self) -> str:
        return (
            f"{self.count} × {self.block}" if self.count > 1 else str(self.block or self.character)
        )


def prepared(chronicle: Chronicle) -> list[Encounter]:
    """By name, each with its lines, and the scars of its NPCs."""
    lines = models.Prefetch("lines", EncounterLine.objects.select_related("block", "character"))
    scars = models.Prefetch("lines__character__scars", chronicle.scars.order_by("gained_at", "id"))
    return sorted(chronicle.encounters.prefetch_related(lines, scars), key=_own_first)


def blocks_of(chronicle: Chronicle) -> list[StatBlock]:
    return sorted(chronicle.blocks.all(), key=_own_first)


def _own_first(each: StatBlock | Encounter) -> tuple[bool, SortKey]:
    return each.suggested, natural(each.name)
