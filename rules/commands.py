"""The commands that every system takes."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MONTH = 30 * DAY
LONGEST_WAIT = 3650 * DAY


@dataclass(frozen=True, kw_only=True)
class Command:
    # What the journal stores in place of a Python path. It never changes.
    verb: ClassVar[str]
    # Whether it says how much time goes by, so that the rules must add none.
    passes_time: ClassVar[bool] = False
    # Whether it reports what the table has played out. The rules then note what they would refuse.
    stands: ClassVar[bool] = False

    # The entry that gave the command. Questions and scars that it raises are known by it.
    origin: str = ""
    # The question meant, when several of one kind are open.
    question: str = ""
    # A storyteller's ruling: whatever the rules would refuse is waived, and noted.
    anyway: bool = False

    @property
    def subject(self) -> str:
        """The rule that a refusal of it is about."""
        return self.verb

    @property
    def by_chance(self) -> bool:
        """It reports a roll, a chop or a test, which a player cannot take back."""
        return False


class Thrown(Command):
    """The result of a chop or a test, made by hand."""

    @property
    def by_chance(self) -> bool:
        return True


@dataclass(frozen=True, kw_only=True)
class Rolled(Command):
    """It may need dice. They follow from its luck, so a correction keeps what was rolled."""

    luck: str = ""


@dataclass(frozen=True, kw_only=True)
class Timed(Rolled):
    """It passes time, unless that would close a question whose answer waits for approval."""

    passes_time = True
    held: tuple[str, ...] = ()

    @property
    def ends_round(self) -> bool:
        return True


@dataclass(frozen=True)
class EndRound(Timed):
    verb = "end_round"


@dataclass(frozen=True)
class PassTime(Timed):
    verb = "pass_time"
    seconds: int
    # Sent by a running clock, so the stretch ends now and nobody saw it begin.
    by_clock: bool = False
    # Only her scene knows whether it runs past the end of a round of a fight.
    new_round: bool = False

    @property
    def ends_round(self) -> bool:
        return self.new_round


@dataclass(frozen=True)
class Downtime(Command):
    """Time between games. Each system adds what it needs to know, such as rest and care."""

    verb = "downtime"
    passes_time = True
    seconds: int


@dataclass(frozen=True, kw_only=True)
class FromPaper(Command):
    """Each system adds what a paper sheet holds. Whatever is empty or None stays as it was."""

    verb = "from_paper"
    # Of downtime after it, when it is dated before her later play.
    days: int = 0


@dataclass(frozen=True)
class StartFight(Rolled):
    verb = "start_fight"


@dataclass(frozen=True)
class EndFight(Command):
    verb = "end_fight"


@dataclass(frozen=True)
class JoinScene(Rolled):
    verb = "join_scene"
    scene: str
    in_fight: bool = False
    # Straight from another running scene, so what she has used and what is running carry on.
    moved: bool = False
    # The rounds of fights that she joins and leaves, if any. Each name starts with its scene's.
    round: str = ""
    round_left: str = ""


@dataclass(frozen=True)
class LeaveScene(Command):
    verb = "leave_scene"
    scene_ended: bool = False
    # The marks in boxes that end with it go too, instead of sliding down the track.
    drop_marks: bool = False
    # A guest leaves the chronicle, so whatever cannot travel with her ends as well.
    going_home: bool = False
    round_left: str = ""


@dataclass(frozen=True)
class EndNight(Command):
    verb = "end_night"
    # As when a scene ends.
    drop_marks: bool = False


@dataclass(frozen=True)
class EditSheet(Command):
    verb = "edit_sheet"
    changes: dict[str, Any] = field(default_factory=dict)
