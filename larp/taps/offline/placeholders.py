"""Dialogs drawn for nobody in particular. static/spares.js fills them in as they open."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qs

from larp.live.fragments import Tap, command
from larp.play.commands.powers import Item
from larp.taps import credit, menus, powers, turns
from larp.taps.acts import ActForm
from larp.taps.form import TapForm
from larp.taps.menus import MenuForm
from larp.taps.powers import PowerForm, PowersForm
from larp.taps.submission import Submission
from larp.taps.turns import MoveTurnForm, PlacesForm
from rules.core.actions import Action, plain
from rules.core.fields import Field, Number, Text
from rules.core.relevance import Relevance

# The page puts names in place of these.
NAMES, POWER = "\ue000", "\ue001"
# The page repeats a choice that has one of these for each whom it stands for.
EACH_UUID, EACH_SEAT, OTHER_SEAT, LATER_SLOT = "EACH-UUID", "EACH-SEAT", "OTHER-SEAT", "LATER-SLOT"

# A number for each button that only some of the cast have.
Marks = Mapping[str, int]


class OfflineSubmission(Submission):
    @property
    def names(self) -> str:
        return NAMES

    def carried(self) -> list[tuple[str, object]]:
        """The rest of the envelope comes from the tap that opens it."""
        return [("action", self.action)]


@lru_cache(maxsize=512)
def without_values(action: Action) -> Action:
    """A figure that starts at her marks or her points would be out of date after one tap."""

    def emptied(field: Field) -> Field:
        if isinstance(field, Number | Text) and (field.required or action.ruling):
            return replace(field, initial=None if isinstance(field, Number) else "")  # type: ignore[arg-type]
        return field

    return replace(action, fields=tuple(map(emptied, action.fields)))


class OfflineActForm(ActForm):
    def __init__(self, submission: Submission, action: Action) -> None:
        self.action = action
        super().__init__(submission, None)

    def find_action(self) -> Action:
        return self.action

    def credited(self) -> credit.Choices:
        """Whose turn it will be is not known yet."""
        return [credit.NOBODY, (OTHER_SEAT, "")]

    def people(self) -> list[tuple[str, str]]:
        return [(EACH_UUID, "")]

    def within_reach(self) -> list[tuple[str, str]]:
        return [(EACH_SEAT, "")]


def _whom(item: Item) -> str:
    return EACH_SEAT if item["on"] == "anyone" else OTHER_SEAT


class OfflinePowerForm(PowerForm):
    def knows(self, name: str) -> bool:
        return True

    def within_reach(self, item: Item) -> list[tuple[str, str]]:
        return [(_whom(item), "")]


def _marked(tap: Tap, **marks: int | None) -> Tap:
    written = "".join(f"&{name}={mark}" for name, mark in marks.items() if mark)
    return replace(tap, command=tap.command + written)


def menu_entry(action: Action) -> str:
    return f"{action.group}/{action.key}/{action.label}/{bool(action.fields)}"


class OfflineMenuForm(MenuForm):
    def prepare(self) -> None:
        """Nobody is chosen yet."""


class OfflineMenu(menus.Menu):
    """Everyone's actions. The page keeps those that suit whoever is chosen."""

    def __init__(self, form: MenuForm, actions: Sequence[Action], marks: Marks) -> None:
        self.actions, self.marks = list(actions), marks
        super().__init__(form)

    def lay_out(self) -> None:
        super().lay_out()
        self.sorts = not self.only
        if self.only and not self.for_staff:
            self.title = self.only

    def groups(self) -> list[menus.Group]:
        return [menus.Group(name, list(map(self._lead, taps))) for name, taps in super().groups()]

    def _lead(self, tap: Tap) -> Tap:
        """A button that leads to a submenu is for those who have something in it."""
        (group,) = parse_qs(tap.command).get("group", [""])
        alone = not any(each.several for each in self.actions if each.group == group)
        return _marked(tap, only=self.marks.get(f"{group}/"), alone=int(alone)) if group else tap

    def _relevance(self, action: Action) -> Relevance:
        return Relevance.APPLIES

    def _actions(self) -> list[Action]:
        return self.actions

    def _taps(self, action: Action) -> list[Tap]:
        only, alone = self.marks.get(menu_entry(action)), int(not action.several)
        return [_marked(tap, only=only, alone=alone) for tap in super()._taps(action)]


class OfflinePowers(powers.Powers):
    """All that anyone knows. The page keeps what those chosen know."""

    def __init__(self, form: PowersForm, known: Sequence[str], marks: Marks) -> None:
        self.known, self.marks = known, marks
        super().__init__(form)

    def groups(self) -> list[tuple[str, list[Tap]]]:
        known_to_all = [name for name in self.known if plain(name) not in self.marks]
        groups = [
            (heading, [_marked(tap, only=self._mark(tap)) for tap in taps])
            for heading, taps in self.known_groups(self.known)
        ]
        unknown = [_marked(tap, unless=self._mark(tap)) for tap in self.unknown(known_to_all)]
        return [each for each in [*groups, (self.UNKNOWN, unknown)] if each[1]]

    def on_whom(self, name: str, item: Item) -> list[Tap]:
        return [Tap("", command("power", power=name, seat=_whom(item), alone=1))]

    def _mark(self, tap: Tap) -> int | None:
        return self.marks.get(plain(parse_qs(tap.command)["power"][0]))


class OfflineMoveTurn(turns.MoveTurn):
    def __init__(self, submission: Submission) -> None:
        super().__init__(MoveTurnForm(submission, None))

    def lay_out(self) -> None:
        self.title, self.passed, self.give = NAMES, "", self.GIVE
        self.waits = [Tap("", command("move_turn", after=LATER_SLOT))]


class OfflinePlaces(turns.Places):
    """The page fills in the places that are typed."""

    def __init__(self, form: PlacesForm) -> None:
        for name in form.fields.keys() - TapForm.base_fields.keys():
            field: Any = form.fields[name]
            field.initial = None
            del field.widget.attrs["placeholder"]
        super().__init__(form)
