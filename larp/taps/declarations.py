"""Taps that say what characters will do in this round."""

from functools import partial

from django import forms

from larp.live.fragments import read_pick
from larp.models.declaration import LONGEST_WORDS, Declaration
from larp.play.commands import powers
from larp.play.scenes import declarations
from larp.play.transaction.execute import Operation
from larp.taps.form import TapForm
from larp.text.fields import Line
from rules import Refusal

LONGEST_NAME = 200


class DeclareForm(TapForm):
    """Any attack or Gift will do, since nothing is worked out from it until her turn."""

    label = "Declare"

    at = forms.UUIDField(required=False, widget=forms.HiddenInput)
    category = Line(required=False, widget=forms.HiddenInput)
    attack = forms.CharField(required=False, max_length=1000, widget=forms.HiddenInput)
    gift = Line(required=False, max_length=LONGEST_NAME, widget=forms.HiddenInput)
    defends = forms.BooleanField(required=False, widget=forms.HiddenInput)
    words = Line(required=False, max_length=LONGEST_WORDS, widget=forms.HiddenInput)

    def operation(self) -> Operation:
        given, at = self.cleaned_data, None
        if given["defends"]:
            plan = Declaration(defends=True)
        elif given["words"]:
            plan = Declaration(words=given["words"])
        elif given["gift"]:
            at = given["at"]
            plan = self._gift(given["gift"], is_aimed=bool(at))
        elif at := given["at"]:
            name = " ".join(read_pick(given["attack"])[0].split())[:LONGEST_NAME]
            plan = self._attack(given["category"], name)
        else:
            raise Refusal(
                "Choose a target, or defend, or describe what you will do.", code="required"
            )
        return partial(declarations.declare, uuids=self.submission.target_ids, at=at, plan=plan)

    def _attack(self, category: str, name: str) -> Declaration:
        """Weapons are used only in the first category."""
        rules = self.submission.chronicle.system.challenges
        first, *others = rules.categories if rules else ("",)
        if category in others:
            return Declaration(category=category)
        return Declaration(category=first, attack=name)

    def _gift(self, name: str, *, is_aimed: bool) -> Declaration:
        """By its name on the chronicle's list, as the card has it."""
        chronicle = self.submission.chronicle
        system, find = chronicle.system, powers.finder(chronicle)
        item = next(filter(None, (find(s, name) for s in self.submission.states_in_mind)), None)
        if not (system.powers and item):
            return Declaration(gift=name)
        category = system.challenges.category_of(item) if system.challenges and is_aimed else ""
        return Declaration(category=category, gift=powers.name_of(system.powers, item))


class DeclareAgainForm(TapForm):
    label = "Same again"

    def operation(self) -> Operation:
        return partial(declarations.declare_again, uuids=self.submission.target_ids)
