"""A challenge, as the table decided it. Both sides are sent it, and each works out her own part."""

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
    # False for the challenger's own part in it.
    receives: bool = True
    # False if it is entered after its round, whose actions are gone.
    takes_actions: bool = True
    # By UUID: how the turn's passing leaves each whom it moves, apart from an action used here.
    passes: dict[str, PassTurn] = field(default_factory=dict)

    @property
    def by_chance(self) -> bool:
        return True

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

    def between(self, challenger: Any, defender: Any) -> Self:
        """With whatever their states add to it."""
        raise NotImplementedError


def hit_taken(command: Command) -> Attack | None:
    """By whoever is sent that command."""
    if isinstance(command, Challenge):
        return command.wound if command.receives == command.lands else None
    return command if isinstance(command, Attack) and command.receives else None
