"""What people can do to a character, declared so that the screens need not know the system."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from rules.commands import Command, Downtime
from rules.core.fields import Field, Text

# A button's action is a helper's key when it starts with this.
HELPER = "helper:"


class Who(Enum):
    STAFF = "staff"
    # Staff, or the character's own player.
    OWNER = "owner"
    # Staff; any player may ask, and a storyteller approves.
    ASKER = "asker"


@dataclass(frozen=True)
class Ending:
    """How to end what an action starts, for a page that has not seen the state since."""

    # An action that every state has. It is sent with a name, and nothing else.
    action: str
    name: str = ""
    # The start's field that gives the name instead, unless it was left empty.
    field: str = ""
    # Those of that field's values that last, if not all do.
    only: tuple[str, ...] = ()


@dataclass(frozen=True)
class Action:
    key: str
    label: str
    command: type[Command]
    fields: tuple[Field, ...] = ()
    # Arguments of the command that the action itself settles.
    fixed: tuple[tuple[str, Any], ...] = ()
    who: Who = Who.STAFF
    # Its heading in the menu. Without one, only a question or a standing button leads to it.
    group: str = ""
    # Whether it can go to several characters at once.
    several: bool = False
    # An overruling from the start, so it needs a reason.
    ruling: bool = False
    # The key of the chronicle's list that can fill the fields in one tap.
    presets: str = ""
    # Which of that list's items suit it.
    suits: Callable[[Mapping[str, Any]], bool] = bool
    # What their buttons say, where the list's summary would not do.
    hint: Callable[[Mapping[str, Any]], str] | None = None
    help: str = ""
    # Its form's button, where the label would not do.
    submit: str = ""
    # Whether it makes sense for a state. One with no fields is also tried, so seldom needs this.
    applies: Callable[[Any], object] = lambda state: True
    # Whenever it applies, it is among the first things that anyone would reach for.
    likely: bool = False
    # One for each lasting thing that it may start.
    endings: tuple[Ending, ...] = ()


def ending_by_name(key: str, label: str, command: type[Command], who: Who = Who.STAFF) -> Action:
    """No menu has it, so it can be listed before there is anything to end."""
    name = Text("name", "Name", required=True, longest=120)
    return Action(key, label, command, (name,), who=who, several=True)


@dataclass(frozen=True)
class Button:
    label: str
    action: str
    values: tuple[tuple[str, str], ...] = ()
    # Opens the action's form, instead of acting at once.
    opens: bool = False
    primary: bool = False
    # A key that presses it on the board.
    shortcut: str = ""
    hint: str = ""


I_WAS_HIT = Button("I was hit", "hit", opens=True)
OTHER_HIT = Button("Other hit…", "hit", opens=True, shortcut="o")
HEAL = Button("Heal…", "heal", opens=True, shortcut="h")
# On the board, it opens those of the cast's `board_buttons` that do not stand there.
POOLS_BUTTON = Button("Pools", "", shortcut="P")


# A character's name, her state, and her values for a helper's fields.
Side = tuple[str, Any, Mapping[str, Any]]


@dataclass(frozen=True)
class Verdict:
    text: str
    # What may follow, each with the place among the sides of the one it is done to.
    buttons: tuple[tuple[int, Button], ...] = ()


@dataclass(frozen=True)
class Helper:
    """A read-only question about several characters. Each of them gets the fields."""

    key: str
    label: str
    characters: range
    fields: tuple[Field, ...]
    # It is also given the house rules.
    answer: Callable[[Sequence[Side], Any], Verdict]
    # Asks which of them has a part of her own, such as the defender. She is then the first side.
    singles_out: str = ""


@dataclass(frozen=True)
class BetweenGames:
    """What downtime asks: once for everyone, and for each character.

    Each field starts as suits a month between games. Those with one label are set together.
    """

    command: type[Downtime]
    for_all: tuple[Field, ...]
    for_each: Callable[[Any], tuple[Field, ...]]


@dataclass(frozen=True)
class Leftovers:
    """One command that settles the questions which need no decision, as a night ends."""

    label: str
    command: Command
    # Their subjects. Any owed roll is one too.
    subjects: tuple[str, ...] = ()


@dataclass(frozen=True)
class Submenu:
    """Groups that are long or seldom needed, and so are one button in the menu."""

    name: str
    groups: tuple[str, ...]


@dataclass(frozen=True)
class Figure:
    """The one figure that each row of the board ends with."""

    pool: str
    heading: str


@dataclass(frozen=True)
class Controls:
    """The board's standing buttons. A Description has those of one character."""

    # The action behind "Refresh everyone", if there is anything to refresh.
    refresh: str
    # The menu's headings, in order.
    groups: tuple[str, ...]
    # A storyteller's buttons on a character's sheet.
    board: tuple[Button, ...]
    # Those before the board's More. An action's key, which is never first, keeps a place for one
    # of the cast's `board_buttons`.
    standing: tuple[Button | str, ...]
    figure: Figure | None = None
    # The action behind the board's grid of buttons, which is also its command's verb, and the
    # chronicle's list that fills it in.
    hit: str = "hit"
    weapons: str = "weapons"
    # A hit's damage before any rule: each mark, and the fields of which the first given counts.
    damage: tuple[tuple[str, tuple[str, ...]], ...] = (("", ("amount",)),)
    submenus: tuple[Submenu, ...] = ()
    # Where a weapon has no amount of its own, it is picked, and one of these sends the hit.
    amounts: tuple[Button, ...] = ()
    # It makes all of a character's owed rolls, in a system that has them.
    roll_all: Command | None = None
    leftovers: Leftovers | None = None


@dataclass(frozen=True)
class PackRule:
    """What follows for each member from the states of all."""

    # The commands after which it may differ, besides edits and corrections.
    after: tuple[str, ...]
    # From her pack's states, none if she has no pack; and whether a correction changed them.
    command: Callable[[Sequence[Any], bool], Command]
