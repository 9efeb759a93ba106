"""Ten-sided dice: typed in, or rolled from the luck that a command carries."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Generic, Protocol, TypeVar

from rules.commands import Rolled
from rules.core import codec
from rules.core.actions import Action, Button, Leftovers, Who
from rules.core.display import Prompt, counted
from rules.core.fields import Flag, Number
from rules.core.outcome import Refusal, check_range
from rules.core.wording import Values
from rules.core.working import Working

ROLLED = "rolled"
BOTCH = -1
LARGEST_POOL = 40
MOST_OWED = 40


@dataclass(frozen=True)
class Check:
    """A roll to be made."""

    kind: str
    pool: int
    difficulty: int
    # For a soak: the damage that waits on it.
    amount: int = 0
    mark: str = ""
    source: str = ""
    origin: str = ""

    def __str__(self) -> str:
        return f"{dice(self.pool)} at difficulty {self.difficulty}"


class OwesRolls(Protocol):
    # In the order that they are to be made.
    @property
    def owed(self) -> tuple[Check, ...]: ...


Work = Working[OwesRolls, object]
WorkT = TypeVar("WorkT", bound=Work)


@dataclass(frozen=True)
class Roll(Rolled):
    """With no successes and no botch typed, the app rolls."""

    verb = "roll"
    kind: str = ""
    successes: int | None = None
    botch: bool = False
    pool: int | None = None

    @property
    def subject(self) -> str:
        return self.kind

    @property
    def by_chance(self) -> bool:
        return self.botch or self.successes is not None


@dataclass(frozen=True)
class RollAll(Rolled):
    verb = "roll_all"
    # Each roll has dice of its own, which stay with it if a correction takes another away.
    own_dice: bool = True


LEFTOVERS = Leftovers("Roll them all", RollAll())


codec.upgrade(RollAll, 2, lambda data: {**data, "own_dice": False})


POOL = Number("pool", "Another pool", 0, LARGEST_POOL, staff_only=True)
ROLL_ALL = Action("roll_owed", "Make the waiting rolls", RollAll, who=Who.OWNER)
SENTENCES = {ROLLED: "{roll_name}, {pool_dice} at {difficulty}: {result}."}


def dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def faces(luck: str, count: int) -> list[int]:
    """A correction rolls these again, so the way that they are derived never changes."""
    digests = (sha256(f"{luck}/{number}".encode()).digest() for number in range(count))
    return [int.from_bytes(digest) % 10 + 1 for digest in digests]


def count_successes(rolled: list[int], difficulty: int) -> int:
    hits, ones = sum(face >= difficulty for face in rolled), rolled.count(1)
    return BOTCH if ones and not hits else max(hits - ones, 0)


def make(work: Work, check: Check, given: Roll, older: int = 0) -> int:
    """Returns the successes, or BOTCH. `older` rolls of its kind are still owed."""
    pool = check.pool if given.pool is None else given.pool
    check_range("A pool", pool, 0, max(LARGEST_POOL, check.pool))
    shown = ""
    if given.botch or given.successes is not None:
        result = _typed(work, replace(check, pool=pool), given)
    else:
        own_dice = isinstance(work.command, RollAll) and work.command.own_dice
        nth = 0 if own_dice else sum(note.values.get("roll") == check.kind for note in work.notes)
        rolled = faces(f"{given.luck}/{check.kind}/{nth}", pool)
        result, shown = count_successes(rolled, check.difficulty), " ".join(map(str, rolled))
    work.note(
        ROLLED,
        roll=check.kind,
        pool=pool,
        difficulty=check.difficulty,
        faces=shown,
        successes=result,
        **({"older": older} if older else {}),
    )
    return result


def _typed(work: Work, check: Check, given: Roll) -> int:
    successes = given.successes or 0
    check_range("Successes", successes, 0, LARGEST_POOL)
    if given.botch and successes:
        raise Refusal("A botch has no successes.", code="invalid")
    possible = successes <= check.pool and not (successes and check.difficulty > 10)
    work.require(possible, f"{check} cannot give {successes_in_words(successes)}.", code="invalid")
    return BOTCH if given.botch else successes


def successes_in_words(count: int) -> str:
    return {BOTCH: "a botch", 0: "no successes", 1: "1 success"}.get(count, f"{count} successes")


def told(values: Values) -> Values:
    """What the sentence for a roll needs."""
    if "roll" not in values:
        return {}
    result = successes_in_words(int(values["successes"]))
    return {
        "roll_name": f"{str(values['roll']).replace('_', ' ').capitalize()} roll",
        "pool_dice": dice(int(values["pool"])),
        "result": f"{result} (rolled {values['faces']})" if values["faces"] else result,
    }


def owe(work: Work, check: Check) -> None:
    if len(work.state.owed) >= MOST_OWED and check.amount:
        raise Refusal(f"{MOST_OWED} rolls are waiting already. Make those first.", code="limit")
    work.set(owed=(*work.state.owed, replace(check, origin=work.command.origin)))


def count_owed(state: OwesRolls, kind: str) -> int:
    return sum(check.kind == kind for check in state.owed)


def keep_owed(work: Work, kind: str, most: int) -> None:
    """Drops the newest rolls of that kind, once there is nothing left for them to decide."""
    places = [place for place, check in enumerate(work.state.owed) if check.kind == kind]
    if dropped := places[most:]:
        work.set(owed=tuple(c for n, c in enumerate(work.state.owed) if n not in dropped))


def action(check: Check, label: str = "Roll") -> Action:
    """The dialog for typing a result in."""
    quick = tuple(range(min(check.pool, 6) + 1))
    fields = (
        Number("successes", "Successes", 0, LARGEST_POOL, quick=quick),
        Flag("botch", "Botch"),
    )
    guide = f"{check}. Leave it empty, and Scarbook rolls." if check.difficulty else ""
    fixed = (("kind", check.kind),)
    return Action(f"roll_{check.kind}", label, Roll, (POOL, *fields), fixed, Who.OWNER, help=guide)


def actions_for(state: OwesRolls, *kinds: str) -> list[Action]:
    """One that is not owed just now can still be inserted into the past, or amended there."""
    checks = {kind: Check(kind, 6, 0) for kind in kinds}
    checks |= {check.kind: check for check in reversed(state.owed)}
    return [action(check) for check in checks.values()]


def buttons(check: Check, label: str = "Roll") -> tuple[Button, ...]:
    key = f"roll_{check.kind}"
    return Button(label, key, primary=True), Button("Enter a roll…", key, opens=True)


def questions(state: OwesRolls) -> tuple[str, ...]:
    """One for each owed roll, in order. An entry's rolls count down, so the last is always 0."""
    return tuple(
        f"{check.kind}:{check.origin}:{sum(c.origin == check.origin for c in state.owed[n:])}"
        for n, check in enumerate(state.owed, 1)
    )


