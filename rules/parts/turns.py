"""One character's part in a round: her place, and the actions that she has and has taken."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Generic, Literal, Protocol, TypeVar

from rules.commands import Command, JoinScene, LeaveScene, Rolled, StartFight, Timed
from rules.core.actions import Action, Button, Who
from rules.core.outcome import Refusal, check_range
from rules.core.rulebook import Handlers, no_effect
from rules.core.working import Working

HIGHEST_PLACE = 999
MOST_EXTRAS = 20
SUBJECT = "turns"

SENTENCES = {"extra_action": "Extra action {count} gained."}

# Sorts the actions of a round. See turn_order.py.
Key = tuple[int, ...]
Late = Literal["", "joined", "returned", "hindered"]


@dataclass(frozen=True)
class Turn:
    # Fixed as the round starts.
    place: int = 0
    first: bool = False
    # It stands for her place until the fight ends.
    typed: int | None = None
    extras: int = 0
    # Her actions are numbered from zero. Those below this have ended, unless they are `reopened`.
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
    reopened: tuple[int, ...] = ()
    # The rounds that she has stepped out of with it, as `JoinScene.round` names them.
    rounds_left: tuple[str, ...] = ()

    @property
    def acts_at(self) -> int:
        return self.place if self.typed is None else self.typed

    @property
    def has_extra_to_come(self) -> bool:
        """Her last extra action is neither taken nor under way."""
        return bool(self.extras) and self.actions_left > self.up

    @property
    def actions_left(self) -> int:
        return len(self.to_come)

    @property
    def ended(self) -> set[int]:
        return set(range(self.taken)).difference(self.reopened)

    @property
    def to_come(self) -> tuple[int, ...]:
        return (*self.reopened, *range(self.taken, 1 + self.extras))

    def with_ended(self, numbers: Collection[int]) -> "Turn":
        """An action that she does not have cannot end, so one bought later never arrives used."""
        taken = max((each + 1 for each in numbers if each <= self.extras), default=0)
        reopened = tuple(each for each in range(taken) if each not in numbers)
        return replace(self, taken=taken, reopened=reopened)

    def after(self, number: int) -> "Turn":
        """With that action ended."""
        turn = self.with_ended({*self.ended, number})
        return replace(turn, up=False, moved=()) if (number,) == self.to_come[:1] else turn

    def after_next(self) -> "Turn":
        return self.after(self.to_come[0]) if self.to_come else self


class TakesTurns(Protocol):
    @property
    def in_fight(self) -> bool: ...
    # None outside a fight, and with turns off.
    @property
    def turn(self) -> Turn | None: ...
    # What is left of her round, while she is out of the fight or turns are off.
    @property
    def turn_aside(self) -> Turn | None: ...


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
class SwitchTurns(Rolled):
    """Turns have been switched on or off. A round that she is already in stays as it is."""

    verb = "switch_turns"


@dataclass(frozen=True)
class PassTurn(Command):
    """It names the actions that it ends or returns, so a replay leaves her others alone."""

    verb = "pass_turn"
    ends: tuple[int, ...] = ()
    returns: tuple[int, ...] = ()
    up: bool = False
    moved: Key = ()
    late: Late = ""
    # For Back: the entry whose pass it takes back.
    back_from: str = ""

    @classmethod
    def between(cls, was: Turn, now: Turn, back_from: str = "") -> "PassTurn":
        ends, returns = sorted(now.ended - was.ended), sorted(was.ended - now.ended)
        return cls(tuple(ends), tuple(returns), now.up, now.moved, now.late, back_from)


@dataclass(frozen=True)
class MoveTurn(Command):
    """How earlier releases passed a turn. It is only ever replayed."""

    verb = "move_turn"
    taken: int
    up: bool = False
    moved: Key = ()
    late: Late = ""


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
        in_order = work.house.turns and work.state.in_fight
        turn = _carried_on(work)
        if in_order and not turn and _lines_up(work.command):
            turn = self._lined_up(work)
        if turn:
            why = self.hindrance(work)
            turn = replace(turn, hindrance=why, late="hindered" if why else turn.late)
        work.set(turn=turn if in_order else None, turn_aside=None if in_order else turn)

    def _lined_up(self, work: WorkT) -> Turn:
        command, was = work.command, work.state.turn
        turn = self.place(work, command.luck if isinstance(command, Rolled) else "")
        if isinstance(command, JoinScene):
            return replace(turn, late="joined")
        return replace(turn, typed=was.typed if was else None)


def _carried_on(work: Work) -> Turn | None:
    """Her turn lasts until its round ends, wherever she goes and whatever is switched."""
    command, turn = work.command, work.state.turn or work.state.turn_aside
    if turn is None or _starts_round(command):
        return None
    if isinstance(command, JoinScene | LeaveScene):
        return _taken_along(turn, command)
    if work.state.in_fight or (turn.rounds_left and not work.state.turn):
        return turn
    return None


def _taken_along(turn: Turn, command: JoinScene | LeaveScene) -> Turn | None:
    rounds = tuple(dict.fromkeys(filter(None, (*turn.rounds_left, command.round_left))))
    turn = replace(turn, rounds_left=rounds)
    if isinstance(command, LeaveScene):
        return turn if rounds and not command.scene_ended else None
    if command.round in rounds:
        return replace(turn, late="returned")
    if not rounds or any(each.startswith(command.scene) for each in rounds):
        return None
    if command.in_fight:
        return replace(turn, late="joined") if command.round_left else None
    return turn


def _starts_round(command: Command) -> bool:
    if isinstance(command, Timed):
        return command.ends_round
    return isinstance(command, LineUp | StartFight)


def _lines_up(command: Command) -> bool:
    return _starts_round(command) or isinstance(command, JoinScene | SwitchTurns)


def pass_turn(work: Work, command: PassTurn) -> None:
    if turn := work.state.turn:
        _stand(work, turn.with_ended({*turn.ended, *command.ends} - {*command.returns}), command)


def move(work: Work, command: MoveTurn) -> None:
    if turn := work.state.turn:
        _stand(work, turn.with_ended(range(command.taken)), command)


def _stand(work: Work, turn: Turn, command: PassTurn | MoveTurn) -> None:
    # In a replay, the action that it put first may be one that she no longer has.
    up, moved = (command.up, command.moved) if turn.to_come else (False, ())
    work.set(turn=replace(turn, up=up, moved=moved, late=command.late))


def type_place(work: Work, command: TypePlace) -> None:
    if command.place is not None:
        check_range("Initiative", command.place, 0, HIGHEST_PLACE)
    _change(work, typed=command.place)


HANDLERS: Handlers[TakesTurns, MayKeepTurns] = {
    LineUp: no_effect,
    SwitchTurns: no_effect,
    PassTurn: pass_turn,
    MoveTurn: move,
    TypePlace: type_place,
}


def add_action(work: Work, pay: Callable[[], None], most: int | None = None) -> None:
    if (turn := work.state.turn) is None:
        raise Refusal("Extra actions are bought in a fight, with turns on.", code="no_turns")
    check_range("The number of extra actions", turn.extras + 1, 1, MOST_EXTRAS)
    work.require(
        not turn.hindrance, f"This character cannot act: {turn.hindrance}.", code="cannot_act"
    )
    work.require(
        most is None or turn.extras < most,
        f"The limit on extra actions is {most}.",
        code="limit",
    )
    pay()
    _change(work, extras=turn.extras + 1)
    work.note("extra_action", count=turn.extras + 1)


def grant_actions(work: Work, count: int) -> None:
    """Extra actions that she did not buy one by one."""
    if count and (turn := work.state.turn):
        _change(work, extras=min(turn.extras + count, MOST_EXTRAS))


def use_action(work: Work, otherwise: str) -> None:
    """For a command that takes her action wherever the order stands."""
    if turn := work.state.turn:
        work.require(turn.actions_left, f"No action is left. {otherwise}", code="no_action_left")
        work.set(turn=turn.after_next())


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
        "On equal initiative, players’ characters go first, and then whoever joined the scene "
        "first. Numbered copies act together, at the highest initiative among those who can act. "
        "Whoever cannot act is passed over. Someone who joins or gets up acts in that "
        f"{word} if their initiative has not passed, and anyone can wait until after another."
    )
