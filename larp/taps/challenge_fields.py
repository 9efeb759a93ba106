"""The part of a form that fills in a challenge."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any, cast

from django import forms

from larp.forms.widgets import LongSelect, Toggles
from larp.live.challenges import contestant
from larp.live.fragments import pick_of, read_pick
from larp.models import Character
from larp.models.chronicle import A_UUID
from larp.play.commands import powers
from larp.taps.action_fields import checked_figures
from larp.taps.form import TapForm
from rules import Refusal
from rules.core import codec
from rules.core.challenges import ABILITY, OVERBID, Contestant
from rules.core.presets import Item
from rules.core.system import State
from rules.parts.challenges import MOST_BIDS, RESULTS, Challenge

SIDES = ("attacking", "defending")
MOST_RETESTS = 20
LONGEST_RETEST = 300


class _Retests(forms.Field):
    def to_python(self, value: Any) -> list[str]:
        if len(value or ()) > MOST_RETESTS:
            raise forms.ValidationError(f"A side has {MOST_RETESTS} retests at most.")
        one = forms.CharField(max_length=LONGEST_RETEST)
        return [one.clean(each) for each in value or () if each]


class ChallengeFields(TapForm):
    """Any value will do that the rules accept, since a tap may be older than the lists here."""

    label = "Challenge"
    # The command that it opens on, if it changes one.
    original: Challenge | None = None

    def add_challenge_fields(self, challenger: Character, defender: Character) -> None:
        self.chronicle = chronicle = self.submission.chronicle
        if chronicle.system.challenges is None:
            raise Refusal("This rule system has no challenges.", code="unsupported")
        self.rules = chronicle.system.challenges
        self.sides = dict(zip(SIDES, (challenger, defender), strict=True))
        offers = {side: self._offer(character) for side, character in self.sides.items()}
        categories = [(each, each.title()) for each in self.rules.categories]
        gifts = [g.name for each in offers["attacking"].categories.values() for g in each.gifts]
        self.fields |= {
            "result": forms.ChoiceField(label="Result", choices=list(RESULTS.items())),
            "tied": forms.BooleanField(label="It was a tie", required=False),
            "category": forms.ChoiceField(label="Category", choices=categories, required=False),
        }
        if gifts or self.given("gift"):
            self.fields["gift"] = self._select("gift", "Gift", gifts)
            self.fields["x"] = forms.IntegerField(label="Its X", min_value=0, required=False)
        for side, offer in offers.items():
            self.fields |= self._side_fields(side, offer)

    def state_of(self, character: Character) -> State:
        return character.state

    def _offer(self, character: Character) -> Contestant:
        names, state = character.describe().powers, self.state_of(character)
        return cast(Contestant, contestant(self.chronicle, state, character.attacks, names))

    def _side_fields(self, side: str, offer: Contestant) -> dict[str, forms.Field]:
        weapons, listed = self.chronicle.weapon_list, self.chronicle.damaging_weapons()
        picks = (pick_of(weapons, each) for each in (*(a.figures for a in offer.attacks), *listed))
        standings = offer.categories.values()
        retests = [each.retest for each in offer.abilities.values()]
        retests += [each for standing in standings for each in standing.retests]
        if side == "defending":
            retests += [each for standing in standings for each in standing.defending_retests]
        ticks = {each.id: each.name for each in retests} | {OVERBID: "Overbid"}
        traits = (name for standing in standings for name in standing.traits)
        fields = {
            "attack": self._select(
                f"{side}_attack",
                "Attack" if side == "attacking" else "Strikes back with",
                (each.value for each in picks),
                self._in_words,
            ),
            "damage": forms.IntegerField(label="Damage, if not its own", min_value=1),
            "retests": _Retests(label="Retests used", widget=Toggles(ticks.items(), several=True)),
            "extra_bids": forms.IntegerField(
                label="Extra traits bid", min_value=0, max_value=MOST_BIDS
            ),
            "trait": self._select(f"{side}_trait", "Trait named", traits),
        }
        for field in fields.values():
            field.required = False
        return {f"{side}_{name}": field for name, field in fields.items()}

    def _select(
        self, name: str, label: str, values: Iterable[str], in_words: Callable[[str], str] = str
    ) -> forms.Field:
        """With none first, and then whatever it has been given."""
        offered = dict.fromkeys(["", self.given(name), *values])
        widget = LongSelect(choices=[(each, in_words(each) or "None") for each in offered])
        return forms.CharField(label=label, required=False, max_length=1000, widget=widget)

    def _in_words(self, pick: str) -> str:
        name, figures = read_pick(pick)
        summary = self.chronicle.weapon_list.summary(figures)
        return f"{name} ({summary})" if summary else name

    def choice(self) -> Challenge:
        given = self.cleaned_data
        values = {side: self._side(side) for side in SIDES} | {
            "attacker": str(self.sides["attacking"].uuid),
            "category": given["category"] or self.rules.categories[0],
            "result": given["result"],
            "tied": given["tied"],
            "gift": self._gift(given["gift"]) if given.get("gift") else None,
        }
        return cast(Challenge, codec.build(self.rules.command, values))

    def _side(self, side: str) -> dict[str, Any]:
        given = self.cleaned_data
        retests = given[f"{side}_retests"]
        return {
            "attack": self._attack(given[f"{side}_attack"], given[f"{side}_damage"]),
            "retests": sorted(retests, key=lambda each: not each.startswith(ABILITY)),
            "extra_bids": given[f"{side}_extra_bids"] or 0,
            "trait": given[f"{side}_trait"],
        }

    def _attack(self, pick: str, damage: int | None) -> Item | None:
        """With the figures that its button showed. `damage` stands for that of its worst type."""
        name, shown = read_pick(pick)
        if not name:
            return None
        weapons = self.chronicle.weapon_list
        item = shown or self.chronicle.presets(weapons).get(name, {})
        figures = checked_figures(name, item, weapons.fields)
        marks = [mark for mark, _ in self.chronicle.system.controls.damage if figures[mark]]
        return figures | ({marks[-1]: damage} if damage and marks else {})

    def _gift(self, name: str) -> dict[str, Any]:
        """What it does is read from the chronicle's list, never from the page."""
        x, offered = {"x": self.cleaned_data["x"] or 0}, self.chronicle.system.powers
        if self.original and self.original.gift and name_of(self.original.gift) == name:
            return asdict(self.original.gift) | x
        item = powers.finder(self.chronicle)(self.sides["attacking"].state, name)
        if not (offered and item and self.rules.category_of(item)):
            raise Refusal(f"“{name}” is not played as a challenge.", code="not_applicable")
        return powers.values(offered, item) | x

    def named(self, field: str) -> Character | None:
        uuid, characters = self.given(field), self.submission.chronicle.characters
        return characters.filter(uuid=uuid).first() if A_UUID.fullmatch(uuid) else None

    def one_target(self) -> Character:
        defender, *others = self.submission.need_targets()
        if others:
            raise Refusal("A challenge has one defender.", code="invalid")
        return defender


def name_of(used: object) -> str:
    return str(vars(used)["source"])
