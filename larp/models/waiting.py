from collections.abc import Sequence
from functools import cached_property
from typing import cast

from django.db import models

from larp.models.character import Character, Reveal
from larp.models.chronicle import A_UUID, Chronicle, InChronicle, PlayerEntries
from larp.models.document import DocumentField
from larp.models.journal import Entry
from larp.models.member import Member
from larp.models.scene import Scene
from rules.commands import Command
from rules.core import codec
from rules.parts.challenges import Challenge
from rules.parts.preparing import doer_of


class WaitingCommands(models.QuerySet["WaitingCommand"]):
    def undecided(self) -> "WaitingCommands":
        return self.filter(status=WaitingCommand.Status.WAITING)

    def duels(self) -> "WaitingCommands":
        return self.exclude(stage="")


class WaitingCommand(InChronicle):
    """A player's request, or anyone's late tap. It changes nothing until a storyteller decides.

    A duel is a challenge that a player entered, which the defender's player may settle instead.
    """

    class Status(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        # What it asked was settled in some other way first.
        OVERTAKEN = "overtaken"

    class Stage(models.TextChoices):
        """How far a duel has got with its defender."""

        ASKED = "asked"
        UNASKED = "unasked"
        AGREED = "agreed"
        DISPUTED = "disputed"

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="waiting")
    key = models.CharField(max_length=64)
    member = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    asker = models.ForeignKey(Character, models.CASCADE, related_name="+")
    target = models.ForeignKey(Character, models.CASCADE, related_name="+")
    # The target as the asker knew her, since she may be in disguise.
    target_name = models.CharField(max_length=120)
    label = models.CharField(max_length=700)
    command = DocumentField()
    # Set when the request is to undo the entry that gave the command.
    undoes = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    reason = models.TextField(blank=True)
    # For a late tap: the scene, fight and round in which it was made.
    scene = models.ForeignKey(Scene, models.CASCADE, null=True, related_name="+")
    fight = models.IntegerField(null=True)
    round = models.IntegerField(null=True)
    made_at = models.DateTimeField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    # The storyteller's answer is still on the asker's sheet.
    unread = models.BooleanField(default=False)
    # For a duel only: its stage, the asker as the target knew her, and whether it has a double.
    stage = models.CharField(max_length=8, choices=Stage, blank=True)
    asker_name = models.CharField(max_length=120, blank=True)
    echo = models.BooleanField(default=False)
    # For a duel that came in time: the number of the entry that made it late.
    late_since = models.PositiveBigIntegerField(null=True)

    objects = WaitingCommands.as_manager()

    # Set by `name_doers`. It is a true name, so only staff may read it.
    doer_name = ""

    class Meta(InChronicle.Meta):
        constraints = [
            *InChronicle.Meta.constraints,
            models.UniqueConstraint(fields=["chronicle", "key", "target"], name="a_key_waits_once"),
        ]
        indexes = [models.Index(fields=["chronicle", "status"])]

    def __str__(self) -> str:
        return self.label

    @cached_property
    def asked(self) -> Command:
        return codec.load_command(self.command, self.chronicle.system)

    @property
    def question(self) -> str:
        """The one that it answers and holds open, if it came in time."""
        return "" if self.scene_id or self.undoes_id else self.asked.question

    @property
    def can_withdraw(self) -> bool:
        """Not a result of chance, or she could report another in its place."""
        return bool(self.undoes_id) or not self.asked.by_chance

    @property
    def waits(self) -> bool:
        return self.status == self.Status.WAITING

    @property
    def challenge(self) -> Challenge:
        """Of a duel."""
        return cast(Challenge, self.asked)

    @property
    def is_answered(self) -> bool:
        return self.stage in (self.Stage.AGREED, self.Stage.DISPUTED)

    @property
    def asks_defender(self) -> bool:
        return (
            self.waits
            and self.stage == self.Stage.ASKED
            and Reveal.HIDDEN not in (self.asker.reveal, self.target.reveal)
            and self.chronicle.player_entries != PlayerEntries.OFF
        )

    @property
    def is_quiet(self) -> bool:
        """It merely waits for a player, and needs nothing of a storyteller."""
        return self.asks_defender and not (self.scene_id or self.echo)


def name_doers(chronicle: Chronicle, rows: Sequence[WaitingCommand]) -> None:
    """The attacker or healer of each, in one query."""
    doers = {row: uuid for row in rows if A_UUID.fullmatch(uuid := doer_of(row.asked))}
    if not doers:
        return
    found = chronicle.characters.filter(uuid__in=doers.values()).values_list("uuid", "pk", "name")
    named = {str(uuid): (pk, name) for uuid, pk, name in found}
    for row, uuid in doers.items():
        pk, name = named.get(uuid, (None, ""))
        # Whoever asks is named already.
        row.doer_name = "" if pk == row.asker_id else name
