"""Dialogs drawn for nobody in particular. static/js/offline/slots.js fills them in."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from django.utils.safestring import mark_safe

from larp.live.fragments import Tap, command
from larp.taps import credit, menus, turns
from larp.taps.acts import ActForm
from larp.taps.form import TapForm
from larp.taps.menus import MenuForm
from larp.taps.submission import Submission
from larp.taps.turns import MoveTurnForm, PlacesForm
from rules.core.actions import Action, Submenu
from rules.core.fields import Field, Number, Someone, Text
from rules.core.relevance import Relevance

NAMES = mark_safe('<slot name="names"></slot>')
POWER = mark_safe('<slot name="power"></slot>')
# The page repeats an element with `data-each` for everyone in the list that it names.
BY_UUID, EVERYONE, OTHERS, LATER_TURNS = "byUuid", "everyone", "others", "laterTurns"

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
        people = {each.name: BY_UUID for each in self.declared if isinstance(each, Someone)}
        for name, each in {**people, "credit": OTHERS, "seat": EVERYONE}.items():
            if name in self.fields:
                self.fields[name].widget.attrs["data-each"] = each

    def find_action(self) -> Action:
        return self.action

    def credited(self) -> credit.Choices:
        """Whose turn it will be is not known yet."""
        return [credit.NOBODY]

    def people(self) -> list[tuple[str, str]]:
        return []

    def within_reach(self) -> list[tuple[str, str]]:
        return []


def marked(tap: Tap, **marks: int | None) -> Tap:
    """It is kept `only` for those with a mark, `unless` they have it, or for one `alone`."""
    return replace(tap, data=(*tap.data, *((name, mark) for name, mark in marks.items() if mark)))


def menu_entry(action: Action) -> str:
    return f"{action.group}/{action.key}/{action.label}/{bool(action.fields)}"


def submenu_entry(submenu: Submenu) -> str:
    return f"{submenu.name}/"


class OfflineMenuForm(MenuForm):
    def prepare(self) -> None:
        """Nobody is chosen yet."""


class OfflineMenu(menus.Menu):
    """Everyone's actions. The page keeps those that suit whoever is chosen."""

    def __init__(
        self, form: MenuForm, actions: Sequence[Action], marks: Marks, knows_a_power: bool
    ) -> None:
        self.actions, self.marks, self.knows_a_power = list(actions), marks, knows_a_power
        super().__init__(form)

    def lay_out(self) -> None:
        super().lay_out()
        self.sorts = not self.only

    def _lead(self, submenu: Submenu) -> Tap:
        """It is for those who have something in it."""
        alone = not any(each.several for each in self.actions if each.group in submenu.groups)
        only = self.marks.get(submenu_entry(submenu))
        return marked(super()._lead(submenu), only=only, alone=int(alone))

    def _knows_a_power(self) -> bool:
        return self.knows_a_power

    def _relevance(self, action: Action) -> Relevance:
        return Relevance.APPLIES

    def _actions(self) -> list[Action]:
        return self.actions

    def _taps(self, action: Action) -> list[Tap]:
        only, alone = self.marks.get(menu_entry(action)), int(not action.several)
        return [marked(tap, only=only, alone=alone) for tap in super()._taps(action)]


class OfflineMoveTurn(turns.MoveTurn):
    def __init__(self, submission: Submission) -> None:
        super().__init__(MoveTurnForm(submission, None))

    def lay_out(self) -> None:
        self.title, self.passed = NAMES, ""
        self.give = replace(self.GIVE, data=(("unless-up", 1),))
        data = ("each", LATER_TURNS), ("field", "after")
        self.waits = [Tap("", command("move_turn"), listed_as=self.WAIT, data=data)]


class OfflinePlaces(turns.Places):
    """The page fills in the places that are typed."""

    def __init__(self, form: PlacesForm) -> None:
        for name in form.fields.keys() - TapForm.base_fields.keys():
            field: Any = form.fields[name]
            field.initial = None
            del field.widget.attrs["placeholder"]
        super().__init__(form)
