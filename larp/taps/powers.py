"""Using a Gift, or whatever else a system lets a character know by name."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from django import forms
from django.utils.html import format_html

from larp.forms import declared
from larp.forms.widgets import QuickChoice, Toggles
from larp.live import power_buttons
from larp.live.fragments import Tap, command
from larp.models import Character
from larp.play.commands import powers, reach
from larp.play.commands.powers import Known
from larp.play.transaction.execute import Operation
from larp.play.waiting import submitting
from larp.security import rights
from larp.security.rights import Forbidden, Right
from larp.taps.dialog import Dialog
from larp.taps.form import TapForm
from larp.taps.menus import Menu, MenuForm
from larp.text.fields import Line
from larp.text.names import natural
from rules import Refusal
from rules.core import codec
from rules.core.actions import Action, Who
from rules.core.fields import Field, Number
from rules.core.powers import ALREADY_RUNNING
from rules.core.presets import Item
from rules.parts.doers import HEALER

# In place of a seat.
NOBODY = "nobody"


class PowersForm(TapForm):
    """Only a step on the way to PowerForm."""

    def prepare(self) -> None:
        system = self.submission.chronicle.system
        if system.powers is None:
            raise Refusal("This rule system has nothing of the kind.", code="unsupported")
        self.powers, self.users = system.powers, self.submission.need_targets()
        self.runs = rights.holds(self.submission.member, Right.RUN)

    def known_to(self, user: Character) -> list[Known]:
        return powers.known(self.submission.chronicle, user.state, user.describe().powers)


class PowerForm(PowersForm):
    """Its targets use it. What it does is read from the chronicle's list, never from the page."""

    power = Line(max_length=120, widget=forms.HiddenInput)

    def prepare(self) -> None:
        super().prepare()
        name, chronicle = self.given("power"), self.submission.chronicle
        self.item = item = self.look_up(name)
        self.asked: Sequence[Field]
        if item is None:
            self.asked = self.powers.cost(self.submission.states_in_mind)
            self.fields |= declared.form_fields(self.asked)
            return
        if own := self.powers.own_button(item, chronicle.house):
            raise Refusal(f"For {name}, press {own.label}.", code="not_applicable")
        self.asked = self.powers.asks(item)
        if item["on"] != "self":
            self._ask_whom(item)
        self.fields |= declared.form_fields(self.asked)
        for field in (each for each in self.asked if isinstance(each, Number)):
            amounts = [(n, n) for n in range(field.lowest, field.highest + 1)]
            is_last = field is self.asked[-1]
            self.fields[field.name].widget = (QuickChoice if is_last else Toggles)(amounts)

    def look_up(self, name: str) -> Item | None:
        user, match = self.users[0], self.powers.any_list.match
        item = powers.finder(self.submission.chronicle)(user.state, name)
        hers = (
            match(each.name) == match(name) or (item and each.item == item)
            for each in self.known_to(user)
        )
        if not (self.runs or any(hers)):
            raise Forbidden(f"“{name}” is not on your sheet.")
        return item

    def within_reach(self, item: Item) -> list[tuple[str, str]]:
        if len(self.users) > 1:
            raise Refusal(
                "Choose only whoever uses it. You are then asked on whom.", code="invalid"
            )
        named = powers.reach(self.users[0], item, self.runs)
        return [(str(each.seat), name) for each, name in named.items()]

    def _ask_whom(self, item: Item) -> None:
        """Whoever it names is checked later, since a late tap's target may have left."""
        people = self.within_reach(item)
        if item["on"] == "several":
            self.fields["seat"] = forms.Field(
                label="On whom",
                required=False,
                help_text="Tick only those whom it affects.",
                widget=Toggles(people, several=True),
            )
            return
        people.append((NOBODY, "Someone else"))
        self.fields["seat"] = forms.CharField(
            label="On whom",
            widget=(Toggles if self.asked else QuickChoice)(people),
            error_messages={"required": "Say who."},
        )

    def receivers(self) -> list[Character]:
        """The operation checks that they are still here, unless the tap is late."""
        if "seat" not in self.fields:
            return self.users
        user, given, found = self.users[0], self.cleaned_data["seat"], []
        for seat in dict.fromkeys([given] if isinstance(given, str) else given):
            hidden_too = self.runs or seat == str(user.seat)
            if character := reach.in_seat(user.chronicle, seat, hidden_too=hidden_too):
                found.append(character)
            elif seat != NOBODY:
                raise Refusal("They are not in your scene.", code="not_in_scene")
        return found

    def operation(self) -> Operation:
        listed, user, on = self.powers.any_list, self.users[0], self.receivers()
        answers = declared.values(self.asked, self.cleaned_data)
        item = self.item or {listed.naming: self.cleaned_data["power"], **answers}
        told = [listed.summary(item), declared.in_words(self.asked if self.item else (), answers)]
        details = "; ".join(filter(None, told))
        label = f"{item[listed.naming]} ({details})" if details else item[listed.naming]
        on_others = "seat" in self.fields and any(each != user for each in on)
        asks = not self.runs and (on_others or self.powers.needs_approval(item))
        values = powers.values(self.powers, item) | answers | {"on_nobody": not on}
        # A player is not told what is running on another.
        values["renews"] = bool(self.given("renews")) or (on_others and asks)
        if on_others:
            values[HEALER.name] = str(user.uuid)
        choice, on = codec.build(self.powers.command, values), on or [user]
        if asks:
            seats = [each.seat for each in on]
            return partial(submitting.ask, asker=user.uuid, seats=seats, choice=choice, label=label)
        targets = [each.uuid for each in on]
        action = Action("power", label, self.powers.command, who=Who.OWNER)
        return partial(submitting.act, targets=targets, action=action, choice=choice, label=label)


