"""The blows behind a scar or a death, as stored notes tell it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.display import counted
from rules.core.outcome import Note

# The notes of one character's steps, in order.
Steps = Sequence[Sequence[Note]]
# These change a track with no blow, so no earlier blow answers for what follows.
SET_BY_HAND = ("track_set", "from_paper", "arrives", "comes_home")
# What befell the character, for the causes of death that several systems have.
DEATHS = {
    "wounds": "died",
    "final_death": "met Final Death",
    "ruling": "was ruled dead",
    "away": "died",
}


class Blow(NamedTuple):
    """With nothing in it, harm that nobody dealt, such as a track that was set by hand."""

    # A UUID, or "" when nobody is named.
    attacker: str = ""
    weapon: str = ""
    # In place of both: "fire", "a fall".
    hazard: str = ""
    # What got through, whether or not the track had room for it.
    amount: int = 0
    # Empty if it was of several.
    kind: str = ""


class Blame(NamedTuple):
    # The index of the step that has the blows, or else of the one that decided it.
    step: int
    blows: Sequence[Blow] = ()


def wounds(amount: int, kind: str) -> str:
    return counted(amount, f"{kind} wound".lstrip())


@dataclass(frozen=True)
class BlameRules:
    # From a cause, and the steps up to the one that gave the scar or the death.
    find: Callable[[str, Steps], Blame]
    # By cause, what befell the character: "Rage-Healed", "bled to death".
    befell: Mapping[str, str]
    in_words: Callable[[int, str], str] = wounds
    # Of one step's notes, those that belong in a scar's story.
    gist: Callable[[Sequence[Note]], Sequence[Note]] = tuple


def proposes_death(note: Note) -> bool:
    return note.rule == "death_proposed"


def last_blows(read: Iterable[Iterable[Note | Blow]], decides: Callable[[Note], bool]) -> Blame:
    """Those of the last step that hurt her, as of the last note that `decides`."""
    latest = blamed = Blame(-1)
    for number, step in enumerate(read):
        blows: list[Blow] = []
        for each in step:
            if isinstance(each, Blow):
                blows.append(each)
                latest = Blame(number, blows)
            elif decides(each):
                blamed = latest if any(map(any, latest.blows)) else Blame(number)
    return Blame(blamed.step, [blow for blow in blamed.blows if any(blow)])
