"""A challenge between players: entering it, answering it, and a storyteller's say in it."""

from functools import partial
from typing import cast

from django import forms

from larp.forms.widgets import LongSelect
from larp.live.duels import TICKED, tick_name
from larp.live.fragments import pick_of
from larp.models import Character
from larp.models.chronicle import A_UUID
from larp.play.commands.reach import within_reach
from larp.play.transaction.execute import Operation
from larp.play.waiting import approvals, duels
from larp.taps import challenge_options
from larp.taps.approvals import ApproveForm
from larp.taps.challenge_fields import ChallengeFields
from larp.taps.challenges import as_entered, label_of
from larp.taps.dialog import Dialog
from rules import Refusal
from rules.core.presets import Item

OWN_RESULTS = {"won": "I won", "draw": "A draw", "lost": "I lost", "relented": "They relented"}


class OwnSideForm(ChallengeFields):
    """A player fills in her own side, from what she has and the chronicle's list of weapons."""

    def keep_to_her_own(self, side: str) -> None:
        del self.fields[f"{side}_damage"]
        self.character: Character = self.sides[side]

    def clean(self) -> None:
        self.cleaned_data |= {f"{side}_damage": None for side in self.sides}

    def attack(self, pick: str, damage: int | None) -> Item | None:
        if not pick:
            return None
        chronicle, read = self.submission.chronicle, super().attack
        own = (each.figures for each in self.contestant_of(self.character).attacks)
        for weapon in (*own, *chronicle.damaging_weapons()):
            known = pick_of(chronicle.weapon_list, weapon)
            if pick.partition("\t")[0] == known.name:
                figures = read(known.value, None)
                if pick == known.name or read(pick, None) == figures:
                    return figures
        raise Refusal("That weapon is not yours, nor on the chronicle’s list.", code="invalid")


class OwnChallengeForm(OwnSideForm):
    at = forms.UUIDField(label="Against")

    def prepare(self) -> None:
        self.add_attacker(self.one_target())
        self.add_category_and_gift()
        self.keep_to_her_own("attacking")
        cast(forms.ChoiceField, self.fields["result"]).choices = list(OWN_RESULTS.items())

    def operation(self) -> Operation:
        choice, given = self.choice(), self.cleaned_data
        if given["gift"]:
            known = self.contestant_of(self.character).categories[choice.category].gifts
            if given["gift"] not in (each.name for each in known):
                reason = f"You cannot play “{given['gift']}” in that kind of challenge."
                raise Refusal(reason, code="not_applicable")
        uuid, label = self.character.uuid, label_of(choice)
        return partial(duels.start, uuid=uuid, seat=given["at"], choice=choice, label=label)


class AnswerForm(OwnSideForm, ApproveForm):
    label = "Agree"

    disputes = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.add_side("defending", self.one_target())
        self.keep_to_her_own("defending")
        data = self.data = self.data.copy()  # type: ignore[attr-defined]
        for field in TICKED:
            if (name := tick_name(self.given("request"), field)) in data:
                data.setlist(field, [each for each in data.getlist(name) if each])

    def operation(self) -> Operation:
        return partial(
            duels.answer,
            uuid=self.character.uuid,
            request=self.cleaned_data["request"],
            side=self.side("defending"),
            agrees=not self.cleaned_data["disputes"],
        )


class EnterForm(ApproveForm):
    label = "Enter the challenge"

    def operation(self) -> Operation:
        return partial(approvals.enter_duel, uuid=self.cleaned_data["request"])


class ChangeForm(ChallengeFields, ApproveForm):
    def prepare(self) -> None:
        chronicle, uuid = self.submission.chronicle, self.given("request")
        named = [uuid] if A_UUID.fullmatch(uuid) else []
        if not (duel := chronicle.waiting.duels().filter(uuid__in=named).first()):
            raise Refusal("That challenge is not in this chronicle.", code="not_found")
        approvals.check_waits(duel)
        self.original = duel.challenge
        self.initial.update(as_entered(chronicle, duel.challenge))
        self.add_challenge_fields({"": duel.asker}, duel.target)

    def operation(self) -> Operation:
        return partial(
            approvals.enter_duel, uuid=self.cleaned_data["request"], choice=self.choice()
        )


class OwnChallenge(Dialog[OwnChallengeForm]):
    def lay_out(self) -> None:
        form, her = self.form, self.form.character
        challenge_options.offer(form)
        seen = (each for each in within_reach(her) if each != her)
        form.fields["at"].widget = LongSelect(choices=[(c.seat, c.shown_name) for c in seen])
        self.intro, self.submit_label = (
            "Throw rock-paper-scissors. On a tie, compare totals aloud.",
            "Enter it",
        )


class Answer(Dialog[AnswerForm]):
    template = "commands/answer_duel.html"

    def lay_out(self) -> None:
        challenge_options.offer(self.form)
        self.title = "Your answer to the challenge"