class Powers(Dialog[PowersForm]):
    """What those chosen know, and the actions that go with it, such as putting on armor."""

    template = "commands/powers.html"

    def lay_out(self) -> None:
        self.title = self.form.powers.menu(self.submission.states_in_mind)
        if self.for_staff:
            self.title = format_html("{}: {}", self.title, self.submission.names)

    @cached_property
    def known(self) -> list[Known]:
        """By all who are chosen."""
        first, *others = map(self.form.known_to, self.form.users)
        return [each for each in first if all(each in theirs for theirs in others)]

    @cached_property
    def buttons(self) -> power_buttons.Buttons:
        rest = [each for each in self.known if each not in self._outward]
        return self.buttons_for(rest)

    def buttons_for(self, known: Sequence[Known]) -> power_buttons.Buttons:
        running = set.intersection(*(set(user.describe().running) for user in self.form.users))
        return power_buttons.for_known(self.chronicle, known, running)

    def groups(self) -> list[tuple[str, list[Tap]]]:
        summary = self.form.powers.any_list.summary
        groups = [
            ("Known", list(self.buttons.ready)),
            *(
                (f"{name} ({summary(item)}), on", self.on_whom(name, item))
                for name, item in self._outward
            ),
            ("Known, and not on the chronicle’s list", list(self.buttons.unlisted)),
        ]
        return [(heading, taps) for heading, taps in groups if taps]

    def menu(self) -> Menu:
        return Menu(MenuForm(self.submission, None, initial={"group": self.form.powers.group}))

    def unknown(self) -> list[Tap]:
        """A storyteller can use any."""
        offered, hers = self.form.powers, [each.item for each in self.known]
        listed = self.chronicle.presets(offered.lists_for(self.form.users[0].state)[0]).values()
        return self.others([item for item in listed if item not in hers])

    def others(self, items: Sequence[Item]) -> list[Tap]:
        offered = self.form.powers
        usable = (item for item in items if powers.can_be_used(self.chronicle, offered, item))
        taps = (power_buttons.button(offered, powers.name_of(offered, i), i) for i in usable)
        by_name = sorted(taps if self.form.runs else (), key=lambda tap: natural(tap.label))
        return [replace(tap, more="") for tap in by_name]

    def on_whom(self, name: str, item: Item) -> list[Tap]:
        user, *others = self.form.users
        reach = {} if others else powers.reach(user, item, self.form.runs)
        return [
            Tap(shown, command("power", power=name, seat=each.seat), listed_as=name)
            for each, shown in reach.items()
        ]

    @cached_property
    def _outward(self) -> list[tuple[str, Item]]:
        """One that only asks on whom has a button for each of them."""
        offered = self.form.powers
        return [
            (name, item)
            for name, item in self.known
            if item and item["on"] in ("another", "anyone")
            if not (offered.asks(item) or offered.is_always_on(item))
        ]


class Power(Dialog[PowerForm]):
    template = "commands/power.html"
    UNLISTED = "It is not on the chronicle’s list, so only its cost is entered."

    def lay_out(self) -> None:
        form = self.form
        self.label, self.title = form.given("power"), self.power_name()
        self.submit_label = "Renew it" if self.renews else "Use it"
        if self.for_staff:
            self.title = format_html("{}: {}", self.title, self.submission.names)
        self.figures = powers.in_words(self.chronicle, form.item)
        if form.item is None:
            self.intro = self.UNLISTED
        elif "seat" in form.fields and not self.for_staff:
            self.intro = f"On someone else, a {self.chronicle.words.storyteller} approves it."

    def power_name(self) -> str:
        return self.form.given("power")

    @cached_property
    def renews(self) -> bool:
        """Whether this dialog, or the one before it, has said that it is running."""
        refusal = self.form.refusal
        was_told = self.form.given("renews") or (refusal and refusal.code == ALREADY_RUNNING)
        return bool(was_told or (not self.form.is_bound and self.is_running()))

    def is_running(self) -> bool:
        form = self.form
        name = form.item and form.item["on"] == "self" and powers.name_of(form.powers, form.item)
        return any(name in user.describe().running for user in form.users)

    def offers_a_way_on(self) -> bool:
        refusal = self.form.refusal
        return super().offers_a_way_on() or bool(refusal and refusal.code == ALREADY_RUNNING)

    def needs_submit(self) -> bool:
        return super().needs_submit() or (self.renews and self.form.is_bound)
