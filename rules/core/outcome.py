"""What a system answers to a command: an outcome, or a refusal."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

StateT = TypeVar("StateT")


class Refusal(Exception):
    """The command does not apply, and nothing changes."""

    # Programs go by the code, since the reason's words may change. A subclass may set its own.
    code = "refused"

    def __init__(self, reason: str, *, code: str = "", can_overrule: bool = False) -> None:
        super().__init__(reason)
        self.reason, self.code = reason, code or self.code
        self.can_overrule = can_overrule
        # The rule behind it, by which its topic is found.
        self.subject = ""

    def after(self, lead: str) -> "Refusal":
        """The same, saying first whom it concerns."""
        led = Refusal(f"{lead}: {self.reason}", code=self.code, can_overrule=self.can_overrule)
        led.subject = self.subject
        return led


def check_range(label: str, value: int, lowest: int, highest: int) -> None:
    if not lowest <= value <= highest:
        raise Refusal(f"{label} must be from {lowest} to {highest:,}, not {value:,}.", code="limit")


@dataclass(frozen=True)
class Note:
    """One line of the working. It is data, so that it can be worded for each audience."""

    rule: str
    values: dict[str, str | int] = field(default_factory=dict)
    # Seconds into a stretch of passing time; or, below zero, before its end.
    at: int = 0


# The notes that all systems share: a refusal that the storyteller overruled, with its `reason`;
# a death, with its `cause`; and a return from one.
WAIVED = "waived"
DIED = "dead"
REVIVED = "revived"
# Where a system allows one: the verb of a last act, and its note, with the `act`.
LAST_ACT = "last_act"
# Time stood still for her, since an answer of hers waits for approval.
HELD = "held"
# What the rules would have refused of a command that stands, with its `reason` and `code`.
OBJECTION = "objection"
# Who beat whom. Each side has it, and the journal tells it once.
CHALLENGE = "challenge"


@dataclass(frozen=True)
class Claim:
    """What another chronicle says of a scar that was gained there."""

    gained_in: str
    # In ISO 8601.
    gained_at: str
    name: str = ""
    description: str = ""
    effect: str = ""
    glory: int | None = None
    story: tuple[str, ...] = ()
    traits_down: int | None = None
    category: str = ""
    applies_when: str = ""


@dataclass(frozen=True)
class Scar:
    """A scar as it now stands: owed while it has no grade. Origin and cause identify it."""

    origin: str
    cause: str
    grade: str = ""
    chop: str = ""
    # It would have been owed, but for a ruling.
    waived: bool = False
    claim: Claim | None = None


@dataclass(frozen=True)
class Outcome(Generic[StateT]):
    state: StateT
    notes: tuple[Note, ...] = ()
    scars: tuple[Scar, ...] = ()
