"""The menus: what can be done to the chosen characters, and to the scene."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from django.utils.html import format_html

from larp.live.fragments import Tap, command, picks
from larp.security import rights
from larp.taps.acts import actions_for
from larp.taps.dialog import Dialog
from larp.taps.form import TapForm
from larp.taps.scenes import SceneForm
from rules.core.actions import HELPER, Action, Submenu
from rules.core.relevance import Relevance, for_all


class MenuForm(TapForm):
    def prepare(self) -> None:
        self.submission.need_targets()


def _opens(label: str, action: str) -> Tap:
    return Tap(f"{label}…", command(action, open=1))


SCENE_TAPS = (
    _opens("What players see", "show"),
    _opens("Change side", "side"),
    _opens("Move to another scene", "move"),
    Tap("Take out of the scene", command("remove")),
)


class Group(NamedTuple):
    name: str
    taps: list[Tap]


class Menu(Dialog[MenuForm]):
    """What can be done to the chosen characters, sorted by how they are now.

    With `everything`, nothing is sorted out, so the menu stays true whatever befalls them.
    """

    template = "commands/menu.html"

    def lay_out(self) -> None:
        self.on_board = self.for_staff and self.submission.scene is not None
        self.only, names = self.form.given("group"), self.submission.names
        self.title = names or "More"
        if self.only:
            self.title = format_html("{}: {}", self.only, names) if self.for_staff else self.only
        # One group alone is short, and its buttons must stay where her thumb knows them.
        self.sorts = bool(self.submission.targets) and not (
            self.only or self.form.given("everything")
        )

    def likely(self) -> list[Tap]:
        return [each for group in self._grouped(Relevance.LIKELY) for each in group.taps]

    def groups(self) -> list[Group]:
        found = self._grouped(Relevance.APPLIES)
        if self.sorts:
            found = self._with_submenus(found)
        if self.on_board:
            found.append(Group("Scene", [*self._helpers(fitting=True), *SCENE_TAPS]))
        return [group for group in found if not self.only or group.name in self.opened]

    def everything_else(self) -> list[Group]:
        """A storyteller can overrule a refusal, and a player can read why."""
        found = self._grouped(Relevance.REFUSED, Relevance.IDLE)
        found = [group for group in found if group.name not in self._in_submenus]
        if self.on_board and (helpers := self._helpers(fitting=False)):
            found.append(Group("Scene", helpers))
        return found

    @cached_property
    def opened(self) -> tuple[str, ...]:
        """The groups of the submenu that was asked for, or else the one group of that name."""
        submenus = self.chronicle.system.controls.submenus
        return next((each.groups for each in submenus if each.name == self.only), (self.only,))

    @cached_property
    def _in_submenus(self) -> set[str]:
        system = self.chronicle.system
        names = {name for each in system.controls.submenus for name in each.groups}
        return names | {system.powers.group} if system.powers else names

    def _with_submenus(self, groups: list[Group]) -> list[Group]:
        """Their groups give way to one row of buttons, where the first of them stood."""
        order = self.chronicle.system.controls.groups
        rows = dict(groups)
        first = next((name for name in order if name in self._in_submenus), None)
        found = (
            Group("Also", self._submenus()) if name == first else Group(name, rows.get(name, []))
            for name in dict.fromkeys([*order, *rows])
        )
        return [group for group in found if group.taps and group.name not in self._in_submenus]

    def _submenus(self) -> list[Tap]:
        system, hers = self.chronicle.system, {action.group for action, _ in self._judged}
        taps = [self._lead(each) for each in system.controls.submenus if hers & set(each.groups)]
        if system.powers and (self.for_staff or self._knows_a_power()):
            taps.append(_opens(system.powers.menu(self.submission.states_in_mind), "powers"))
        return taps

    def _lead(self, submenu: Submenu) -> Tap:
        return Tap(f"{submenu.name}…", command("menu", open=1, group=submenu.name))

    def _knows_a_power(self) -> bool:
        return any(each.describe().powers for each in self.submission.targets)

    def _grouped(self, *wanted: Relevance) -> list[Group]:
        groups = defaultdict[str, list[Tap]](
            list, {name: [] for name in self.chronicle.system.controls.groups}
        )
        for action, relevance in self._judged:
            if relevance in wanted:
                groups[action.group] += self._taps(action)
        return [Group(name, taps) for name, taps in groups.items() if taps]

    @cached_property
    def _judged(self) -> list[tuple[Action, Relevance]]:
        member = self.submission.member
        return [
            (action, self._relevance(action))
            for action in self._actions()
            if action.group and rights.holds(member, rights.for_action(action))
        ]

    def _relevance(self, action: Action) -> Relevance:
        # What she asks for is done to another, whose state she may not know.
        if not self.sorts or rights.must_ask(self.submission.member, action):
            return Relevance.APPLIES
        states = {target.state for target in self.submission.targets}
        return for_all(self.chronicle.system, states, action, self.chronicle.house)

    def _actions(self) -> list[Action]:
        first, *others = map(actions_for, self.submission.targets)
        return [
            action
            for action in first.values()
            if not others or (action.several and all(action.key in each for each in others))
        ]

    def _taps(self, action: Action) -> list[Tap]:
        label = action.label
        if rights.must_ask(self.submission.member, action):
            label = f"Ask to {label.lower()} someone"
        if not (action.fields or action.ruling):
            return [Tap(label, command(action.key))]
        # One group alone has room for what its dialogs would offer.
        presets = (
            Tap(pick.name, command(action.key, preset=pick.value), hint=pick.summary)
            for pick in (picks(self.chronicle, action) if action.group in self.opened else ())
        )
        return [_opens(label, action.key), *presets]

    def _helpers(self, *, fitting: bool) -> list[Tap]:
        chosen = len(self.submission.targets)
        return [
            Tap(helper.label, command(HELPER + helper.key, open=1))
            for helper in self.chronicle.system.helpers
            if fitting == (not self.sorts or chosen in helper.characters)
        ]


class SceneMenu(Dialog[SceneForm]):
    template = "commands/scene_menu.html"

    def lay_out(self) -> None:
        self.title = self.form.scene.name
