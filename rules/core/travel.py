"""What goes with a character to another chronicle, and comes home with her."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from rules.commands import Command
from rules.core.fields import Field
from rules.core.outcome import REVIVED, Scar
from rules.core.rulebook import Handlers
from rules.core.working import HouseT, Working

# The cause of a death in another chronicle.
AWAY = "away"
# Her track and what she has spent, as plain values. Conditions, armor and timers stay behind.
Wounds = dict[str, Any]
MARKS = {"B": "bashing", "L": "lethal", "N": "normal", "A": "aggravated", "R": "of radiation"}


@dataclass(frozen=True)
class Arrive(Command):
    """A guest starts each stay from her papers, whatever an earlier stay left."""

    verb = "arrive"
    home: str
    sheet: dict[str, Any]
    wounds: Wounds


@dataclass(frozen=True)
class ComeHome(Command):
    verb = "come_home"
    host: str
    # Which stay it tells of, and which telling that is.
    stay: str = ""
    edition: int = 1
    # Whatever is left out stays as it is at home.
    wounds: Wounds = field(default_factory=dict)
    scars: tuple[Scar, ...] = ()
    # How she died there, if she did.
    death: str = ""
    # It leaves no note, since her player is not to read of the death before it is confirmed.
    last_act: str = ""


class MayBeDead(Protocol):
    @property
    def dead(self) -> bool: ...


StateT = TypeVar("StateT", bound=MayBeDead)


@dataclass(frozen=True)
class Travel(Generic[StateT, HouseT]):
    fields: tuple[Field, ...]
    wounds_of: Callable[[StateT], Wounds]
    # It is given only the values that differ from hers.
    set_wounds: Callable[[Working[StateT, HouseT], Wounds], None]
    new_state: Callable[[Mapping[str, Any]], StateT]
    propose_death: Callable[[Working[StateT, HouseT], str], None]

    @property
    def handlers(self) -> Handlers[StateT, HouseT]:
        return {Arrive: self._arrive, ComeHome: self._come_home}

    def in_words(self, wounds: Wounds) -> list[tuple[str, str]]:
        """Each with its label. A list with nothing in it is left out."""
        return [
            (each.label, _in_words(wounds[each.name]))
            for each in self.fields
            if wounds.get(each.name, []) != []
        ]

    def _arrive(self, work: Working[StateT, HouseT], command: Arrive) -> None:
        work.note("arrives", home=command.home)
        if work.state.dead:
            # Her home rejected the death.
            work.note(REVIVED)
        work.state = self.new_state(command.sheet)
        self._take(work, command.wounds)

    def _come_home(self, work: Working[StateT, HouseT], command: ComeHome) -> None:
        work.note("comes_home", host=command.host)
        self._take(work, command.wounds)
        for scar in command.scars:
            work.scars.append(scar)
            work.note("scar_brought", name=(scar.claim and scar.claim.name) or "not named yet")
        if command.death and not work.state.dead:
            work.note("died_away", how=command.death)
            self.propose_death(work, AWAY)

    def _take(self, work: Working[StateT, HouseT], wounds: Wounds) -> None:
        """A pool that is untracked here stays so."""
        hers = self.wounds_of(work.state)
        self.set_wounds(work, {k: v for k, v in wounds.items() if k in hers and v != hers[k]})


def are_alike(one: Wounds, other: Wounds) -> bool:
    """An empty list is the same as none, since an earlier release wrote fewer lists."""
    return all(one.get(name, []) == other.get(name, []) for name in {*one, *other})


def _in_words(value: str | int | list[str]) -> str:
    if isinstance(value, str):
        marks = (f"{count} {MARKS.get(mark, mark)}" for mark, count in Counter(value).items())
        return ", ".join(marks) or "unhurt"
    if isinstance(value, int):
        return str(value)
    names = (f"{name} ×{count}" if count > 1 else name for name, count in Counter(value).items())
    return ", ".join(names)
