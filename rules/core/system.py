"""What a rule system must provide."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from rules.commands import Command
from rules.core.actions import Action, BetweenGames, Controls, Helper, PackRule, Powers, PresetList
from rules.core.display import Description
from rules.core.fields import Field
from rules.core.foes import Foes
from rules.core.outcome import Note, Outcome, StateT
from rules.core.records import Imported, Record
from rules.core.topics import Topic
from rules.core.working import HouseT, State_co
from rules.parts.owed_scars import FollowScar
from rules.parts.travel import Travel
from rules.parts.turns import LineUp

State_contra = TypeVar("State_contra", contravariant=True)
House_contra = TypeVar("House_contra", contravariant=True)

NO_FOES = Foes()


class Describe(Protocol[State_contra, House_contra]):
    def __call__(
        self, state: State_contra, house: House_contra, *, staff: bool, round: int | None = None
    ) -> Description: ...


class NewState(Protocol[State_co]):
    def __call__(self, values: Mapping[str, Any], minor: bool = False) -> State_co: ...


class Explain(Protocol):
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


def _as_entered(hit: Command, attacker: object) -> Command:
    return hit


def _no_defaults(row: Mapping[str, Any]) -> tuple[dict[str, Any], list[str]]:
    return {}, []


@dataclass(frozen=True, eq=False, repr=False)
class System(Generic[StateT, HouseT]):
    key: str
    title: str
    words: Words
    # Zero in a system with no rounds, and so no fights.
    round_seconds: int
    # Whether a new scene's clock starts by itself.
    played_live: bool

    state_type: type[StateT]
    house_type: type[HouseT]
    commands: Mapping[str, type[Command]]

    # Raises Refusal when the command does not apply.
    apply: Callable[[StateT, Command, HouseT], Outcome[StateT]]
    # False for what only the living can have done to them, once she is dead.
    admits: Callable[[StateT, type[Command]], bool]
    # Seconds until the state changes by itself, or None if it never will.
    next_change: Callable[[StateT, HouseT], int | None]
    # What keeps her from doing anything to another, such as "unconscious"; or "".
    hindrance: Callable[[StateT], str]
    # The ids of all her open questions, those that wait their turn on the screen included.
    questions: Callable[[StateT], tuple[str, ...]]
    # The subjects of those that come of crossing a line, which a correction can bring forward or
    # put off. Any other belongs to the entry that raised it.
    thresholds: tuple[str, ...]
    between_games: BetweenGames
    new_state: NewState[StateT]
    from_record: Callable[[Record, HouseT], Imported]
    sheet_values: Callable[[StateT], dict[str, Any]]

    describe: Describe[StateT, HouseT]
    explain: Explain
    topics: Callable[[HouseT], tuple[Topic, ...]]
    actions: Callable[[StateT, HouseT], tuple[Action, ...]]
    controls: Controls

    sheet_fields: Callable[[HouseT], tuple[Field, ...]]
    house_fields: tuple[Field, ...]
    # The first is the default for minor NPCs.
    kinds: tuple[Kind, ...]
    presets: tuple[PresetList, ...]
    scar_grades: Mapping[str, str]
    scar_causes: Mapping[str, str]
    death_causes: Mapping[str, str]
    # The key of the preset list whose items have a scar's name, grade, description and effect.
    scar_list: str
    # Sets what a fight that was run on paper left behind.
    paper: Action
    travel: Travel[Any, HouseT]
    aftermath_rounds: int = 0
    # Whether her life hangs on a count of rounds, so that the wall clock must wait.
    holds_clock: Callable[[StateT], bool] = _never
    helpers: tuple[Helper, ...] = ()
    scars_by_chop: bool = False
    # Besides edits and scars, the commands that change her for good.
    lasting: tuple[type[Command], ...] = ()
    # For a new character from a spreadsheet's row: what to take for granted, and a word on it.
    row_defaults: Callable[[Mapping[str, Any]], tuple[dict[str, Any], list[str]]] = _no_defaults
    pack_rule: PackRule | None = None
    powers: Powers | None = None
    foes: Foes = NO_FOES
    # A hit, with whatever its attacker's state adds to it. With no attacker, as it was entered.
    dealt_by: Callable[[Any, StateT | None], Command] = _as_entered
    # The scene whose end she has yet to hear of, even if she has left it.
    last_scene: Callable[[StateT], str] = _no_scene
    # Whether dice decide her place in each round, so that it cannot be known ahead.
    rolls_place: Callable[[StateT], bool] = _never

    @property
    def keeps_turns(self) -> bool:
        """Its states then have a `turn`, and its house rules have the switch `turns`."""
        return LineUp.verb in self.commands

    def follow_scar(self, origin: str, cause: str, *, voided: bool) -> Command | None:
        """For the bearer of a scar that is voided or restored. None if no scar is ever owed."""
        return FollowScar(origin, cause, voided) if FollowScar.verb in self.commands else None