def questions_among(state: OwesRolls, shown: Iterable[Prompt]) -> tuple[str, ...]:
    """Of the owed rolls, only the first is on the screen."""
    return tuple(dict.fromkeys((*(each.id for each in shown if each.id), *questions(state))))


def next_owed(
    state: OwesRolls, purpose: Callable[[Check], str], staff: bool, aside: str = ""
) -> tuple[Prompt, ...]:
    """Only the first is asked, since each may change what the next one is for."""
    if not state.owed:
        return ()
    first, *later = state.owed
    more = f"Then {counted(len(later), 'more roll')}." if later else ""
    asked = f"{'rolls' if staff else 'Roll'} {purpose(first)}: {first}."
    text = " ".join(filter(None, [asked, aside, more]))
    id = questions(state)[0]
    rest = (Button("Roll all", ROLL_ALL.key),) if later and not staff else ()
    return (Prompt(id, text, (*buttons(first), *rest), owed_roll=True),)


@dataclass(frozen=True)
class OwedRolls(Generic[WorkT]):
    # By kind: what follows from a check and its successes.
    effects: Mapping[str, Callable[[WorkT, Check, int], None]]
    settle: Callable[[WorkT], None]

    def answer(self, work: WorkT, given: Roll) -> None:
        """The roll that the command names, or else the oldest of its kind."""
        owed = dict(zip(questions(work.state), work.state.owed, strict=True))
        of_kind = [question for question, check in owed.items() if check.kind == given.kind]
        if not of_kind:
            raise Refusal("That roll is no longer needed.", code="question_closed")
        older = of_kind.index(given.question) if given.question in of_kind else 0
        check = owed.pop(of_kind[older])
        work.set(owed=tuple(owed.values()))
        self.effects[check.kind](work, check, make(work, check, given, older))

    def roll_all(self, work: WorkT, command: RollAll) -> None:
        if not work.state.owed:
            raise Refusal("No roll is waiting to be made.", code="not_applicable")
        made = Counter[str]()
        while work.state.owed:
            luck = command.luck
            if command.own_dice:
                # Rolls that follow from this command share its origin, so they are counted too.
                question = questions(work.state)[0]
                luck = f"{luck}/{question}/{made[question]}"
                made[question] += 1
            self.answer(work, Roll(work.state.owed[0].kind, luck=luck))
            self.settle(work)
