"""What a printed sheet lists with boxes to cross out, in every form that she may take."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import get_args

from rules.core.display import Checklist, Pool
from rules.minds_eye import declaring, describe_sheet, trait_lists
from rules.minds_eye.house import House
from rules.minds_eye.state import UNNAMED_TRAIT, State
from rules.minds_eye.trait_lists import Trait
from rules.wod.garou import Form

TRAITS = "Traits to bid"
OF_FORMS = "Traits of your forms. Cross a lost one out of every form that has it"
RETESTS = "Retests"
STAMINA = "*"


def in_each_form(state: State) -> tuple[tuple[str, State], ...]:
    forms = get_args(Form) if state.shifter else ()
    return tuple((form.title(), replace(state, form=form)) for form in forms)


def checklists(state: State, house: House) -> tuple[Checklist, ...]:
    found = *_categories(state, house), *_forms(state, house), *_retests(state)
    return tuple(each for each in found if each.items)


def _categories(state: State, house: House) -> Iterator[Checklist]:
    physical = _starred(state.sheet.traits or (), state.traits_spent, state, house, of_form=False)
    stars = _pays_with_stamina(state, house)
    heading = TRAITS + f". Those marked {STAMINA} can pay for a Rage-Heal" * stars
    for title, items in (
        ("Physical", physical),
        ("Social", _boxes(state.sheet.listed("social") or (), state.social_spent)),
        ("Mental", _boxes(state.sheet.listed("mental") or (), state.mental_spent)),
    ):
        left, full = sum(each.left or 0 for each in items), sum(each.full or 0 for each in items)
        yield Checklist(title, f"{left} of {full}", items, heading)


def _forms(state: State, house: House) -> Iterator[Checklist]:
    for name, shifted in in_each_form(state):
        if total := declaring.declared(shifted, house):
            lent = trait_lists.of_form(shifted, house)
            items = _starred(lent, state.form_traits_spent, shifted, house, of_form=True)
            yield Checklist(name, f"+{len(lent)}, total {total[0]}", items, OF_FORMS)


def _retests(state: State) -> Iterator[Checklist]:
    retests = describe_sheet.retests(state)
    abilities = tuple(each for each in retests if each.key == "abilities")
    yield Checklist("Abilities", "", abilities, RETESTS)
    yield Checklist("Others", "", tuple(each for each in retests if each not in abilities), RETESTS)


def _pays_with_stamina(state: State, house: House) -> bool:
    return state.shifter and house.rage_heal_costs == "trait" and house.rage_heals != 0


def _starred(
    names: Iterable[str], spent: tuple[str, ...], state: State, house: House, *, of_form: bool
) -> tuple[Pool, ...]:
    def star(name: str) -> str:
        is_stamina = trait_lists.is_stamina(Trait(name, of_form), state, house)
        return STAMINA * (is_stamina and _pays_with_stamina(state, house))

    return tuple(each._replace(label=each.label + star(each.key)) for each in _boxes(names, spent))


def _boxes(names: Iterable[str], spent: tuple[str, ...]) -> tuple[Pool, ...]:
    return tuple(
        Pool(name, "Unnamed" if name == UNNAMED_TRAIT else name, max(n - spent.count(name), 0), n)
        for name, n in Counter(names).items()
    )
