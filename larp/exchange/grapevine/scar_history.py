"""A chronicle's scars, with what each has been called. A trait may be from any earlier day."""

from collections import defaultdict

from larp.exchange.grapevine.spelling import key_of
from larp.exchange.previous_imports import PreviousImports
from larp.models import BattleScar, Character, Chronicle, Review, ScarEdit


class ScarHistory:
    def __init__(self, chronicle: Chronicle, previous: PreviousImports) -> None:
        self._previous = previous
        self._scars = defaultdict[int, list[BattleScar]](list)
        for scar in chronicle.scars.order_by("gained_at", "id"):
            self._scars[scar.character_id].append(scar)
        self._former_names = defaultdict[int, list[str]](list)
        self._came_back: set[int] = set()
        self._approved: set[int] = set()
        edits = ScarEdit.objects.filter(scar__chronicle=chronicle)
        for pk, changes in edits.values_list("scar", "changes"):
            if "name" in changes:
                self._former_names[pk].append(changes["name"][0])
            if Review.APPROVED in changes.get("review", ()):
                self._approved.add(pk)
            if any(changes.get(each) == [True, False] for each in ("voided", "healed", "vanished")):
                self._came_back.add(pk)

    def scars_of(self, character: Character) -> list[BattleScar]:
        return [scar for scar in self._scars[character.pk] if not scar.is_death]

    def deaths_of(self, character: Character) -> list[BattleScar]:
        return [scar for scar in self._scars[character.pk] if scar.is_death]

    def was_called(self, scar: BattleScar, name: str) -> bool:
        names = *self._former_names[scar.pk], *self._previous.values_for(scar).names
        return key_of(name) in map(key_of, filter(None, names))

    def was_approved(self, scar: BattleScar) -> bool:
        return scar.pk in self._approved

    def came_back(self, scar: BattleScar) -> bool:
        """After it was voided, healed or corrected away."""
        return scar.pk in self._came_back

    def has_died(self, character: Character) -> bool:
        """The death is confirmed, and no admin has voided it."""
        latest = [death for death in self.deaths_of(character) if not death.vanished][-1:]
        return character.state.dead and not any(death.voided for death in latest)
