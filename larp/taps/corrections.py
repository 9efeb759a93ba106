"""Taps that undo an earlier entry, change it, void it, or insert one after it."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import cached_property, partial
from typing import TypeVar
from uuid import UUID

from django import forms
from django.db.models import Q

from larp.forms.downtime import downtime_action
from larp.forms.paper import paper_action
from larp.history import journal
from larp.history.steps import played_in
from larp.live.fragments import Tap, command
from larp.models import Character, Entry, EntryKind, Step
from larp.play.commands import powers
from larp.play.corrections import amending, rewriting, undo
from larp.play.transaction.execute import Operation
from larp.play.waiting import player_undo
from larp.security import rights
from larp.security.rights import Right
from larp.taps.action_fields import ActionFields, ActionFieldsForm
from larp.taps.acts import actions_for
from larp.taps.dialog import Dialog
from larp.taps.form import TapForm
from larp.text.names import by_label
from rules import Refusal
from rules.core import codec
from rules.core.actions import Action
from rules.core.powers import Powers, look_up
from rules.parts.challenges import Challenge


class UndoForm(TapForm):
    label = "Undo"
    entry = forms.UUIDField(widget=forms.HiddenInput)

    def operation(self) -> Operation:
        runs = rights.holds(self.submission.member, Right.RUN)
        operation = undo.undo if runs else player_undo.take_back
        return partial(operation, uuid=self.cleaned_data["entry"])


class EntryForm(TapForm):
    entry = forms.UUIDField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        chronicle = self.submission.chronicle
        try:
            self.earlier = chronicle.entries.get(uuid=self.given("entry"))
        except (Entry.DoesNotExist, forms.ValidationError) as error:
            raise Refusal("That entry is not in this chronicle.", code="not_found") from error
        self.steps = rewriting.newest_steps(self.earlier)

    def people(self) -> list[tuple[str, str]]:
        """Those who were in the entry's scene, and then the rest of the roster."""
        characters = self.submission.chronicle.characters.order_by("id")
        there = played_in([self.earlier.scene_id or 0]).values("character")
        near = Q(pk__in=there) | Q(uuid__in=self.steps)
        groups = characters.filter(near), characters.on_roster().exclude(near)
        pairs = (pair for group in groups for pair in by_label(group.values_list("uuid", "name")))
        return [(str(uuid), name) for uuid, name in pairs]


