"""Dialogs that change nothing: the menus, and a system's read-only helpers."""

from collections import defaultdict
from dataclasses import replace

from larp.forms import declared
from larp.forms.acts import actions_for
from larp.forms.command import CommandForm
from larp.live.fragments import Tap, command
from rules import Refusal
from rules.actions import Action, Helper, Who

HELPER = "helper:"


def _opens(label: str, action: str) -> Tap:
    return Tap(f"{label}…", command(action, open=1))


class Menu(CommandForm):
    """Everything that can be done to the chosen characters."""

    template = "commands/menu.html"
    for_players = True

    def prepare(self) -> None:
        self.submission.need_targets()
        self.title = self.submission.names

    def groups(self) -> list[tuple[str, list[Tap]]]:
        submission = self.submission
        staff = submission.member.is_staff
        groups = defaultdict[str, list[Tap]](
            list, {name: [] for name in submission.chronicle.system.controls.groups}
        )
        for action in self._shared_actions():
            label = action.label
            if action.who is Who.ASKER and not staff:
                label = f"Ask to {label.lower()} someone"
            if action.group and (staff or action.who is not Who.STAFF):
                asks_more = action.fields or action.ruling
                tap = _opens(label, action.key) if asks_more else Tap(label, command(action.key))
                groups[action.group].append(tap)
        if staff and submission.scene:
            helpers = submission.chronicle.system.helpers
            groups["Scene"] = [
                *(Tap(helper.label, command(HELPER + helper.key, open=1)) for helper in helpers),
                _opens("What players see", "show"),
                _opens("Move to another scene", "move"),
                Tap("Take out of the scene", command("remove")),
            ]
        only = self.initial.get("group")
        return [(name, taps) for name, taps in groups.items() if taps and only in (None, name)]

    def _shared_actions(self) -> list[Action]:
        first, *others = map(actions_for, self.submission.targets)
        return [
            action
            for action in first.values()
            if not others or (action.several and all(action.key in each for each in others))
        ]


class SceneMenu(CommandForm):
    template = "commands/scene_menu.html"

    def prepare(self) -> None:
        self.title = self.submission.need_scene().name


class HelperForm(CommandForm):
    submit_label = "Compare"
    queues = False
    template = "commands/helper.html"

    def prepare(self) -> None:
        key = self.submission.action.removeprefix(HELPER)
        helpers = {helper.key: helper for helper in self.submission.chronicle.system.helpers}
        if key not in helpers:
            raise Refusal("This rule system has no such helper.")
        self.helper: Helper = helpers[key]
        self.title = self.helper.label
        if len(self.submission.targets) != self.helper.characters:
            raise Refusal(f"Choose exactly {self.helper.characters} characters for that.")
        for side, character in enumerate(self.submission.targets):
            fields = (replace(field, name=f"{field.name}_{side}") for field in self.helper.fields)
            self.fields |= declared.form_fields(fields, name=character.name)

    def answer(self) -> str:
        if not self.is_valid():
            return ""
        given, fields = self.cleaned_data, self.helper.fields
        return self.helper.answer(
            [
                (each.name, each.state, {f.name: given[f"{f.name}_{side}"] for f in fields})
                for side, each in enumerate(self.submission.targets)
            ]
        )
