"""One character's sheet and state, and the chronicle's switches."""

from dataclasses import dataclass
from typing import Literal

from rules.core.working import Working
from rules.parts.conditions import Condition
from rules.parts.dice import Check
from rules.parts.fate import Fate
from rules.parts.mending import Mending
from rules.parts.pools import Name
from rules.parts.turns import Turn
from rules.wod.garou import Breed, Form, is_natural
from rules.wod.seven_levels import BRUISED, LEVELS, UNHURT

# Worst first. R is aggravated damage from radiation, which heals at half the pace.
ORDER = "RALB"
MARK_NAMES = {"B": "bashing", "L": "lethal", "A": "aggravated", "R": "aggravated"}

POOLS: tuple[Name, ...] = ("rage", "willpower", "blood")

MOST_STAMINA = 15

Care = Literal["untreated", "treated", "constant"]


@dataclass(frozen=True)
class House:
    aggravated_fills: bool = False
    replaces_bashing: bool = False
    only_heavy_bashing_kills: bool = False
    forms_add_stamina: bool = False
    turns: bool = False


@dataclass(frozen=True)
class Sheet:
    kind: Literal["garou", "human", "vampire", "other"] = "garou"
    breed: Breed = "homid"
    stamina: int = 2
    primal_urge: int = 1
    rage: int = 3
    gnosis: int = 3
    willpower: int = 3
    blood: int = 10
    # The worst that another creature can soak.
    soaks: Literal["bashing", "lethal", "aggravated"] = "lethal"
    # Her other forms, as typed: see shapes.py.
    forms: str = ""
    armor: int = 0
    extra_levels: int = 0
    initiative: int | None = None
    never_scars: bool = False
    minor: bool = False


@dataclass(frozen=True)
class Offer:
    """The Rage roll to remain active."""

    origin: str
    # Ends of turns until it lapses: this one's, and the next.
    turns: int = 2
    # Without a success, death is proposed.
    doomed: bool = False


@dataclass(frozen=True)
class Burn:
    kind: Literal["fire", "radiation", "heat"]
    difficulty: int
    levels: int


@dataclass(frozen=True)
class Poison:
    strong: bool
    levels: int
    # Levels that it has yet to deal.
    left: int
    # Lethal marks from before it. Those below them are the poison's, or newer.
    older_marks: int


@dataclass(frozen=True)
class Breath:
    # As she went under, since changing form adds no air.
    stamina: int
    left: int
    exerting: bool = False
    # Whether `left` is on the scale of a fight.
    in_turns: bool = False
    # Turns, once she is Incapacitated.
    dies_in: int | None = None
    # She has begun to drown. Holding on buys time, but gives her no air.
    starved: bool = False


@dataclass(frozen=True)
class Silver:
    bullets: int = 0
    klaives: int = 0
    grand_klaives: int = 0


@dataclass(frozen=True)
class Modifier:
    cause: str
    target: str
    amount: int
    # None lasts until it is ended, or its scene is.
    seconds: int | None = None


@dataclass(frozen=True)
class State:
    sheet: Sheet = Sheet()
    form: Form = "homid"
    # The name of another creature's form, if it is not her usual one.
    shape: str = ""
    wounds: str = ""
    # By the house rule, the last box counts as aggravated.
    felled_by_aggravated: bool = False
    unconscious: bool = False
    # Where a werewolf who is out from bashing stands in this turn.
    knockout: Literal["", "out", "may_wake", "tried"] = ""
    torpor: bool = False
    # The entry whose blow may have destroyed a fallen vampire.
    asked_destroyed: str | None = None
    offer: Offer | None = None
    owed: tuple[Check, ...] = ()
    fate: Fate = Fate()

    scene: str = ""
    in_fight: bool = False
    strained: bool = False
    into_turn: int = 0
    # The scenes in which she has used her Rage roll.
    raged_in: tuple[str, ...] = ()
    rage_spent: int = 0
    willpower_spent: int = 0
    blood_spent: int = 0

    # Seconds of rest that she needs after a botch, before she regenerates again.
    winded: int = 0
    mending: Mending | None = None
    # Seconds for which a grave wound has gone untreated.
    festering: int = 0
    care: Care = "untreated"
    asleep: bool = False
    resting: bool = True

    burns: tuple[Burn, ...] = ()
    # Appearance lost: until she recovers, and for good.
    burn_scars: int = 0
    lasting_burns: int = 0
    burned_down: bool = False
    asked_burns: str | None = None
    poisons: tuple[Poison, ...] = ()
    # Seconds of rest until a disease has run its course, and the marks that wait for that.
    disease: int = 0
    disease_marks: str = ""
    breath: Breath | None = None
    drinks: int = 0
    # Drugs that were not awakened, and so work only in breed form.
    mundane: tuple[str, ...] = ()
    touching_silver: bool = False
    silver: Silver = Silver()
    pack_silver: int = 0
    modifiers: tuple[Modifier, ...] = ()
    conditions: tuple[Condition, ...] = ()
    turn: Turn | None = None
    turn_aside: Turn | None = None

    @property
    def marks(self) -> str:
        return self.wounds.replace("R", "A")

    @property
    def boxes(self) -> tuple[str, ...]:
        return (LEVELS[BRUISED],) * self.sheet.extra_levels + LEVELS

    def level_at(self, marked: int) -> int:
        return max(marked - 1 - self.sheet.extra_levels, BRUISED) if marked else UNHURT

    @property
    def level(self) -> int:
        return self.level_at(len(self.wounds))

    @property
    def incapacitated(self) -> bool:
        return len(self.wounds) == len(LEVELS) + self.sheet.extra_levels

    @property
    def last_box(self) -> str:
        """The mark in the Incapacitated box, if there is one."""
        if not self.incapacitated:
            return ""
        return "A" if self.felled_by_aggravated else self.marks[-1]

    @property
    def garou(self) -> bool:
        return self.sheet.kind == "garou"

    @property
    def vampire(self) -> bool:
        return self.sheet.kind == "vampire"

    @property
    def regenerates(self) -> bool:
        """She is in a form that regenerates, which is also one that silver burns."""
        return self.garou and not is_natural(self.sheet.breed, self.form)

    @property
    def drowning(self) -> bool:
        return self.breath is not None and self.breath.left == 0

    @property
    def needs_air(self) -> bool:
        """Before her lethal marks can heal."""
        return self.breath is not None and (self.drowning or self.breath.starved)

    @property
    def stressed(self) -> bool:
        active = self.in_fight or self.strained or bool(self.breath and self.breath.exerting)
        return bool(self.burns) or (active and not self.unconscious)

    @property
    def at_rest(self) -> bool:
        return (self.resting or self.unconscious) and not self.stressed

    @property
    def dead(self) -> bool:
        return self.fate.dead

    @property
    def pools(self) -> tuple[Name, ...]:
        if self.garou:
            return "rage", "willpower"
        return ("willpower", "blood") if self.vampire else ("willpower",)

    def left(self, pool: Name) -> int:
        remaining: int = getattr(self.sheet, pool) - getattr(self, f"{pool}_spent")
        return remaining

    def rating(self, pool: Name) -> int | None:
        return getattr(self.sheet, pool, None)


Work = Working[State, House]
