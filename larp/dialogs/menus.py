"""Dialogs that change nothing: the menus, the rules in words, and a system's read-only helpers."""

from collections import defaultdict
from functools import cached_property

from larp.dialogs.dialog import Dialog
from larp.live.fragments import Tap, command, picks, tap
from larp.security import rights
from larp.taps.acts import actions_for
from larp.taps.looking import GlanceForm, HelperForm, MenuForm, WhyForm
from larp.taps.scenes import SceneForm
from rules.core.actions import HELPER, Action, Side


def _opens(label: str, action: str) -> Tap:
    return Tap(f"{label}…", command(action, open=1))


class Menu(Dialog[MenuForm]):
    """Everything that can be done to the chosen characters."""

    template = "commands/menu.html"

    def lay_out(self) -> None:
        self.title = self.submission.names

    def groups(self) -> list[tuple[str, list[Tap]]]:
        submission, member = self.submission, self.submission.member
        groups = defaultdict[str, list[Tap]](
            list, {name: [] for name in submission.chronicle.system.controls.groups}
        )
        for action in self._shared_actions():
            label = action.label
            if rights.must_ask(member, action):
                label = f"Ask to {label.lower()} someone"
            if action.group and rights.holds(member, rights.for_action(action)):
                groups[action.group] += self._taps(action, label)
        if self.for_staff and submission.scene:
            helpers = submission.chronicle.system.helpers
            groups["Scene"] = [
                *(Tap(helper.label, command(HELPER + helper.key, open=1)) for helper in helpers),
                _opens("What players see", "show"),
                _opens("Change side", "side"),
                _opens("Move to another scene", "move"),
                Tap("Take out of the scene", command("remove")),
            ]
        only = self.form.initial.get("group")
        return [(name, taps) for name, taps in groups.items() if taps and only in (None, name)]

    def _taps(self, action: Action, label: str) -> list[Tap]:
        if not (action.fields or action.ruling):
            return [Tap(label, command(action.key))]
        # One group alone has room for what its dialogs would offer.
        roomy = self.form.initial.get("group") == action.group
        listed = self.chronicle.preset_list(action.presets) if roomy else None
        presets = (
            Tap(pick.name, command(action.key, preset=pick.value), hint=pick.summary)
            for pick in picks(self.chronicle, listed, action.suits)
        )
        return [_opens(label, action.key), *presets]

    def _shared_actions(self) -> list[Action]:
        first, *others = map(actions_for, self.submission.targets)
        return [
            action
            for action in first.values()
            if not others or (action.several and all(action.key in each for each in others))
        ]


class SceneMenu(Dialog[SceneForm]):
    template = "commands/scene_menu.html"

    def lay_out(self) -> None:
        self.title = self.form.scene.name


class Why(Dialog[WhyForm]):
    template = "commands/why.html"

    def lay_out(self) -> None:
        self.topics = self.chronicle.topics_on(self.form.given("subject"))
        every_topic = self.chronicle.system.topics(self.chronicle.house)
        self.other_topics = [topic for topic in every_topic if topic not in self.topics]


class Glance(Dialog[GlanceForm]):
    template = "commands/glance.html"

    def answers(self) -> list[str]:
        sides: list[Side] = [(each.name, each.state, {}) for each in self.submission.targets]
        return [
            helper.at_a_glance(sides, self.chronicle.house)
            for helper in self.chronicle.system.helpers
            if helper.at_a_glance and len(sides) in helper.characters
        ]


class Helper(Dialog[HelperForm]):
    template = "commands/helper.html"
    queues = False

    def lay_out(self) -> None:
        self.submit_label = "Compare"

    @cached_property
    def answer(self) -> tuple[str, list[Tap]] | None:
        if not self.form.is_valid():
            return None
        given, fields = self.form.cleaned_data, self.form.helper.fields
        sides = sorted(self.submission.targets, key=lambda c: str(c.uuid) != given.get("first"))
        verdict = self.form.helper.answer(
            [(c.name, c.state, {f.name: given[f"{f.name}_{c.pk}"] for f in fields}) for c in sides],
            self.chronicle.house,
        )
        return verdict.text, [tap(button, target=sides[n].uuid) for n, button in verdict.buttons]
