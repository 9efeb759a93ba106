"""The actions that lose, spend, regain and refresh her traits, Abilities and luck."""

from dataclasses import replace
from functools import lru_cache, partial

from rules.core.actions import Action, Who
from rules.minds_eye import declaring, trait_lists, weapons
from rules.minds_eye.house import House
from rules.minds_eye.state import CATEGORIES, SPENT, UNNAMED_TRAIT, Category, Listed, State
from rules.minds_eye.traits import LoseTrait, Refresh, RefreshCategory, RegainTrait

TRAITS, BY_NAME, RETESTS = "Traits", "Traits by name", "Retests"
GROUPS: dict[Listed, str] = {
    "physical": TRAITS,
    "social": "Social traits",
    "mental": "Mental traits",
    "abilities": RETESTS,
    "luck": RETESTS,
}
# The menu's headings for them, in order.
HEADINGS = (TRAITS, BY_NAME, GROUPS["social"], GROUPS["mental"], RETESTS)
_own = partial(Action, who=Who.OWNER)
_PHYSICAL_ONLY = (
    Action(
        "refresh_traits", "Refresh traits and Abilities", Refresh, group=TRAITS, several=True,
        fixed=(("rage", False), ("gnosis", False), ("willpower", False), ("armor", False)),
    ),
    _own(
        weapons.RULES.wield, "Take in hand", declaring.Wield,
        (replace(weapons.NAME, longest=80), *weapons.IN_HAND), group=TRAITS, several=True,
        presets=weapons.WEAPONS.key, hint=weapons.in_hand_in_words,
        suits=lambda weapon: bool(weapon.get("traits")) or weapon["source"] == weapons.FIST,
    ),
)  # fmt: skip


def actions(state: State, house: House) -> list[Action]:
    found = []
    for kind in SPENT:
        if (names := state.sheet.listed(kind)) is None:
            continue
        if kind == "physical":
            names += (*trait_lists.of_form(state, house), *state.form_traits_spent)
        found += [*_unnamed(kind), *_by_name(kind, names)]
    return found


@lru_cache
def _unnamed(kind: Listed) -> tuple[Action, ...]:
    category: Category | None = next((each for each in CATEGORIES if each == kind), None)
    if category is None:
        return ()
    physical = category == "physical"
    own = partial(_own, group=GROUPS[kind], several=True)
    key, title, fixed = "trait" if physical else kind, kind.title(), (("kind", kind),)
    noun = "a trait" if physical else f"a {title} trait"
    return (
        own(f"lose_{key}", f"Lose {noun}", LoseTrait, fixed=fixed),
        own(f"regain_{key}", f"Regain {noun}", RegainTrait, fixed=fixed),
        own(
            f"refresh_{kind}", f"Refresh {title}, for 1 Willpower", RefreshCategory,
            fixed=(("category", category),),
        ),
        *(_PHYSICAL_ONLY if physical else ()),
    )  # fmt: skip


@lru_cache(maxsize=1024)
def _by_name(kind: Listed, names: tuple[str, ...]) -> tuple[Action, ...]:
    """Each pair is always there, so that no button moves as she spends."""
    key, group = ("trait", BY_NAME) if kind == "physical" else (kind, GROUPS[kind])
    losing = "Lose" if kind in CATEGORIES else "Spend"
    return tuple(
        _own(
            f"{stem}_{key}:{name}", f"{verb} {name}", command, group=group,
            fixed=(("trait", name), ("kind", kind)),
        )
        for name in dict.fromkeys(names)
        if name != UNNAMED_TRAIT
        for stem, verb, command in (("lose", losing, LoseTrait), ("regain", "Regain", RegainTrait))
    )  # fmt: skip
