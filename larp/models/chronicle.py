import re
from collections.abc import Collection, Iterable, Mapping
from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone

from larp.models.document import DocumentField
from rules import SYSTEMS
from rules.core import codec
from rules.core.fields import Field, suited_to
from rules.core.outcome import Note
from rules.core.presets import Item, PresetList, StoredLists
from rules.core.system import State, System, Words
from rules.core.topics import Topic

if TYPE_CHECKING:
    from larp.models.character import Character
    from larp.models.night import Night

# A game that runs past midnight belongs to the evening on which it began.
SMALL_HOURS = timedelta(hours=6)
# Whoever checks in longer than this before a night opens was at home.
EARLIEST_ARRIVAL = timedelta(hours=6)
# In place of a rule system's key, until all of an imported chronicle's rows are in.
UNFINISHED = ""
A_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class PlayerEntries(models.TextChoices):
    AT_ONCE = "at_once", "Apply at once"
    WAIT = "wait", "Wait for approval"
    OFF = "off", "Are off: players only watch"


class _ReadLists(NamedTuple):
    stored: StoredLists
    corrected: StoredLists
    # By each list's key, as they are asked for.
    indexes: dict[str, Mapping[str, Item]]


class Chronicle(models.Model):
    name = models.CharField(max_length=80)
    system_key = models.CharField(max_length=30)
    time_zone = models.CharField(max_length=64, default="UTC")
    stored_house = DocumentField()
    # Only the lists that have been edited, such as weapons, by the system's key for each.
    stored_presets = DocumentField(default=dict)
    player_entries = models.CharField(
        max_length=10, choices=PlayerEntries, default=PlayerEntries.AT_ONCE
    )
    is_demo = models.BooleanField(default=False)
    # Raised by every write.
    revision = models.PositiveBigIntegerField(default=0)
    # The last revision that changed a cast, a setting, the past or anyone's access.
    epoch = models.PositiveBigIntegerField(default=0)

    _read_lists: _ReadLists | None = None

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("chronicle", args=[self.pk])

    @property
    def system(self) -> System[State, Any]:
        return SYSTEMS[self.system_key]

    @property
    def words(self) -> Words:
        return self.system.words

    def pack_label(self, characters: Collection["Character"]) -> str:
        """Such as "Pack or coterie". Those who have none count only if nobody has one."""
        counted = [each for each in characters if each.pack] or characters
        used = {self.system.lineage_of(each.state).pack for each in counted} or {self.words.pack}
        in_order = sorted(used, key=lambda word: (word != self.words.pack, word))
        return " or ".join(in_order).capitalize()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def day_of(self, when: datetime) -> date:
        """The day of the game that was being played then."""
        return (when.astimezone(self.zone) - SMALL_HOURS).date()

    def start_of(self, day: date) -> datetime:
        return datetime.combine(day, time(), self.zone) + SMALL_HOURS

    @cached_property
    def open_night(self) -> "Night | None":
        return self.nights.filter(ended_at=None).first()

    def counts_as_here(self, arrived_at: datetime | None) -> bool:
        """With no night open, whether that arrival would count if one opened now."""
        if arrived_at is None:
            return False
        opening = self.open_night.opened_at if self.open_night else timezone.now()
        return opening - arrived_at <= EARLIEST_ARRIVAL

    @property
    def own_house(self) -> Any:
        """What its admins set."""
        stored = codec.load(self.stored_house, self.system.house_type)
        return self.system.houses.corrected(stored) if self.system.houses else stored

    @property
    def own_lists(self) -> StoredLists:
        return self._lists().corrected

    def _lists(self) -> _ReadLists:
        """Kept until the column is replaced, as it is by every edit and every fresh read."""
        stored, houses = self.stored_presets, self.system.houses
        if self._read_lists is None or self._read_lists.stored is not stored:
            corrected = houses.corrected_lists(stored, self.stored_house["v"]) if houses else stored
            self._read_lists = _ReadLists(stored, corrected, {})
        return self._read_lists

    @cached_property
    def house(self) -> Any:
        """As the rules are given it, and as each entry stores it."""
        houses = self.system.houses
        return houses.with_lists(self.own_house, self.own_lists) if houses else self.own_house

    def store_rules(self, house: Any = None, lists: StoredLists | None = None) -> None:
        """Both are written, so that neither stays in an earlier format."""
        self.stored_presets = self.own_lists if lists is None else lists
        self.stored_house = codec.dump(house or self.own_house)
        self.save(update_fields=["stored_house", "stored_presets"])
        vars(self).pop("house", None)

    @property
    def keeps_turns(self) -> bool:
        return bool(self.system.turns and self.house.turns)

    @property
    def plays_challenges(self) -> bool:
        return bool(self.system.challenges and self.house.challenges)

    def sheets_in_use(self) -> list[tuple[str, State]]:
        """By name: everyone on the roster or in a scene, and its own stat blocks. Two queries."""
        present = models.Q(retired=False, copy_of="") | models.Q(scene__isnull=False)
        characters, blocks = self.characters.filter(present), self.blocks.filter(suggested=False)
        found = [(each.copy_of or each.name, each.state) for each in characters.order_by("pk")]
        return found + [(each.name, each.new_state()) for each in blocks]

    def fields_in_use(self, fields: Iterable[Field]) -> tuple[Field, ...]:
        """Without the fields and the options that none of those sheets has a use for."""
        return suited_to([state for _, state in self.sheets_in_use()], fields)

    def topics(self, states: Collection[Any]) -> list[Topic]:
        """The rules of characters with those states. With none of them, everyone's."""
        topics = self.system.topics(self.house)
        return [topic for topic in topics if not states or any(map(topic.suits, states))]

    def topics_on(self, subjects: str, states: Collection[Any] = ()) -> list[Topic]:
        """Several subjects have commas between them."""
        topics, wanted = self.topics(states), subjects.split(",")
        return list(dict.fromkeys(t for each in wanted for t in topics if each in t.subjects))

    def names_in(self, notes: Iterable[Note]) -> dict[str, str]:
        """The attackers, healers and others whom the notes name by UUID. They are for staff."""
        values = {value for note in notes for value in note.values.values()}
        named = [value for value in values if isinstance(value, str) and A_UUID.fullmatch(value)]
        found = self.characters.filter(uuid__in=named).values_list("uuid", "name") if named else ()
        return {str(uuid): name for uuid, name in found}

    def preset_list(self, key: str) -> PresetList | None:
        return next((each for each in self.system.presets if each.key == key), None)

    def listed_scars(self, grade: str | None = None) -> dict[str, Item]:
        """Those of that grade. Any suits a scar that is only named, and leaves it so."""
        rules = self.system.scars
        listed = self.preset_list(rules.list_key)
        items = self.presets(listed) if listed else {}
        if rules.only_named(self.house) if grade is None else grade and grade == rules.ungraded:
            return {name: {**item, "grade": rules.ungraded} for name, item in items.items()}
        return {name: item for name, item in items.items() if grade in (None, item["grade"])}

    def listed_scar(self, name: str) -> Item | None:
        listed = self.preset_list(self.system.scars.list_key)
        return self.index(listed).get(listed.match(name)) if listed and name else None

    @property
    def weapon_list(self) -> PresetList:
        (found,) = (
            each for each in self.system.presets if each.key == self.system.controls.weapons
        )
        return found

    def damaging_weapons(self) -> list[Item]:
        """In the list's order. Any other only adds traits."""
        return list(filter(self.weapon_list.summary, self.presets(self.weapon_list).values()))

    def weapons_of(self, state: State) -> tuple[Item, ...]:
        """Those on her sheet. One that the list lacks may have only its name."""
        rules = self.system.weapons
        return rules.carried(state, self.index(self.weapon_list)) if rules else ()

    def attacks_of(self, state: State, from_block: Iterable[Item] = ()) -> list[Item]:
        """What she can hit with, besides what anyone can."""
        return [*from_block, *filter(self.weapon_list.summary, self.weapons_of(state))]

    def attacks_in_words(self, attacks: Iterable[Item]) -> list[str]:
        weapons = self.weapon_list
        return [f"{each[weapons.naming]}: {weapons.in_full(each)}" for each in attacks]

    def presets(self, preset_list: PresetList) -> dict[str, Item]:
        """By name, in the chronicle's order."""
        return preset_list.items(self.own_lists)

    def index(self, preset_list: PresetList) -> Mapping[str, Item]:
        lists = self._lists()
        if preset_list.key not in lists.indexes:
            lists.indexes[preset_list.key] = preset_list.index(lists.corrected)
        return lists.indexes[preset_list.key]


class InChronicle(models.Model):
    """The UUID is unique only in its chronicle, so that a copy can sit beside its original."""

    uuid = models.UUIDField(default=uuid4, editable=False)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(
                fields=["chronicle", "uuid"], name="%(class)s_uuid_in_chronicle"
            )
        ]
