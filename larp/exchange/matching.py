"""Which character on the roster each row of a file is, or may be."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from difflib import SequenceMatcher
from functools import cached_property

from django.contrib.humanize.templatetags.humanize import ordinal

from larp.exchange.choices import Suggestion
from larp.exchange.found import FileError, Reading
from larp.exchange.previous_imports import PreviousImports
from larp.exchange.spreadsheets.columns import is_yes
from larp.models import Character, Chronicle
from larp.play.roster.namesakes import name_key
from rules.core.spreadsheets import bare

ALIKE = 0.8
MOST_SUGGESTIONS = 3
# Unmatched rows times unmatched characters or scars, past which nothing is suggested.
MOST_COMPARISONS = 100_000


def key_of(name: str) -> str:
    """What cannot print may have stood between two spaces."""
    return " ".join(name_key(name).split())


def alike(one: str, other: str) -> bool:
    """A slip, an accent, or a word more or less."""
    shorter, longer = sorted((set(re.findall(r"\w+", n.casefold())) for n in (one, other)), key=len)
    letters = SequenceMatcher(None, bare(one), bare(other))
    close = letters.quick_ratio() >= ALIKE and letters.ratio() >= ALIKE
    return bool(shorter) and (shorter <= longer or close)


class CharacterMatcher:
    def __init__(
        self,
        chronicle: Chronicle,
        reading: Reading,
        previous: PreviousImports,
        taken: Mapping[str, str],
    ) -> None:
        self.chronicle, self.reading, self.previous = chronicle, reading, previous
        self.roster: list[Character] = []
        if chronicle.pk:
            known = chronicle.characters.filter(copy_of="").select_related("player")
            self.roster += known.order_by("guest", "retired", "npc", "id")
        self.keys = [key_of(found.name) for found in reading.rows]
        self.guests = [is_yes(found.cells.get("guest", "")) for found in reading.rows]
        first: dict[tuple[str, bool], int] = {}
        people = zip(self.keys, self.guests, strict=True)
        # For each row, the first that names the same person.
        self.first_row = [first.setdefault(who, number) for number, who in enumerate(people)]
        self.called = self._by(lambda character: [character.name])
        self.filed = self._by(lambda character: previous.values_for(character).names)
        self.once_called = self._by(previous.former_names)
        self.matched: dict[int, Character] = {}
        self.claimed: set[int] = set()

        by_uuid = {str(character.uuid): character for character in self.roster}
        self._claim(
            lambda n, _: [by_uuid[uuid]] if (uuid := taken.get(self.place(n))) in by_uuid else []
        )
        self.chosen = set(self.matched)
        if reading.is_scar_log:
            self._claim(lambda n, _: bearers if len(bearers := self._bearers(n)) == 1 else [])
        else:
            # A name that files use for one character may since have been given to another.
            self._claim(lambda _, key: [] if self.filed[key] else self.called[key])
            self._claim(lambda _, key: [c for c in self.filed[key] if key_of(c.name) == key])
            self._claim(lambda _, key: self.filed[key])
            self._claim(lambda _, key: self.called[key])
        self.free = [each for each in self.roster if each.pk not in self.claimed]
        self._suggested: dict[str, list[Suggestion]] = {}
        self._places = len({self.place(n) for n in range(len(self.keys)) if n not in self.matched})

    def place(self, number: int) -> str:
        """In a scar log, all the rows of one name are matched at once."""
        return str(self.first_row[number] if self.reading.is_scar_log else number)

    def check_may_be_new(self, number: int) -> None:
        if self.reading.is_scar_log:
            fault = (
                "Several characters have" if self._bearers(number) else "Nobody on the roster has"
            )
            raise FileError(f"{fault} that name.")
        if (first := self.first_row[number]) != number:
            raise FileError(f"{self.reading.rows[first].where} has the same name.")

    def suggestions(self, number: int) -> list[Suggestion]:
        place = self.place(number)
        if number in self.chosen:
            return [self._suggest(place, self.matched[number], taken=True)]
        if number in self.matched or self._places * len(self.free) > MOST_COMPARISONS:
            return []
        if place not in self._suggested:
            free = self._open_to(number, self.free)
            likely = [c for c in free if self._has_her_scar(number, c)]
            likely = likely or [c for c in free if self._may_be(number, c)]
            self._suggested[place] = [self._suggest(place, c) for c in likely[:MOST_SUGGESTIONS]]
        return self._suggested[place]

    def warnings(self, number: int) -> list[str]:
        character, called = self.matched.get(number), self.called[self.keys[number]]
        namesakes = self._open_to(number, called)
        name = self.reading.rows[number].name
        if character in namesakes and len(namesakes) > 1:
            return [
                f"{len(namesakes)} characters on the roster are called {name}. "
                f"This is the one {_which(character, namesakes)}."
            ]
        if namesakes and character not in namesakes:
            return [f"Another character on the roster is called {name}."]
        if character is None and any(each.guest and not each.retired for each in called):
            return [f"A guest here is also called {name}."]
        return []

    def _by(self, names: Callable[[Character], Iterable[str]]) -> dict[str, list[Character]]:
        found = defaultdict(list)
        for character in self.roster:
            for key in set(map(key_of, names(character))):
                found[key].append(character)
        return found

    def _claim(self, among: Callable[[int, str], list[Character]]) -> None:
        """Namesakes in a roster are matched in order. A scar log names a character many times."""
        for number, key in enumerate(self.keys):
            free = (
                c for c in self._open_to(number, among(number, key)) if c.pk not in self.claimed
            )
            if number not in self.matched and (character := next(free, None)):
                self.matched[number] = character
                if not self.reading.is_scar_log:
                    self.claimed.add(character.pk)

    def _open_to(self, number: int, characters: Iterable[Character]) -> list[Character]:
        """A guest is someone else's character, so a row is hers only if it says that it is."""
        if "guest" in self.reading.rows[number].cells:
            return [each for each in characters if each.guest == self.guests[number]]
        return [each for each in characters if not each.guest or self._came_in_a_file(each)]

    def _came_in_a_file(self, guest: Character) -> bool:
        """She was imported as anyone is, and ticked as a guest afterwards."""
        said = self.previous.values_for(guest).by_each
        return not (guest.home or guest.retired) and any(not each.get("guest") for each in said)

    def _bearers(self, number: int) -> list[Character]:
        key = self.keys[number]
        now = self._open_to(number, dict.fromkeys(self.called[key] + self.filed[key]))
        return now or self._open_to(number, self.once_called[key])

    def _has_her_scar(self, number: int, character: Character) -> bool:
        """One that Scarbook wrote into the file, which tells who she is under any new name."""
        ids = (cells["id"] for cells in self.reading.rows[number].scars if "id" in cells)
        return any(self._scarred.get(each) == character.pk for each in ids)

    @cached_property
    def _scarred(self) -> dict[str, int]:
        return {each: s.character_id for s in self.chronicle.scars.all() for each in s.ids}

    def _may_be(self, number: int, character: Character) -> bool:
        found, said = self.reading.rows[number], self.previous.values_for(character)
        player = found.cells.get("player", "").casefold()
        if player and player == said.values.get("player"):
            return True
        names = {character.name, *said.names, *self.previous.former_names(character)}
        return any(alike(found.name[:120], name) for name in names)

    def _suggest(self, place: str, character: Character, taken: bool = False) -> Suggestion:
        namesakes = self.called[key_of(character.name)]
        which = f", {_which(character, namesakes)}" if len(namesakes) > 1 else ""
        return Suggestion(place, str(character.uuid), character.name + which, taken)


def _which(character: Character, namesakes: list[Character]) -> str:
    if character.player_name:
        return f"played by {character.player_name}"
    return f"made {ordinal(sum(each.pk <= character.pk for each in namesakes))}"
