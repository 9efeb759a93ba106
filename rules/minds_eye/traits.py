"""Traits, Abilities and luck: lost, spent, regained and refreshed."""

from collections import Counter
from dataclasses import dataclass

from rules.commands import Command
from rules.core.outcome import Refusal
from rules.minds_eye import armor, trait_lists
from rules.minds_eye.state import CATEGORIES, LUCK, POOLS, SPENT, Category, Listed, State, Work
from rules.minds_eye.trait_lists import Trait
from rules.parts import pools

NOUNS: dict[Listed, str] = {
    **{category: f"{category.title()} trait" for category in CATEGORIES},
    "abilities": "Ability",
    "luck": "luck",
}


@dataclass(frozen=True)
class SpendTrait(Command):
    """A Stamina trait."""

    verb = "spend_trait"
    # Empty for the first that she has left.
    trait: str = ""


@dataclass(frozen=True)
class LoseTrait(Command):
    """With a challenge, or on a retest."""

    verb = "lose_trait"
    # Empty for whichever she can best spare.
    trait: str = ""
    kind: Listed = "physical"


@dataclass(frozen=True)
class RegainTrait(Command):
    verb = "regain_trait"
    trait: str = ""
    kind: Listed = "physical"


@dataclass(frozen=True)
class RefreshCategory(Command):
    """For one Willpower."""

    verb = "refresh_category"
    category: Category


@dataclass(frozen=True)
class Refresh(Command):
    verb = "refresh"
    rage: bool = True
    willpower: bool = True
    # All her traits and Abilities.
    stamina: bool = True
    armor: bool = False
    gnosis: bool = True
    # Feeding is played, so it is never taken for granted.
    blood: bool = False


def use_up(work: Work, name: str, among: list[Trait], kind: Listed, rule: str, noun: str) -> None:
    """The first of those with that name, or with no name the first of all."""
    trait = next((each for each in among if name.casefold() in ("", each.name.casefold())), None)
    named = f"{name} trait" if kind in CATEGORIES else name
    work.require(trait, f"No {named if name else noun} left.", code="cannot_pay")
    if trait is None:
        return
    field = "form_traits_spent" if trait.of_form else SPENT[kind]
    work.set(**{field: (*getattr(work.state, field), trait.name)})
    of = work.state.form if trait.of_form else kind
    work.note(rule, trait=trait.name, **({} if of == "physical" else {"of": of}))


def pay_stamina(work: Work, name: str) -> None:
    left = trait_lists.stamina_left(work.state, work.house)
    if left is None:
        work.note("spent_untracked", pool="Stamina trait", points=1)
    else:
        use_up(work, name, left, "physical", "spent_trait", "Stamina trait")


def pay(work: Work, category: Category, count: int) -> None:
    """An untracked category can always pay. By ruling, a short one pays what it has."""
    noun = NOUNS[category]
    if work.state.sheet.listed(category) is None:
        work.note("spent_untracked", pool=noun + "s" * (count > 1), points=count)
        return
    held = len(trait_lists.left(work.state, work.house, category))
    short = f"Only {held} {noun}{'s' * (held > 1)} left." if held else f"No {noun} left."
    work.require(held >= count, short, code="cannot_pay")
    for _ in range(min(count, held)):
        left = trait_lists.left(work.state, work.house, category)
        use_up(work, "", left, category, "spent_trait", noun)


def lose_bids(work: Work, category: Category, count: int, named: str) -> None:
    """As many of them as she has. The one that she named goes first."""
    for _ in range(count if work.state.sheet.listed(category) is not None else 0):
        left = trait_lists.left(work.state, work.house, category)
        if spare := [trait for trait in left if trait.name == named] or left:
            use_up(work, "", spare, category, "lost_trait", NOUNS[category])
        named = ""


def spend_trait(work: Work, command: SpendTrait) -> None:
    pay_stamina(work, command.trait)


def need_tracked(state: State, kind: Listed = "physical") -> tuple[str, ...]:
    if (listed := state.sheet.listed(kind)) is None:
        raise Refusal(f"The sheet lists no {NOUNS[kind]}. Put them on it first.", code="untracked")
    return listed


def lose_trait(work: Work, command: LoseTrait) -> None:
    kind = command.kind
    need_tracked(work.state, kind)
    rule = "lost_trait" if kind in CATEGORIES else "spent_trait"
    left = trait_lists.left(work.state, work.house, kind)
    use_up(work, command.trait, left, kind, rule, NOUNS[kind])


def _spent_in(kind: Listed) -> tuple[str, ...]:
    """The fields of a state."""
    return (SPENT[kind], "form_traits_spent") if kind == "physical" else (SPENT[kind],)


def regain_trait(work: Work, command: RegainTrait) -> None:
    """Her own come back first, since they count in every form."""
    kind, name = command.kind, command.trait.casefold()
    for field in _spent_in(kind):
        spent = list(getattr(work.state, field))
        if trait := next((each for each in spent if name in ("", each.casefold())), None):
            spent.remove(trait)
            work.set(**{field: tuple(spent)})
            work.note("regained_trait", trait=trait, **({} if kind == "physical" else {"of": kind}))
            return
    raise Refusal(f"No {command.trait or NOUNS[kind]} is spent.", code="not_applicable")


def refresh_category(work: Work, command: RefreshCategory) -> None:
    state, category = work.state, command.category
    fields = _spent_in(category)
    again = f"Willpower has already refreshed {category.title()} traits tonight."
    work.require(category not in state.refreshed, again, code="already_used")
    if not any(getattr(state, field) for field in fields):
        raise Refusal(f"No {NOUNS[category]} is spent.", code="not_applicable")
    pools.pay(work, "willpower")
    work.set(**dict.fromkeys(fields, ()), refreshed=tuple(sorted({*state.refreshed, category})))
    work.note("category_refreshed", category=category.title())


def anything_spent(state: State) -> bool:
    dented = any(item.left < item.rating for item in state.armor)
    listed = state.form_traits_spent or any(map(state.spent, SPENT))
    return dented or bool(listed) or any(pools.spent(state, p) > 0 for p in POOLS)


def refresh(work: Work, command: Refresh) -> None:
    before = work.state
    pools.refill(work, (pool for pool in POOLS if getattr(command, pool)))
    if command.stamina:
        work.set(**dict.fromkeys(SPENT.values(), ()), form_traits_spent=())
        work.set(luck_spent=tuple(name for name in before.luck_spent if name == LUCK))
    if command.armor:
        armor.refill_all(work)
    if work.state != before:
        work.note("refreshed")


def end_with_night(work: Work) -> None:
    """What she can do once a night, she can do again."""
    lucky = tuple(name for name in work.state.luck_spent if name != LUCK)
    work.set(refreshed=(), luck_spent=lucky)


def follow_sheet(work: Work) -> None:
    """What was spent stays spent, as far as the sheet still has it."""
    state = work.state
    for kind, field in SPENT.items():
        kept = Counter(state.spent(kind)) & Counter(state.sheet.listed(kind) or ())
        work.set(**{field: tuple(kept.elements())})
    if not state.shifter or state.sheet.traits is None:
        work.set(form_traits_spent=())
