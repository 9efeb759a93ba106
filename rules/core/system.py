"""What a rule system must provide."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar, cast

from rules.commands import Command, Rolled
from rules.core.actions import Action, BetweenGames, Controls, Helper, PackRule
from rules.core.blame import BlameRules
from rules.core.challenges import Challenges
from rules.core.damage import DamageRules
from rules.core.display import Checklist, Description
from rules.core.fields import Choice, Field, Lineage
from rules.core.foes import Foes
from rules.core.outcome import Note, Outcome, StateT
from rules.core.powers import Powers
from rules.core.presets import Item, PresetList, StoredLists
from rules.core.records import Imported, Record
from rules.core.rulebook import Rulebook
from rules.core.spreadsheets import SpreadsheetRules
from rules.core.topics import Topic
from rules.core.travel import Travel
from rules.core.working import HouseT, State_co

State_contra = TypeVar("State_contra", contravariant=True)
House_contra = TypeVar("House_contra", contravariant=True)

NO_FOES = Foes()


class Sheet(Protocol):
    @property
    def never_scars(self) -> bool: ...


class State(Protocol):
    """All that may be read of a state outside its own system."""

    @property
    def sheet(self) -> Sheet: ...
    @property
    def dead(self) -> bool: ...


class Describe(Protocol[State_contra, House_contra]):
    def __call__(
        self, state: State_contra, house: House_contra, *, staff: bool, round: int | None = None
    ) -> Description: ...


class NewState(Protocol[State_co]):
    def __call__(self, values: Mapping[str, Any], minor: bool = False) -> State_co: ...


class Explain(Protocol):
    @property
    def grave(self) -> frozenset[str]: ...
    def __call__(self, notes: Sequence[Note], *, staff: bool, names: Mapping[str, str]) -> str: ...


@dataclass(frozen=True)
class Words:
    storyteller: str
    # One of them, as in "scar log"; and the heading of a character's own.
    scar: str
    scars: str
    pack: str
    # Each is empty where the system has no such thing.
    tribe: str
    round: str
    armor: str
    # The page of the chronicle's editable lists.
    presets: str


@dataclass(frozen=True)
class Kind:
    """A ready-made sheet, for a walk-in or a minor NPC."""

    key: str
    label: str
    sheet: Mapping[str, Any]


def _no_scene(state: object) -> str:
    return ""


def _never(state: object) -> bool:
    return False


def _no_defaults(row: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    return {}, []


def _nothing(*about: object) -> tuple[()]:
    return ()


@dataclass(frozen=True)
class TimeRules(Generic[StateT, HouseT]):
    # Zero in a system with no rounds, and so no fights.
    round_seconds: int
    # Whether a new scene's clock starts by itself.
    played_live: bool
    # Seconds until the state changes by itself, or None if it never will.
    next_change: Callable[[StateT, HouseT], int | None]
    between_games: BetweenGames
    aftermath_rounds: int = 0
    # Whether her life hangs on a count of rounds, so that the wall clock must wait.
    holds_clock: Callable[[StateT], bool] = _never
    # The scene whose end she has yet to hear of, even if she has left it.
    last_scene: Callable[[StateT], str] = _no_scene


@dataclass(frozen=True)
class SheetRules(Generic[StateT, HouseT]):
    fields: Callable[[HouseT], tuple[Field, ...]]
    values: Callable[[StateT], dict[str, Any]]
    # The first is the default for minor NPCs.
    kinds: tuple[Kind, ...]
    from_record: Callable[[Record, StoredLists], Imported]
    # Sets what a fight that was run on paper left behind. A count of scars is named for its grade.
    paper: Action
    # The name of each mark that a box can hold, for the key on a printed sheet.
    marks: tuple[str, ...]
    spreadsheets: SpreadsheetRules
    # The rest of her sheet, which play seldom changes: each label, with its text.
    details: Callable[[StateT, HouseT], tuple[tuple[str, str], ...]] = _nothing
    # What her printed sheet lists by name, with boxes. Each replaces the detail with its title.
    checklists: Callable[[StateT, HouseT], tuple[Checklist, ...]] = _nothing
    # Her state in each form that she can take, with that form's name.
    in_each_form: Callable[[StateT], tuple[tuple[str, StateT], ...]] = _nothing
    # Besides edits and scars, the commands that change her for good.
    lasting: tuple[type[Command], ...] = ()
    # For a new character from a spreadsheet's row: what to take for granted, and a word on it.
    row_defaults: Callable[[Mapping[str, Any]], tuple[dict[str, Any], list[str]]] = _no_defaults


@dataclass(frozen=True)
class ScarRules:
    grades: Mapping[str, str]
    causes: Mapping[str, str]
    death_causes: Mapping[str, str]
    # The key of the preset list whose items have a scar's name, grade, description and effect.
    list_key: str = ""
    by_chop: bool = False
    has_glory: bool = False
    # Where a scar can be owed: its bearer's command, from its origin, its cause and being voided.
    follow: Callable[[str, str, bool], Command] | None = None
    # Where house rules can do without the chop: whether they do, and the grade of such a scar.
    only_named: Callable[[Any], bool] = _never
    ungraded: str = ""

    def grades_under(self, house: object) -> list[str]:
        """Those that play gives."""
        if self.only_named(house):
            return [self.ungraded]
        return [grade for grade in self.grades if grade != self.ungraded]


@dataclass(frozen=True)
class QuestionRules(Generic[StateT]):
    # The ids of all her open questions, those that wait their turn on the screen included.
    open: Callable[[StateT], tuple[str, ...]]
    # The subjects of those that come of crossing a line, which a correction can bring forward or
    # put off. Any other belongs to the entry that raised it.
    thresholds: tuple[str, ...]


@dataclass(frozen=True)
class TurnRules(Generic[StateT]):
    """Its system's states have a `turn`, and its house rules have the switch `turns`."""

    # Starts her round afresh, though no time passes.
    line_up: type[Rolled]
    # Whether dice decide her place in each round, so that it cannot be known ahead.
    rolls_place: Callable[[StateT], bool] = _never


