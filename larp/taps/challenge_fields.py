"""The part of a form that fills in a challenge."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import cached_property
from typing import Any, cast

from django import forms

from larp.forms.widgets import Toggles
from larp.live.challenges import contestant
from larp.live.fragments import read_pick
from larp.models import Character
from larp.models.chronicle import A_UUID
from larp.play.commands import powers
from larp.taps.action_fields import checked_figures
from larp.taps.form import TapForm
from rules import Refusal
from rules.core import codec
from rules.core.challenges import ABILITY, Challenges, Contestant
from rules.core.presets import Item
from rules.core.system import State
from rules.parts.challenges import LARGEST_MOB, MOST_BIDS, RESULTS, Challenge

# Each attacker's fields have one, as in `result_2` and `attacking_2_attack`.
SUFFIXES = ("", *(f"_{number}" for number in range(2, LARGEST_MOB + 2)))
MOST_TICKS = 20
LONGEST_TICK = 300


class _Ticks(forms.Field):
    def to_python(self, value: Any) -> list[str]:
        if len(value or ()) > MOST_TICKS:
            raise forms.ValidationError(f"Tick {MOST_TICKS} at most.")
        one = forms.CharField(max_length=LONGEST_TICK)
        return [one.clean(each) for each in value or () if each]


def _named(label: str) -> forms.Field:
    return forms.CharField(label=label, required=False, max_length=1000)


class ChallengeFields(TapForm):
    """Any value will do that the rules accept, since a tap may be older than the lists.

    What a dialog offers for each field is in challenge_options.py.
    """

    label = "Challenge"
    # The command that it opens on, if it changes one.
    original: Challenge | None = None

    @cached_property
    def rules(self) -> Challenges[Any, Any]:
        if (rules := self.submission.chronicle.system.challenges) is None:
            raise Refusal("This rule system has no challenges.", code="unsupported")
        return rules

    @cached_property
    def sides(self) -> dict[str, Character]:
        """By the start of their fields' names."""
        return {}

    @property
    def suffixes(self) -> list[str]:
        return [each for each in SUFFIXES if f"attacking{each}" in self.sides]

    def add_challenge_fields(self, attackers: Mapping[str, Character], defender: Character) -> None:
        """`attackers` are by their suffixes."""
        for suffix, attacker in attackers.items():
            self.add_attacker(attacker, suffix)
        self.add_side("defending", defender)
        if len(attackers) > 1:
            self.fields["strikes_at"] = _named("Strikes back at")
        else:
            self.add_category_and_gift()

    def add_attacker(self, attacker: Character, suffix: str = "") -> None:
        self.fields |= {
            f"result{suffix}": forms.ChoiceField(label="Result", choices=list(RESULTS.items())),
            f"tied{suffix}": forms.BooleanField(label="It was a tie", required=False),
        }
        self.add_side(f"attacking{suffix}", attacker)

    def add_category_and_gift(self) -> None:
        categories = [(each, each.title()) for each in self.rules.categories]
        self.fields |= {
            "category": forms.ChoiceField(label="Category", choices=categories, required=False),
            "gift": _named("Gift"),
            "x": forms.IntegerField(label="Its X", min_value=0, required=False),
        }

    def add_side(self, side: str, character: Character) -> None:
        self.sides[side] = character
        fields = {
            "attack": _named("Strikes back with" if side == "defending" else "Attack"),
            "damage": forms.IntegerField(label="Damage, if not its own", min_value=1),
            "retests": _Ticks(label="Retests used", widget=Toggles((), several=True)),
            "bonuses": _Ticks(label="Counted", widget=Toggles((), several=True)),
            "extra_bids": forms.IntegerField(
                label="Extra traits bid", min_value=0, max_value=MOST_BIDS
            ),
            "trait": _named("Trait named"),
        }
        for name, field in fields.items():
            field.required = False
            self.fields[f"{side}_{name}"] = field

    def state_of(self, character: Character) -> State:
        return character.state

    def contestant_of(self, character: Character) -> Contestant:
        """Only staff know a stat block's attacks."""
        names, state = character.describe().powers, self.state_of(character)
        from_block = character.attacks if self.submission.member.is_staff else ()
        return cast(Contestant, contestant(self.submission.chronicle, state, from_block, names))

    def choice(self) -> Challenge:
        given, (first, *mob) = self.cleaned_data, map(self._attacker, self.suffixes)
        values = first | {
            "mob": mob,
            "strikes_at": given.get("strikes_at", ""),
            "defending": self.side("defending") if "defending" in self.sides else {},
            "category": given.get("category") or self.rules.categories[0],
            "gift": self._gift(given["gift"]) if given.get("gift") else None,
        }
        return cast(Challenge, codec.build(self.rules.command, values))

    def _attacker(self, suffix: str) -> dict[str, Any]:
        return {
            "attacker": str(self.sides[f"attacking{suffix}"].uuid),
            "result": self.cleaned_data[f"result{suffix}"],
            "tied": self.cleaned_data[f"tied{suffix}"],
            "attacking": self.side(f"attacking{suffix}"),
        }

    def side(self, side: str) -> dict[str, Any]:
        given = self.cleaned_data
        retests = given[f"{side}_retests"]
        return {
            "attack": self.attack(given[f"{side}_attack"], given[f"{side}_damage"]),
            "retests": sorted(retests, key=lambda each: not each.startswith(ABILITY)),
            "bonuses": given.get(f"{side}_bonuses", ()),
            "extra_bids": given[f"{side}_extra_bids"] or 0,
            "trait": given[f"{side}_trait"],
        }

    def attack(self, pick: str, damage: int | None) -> Item | None:
        """With the figures that its button showed. `damage` stands for that of its worst type."""
        name, shown = read_pick(pick)
        if not name:
            return None
        chronicle = self.submission.chronicle
        item = shown or chronicle.presets(chronicle.weapon_list).get(name, {})
        figures = checked_figures(name, item, chronicle.weapon_list.fields)
        marks = [mark for mark, _ in chronicle.system.controls.damage if figures[mark]]
        return figures | ({marks[-1]: damage} if damage and marks else {})

    def _gift(self, name: str) -> dict[str, Any]:
        """What it does is read from the chronicle's list, never from the page."""
        chronicle, x = self.submission.chronicle, {"x": self.cleaned_data["x"] or 0}
        if self.original and self.original.gift and name_of(self.original.gift) == name:
            return asdict(self.original.gift) | x
        item = powers.finder(chronicle)(self.sides["attacking"].state, name)
        if not (chronicle.system.powers and item and self.rules.category_of(item)):
            raise Refusal(f"“{name}” is not played as a challenge.", code="not_applicable")
        return powers.values(chronicle.system.powers, item) | x

    def attackers(self) -> dict[str, Character]:
        """Those whom the form names, by their suffixes."""
        named = {each: uuid for each in SUFFIXES if (uuid := self.given(f"attacker{each}"))}
        uuids = filter(A_UUID.fullmatch, named.values())
        found = {
            str(c.uuid): c for c in self.submission.chronicle.characters.filter(uuid__in=uuids)
        }
        if "" not in named or not found.keys() >= set(named.values()):
            raise Refusal("The challenger is not in this chronicle.", code="not_found")
        return {suffix: found[uuid] for suffix, uuid in named.items()}

    def one_target(self) -> Character:
        defender, *others = self.submission.need_targets()
        if others:
            raise Refusal("A challenge has one defender.", code="invalid")
        return defender


def name_of(used: object) -> str:
    return str(vars(used)["source"])
