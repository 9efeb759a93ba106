"""A challenge, as the table decided it. Both sides are sent it, and each works out her own part."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, Self

from rules.commands import Command
from rules.parts.doers import Attack, Paid
from rules.parts.turns import PassTurn

Result = Literal["won", "lost", "draw", "relented", "unopposed"]
RESULTS: dict[Result, str] = {
    "won": "The challenger won",
    "lost": "The challenger lost",
    "draw": "A draw",
    "relented": "The defender relented",
    "unopposed": "The defender could not resist",
}
MOST_BIDS = 9
# No house rule or ruling makes a mob larger.
LARGEST_MOB = 20


class Side(Protocol):
    # The defender's is what she strikes back with.
    @property
    def attack(self) -> Attack | None: ...
    @property
    def retests(self) -> tuple[str, ...]: ...
    # Beyond what the rules make her bid, as for a Negative Trait.
    @property
    def extra_bids(self) -> int: ...
    # The one that she named.
    @property
    def trait(self) -> str: ...


class Attacker(Protocol):
    @property
    def attacker(self) -> str: ...
    @property
    def attacking(self) -> Side: ...


@dataclass(frozen=True, kw_only=True)
class Challenge(Command):
    """Its target is the defender. A system declares the types of the sides and of the Gift."""

    verb = "challenge"
    stands = True

    attacker: str
    defender: str = ""
    category: str
    result: Result
    tied: bool = False
    attacking: Side
    defending: Side
    gift: Paid | None = None
    # Those who attack after the challenger, in the same throw. Only the defender is sent them.
    mob: tuple[Attacker, ...] = ()
    # The one of a mob at whom the defender strikes back.
    strikes_at: str = ""
    # False for the challenger's own part in it.
    receives: bool = True
    # False if it is entered after its round, whose actions are gone.
    takes_actions: bool = True
    # The challenger's turn was passed as she entered it.
    has_acted: bool = False
    # By UUID: how the turn's passing leaves each whom it moves, apart from an action used here.
    passes: dict[str, PassTurn] = field(default_factory=dict)

    @property
    def by_chance(self) -> bool:
        return True

    @property
    def attackers(self) -> list[str]:
        return [self.attacker, *(each.attacker for each in self.mob)]

    @property
    def pairings(self) -> tuple[Self, ...]:
        """A challenge for each attacker, between her and the defender alone."""
        raise NotImplementedError

    @property
    def lands(self) -> bool:
        """Whether the challenger's attack or Gift does."""
        return self.result not in ("lost", "draw")

    @property
    def wound(self) -> Attack | None:
        """The hit that either side takes."""
        if self.lands:
            return self.attacking.attack
        return self.defending.attack if self.result == "lost" else None

    def between(self, state_of: Callable[[str], Any]) -> Self:
        """With whatever their states add to it."""
        raise NotImplementedError


def hits_taken(command: Command) -> tuple[Attack, ...]:
    """By whoever is sent that command."""
    if isinstance(command, Challenge):
        hers = (each.wound for each in command.pairings if each.lands == command.receives)
        return tuple(filter(None, hers))
    return (command,) if isinstance(command, Attack) and command.receives else ()