class VoidForm(EntryForm):
    """For an entry that is already struck out, it restores it."""

    restore = forms.CharField(required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        super().prepare()
        if self.steps and all(step.void for step in self.steps.values()):
            self.initial["restore"] = "yes"

    def operation(self) -> Operation:
        if self.given("restore"):
            return partial(undo.restore, uuid=self.earlier.uuid)
        return partial(undo.undo, uuid=self.earlier.uuid, previewed=True)


class AmendForm(EntryForm):
    # How many corrections the entry had when the dialog opened.
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        super().prepare()
        self.live = [step for step in self.steps.values() if not step.void]
        if self.earlier.kind != EntryKind.ACT or not self.live:
            raise Refusal(
                "Only an entry on a character, which has not been undone, can be changed.",
                code="not_correctable",
            )
        self._check_unchanged_since_opened()
        # It opens on the entry, and on nothing that the dialog before it held.
        self.initial = {"entry": self.earlier.uuid, "seen": self.earlier.corrections.count()}

    def _check_unchanged_since_opened(self) -> None:
        if not self.data.get("seen", "").isdecimal():
            return
        if newer := self.earlier.corrections.order_by("number")[
            int(self.data["seen"][:9]) :
        ].first():
            raise Refusal(
                f"{newer.author} has corrected that entry since you opened it. "
                "Press Change to start from what it says now.",
                code="stale",
            )


class ChangeForm(AmendForm, ActionFieldsForm):
    whose = forms.CharField(required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        whose = self.given("whose")
        super().prepare()
        live = self.live
        if any(step.command["verb"] == Challenge.verb for step in live):
            raise Refusal(
                "A challenge is changed as a whole, by its own Fix.", code="not_correctable"
            )
        # Each character has a command of her own in an entry from paper.
        self.several = any(not _alike(step, live[0]) for step in live) and live
        model = next((s for s in live if str(s.character.uuid) == whose), live[0])
        alike = [step for step in live if _alike(step, model)]
        self.was_on = [step.character.uuid for step in alike]
        # Whoever only pays for it follows from the command.
        ticked = [str(s.character.uuid) for s in alike if s.command["data"].get("receives", True)]
        self.original = codec.load_command(model.command, self.submission.chronicle.system)

        people = self.people()
        self.fields["who"] = forms.TypedMultipleChoiceField(
            label="On whom",
            help_text="To move it, also untick whoever has it now.",
            coerce=UUID,
            choices=sorted(people, key=lambda person: person[0] not in ticked),
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick someone, or void the entry instead."},
        )
        self.initial.update(asdict(self.original), whose=model.character.uuid, who=ticked)
        self.add_action_fields(self._action(model), model.character.name, lambda: people)

    def _action(self, step: Step) -> Action:
        """The one that gave the command. Those that differ only in what they fix are offered."""
        chronicle = self.submission.chronicle
        state = codec.load(step.before, chronicle.system.state_type) if step.before else None
        offered = [*actions_for(step.character, state).values()]
        offered.append(paper_action(chronicle, [state or step.character.state], self.original))
        offered.append(downtime_action(chronicle.system, state or step.character.state))
        alike = [action for action in offered if action.command is type(self.original)]
        arguments = asdict(self.original)
        gave = [a for a in alike if all(arguments[name] == value for name, value in a.fixed)]
        found = max(gave, key=lambda action: (len(action.fields), len(action.fixed)), default=None)
        # Each target has dice of her own.
        arguments.pop("luck", None)
        found = found or Action("", "", type(self.original))
        if (its := chronicle.system.powers) and found.command is its.command:
            found = replace(found, fields=(*found.fields, *its.asks(arguments)))
        others = {action.key: action for action in alike if not action.fields}
        chosen = found
        if not found.fields and len(others) > 1:
            choices = [(key, action.label) for key, action in others.items()]
            self.fields["instead"] = forms.ChoiceField(
                label="What", choices=choices, initial=found.key
            )
            chosen = others.get(self.given("instead"), found)
        if chosen.key == found.key:
            self.before = arguments
        return chosen

    def operation(self) -> Operation:
        return partial(
            amending.change,
            uuid=self.earlier.uuid,
            choice=self.choice(question=self.original.question, anyway=self.original.anyway),
            was_on=self.was_on,
            now_on=self.cleaned_data["who"],
        )


def _alike(one: Step, other: Step) -> bool:
    """Each target of one hit has dice of her own, and each party to a Gift her share of it."""
    own = dict.fromkeys(("luck", "pays", "receives", "times", "question"))
    first, second = (step.command["data"] | own for step in (one, other))
    return bool(first == second)


class InsertForm(EntryForm):
    """Only a step on the way to InsertActForm."""


class InsertActForm(EntryForm, ActionFieldsForm):
    what = forms.CharField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        super().prepare()
        names, targets = self.submission.names, self.submission.need_targets()
        action = actions_for(targets[0]).get(self.given("what")) or self._power(targets[0])
        if action is None:
            raise Refusal(f"That does not apply to {targets[0]}.", code="not_applicable")
        self.ruling = action.ruling
        self.add_action_fields(action, names, self.people)

    def _power(self, target: Character) -> Action | None:
        chronicle, (kind, _, name) = self.submission.chronicle, self.given("what").partition(":")
        offered, item = chronicle.system.powers, powers.finder(chronicle)(target.state, name)
        if offered and kind == "power":
            item = item or look_up(name, offered.lists, chronicle.index)
            return powers.as_action(offered, item) if item else None
        return None

    def operation(self) -> Operation:
        targets = self.submission.target_ids
        return partial(
            amending.insert, after=self.earlier.uuid, targets=targets, choice=self.choice()
        )


FormT = TypeVar("FormT", bound=EntryForm)


class Fix(Dialog[FormT]):
    template = "commands/fix.html"
    queues = False

    def lay_out(self) -> None:
        self.title, self.submit_label = "Fix an earlier entry", "Preview"

    @cached_property
    def line(self) -> journal.Line:
        return journal.Reader(self.chronicle).lines([self.form.earlier])[0]

    def ways(self) -> list[tuple[str, Tap]]:
        """Each with its action. Voiding has nothing to fill in, so it previews at once."""
        on_character, struck = self.form.earlier.kind == EntryKind.ACT, self.line.struck
        remove = "Restore" if struck else "Void" if on_character else "Undo"
        ways = [
            (self.line.fix, Tap("Change", command(self.line.fix, open=1))),
            ("void", Tap(remove, command("void", restore="yes" if struck else ""))),
            ("insert", Tap("Insert after", command("insert", open=1))),
        ]
        return ways if on_character and not struck else ways[1:]


class Change(Fix[ChangeForm], ActionFields[ChangeForm]):
    def parts(self) -> list[Tap]:
        return [
            Tap(step.character.name, command("change", open=1, whose=step.character.uuid))
            for step in self.form.several or ()
        ]


class Insert(Fix[InsertForm]):
    """Who and what. Its buttons lead on to InsertAct."""

    template = "commands/insert.html"

    def groups(self) -> list[tuple[str, list[Tap]]]:
        system = self.chronicle.system
        state = system.new_state({})
        actions = [each for each in system.actions(state, self.chronicle.house) if each.group]
        groups = [("What was forgotten", {each.key: each.label for each in actions})]
        if offered := system.powers:
            groups.append(("Powers", dict(self._powers(offered))))
        found = [
            (heading, [Tap(group[key], command("insert_act", open=1, what=key)) for key in group])
            for heading, group in groups
            if group
        ]
        if self.chronicle.plays_challenges:
            found[0][1].insert(0, Tap("A challenge", command("insert_challenge", open=1)))
        return found

    def _powers(self, offered: Powers) -> Iterator[tuple[str, str]]:
        """Each one's action, by its key and its label."""
        for item in powers.in_use(self.chronicle, offered):
            if own := offered.own_button(item, self.chronicle.house):
                yield own.action, own.label
            elif not offered.is_always_on(item):
                action = powers.as_action(offered, item)
                yield action.key, action.label


class InsertAct(Fix[InsertActForm], ActionFields[InsertActForm]):
    def lay_out(self) -> None:
        super().lay_out()
        self.title = f"Insert: {self.form.action.label}, for {self.submission.names}"

    def ways(self) -> list[tuple[str, Tap]]:
        return []