@dataclass(frozen=True)
class WeaponRules(Generic[StateT]):
    """A sheet names her own weapons. Each function is given the index of the chronicle's list."""

    # As items of that list. One that it lacks has only its name.
    carried: Callable[[StateT, Mapping[str, Item]], tuple[Item, ...]]
    # Those of her own body.
    natural: Callable[[StateT, Mapping[str, Item]], tuple[Item, ...]]
    # The action that takes one in hand, and the name of that which is there now.
    wield: str
    in_hand: Callable[[StateT], str]
    # Whether an item is left off the standing buttons.
    is_seldom_used: Callable[[Item], bool]


@dataclass(frozen=True)
class HouseRules(Generic[HouseT]):
    """For a system whose house rules have a `basis`: the key of those that they started from."""

    # What a new chronicle can start from, each with its label. The first is the default.
    bases: Mapping[str, tuple[str, HouseT]]
    # A chronicle's present rules, from those that an earlier release stored. History keeps its own.
    corrected: Callable[[HouseT], HouseT]
    # The same for its lists, with the format in which they were stored.
    corrected_lists: Callable[[StoredLists, int], StoredLists]
    # With what the rules must know of those lists, so that each entry stores that too.
    with_lists: Callable[[HouseT, StoredLists], HouseT]
    # What that put in them.
    lists_in: Callable[[HouseT], StoredLists]


@dataclass(frozen=True, eq=False, repr=False)
class System(Generic[StateT, HouseT]):
    key: str
    title: str
    words: Words
    state_type: type[StateT]
    house_type: type[HouseT]
    house_fields: tuple[Field, ...]
    presets: tuple[PresetList, ...]

    rulebook: Rulebook[StateT, HouseT]
    new_state: NewState[StateT]
    # What keeps her from doing anything to another, such as "unconscious"; or "".
    hindrance: Callable[[StateT], str]

    describe: Describe[StateT, HouseT]
    explain: Explain
    damage: DamageRules
    blame: BlameRules
    topics: Callable[[HouseT], tuple[Topic, ...]]
    actions: Callable[[StateT, HouseT], tuple[Action, ...]]
    controls: Controls

    time: TimeRules[StateT, HouseT]
    sheets: SheetRules[StateT, HouseT]
    scars: ScarRules
    questions: QuestionRules[StateT]
    travel: Travel[Any, HouseT]

    # What only some systems have.
    turns: TurnRules[StateT] | None = None
    challenges: Challenges[StateT, HouseT] | None = None
    powers: Powers | None = None
    weapons: WeaponRules[StateT] | None = None
    houses: HouseRules[HouseT] | None = None
    pack_rule: PackRule | None = None
    foes: Foes = NO_FOES
    helpers: tuple[Helper, ...] = ()

    @cached_property
    def commands(self) -> Mapping[str, type[Command]]:
        return self.rulebook.commands

    @cached_property
    def usual_lineage(self) -> Lineage:
        return Lineage(self.words.pack, self.words.tribe, "Auspice" if self.words.tribe else "")

    @cached_property
    def lineage_field(self) -> Choice | None:
        """The field of a sheet that decides what her pack and tribe are called."""
        fields = self.sheets.fields(self.house_type())
        return next((each for each in fields if isinstance(each, Choice) and each.lineages), None)

    def lineage_of(self, state: StateT) -> Lineage:
        if (field := self.lineage_field) is None:
            return self.usual_lineage
        chosen = getattr(cast(State, state).sheet, field.name)
        return dict(field.lineages).get(chosen, self.usual_lineage)

    def basis_of(self, house: HouseT) -> HouseT:
        """The rules that a chronicle with those started from."""
        if self.houses is None:
            return self.house_type()
        return self.houses.bases[cast(Any, house).basis][1]

    def apply(self, state: StateT, command: Command, house: HouseT) -> Outcome[StateT]:
        """Raises Refusal when the command does not apply."""
        return self.rulebook.apply(state, command, house)
