"""Dialogs that change nothing: the menus, the rules in words, and a system's read-only helpers."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property

from django import forms

from larp.forms import declared
from larp.forms.acts import actions_for
from larp.forms.command import CommandForm
from larp.forms.widgets import QuickChoice
from larp.live.fragments import Tap, command, tap
from rules import Refusal
from rules.core.actions import HELPER, Action, Helper, Who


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
                direct = Tap(label, command(action.key))
                groups[action.group].append(_opens(label, action.key) if asks_more else direct)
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


class Why(CommandForm):
    template = "commands/why.html"
    for_players = True

    def prepare(self) -> None:
        chronicle = self.submission.chronicle
        self.title = "The rules, as played here"
        self.topics = chronicle.topics_on(self.given("subject"))
        every_topic = chronicle.system.topics(chronicle.house)
        self.other_topics = [topic for topic in every_topic if topic not in self.topics]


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
        targets, counts = self.submission.targets, self.helper.characters
        if len(targets) not in counts:
            count = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else f"exactly {counts[0]}"
            raise Refusal(f"Choose {count} characters for that.")
        for character in targets:
            fields = (replace(f, name=f"{f.name}_{character.pk}") for f in self.helper.fields)
            self.fields |= declared.form_fields(fields, name=character.name)
        if self.helper.singles_out:
            names = [(str(each.uuid), each.name) for each in targets]
            self.fields["first"] = forms.ChoiceField(
                label=self.helper.singles_out, choices=names, widget=QuickChoice(names)
            )

    @cached_property
    def answer(self) -> tuple[str, list[Tap]] | None:
        if not self.is_valid():
            return None
        given, fields = self.cleaned_data, self.helper.fields
        sides = sorted(self.submission.targets, key=lambda c: str(c.uuid) != given.get("first"))
        verdict = self.helper.answer(
            [(c.name, c.state, {f.name: given[f"{f.name}_{c.pk}"] for f in fields}) for c in sides]
        )
        return verdict.text, [tap(button, target=sides[n].uuid) for n, button in verdict.buttons]
