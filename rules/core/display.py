"""A state as the screens show it. Everything here is hashable, so that it can key a cache."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeVar

from rules.commands import DAY, HOUR, MINUTE
from rules.core import questions
from rules.core.actions import Button

T = TypeVar("T")

# A wait shorter than the first figure is told in steps of the second.
STEPS = ((HOUR, MINUTE), (6 * HOUR, 10 * MINUTE), (7 * DAY, HOUR))


class Tone(StrEnum):
    CALM = "calm"
    SORE = "sore"
    HURT = "hurt"
    GRAVE = "grave"
    GONE = "gone"


class Level(NamedTuple):
    name: str
    penalty: str
    # For each box, the name of its mark, or "" when it is clear.
    boxes: tuple[str, ...]
    # Names another way of drawing the marks, where the system has its own.
    style: str = ""


class Tag(NamedTuple):
    text: str
    tone: Tone = Tone.CALM
    # Any countdown, apart from the text, so that two states can be compared without it.
    until: str = ""
    # Game time left, which the screens count down.
    seconds: int | None = None
    # What happens then, to follow her name, if the board should warn of it.
    then: str = ""
    # What it does that Scarbook does not apply.
    reminder: str = ""
    # It kills if nobody does anything about it.
    fatal: bool = False

    def __str__(self) -> str:
        return f"{self.text} {span(self.seconds) if self.seconds else self.until}".strip()


class Pool(NamedTuple):
    key: str
    label: str
    # None when it is untracked or unlimited; `note` then says which.
    left: int | None
    full: int | None
    note: str = ""
    # The menu group that spends and regains it.
    group: str = ""
    # Its name in brief, if it is among the few that the board shows.
    column: str = ""
    # For a total that is worked out rather than spent: its parts.
    working: tuple[str, ...] = ()

    @property
    def in_words(self) -> str:
        if self.left is None:
            return self.note or "untracked"
        return str(self.left) if self.full is None else f"{self.left} of {self.full}"

    @property
    def as_boxes(self) -> str:
        """For a pencil, which can only cross out."""
        return ("☐" * (self.left or 0)).ljust(self.full or 0, "☒")


class Checklist(NamedTuple):
    """Things that are spent by name, such as the traits of one category."""

    title: str
    note: str
    items: tuple[Pool, ...]
    # Lists that are printed together have the same heading.
    heading: str


class Protection(NamedTuple):
    layer: str
    name: str
    left: int
    full: int
    counts: bool


@dataclass(frozen=True)
class Prompt:
    """An open question, or a notice that needs no answer."""

    # "subject:origin". A notice has none.
    id: str
    # For staff it follows the character's name; for her player it stands alone.
    text: str
    buttons: tuple[Button, ...] = ()
    urgent: bool = False
    # “Roll all” answers it.
    owed_roll: bool = False
    # A notice's subject.
    about: str = ""
    # Its answer gives her a scar.
    owed_scar: bool = False

    @property
    def subject(self) -> str:
        return self.about or questions.subject(self.id)


@dataclass(frozen=True)
class Description:
    nature: str
    levels: tuple[Level, ...]
    headline: str
    tone: Tone
    penalty: str
    # What the state means for her now, in a sentence or two addressed to her player.
    meaning: str
    # The headline as bystanders would put it.
    looks: str
    # The shape that she is in, if she has several.
    form: str = ""
    tags: tuple[Tag, ...] = ()
    # Her powers that are always on and need a ruling. Her sheet has them among her other powers.
    always: tuple[Tag, ...] = ()
    # For the sheet, which has room to give each with its cause.
    modifiers: tuple[Tag, ...] = ()
    pools: tuple[Pool, ...] = ()
    armor: tuple[Protection, ...] = ()
    # The button that changes her form, if she has another.
    shift: Button | None = None
    # Her phone's standing buttons, the likeliest first; and those that she adds to a board.
    buttons: tuple[Button, ...] = ()
    board_buttons: tuple[Button, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    reminders: tuple[str, ...] = ()
    # What she must not miss at a glance, such as a frenzy.
    banners: tuple[Tag, ...] = ()
    # The names of the powers that she knows.
    powers: tuple[str, ...] = ()
    # Those that are running on her, whoever used them, as the chronicle's lists name them.
    running: tuple[str, ...] = ()
    # What she can bid in a challenge.
    bids: tuple[Pool, ...] = ()
    # What she can retest with. One that cannot be used up has no figures.
    retests: tuple[Pool, ...] = ()
    dying: bool = False
    dead: bool = False
    # Something of hers is counting down in rounds, so the board shows them even out of a fight.
    counts_rounds: bool = False
    # Seconds until she has no wounds, if she rests. None when rest alone will not do it.
    whole_in: int | None = 0
    # The subjects of the topics that explain this state, most pressing first.
    subjects: tuple[str, ...] = ()
    # If not, her sheet has no list of scars unless she already carries some.
    can_scar: bool = True

    @property
    def row_tags(self) -> tuple[Tag, ...]:
        return *self.tags, *self.always

    @property
    def marked(self) -> int:
        return sum(bool(mark) for level in self.levels for mark in level.boxes)

    @property
    def summary(self) -> str:
        """The headline, for a line with no track: “Healthy” alone would hide the wounds."""
        if self.tone is Tone.CALM and self.marked:
            return f"{wounds_in_words(self.levels)}, no penalty"
        return self.headline

    @property
    def forecast(self) -> str:
        if self.whole_in is None:
            return "Rest alone will not heal these wounds."
        return f"Healed in {roughly(self.whole_in)}, with rest." if self.whole_in else ""


def wounds_in_words(levels: Iterable[Level]) -> str:
    """Such as "1 lethal and 2 aggravated wounds"."""
    marks = Counter(mark for level in levels for mark in level.boxes if mark)
    kinds = listed([f"{count} {mark}" for mark, count in marks.items()])
    return f"{kinds} {'wound' if marks.total() == 1 else 'wounds'}"


def gravest_first(tags: Iterable[Tag]) -> tuple[Tag, ...]:
    """A row has room for only the first few. The fatal lead, in the order given."""
    tones = list(Tone)
    return tuple(sorted(tags, key=lambda tag: -len(tones) if tag.fatal else -tones.index(tag.tone)))


def those_true(conditions: Mapping[str, object]) -> tuple[str, ...]:
    return tuple(text for text, holds in conditions.items() if text and holds)


def in_one_order(lists: Iterable[Iterable[T]]) -> tuple[T, ...]:
    """Each item once, straight after whatever came before it in the first list to have it."""
    joined: list[T] = []
    for items in lists:
        place = 0
        for item in items:
            if item not in joined:
                joined.insert(place, item)
            place = joined.index(item) + 1
    return tuple(joined)


def span(seconds: int) -> str:
    """Game time in its two largest units: "2 days 3 hours"."""
    parts = []
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts[:2]) or "no time"


def roughly(seconds: int) -> str:
    """To the nearest step, so that it does not change with every round."""
    if seconds < MINUTE:
        return "under a minute"
    step = next((step for below, step in STEPS if seconds < below), DAY)
    return span((seconds + step // 2) // step * step)


def deadline(ends: int, round: int | None, word: str = "round") -> str:
    """When that many rounds will have ended, counting the present one."""
    if round is not None:
        return f"end of {word} {round + ends - 1}"
    return {1: f"end of this {word}", 2: f"end of next {word}"}.get(ends, f"end of {ends} {word}s")


def terms(declining: str, expires: str = "") -> str:
    """What every offer says, to staff and to her player alike: declining, and its deadline."""
    expiry = f"The offer expires {expires}." if expires else "The offer does not expire."
    return f"{declining}. {expiry}"


def tallied(names: Iterable[str]) -> str:
    """As a Tally is typed: "Healthy 2, Bruised 3"."""
    return ", ".join(f"{name} {count}" for name, count in Counter(names).items())


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
