from collections.abc import Iterable
from dataclasses import asdict
from functools import cached_property
from typing import cast
from uuid import uuid4

from django.db import models
from django.urls import reverse

from larp.models.chronicle import Chronicle, InChronicle
from larp.models.declaration import Declaration
from larp.models.document import DocumentField
from larp.models.member import Member
from larp.models.scene import Scene
from larp.text.names import natural
from rules.core import codec
from rules.core.display import Description
from rules.core.presets import Item
from rules.core.system import State
from rules.parts.turns import TakesTurns, Turn

LONGEST_NOTE = 2000


class Reveal(models.TextChoices):
    """What the other players in her scene see of a character."""

    HIDDEN = "hidden", "Hidden"
    NAME = "name", "Name only"
    WORDS = "words", "State in words"
    TRACK = "track", "Full track"


class Side(models.TextChoices):
    ALLIES = "allies"
    FOES = "foes"
    NEUTRAL = "neutral"


class Characters(models.QuerySet["Character"]):
    def on_roster(self) -> "Characters":
        """Neither the retired nor minor NPCs."""
        return self.filter(retired=False, copy_of="")


class Character(InChronicle):
    """Only larp.play writes these rows."""

    chronicle = models.ForeignKey(Chronicle, models.CASCADE, related_name="characters")
    name = models.CharField(max_length=120)
    player = models.ForeignKey(Member, models.RESTRICT, null=True, related_name="characters")
    pack = models.CharField(max_length=80, blank=True)
    tribe = models.CharField(max_length=80, blank=True)
    auspice = models.CharField(max_length=80, blank=True)
    npc = models.BooleanField("NPC", default=False)
    retired = models.BooleanField(default=False)
    # Set for a minor NPC: the name that her copies share, and her number among them.
    copy_of = models.CharField(max_length=120, blank=True)
    copy_number = models.PositiveIntegerField(default=0)
    # When she checked in, or was ticked or seated. Ending the night clears it.
    arrived_at = models.DateTimeField(null=True)
    # A visitor; the chronicle that her papers came from; and the UUID of her latest Stay.
    guest = models.BooleanField(default=False)
    home = models.CharField(max_length=80, blank=True)
    stay = models.UUIDField(null=True)

    stored_state = DocumentField()
    # How many places her history has, and the chronicle's revision when she last changed.
    places = models.PositiveIntegerField(default=0)
    revision = models.PositiveBigIntegerField(default=0)
    # For her sheet: the newest step with something to say, and the one that her player may undo.
    last_step = models.ForeignKey("Step", models.SET_NULL, null=True, related_name="+")
    own_step = models.ForeignKey("Step", models.SET_NULL, null=True, related_name="+")
    # Its amounts, author and time, to notice two people entering one hit.
    last_hit = DocumentField(null=True)
    # For her player: the round in which hits were last credited to her, and on whom.
    blows = DocumentField(null=True)
    # The last that was made for her. It names its round, so nothing has to clear it.
    stored_declaration = DocumentField(null=True)

    scene = models.ForeignKey(Scene, models.RESTRICT, null=True, related_name="cast")
    # How much of the real time that her scene has run is in her state. The rest changes nothing
    # but her countdowns, and is settled when she is next touched.
    ran = models.PositiveBigIntegerField(default=0)
    position = models.PositiveIntegerField(default=0)
    reveal = models.CharField(max_length=6, choices=Reveal, default=Reveal.NAME)
    alias = models.CharField(max_length=80, blank=True)
    # Empty until a storyteller chooses one.
    side = models.CharField(max_length=7, choices=Side, blank=True)
    # What other players' pages call her. It is new with each disguise, so it gives nothing away.
    seat = models.UUIDField(default=uuid4)
    # While she lies hidden with an encounter: its name, and what revealing it will show of her.
    ambush = models.CharField(max_length=80, blank=True)
    reveal_as = models.CharField(max_length=6, choices=Reveal, blank=True)

    # From her stat block, for staff. Each attack is like an item on the list of weapons.
    attacks = DocumentField(default=list)
    note = models.TextField(max_length=LONGEST_NOTE, blank=True)

    objects = Characters.as_manager()

    class Meta(InChronicle.Meta):
        indexes = [models.Index(fields=["chronicle", "revision"])]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.chronicle_id, self.uuid])

    @property
    def sheet_url(self) -> str:
        return reverse("sheet", args=[self.chronicle_id, self.uuid])

    @property
    def player_name(self) -> str:
        return self.player.name if self.player else ""

    @property
    def lineage(self) -> str:
        return " · ".join(filter(None, [self.tribe, self.auspice, self.pack]))

    @property
    def column_labels(self) -> dict[str, str]:
        """What her kind calls a pack, a tribe and an auspice, if it has them."""
        labels = asdict(self.chronicle.system.lineage_of(self.state))
        return {column: label for column, label in labels.items() if label}

    @property
    def minor(self) -> bool:
        return bool(self.copy_of)

    @property
    def here(self) -> bool:
        return self.chronicle.counts_as_here(self.arrived_at)

    @property
    def visiting(self) -> str:
        return f"guest from {self.home}" if self.home else "guest" * self.guest

    @property
    def shown_name(self) -> str:
        return self.alias or self.name

    @property
    def hidden(self) -> bool:
        return self.reveal == Reveal.HIDDEN

    @property
    def on_side(self) -> Side:
        return Side(self.side or (Side.FOES if self.npc else Side.ALLIES))

    @property
    def lag(self) -> int:
        """Seconds of real time that have yet to go into her state."""
        return self.scene.moment.ran - self.ran if self.scene else 0

    @cached_property
    def state(self) -> State:
        return codec.load(self.stored_state, self.chronicle.system.state_type)

    @property
    def turn(self) -> Turn | None:
        """None outside a fight, and with turns off."""
        return cast(TakesTurns, self.state).turn if self.chronicle.keeps_turns else None

    @cached_property
    def declaration(self) -> Declaration | None:
        stored = self.stored_declaration
        return codec.load(stored, Declaration) if stored else None

    def last_declared(self, scene: Scene) -> Declaration | None:
        return self.declaration and self.declaration.latest_in(scene)

    @property
    def own_attacks(self) -> list[Item]:
        return self.chronicle.attacks_of(self.state, self.attacks)

    def attack_lines(self) -> list[str]:
        return self.chronicle.attacks_in_words(self.own_attacks)

    def describe(self, *, staff: bool = True, round: int | None = None) -> Description:
        chronicle = self.chronicle
        return chronicle.system.describe(self.state, chronicle.house, staff=staff, round=round)


def npcs_last(characters: Iterable[Character]) -> list[Character]:
    """Players' characters by name, and then NPCs by name."""
    return sorted(characters, key=lambda each: (each.npc, natural(each.name), each.pk))
