"""One character's sheet and state."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Literal, get_args

from rules.core.presets import plain
from rules.core.working import Working
from rules.minds_eye.house import House
from rules.minds_eye.track import STANDARD_TRACK, Severity, ending_in_torpor, severities
from rules.minds_eye.vampire import generations
from rules.parts.pools import Name, left
from rules.parts.turns import Turn
from rules.wod.garou import Breed, Form, is_natural

ROUND_SECONDS = 6
# A countdown "to the end of the next round" sees two rounds end: this one, and the next.
THROUGH_NEXT_ROUND = 2

POOLS: tuple[Name, ...] = ("rage", "gnosis", "willpower", "blood")
# Stands for each trait that a sheet counts but does not name.
UNNAMED_TRAIT = "a trait"

Layer = Literal["barrier", "clothing"]
Lasts = Literal["once", "rounds", "scene", "night", "ended", "always"]
Category = Literal["physical", "social", "mental"]
CATEGORIES: tuple[Category, ...] = get_args(Category)
# All that is listed by name, and spent one at a time.
Listed = Literal["physical", "social", "mental", "abilities", "luck"]
SPENT: dict[Listed, str] = {
    "physical": "traits_spent",
    "social": "social_spent",
    "mental": "mental_spent",
    "abilities": "abilities_spent",
    "luck": "luck_spent",
}
# The Merits that give retests: the first once a night, and the second until it is refreshed.
LUCK, LUCKY = "Luck", "Lucky"
RETESTS = {LUCK: 1, LUCKY: 3}


@dataclass(frozen=True)
class Sheet:
    kind: Literal["shifter", "human", "ghoul", "vampire", "other"] = "shifter"
    breed: Breed = "homid"
    # What a Fera calls her breed, such as Suchid.
    breed_name: str = ""
    human_biology: bool = False
    regenerates: bool = False
    track: tuple[str, ...] = STANDARD_TRACK
    extra_healthy: int = 0
    # None is untracked, which is not zero.
    rage: int | None = None
    gnosis: int | None = None
    willpower: int | None = None
    # All are kept, so that a change to the chronicle's Stamina list reaches every sheet.
    physical_traits: tuple[str, ...] | None = None
    # How many she has, where fewer or none are named.
    trait_count: int | None = None
    known_gifts: tuple[str, ...] | None = None
    # A vampire's. Each of the first two wins over what her generation gives.
    blood: int | None = None
    blood_a_round: int | None = None
    generation: int | None = None
    never_scars: bool = False
    minor: bool = False
    rank: str = ""
    # Each is a name for every trait, or how many she has.
    social_traits: tuple[str, ...] | int | None = None
    mental_traits: tuple[str, ...] | int | None = None
    # A name for every level.
    abilities: tuple[str, ...] | None = None
    negative_traits: tuple[str, ...] | None = None
    merits: tuple[str, ...] | None = None
    flaws: tuple[str, ...] | None = None
    # Each names an item of the chronicle's list, or has figures of its own in brackets.
    weapons: tuple[str, ...] | None = None
    armor: tuple[str, ...] | None = None
    # Powers that are always on, such as Mettle, add no box to it.
    track_is_whole: bool = True

    @property
    def most_blood(self) -> int | None:
        by_table = self.generation and generations.row(self.generation).blood
        return by_table if self.blood is None else self.blood

    @property
    def most_blood_a_round(self) -> int | None:
        by_table = self.generation and generations.row(self.generation).blood_a_round
        return by_table if self.blood_a_round is None else self.blood_a_round

    @cached_property
    def traits(self) -> tuple[str, ...] | None:
        if self.trait_count is None:
            return self.physical_traits
        named = self.physical_traits or ()
        return named + (UNNAMED_TRAIT,) * (self.trait_count - len(named))

    def listed(self, kind: Listed) -> tuple[str, ...] | None:
        """None is untracked."""
        match kind:
            case "physical":
                return self.traits
            case "abilities":
                return self.abilities
            case "luck":
                return self._luck
        given = self.social_traits if kind == "social" else self.mental_traits
        return None if given is None else by_name(given)

    @cached_property
    def _luck(self) -> tuple[str, ...] | None:
        merits = set(map(plain, self.merits or ()))
        retests = ((name,) * count for name, count in RETESTS.items() if plain(name) in merits)
        return sum(retests, ()) or None


def by_name(traits: tuple[str, ...] | int) -> tuple[str, ...]:
    return (UNNAMED_TRAIT,) * traits if isinstance(traits, int) else traits


@dataclass(frozen=True)
class Armor:
    name: str
    layer: Layer
    rating: int
    left: int
    from_sheet: bool = False


@dataclass(frozen=True)
class LevelGift:
    name: str
    levels: int


@dataclass(frozen=True)
class RunningGift:
    """Any levels, armor or condition that it gave are held as such, under its name."""

    name: str
    lasts: Lasts
    # Ends of round left.
    rounds: int | None = None
    painless: bool = False
    traits: int = 0
    claws: int = 0
    first: bool = False
    condition: str = ""
    bruised_stays: bool = False
    traits_in: Category | Literal["all"] = "physical"
    initiative: int = 0
    extra_actions: int = 0
    gives_retest: bool = False
    wins_ties: bool = False
    reminder: str = ""
    # Its traits and its winning of ties count only in such a challenge.
    only_when: str = ""

    def counts_in(self, category: Category) -> bool:
        return self.traits_in in (category, "all")


@dataclass(frozen=True)
class Weapon:
    name: str
    traits: int
    retest: str = ""


@dataclass(frozen=True)
class Condition:
    name: str
    # Ends of round left. Without a count it lasts for the scene, or until ended if it is lasting.
    rounds: int | None = None
    lasting: bool = False
    # It keeps her from acting, as some do by their names alone.
    stops: bool = False


class Ask(StrEnum):
    RAGE_HEAL = "rage_heal"
    RAGE_HEAL_SCAR = "rage_heal_scar"
    FIGHT_SCAR = "fight_scar"
    FRENZY = "frenzy"
    PAIN_TEST = "pain_test"
    LAST_BOX = "last_box"
    DEATH = "death"
    LAST_ACT = "last_act"


@dataclass(frozen=True)
class Question:
    kind: Ask
    origin: str = ""
    # A scar's cause, a death's cause, or what a lost test brings.
    about: str = ""
    rounds: int | None = None

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.origin}"


@dataclass(frozen=True)
class CloseCall:
    """A fight in which she fell, and which may yet cost her its one scar."""

    # Times that she marked Mortally Wounded, less those that a Rage-Heal's scar covers.
    mortal: int = 0
    # Rounds of aftermath left; None while the fight goes on.
    rounds: int | None = None
    # Its scar is already owed. It stays through the aftermath, so that there is no second.
    settled: bool = False
    # Her scene ended while an open question kept the aftermath from being played out.
    overdue: bool = False


@dataclass(frozen=True)
class Mending:
    """The mark that is healing by the day. Its box, or its count among its kind, identifies it."""

    mark: str
    box: int
    ordinal: int
    seconds: int


@dataclass(frozen=True)
class State:
    sheet: Sheet = Sheet()
    marks: str = ""
    form: Form = "homid"
    armor: tuple[Armor, ...] = ()
    gifts: tuple[LevelGift, ...] = ()
    running: tuple[RunningGift, ...] = ()
    in_hand: Weapon | None = None
    # Below zero when she holds more than her permanent rating.
    rage_spent: int = 0
    gnosis_spent: int = 0
    willpower_spent: int = 0
    blood_spent: int = 0
    traits_spent: tuple[str, ...] = ()
    # Each is missing from every form that has a trait of that name.
    form_traits_spent: tuple[str, ...] = ()
    social_spent: tuple[str, ...] = ()
    mental_spent: tuple[str, ...] = ()
    abilities_spent: tuple[str, ...] = ()
    luck_spent: tuple[str, ...] = ()
    # Those that Willpower has refreshed tonight.
    refreshed: tuple[Category, ...] = ()
    # The armor on her sheet that she has taken off.
    taken_off: tuple[str, ...] = ()
    # What her sheet's powers give with no switching on. See always_on.py.
    always: tuple[RunningGift, ...] = ()
    always_healthy: int = 0

    scene: str = ""
    in_fight: bool = False
    turn: Turn | None = None
    turn_aside: Turn | None = None
    rage_heals_used: int = 0
    # (scene, count) for scenes that she has stepped out of, in case she goes back.
    used_elsewhere: tuple[tuple[str, int], ...] = ()
    conditions: tuple[Condition, ...] = ()
    questions: tuple[Question, ...] = ()
    # The chops of voided scars.
    set_aside: tuple[Question, ...] = ()
    close_calls: tuple[CloseCall, ...] = ()

    # Seconds until she can wake; None when she is conscious.
    out_for: int | None = None
    # Ends of round until her death is proposed.
    dying: int | None = None
    dead: bool = False
    mending: Mending | None = None
    # Seconds of the present round that have passed.
    into_round: int = 0

    torpor: bool = False
    # Counted only in a fight, and only against a limit.
    blood_this_round: int = 0
    # Seconds until Blood can heal another aggravated mark.
    aggravated_wait: int = 0

    @cached_property
    def boxes(self) -> tuple[str, ...]:
        from_gifts = max((gift.levels for gift in self.gifts), default=0)
        track = ending_in_torpor(self.sheet.track) if self.vampire else self.sheet.track
        return ("Healthy",) * (self.sheet.extra_healthy + self.always_healthy + from_gifts) + track

    @property
    def in_effect(self) -> tuple[RunningGift, ...]:
        return *self.running, *self.always

    @cached_property
    def severity(self) -> Severity:
        return severities(self.boxes)[len(self.marks) - 1] if self.marks else Severity.HEALTHY

    @property
    def level(self) -> str:
        return self.boxes[len(self.marks) - 1] if self.marks else "Healthy"

    @property
    def incapacitated(self) -> bool:
        return self.severity >= Severity.INCAPACITATED

    @property
    def mortally_wounded(self) -> bool:
        return self.severity is Severity.MORTALLY_WOUNDED

    @property
    def unconscious(self) -> bool:
        return self.out_for is not None or self.torpor

    @property
    def shifter(self) -> bool:
        return self.sheet.kind == "shifter"

    @property
    def garou(self) -> bool:
        """The shared rules of forms call every shifter so."""
        return self.shifter

    @property
    def vampire(self) -> bool:
        return self.sheet.kind == "vampire"

    @property
    def has_blood(self) -> bool:
        return self.sheet.kind in ("vampire", "ghoul")

    @property
    def can_scar(self) -> bool:
        return not (self.sheet.minor or self.sheet.never_scars or self.vampire)

    @property
    def human(self) -> bool:
        sheet = self.sheet
        return sheet.kind in ("human", "ghoul") or (sheet.kind == "other" and sheet.human_biology)

    @property
    def in_natural_form(self) -> bool:
        """A Homid or Lupus in breed form: she does not regenerate, and silver is mere metal."""
        return self.shifter and is_natural(self.sheet.breed, self.form)

    @property
    def rage(self) -> int | None:
        return left(self, "rage")

    @property
    def willpower(self) -> int | None:
        return left(self, "willpower")

    @property
    def pools(self) -> tuple[Name, ...]:
        if self.has_blood:
            return "blood", "willpower"
        has = {
            "rage": self.shifter or self.sheet.rage is not None,
            "gnosis": self.sheet.gnosis is not None,
            "willpower": True,
        }
        return tuple(pool for pool in POOLS if has.get(pool))

    @property
    def clocks_stopped(self) -> bool:
        return self.dead or self.asked(Ask.DEATH) is not None

    def rating(self, pool: Name) -> int | None:
        rated: int | None = self.sheet.most_blood if pool == "blood" else getattr(self.sheet, pool)
        return rated

    def spent(self, kind: Listed) -> tuple[str, ...]:
        names: tuple[str, ...] = getattr(self, SPENT[kind])
        return names

    def asked(self, kind: Ask) -> Question | None:
        for question in self.questions:
            if question.kind is kind:
                return question
        return None

    def has(self, condition: str) -> bool:
        return condition in [held.name for held in self.conditions]


def has_blood(state: State) -> bool:
    return state.has_blood


def is_vampire(state: State) -> bool:
    return state.vampire


Work = Working[State, House]
