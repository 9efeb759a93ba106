from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils.crypto import get_random_string

from larp.models.character import Character
from larp.models.scar import DEATH, BattleScar

# No letter that can be misread as another. Twelve of these are 59 bits.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CODE_LENGTH = 12


def new_code() -> str:
    return get_random_string(CODE_LENGTH, CODE_ALPHABET)


def printed(code: str) -> str:
    return "-".join(code[start : start + 4] for start in range(0, CODE_LENGTH, 4))


def bare(typed: str) -> str:
    return "".join(letter for letter in typed.upper() if letter.isalnum())


class Cards(models.Manager["Card"]):
    def valid(self) -> models.QuerySet["Card"]:
        """A retired character's works only if she died, and then opens her memorial."""
        return self._valid.all()

    @cached_property
    def _valid(self) -> models.QuerySet["Card"]:
        """Built once and never run, since building it costs more than running a copy."""
        deaths = BattleScar.objects.filter(grade=DEATH, vanished=False, revived=False)
        died = models.Exists(deaths.filter(character=models.OuterRef("character")))
        return self.filter(models.Q(character__retired=False) | died)

    def typed(self, code: str) -> "Card | None":
        return self.valid().select_related("character__chronicle").filter(code=bare(code)).first()


class Card(models.Model):
    """Whoever holds it plays the character. Replacing it deletes this row and makes another."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="card")
    # Kept readable, so that the card can be printed again.
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    # A phone has taken it, so its player can be asked things.
    used = models.BooleanField(default=False)

    objects = Cards()

    def __str__(self) -> str:
        return f"Card for {self.character}"

    def get_absolute_url(self) -> str:
        return reverse("use_card", args=[self.code])

    @property
    def printed_code(self) -> str:
        return printed(self.code)
