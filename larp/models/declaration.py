"""What a character means to do in one round of a fight."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol, cast
from uuid import UUID

from rules.parts.doers import Doer, is_down

if TYPE_CHECKING:
    from larp.models.character import Character
    from larp.models.scene import Scene

LONGEST_WORDS = 80


class _Target(Doer, Protocol):
    """Any state of a system that keeps turns."""

    @property
    def incapacitated(self) -> bool: ...


@dataclass(frozen=True)
class Aim:
    """Whom it is at, and how she stood then."""

    uuid: UUID
    seat: UUID
    hidden: bool
    fallen: int

    @classmethod
    def at(cls, target: Character) -> Aim:
        state = cast(_Target, target.state)
        # In degrees, so that someone who was down can still die.
        fallen = (is_down(state) or state.incapacitated) + state.dead
        return cls(target.uuid, target.seat, target.hidden, fallen)

    def holds(self, target: Character | None, *, for_player: bool) -> bool:
        """`target` is None if she is no longer in the scene."""
        if target is None:
            return False
        now = Aim.at(target)
        if for_player and (now.hidden or now.seat != self.seat):
            return False
        return now.hidden <= self.hidden and now.fallen <= self.fallen


@dataclass(frozen=True)
class Declaration:
    """An attack or a Gift, or else defending, or else a few words."""

    aim: Aim | None = None
    # Empty for what is not played as a challenge.
    category: str = ""
    # By name. With neither, it is her usual attack.
    attack: str = ""
    gift: str = ""
    defends: bool = False
    words: str = ""

    scene: UUID | None = None
    fight: int = 0
    round: int = 0
    # Her last from an earlier round, which stands again if Next round is undone.
    earlier: Declaration | None = None

    def latest_in(self, scene: Scene) -> Declaration | None:
        """For the scene's round, or else the last before it in the same fight."""
        now = scene.moment
        if (self.scene, self.fight) == (scene.uuid, now.fight) and self.round <= now.round:
            return self
        return self.earlier and self.earlier.latest_in(scene)

    def made_in(self, scene: Scene, last: Declaration | None) -> Declaration:
        """For the scene's round, after the `last` that she has made in its fight."""
        now = scene.moment
        earlier = last.earlier if last and last.round == now.round else last
        earlier = earlier and replace(earlier, earlier=None)
        return replace(self, scene=scene.uuid, fight=now.fight, round=now.round, earlier=earlier)
