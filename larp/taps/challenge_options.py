"""What a challenge's dialog offers in each field. A tap from the card needs none of it."""

from collections.abc import Callable, Iterable
from functools import partial

from larp.forms.widgets import LongSelect, Toggles
from larp.live.fragments import pick_of, read_pick
from larp.models import Chronicle
from larp.taps.challenge_fields import ChallengeFields
from rules.core.challenges import OVERBID, Contestant


def offer(form: ChallengeFields) -> None:
    for side, character in form.sides.items():
        hers = form.contestant_of(character)
        _offer_to(form, side, hers)
        if side == "attacking" and "gift" in form.fields:
            _offer_gifts(form, hers)
    if "strikes_at" in form.fields:
        names = {str(c.uuid): c.name for side, c in form.sides.items() if side != "defending"}
        _select(form, "strikes_at", names, lambda uuid: names.get(uuid, ""))


def _offer_gifts(form: ChallengeFields, hers: Contestant) -> None:
    gifts = [gift.name for each in hers.categories.values() for gift in each.gifts]
    if gifts or form.given("gift"):
        _select(form, "gift", gifts)
    else:
        del form.fields["gift"], form.fields["x"]


def _offer_to(form: ChallengeFields, side: str, hers: Contestant) -> None:
    chronicle, standings = form.submission.chronicle, hers.categories.values()
    weapons = *(each.figures for each in hers.attacks), *chronicle.damaging_weapons()
    picks = (pick_of(chronicle.weapon_list, each).value for each in weapons)
    _select(form, f"{side}_attack", picks, partial(_in_words, chronicle))
    _select(form, f"{side}_trait", (name for each in standings for name in each.traits))
    retests = [each.retest for each in hers.abilities.values()]
    retests += [each for standing in standings for each in standing.retests]
    if side == "defending":
        retests += [each for standing in standings for each in standing.defending_retests]
    ticks = {each.id: each.name for each in retests} | {OVERBID: "Overbid"}
    form.fields[f"{side}_retests"].widget = Toggles(ticks.items(), several=True)
    # They change no result here, so a dialog only keeps those that were ticked on a card.
    name = f"{side}_bonuses"
    if ticked := form.initial.get(name) or (form.is_bound and form[name].data):
        form.fields[name].widget = Toggles(((each, each) for each in ticked), several=True)
    else:
        del form.fields[name]


def _select(
    form: ChallengeFields, name: str, values: Iterable[str], in_words: Callable[[str], str] = str
) -> None:
    """With none first, and then whatever it has been given."""
    offered = dict.fromkeys(["", form.given(name), *values])
    form.fields[name].widget = LongSelect(choices=[(v, in_words(v) or "None") for v in offered])


def _in_words(chronicle: Chronicle, pick: str) -> str:
    name, figures = read_pick(pick)
    summary = chronicle.weapon_list.summary(figures)
    return f"{name} ({summary})" if summary else name
