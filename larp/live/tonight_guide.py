"""A new chronicle's first steps. Each is ticked by what has happened, whoever did it."""

from dataclasses import dataclass

from larp.history.steps import played_in
from larp.models import Card, Chronicle
from larp.play.roster.cards import FIRST_PRINTING


@dataclass(frozen=True)
class Guide:
    chronicle_id: int
    characters: int
    players_characters: int
    has_printed: bool
    cards_used: int
    has_scene: bool
    # The board of a scene that is running, with nobody from the roster in it yet.
    board: str

    @property
    def next_step(self) -> str:
        """Cards and phones are optional: to do a later step is to skip them."""
        if not self.players_characters:
            return "characters"
        if self.board:
            return "cast"
        if self.cards_used or self.has_scene:
            return "scene"
        return "phones" if self.has_printed else "cards"


def is_needed(chronicle: Chronicle) -> bool:
    """Until a character from the roster has been in a scene."""
    scenes = list(chronicle.scenes.values_list("pk", flat=True))
    return not played_in(scenes).filter(character__copy_of="").exists()


def read(chronicle: Chronicle) -> Guide:
    roster = chronicle.characters.on_roster()
    running = chronicle.scenes.filter(ended_at=None).order_by("id").last()
    return Guide(
        chronicle_id=chronicle.pk,
        characters=roster.count(),
        players_characters=roster.filter(npc=False).count(),
        has_printed=chronicle.entries.filter(key=FIRST_PRINTING).exists(),
        cards_used=Card.objects.filter(character__in=roster, used=True).count(),
        has_scene=chronicle.scenes.exists(),
        board=running.get_absolute_url() if running else "",
    )
