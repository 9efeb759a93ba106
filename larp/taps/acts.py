"""The form for any action that a rule system declares."""

from functools import partial
from uuid import UUID

from django import forms
from django.db.models import Q
from django.utils.html import format_html

from larp.forms import declared
from larp.models import Character
from larp.models.chronicle import A_UUID
from larp.play.commands import leftovers, powers, reach
from larp.play.transaction.execute import Operation
from larp.play.waiting import submitting
from larp.security import rights
from larp.taps import credit
from larp.taps.action_fields import ActionFields, ActionFieldsForm
from larp.taps.form import TapForm
from larp.text.names import by_label
from rules import Refusal
from rules.commands import PassTime
from rules.core import codec
from rules.core.actions import Action
from rules.core.fields import Duration, Someone
from rules.core.system import State
from rules.parts.doers import Attack

# In a scene, time passes for everyone together.
LET_TIME_PASS = Action(
    "wait", "Let time pass", PassTime, (Duration("seconds", "How long"),), group="Time"
)


def actions_for(character: Character, state: State | None = None) -> dict[str, Action]:
    chronicle = character.chronicle
    actions = chronicle.system.actions(state or character.state, chronicle.house)
    return {each.key: each for each in [*actions, *([] if character.scene_id else [LET_TIME_PASS])]}


class ActForm(ActionFieldsForm):
    def prepare(self) -> None:
        submission = self.submission
        action = self.find_action()
        rights.check(submission.member, rights.for_action(action))
        self.asks, self.ruling = rights.must_ask(submission.member, action), action.ruling
        if self.asks:
            # The operation checks whom it names, since a late tap's target may have left.
            self.fields["seat"] = forms.UUIDField(
                label="Who",
                widget=forms.Select(choices=[("", "Choose…"), *self.within_reach()]),
                error_messages={"required": "Say who.", "invalid": "They are not in your scene."},
            )
        self.add_action_fields(action, submission.names, self.people)
        if issubclass(action.command, Attack) and not submission.member.is_staff:
            self.fields["credit"] = credit.field(self.credited())
        elif self.given("uncredited") or self.given("attacker") in map(str, submission.target_ids):
            self.initial.pop("attacker", None)

    def credited(self) -> credit.Choices:
        return credit.choices(self.submission.targets[0])

    def people(self) -> list[tuple[str, str]]:
        """With anyone whom the tap names, who may have left since it was made."""
        characters = self.submission.chronicle.characters.order_by("id")
        near = Q(scene=self.submission.targets[0].scene_id, retired=False)
        given = (self.given(each.name) for each in self.declared if isinstance(each, Someone))
        named = characters.filter(near | Q(uuid__in=list(filter(A_UUID.fullmatch, given))))
        return by_label((str(uuid), name) for uuid, name in named.values_list("uuid", "name"))

    def within_reach(self) -> list[tuple[str, str]]:
        asker = self.submission.targets[0]
        return [(str(c.seat), powers.as_known_to(asker, c)) for c in reach.within_reach(asker)]

    def find_action(self) -> Action:
        key, targets = self.submission.action, self.submission.need_targets()
        offered = {target: actions_for(target) for target in targets}
        for target, actions in offered.items():
            if key not in actions and self.submission.envelope.delayed:
                actions |= actions_for(target, self._as_last_seen(target))
            if key not in actions:
                raise Refusal(
                    f"That does not apply to {target}, or no longer does.", code="not_applicable"
                )
        action = offered[targets[0]][key]
        if len(targets) > 1 and not action.several:
            raise Refusal(f"“{action.label}” takes one character at a time.", code="invalid")
        return action

    def _as_last_seen(self, target: Character) -> State | None:
        """Her state when the tap was made. The rules judge it where it takes effect."""
        then = target.steps.filter(entry__received_at__lte=self.submission.envelope.made_at)
        step = then.filter(after__isnull=False).order_by("id").last()
        return codec.load(step.after, target.chronicle.system.state_type) if step else None

    def targets(self) -> list[UUID]:
        return self.submission.target_ids

    def operation(self) -> Operation:
        action, targets = self.action, self.targets()
        values = self.values()
        details = declared.in_words(self.declared, values)
        if self.preset_list and (summary := self.preset_list.summary(values)):
            naming, *_ = filled = self.preset_list.fields
            rest = (f for f in self.declared if f.name not in {each.name for each in filled})
            parts = [values[naming.name], summary, declared.in_words(rest, values)]
            details = ", ".join(filter(None, parts))
        label = f"{action.label} ({details})" if details else action.label
        if self.asks:
            herself = {f.name: str(targets[0]) for f in action.fields if isinstance(f, Someone)}
            choice, seat = self.choice(**herself), self.cleaned_data["seat"]
            return partial(
                submitting.ask, asker=targets[0], seats=[seat], choice=choice, label=label
            )
        choice = self.choice()
        if isinstance(choice, Attack) and ("credit" in self.fields or self.given("uncredited")):
            chosen = self.cleaned_data.get("credit", "")
            choice = self.choice(attacker=credit.attacker(self.submission.targets[0], chosen))
        return partial(submitting.act, targets=targets, action=action, choice=choice, label=label)


class RefreshEveryoneForm(ActForm):
    def find_action(self) -> Action:
        characters = self.submission.chronicle.characters.filter(retired=False)
        scene = self.submission.scene
        self.everyone = list(characters.filter(scene=scene) if scene else characters)
        refresh = self.submission.chronicle.system.controls.refresh
        if not (self.everyone and refresh):
            raise Refusal("There is nothing to refresh.", code="unsupported")
        # Some have pools that others lack.
        offered = (actions_for(each)[refresh] for each in self.everyone)
        return max(offered, key=lambda action: len(action.fields))

    def targets(self) -> list[UUID]:
        return [character.uuid for character in self.everyone]


class RollEverythingForm(TapForm):
    label = "Roll all"

    def operation(self) -> Operation:
        command = self.submission.chronicle.system.controls.roll_all
        if command is None:
            raise Refusal("This rule system has no dice.", code="unsupported")
        return partial(leftovers.roll_everything, command=command)


class Act(ActionFields[ActForm]):
    def lay_out(self) -> None:
        action = self.form.action
        self.label = self.title = action.label
        if self.for_staff:
            self.title = format_html("{}: {}", action.label, self.submission.names)
        self.submit_label, self.intro = action.submit or action.label, action.help
        if self.form.asks:
            self.submit_label = "Ask"
            self.intro = f"A {self.chronicle.words.storyteller} approves it."


class RefreshEveryone(Act):
    def lay_out(self) -> None:
        super().lay_out()
        self.label = self.title = f"Refresh everyone in {self.submission.scene or self.chronicle}"
