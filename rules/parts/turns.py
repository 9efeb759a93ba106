"""One character's part in a round: her place, and the actions that she has and has taken."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, Literal, Protocol, TypeVar

from rules.commands import Command, JoinScene, Rolled, StartFight, Timed
from rules.core.actions import Action, Button, Who
from rules.core.outcome import Refusal, check_range
from rules.core.rulebook import Handlers, no_effect
from rules.core.working import Working

HIGHEST_PLACE = 999
MOST_EXTRAS = 20
SUBJECT = "turns"

SENTENCES = {"extra_action": "Extra action {count}."}

# Sorts the actions of a round. See turn_order.py.
Key = tuple[int, ...]
Late = Literal["", "joined", "hindered"]


@dataclass(frozen=True)
class Turn:
    # Fixed as the round starts.
    place: int = 0
    first: bool = False
    # It stands for her place until the fight ends.
    typed: int | None = None
    extras: int = 0
    taken: int = 0
    # The turn was passed to her, and stays hers whatever then comes into the order ahead of it.
    up: bool = False
    # Where her next action stands, if she has waited or been given the turn.
    moved: Key = ()
    # Why she cannot act just now.
    hindrance: str = ""
    # She was not there to act for some of the round, so her place may have passed.
    late: Late = ""
    # The pools that she has spent from in this round.
    paid: tuple[str, ...] = ()
    # Of equal places, the higher acts first.
    tie_break: int = 0

    @property
    def acts_at(self) -> int:
        return self.place if self.typed is None else self.typed

    @property
    def has_extra_to_come(self) -> bool:
        """Her last extra action is neither taken nor under way."""
        return bool(self.extras) and self.actions_left > self.up

    @property
    def actions_left(self) -> int:
        return max(1 + self.extras - self.taken, 0)


class TakesTurns(Protocol):
    @property
    def in_fight(self) -> bool: ...
    # None outside a fight, and with turns off.
    @property
    def turn(self) -> Turn | None: ...


class MayKeepTurns(Protocol):
    @property
    def turns(self) -> bool: ...


Work = Working[TakesTurns, MayKeepTurns]
WorkT = TypeVar("WorkT", bound=Work)


@dataclass(frozen=True)
class LineUp(Rolled):
    """Her round starts afresh, though no time passes."""

    verb = "line_up"


@dataclass(frozen=True)
class MoveTurn(Command):
    """It says where she now stands, and not by how much that differs, so any re-run can play it."""

    verb = "move_turn"
    taken: int
    up: bool = False
    moved: Key = ()
    late: Late = ""

    @classmethod
    def to(cls, turn: Turn) -> "MoveTurn":
        return cls(turn.taken, turn.up, turn.moved, turn.late)


@dataclass(frozen=True)
class TypePlace(Command):
    verb = "type_place"
    # None goes back to the place that the rules give her.
    place: int | None


@dataclass(frozen=True)
class BuyAction(Command):
    verb = "buy_action"

    @property
    def subject(self) -> str:
        return SUBJECT


@dataclass(frozen=True)
class Turnkeeper(Generic[WorkT]):
    # Where the rules put her in a new round, given its luck.
    place: Callable[[WorkT, str], Turn]
    hindrance: Callable[[WorkT], str]

    def follow(self, work: WorkT) -> None:
        """After every command."""
        command, turn = work.command, work.state.turn
        if not (work.house.turns and work.state.in_fight):
            turn = None
        elif _starts_afresh(command):
            turn = self._lined_up(work)
        if turn:
            why = self.hindrance(work)
            turn = replace(turn, hindrance=why, late="hindered" if why else turn.late)
        work.set(turn=turn)

    def _lined_up(self, work: WorkT) -> Turn:
        command, was = work.command, work.state.turn
        turn = self.place(work, command.luck if isinstance(command, Rolled) else "")
        if isinstance(command, JoinScene):
            return replace(turn, late="joined")
        return replace(turn, typed=was.typed if was else None)


def _starts_afresh(command: Command) -> bool:
    if isinstance(command, Timed):
        return command.ends_round
    return isinstance(command, LineUp | StartFight | JoinScene)


def move(work: Work, command: MoveTurn) -> None:
    _change(work, taken=command.taken, up=command.up, moved=command.moved, late=command.late)


def type_place(work: Work, command: TypePlace) -> None:
    if command.place is not None:
        check_range("A place", command.place, 0, HIGHEST_PLACE)
    _change(work, typed=command.place)


HANDLERS: Handlers[TakesTurns, MayKeepTurns] = {
    LineUp: no_effect,
    MoveTurn: move,
    TypePlace: type_place,
}


def add_action(work: Work, pay: Callable[[], None], most: int | None = None) -> None:
    if (turn := work.state.turn) is None:
        raise Refusal("Extra actions are bought in a fight, with turns on.", code="no_turns")
    check_range("The number of extra actions", turn.extras + 1, 1, MOST_EXTRAS)
    work.require(not turn.hindrance, f"Cannot act: {turn.hindrance}.", code="cannot_act")
    work.require(
        most is None or turn.extras < most,
        f"The most extra actions at once is {most}.",
        code="limit",
    )
    pay()
    _change(work, extras=turn.extras + 1)
    work.note("extra_action", count=turn.extras + 1)


def use_action(work: Work, otherwise: str) -> None:
    """For a deed that takes her action wherever the order stands."""
    if turn := work.state.turn:
        work.require(turn.actions_left, f"No action is left. {otherwise}", code="no_action_left")
        _change(work, taken=turn.taken + bool(turn.actions_left), up=False, moved=())


def _change(work: Work, **changes: object) -> None:
    if turn := work.state.turn:
        work.set(turn=replace(turn, **changes))  # type: ignore[arg-type]


def actions(state: TakesTurns, group: str, *, her_own: bool) -> tuple[Action, ...]:
    """One who has nothing to pay with gets an extra action only from a storyteller."""
    who = Who.OWNER if her_own else Who.STAFF
    buying = Action("buy_action", "Extra action", BuyAction, who=who, group=group, several=True)
    return (buying,) if state.turn else ()


EXTRA_ACTION = Button("Extra action", "buy_action", shortcut="x")


def buttons(house: MayKeepTurns) -> tuple[Button, ...]:
    """For the board, where they must not come and go with the fight."""
    return (EXTRA_ACTION,) if house.turns else ()


def passing_over(word: str) -> str:
    return (
        "Equal places go to players’ characters first, and then as they joined the scene. Numbered "
        "copies act together. Whoever cannot act is passed over. Someone who joins or gets up acts "
        f"in that {word} if the place has not passed, and anyone can wait until after another."
    )
