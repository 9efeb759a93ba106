from functools import cached_property

from django.db import models

from larp.models.append_only import AppendOnly
from larp.models.character import Character
from larp.models.chronicle import Chronicle, InChronicle
from larp.models.document import DocumentField
from larp.models.member import Member
from larp.models.scene import Scene
from rules.core import codec
from rules.core.outcome import Note

POSITION_DIGITS = 10


class EntryKind(models.TextChoices):
    ACT = "act"
    # Rounds, time, fights, and who is in a scene.
    SCENE = "scene"
    # Real time, written down by the clock itself.
    CLOCK = "clock"
    # A turn passed on. There are many, so journals list them only when asked.
    TURN = "turn"
    NIGHT = "night"
    SHEET = "sheet"
    UNDO = "undo"
    CORRECTION = "correction"
    # Anything else worth a record: a setting, a member, a card, a scar's name.
    RECORD = "record"


class Entry(InChronicle, AppendOnly):
    BEGINNING = "0" * POSITION_DIGITS

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="entries")
    # The chronicle's revision that it made.
    number = models.PositiveBigIntegerField()
    # Sorts entries in the order of the story, in which one can be inserted between two others.
    position = models.TextField()
    key = models.CharField(max_length=64)
    kind = models.CharField(max_length=12, choices=EntryKind)
    # For staff: what happened, where the steps do not say it.
    summary = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    # Someone else had just entered a hit like it.
    echo = models.BooleanField(default=False)

    # Empty when it came from the shell, or from the clock.
    member = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    # The player whose waiting command `member` approved, or as its defender agreed to.
    asked_by = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="+")
    made_at = models.DateTimeField()
    received_at = models.DateTimeField()

    scene = models.ForeignKey(
        Scene, models.RESTRICT, null=True, related_name="entries", db_index=False
    )
    # The scene that a move took characters out of.
    left_scene = models.ForeignKey(Scene, models.RESTRICT, null=True, related_name="+")
    # The scene's moment as the entry was made, and afterwards if the entry changed it.
    moment_before = DocumentField(null=True)
    moment_after = DocumentField(null=True)
    # A round, a fight or time, given to the whole scene. Only those whom it changed have a step.
    to_all = DocumentField(null=True)
    # The house rules in force for the commands that this entry gave.
    house = DocumentField()
    # Changed columns of characters: {character UUID: {column: [before, after]}}.
    changes = DocumentField(default=dict)
    # The entry that an undo or a correction is of.
    corrects = models.ForeignKey("self", models.RESTRICT, null=True, related_name="corrections")

    class Meta(InChronicle.Meta):
        verbose_name_plural = "entries"
        constraints = [
            *InChronicle.Meta.constraints,
            models.UniqueConstraint(fields=["chronicle", "key"], name="a_key_applies_once"),
            models.UniqueConstraint(fields=["chronicle", "number"], name="entries_are_in_order"),
        ]
        indexes = [
            models.Index(fields=["chronicle"], condition=models.Q(kind="night"), name="nights"),
            models.Index(fields=["scene", "number"]),
        ]

    def __str__(self) -> str:
        return f"Entry {self.number}"

    def take_last_position(self) -> None:
        self.position = str(self.number).zfill(POSITION_DIGITS)

    def follow(self, position: str) -> None:
        """Counting down puts it straight after, ahead of anything inserted there before."""
        self.position = position + self._countdown()

    def follow_in_batch(self, position: str, batch: "Entry", order: int) -> None:
        """Of several that are inserted at once, those at one position keep their order."""
        self.position = position + batch._countdown() + str(order).zfill(POSITION_DIGITS)

    def _countdown(self) -> str:
        return str(10**POSITION_DIGITS - 1 - self.number)

    @property
    def author(self) -> str:
        who = str(self.member) if self.member else "Scarbook"
        if self.kind == EntryKind.CLOCK:
            return "The clock"
        verb = "agreed" if self.member and not self.member.is_staff else "approved"
        return f"{self.asked_by}, {verb} by {who}" if self.asked_by else who


class Step(AppendOnly):
    """One command's effect on one character. At each place, the newest step is in force."""

    class Edit(models.TextChoices):
        VOIDED = "voided"
        # It no longer applied once something before it was corrected.
        DROPPED = "dropped"
        AMENDED = "amended"
        # The entry was retargeted to her.
        ADDED = "added"
        INSERTED = "inserted"
        RESTORED = "restored"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="steps")
    # The entry that gave the command. It differs from `entry` when a correction re-ran it.
    source = models.ForeignKey(Entry, models.CASCADE, related_name="outcomes")
    character = models.ForeignKey(Character, models.CASCADE, related_name="steps", db_index=False)
    place = models.PositiveIntegerField()
    # None for the step that made the character, which is never re-run.
    command = DocumentField(null=True)
    # The command is struck out. Its notes are kept, to say what it had been.
    void = models.BooleanField(default=False)
    # What a correction did to the command. Empty when it was first played, or only re-run.
    edit = models.CharField(max_length=8, choices=Edit, blank=True)
    # Both None when nothing changed.
    before = DocumentField(null=True)
    after = DocumentField(null=True)
    stored_notes = DocumentField(null=True)
    stored_scars = DocumentField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["character", "place"]),
            models.Index(
                fields=["character"],
                condition=models.Q(stored_scars__isnull=False),
                name="steps_with_scars",
            ),
        ]

    def __str__(self) -> str:
        return f"Step {self.place} of {self.character}"

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        return codec.load(self.stored_notes, tuple[Note, ...]) if self.stored_notes else ()
