"""The actions that lose, spend, regain and refresh her traits, Abilities and luck."""

from dataclasses import replace
from functools import lru_cache, partial

from rules.core.actions import Action, Submenu, Who
from rules.minds_eye import declaring, trait_lists, weapons
from rules.minds_eye.house import House
from rules.minds_eye.state import CATEGORIES, SPENT, UNNAMED_TRAIT, Listed, State
from rules.minds_eye.traits import LoseTrait, Refresh, RefreshCategory, RegainTrait

TRAITS, RETESTS, IN_HAND = "Traits", "Retests", "In hand"
GROUPS: dict[Listed, str] = {
    "physical": "Physical",
    "abilities": RETESTS,
    "luck": RETESTS,
    "social": "Social",
    "mental": "Mental",
}
MENU = Submenu(TRAITS, (*dict.fromkeys(GROUPS.values()), IN_HAND))
_own = partial(Action, who=Who.OWNER)
_PHYSICAL_ONLY = (
    Action(
        "refresh_traits", "Refresh traits and Abilities", Refresh, several=True,
        group=GROUPS["physical"],
        fixed=(("rage", False), ("gnosis", False), ("willpower", False), ("armor", False)),
    ),
    _own(
        weapons.RULES.wield, "Take in hand", declaring.Wield,
        (replace(weapons.NAME, longest=80), *weapons.IN_HAND), group=IN_HAND, several=True,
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
        found += [*_unnamed(kind), *_by_name(kind, names), *_refreshing(kind)]
    return found


@lru_cache
def _unnamed(kind: Listed) -> tuple[Action, ...]:
    if kind not in CATEGORIES:
        return ()
    own = partial(_own, group=GROUPS[kind], several=True, fixed=(("kind", kind),))
    key, noun = ("trait", "a trait") if kind == "physical" else (kind, f"a {kind.title()} trait")
    return (
        own(f"lose_{key}", f"Lose {noun}", LoseTrait),
        own(f"regain_{key}", f"Regain {noun}", RegainTrait),
    )


@lru_cache
def _refreshing(kind: Listed) -> tuple[Action, ...]:
    """They come last, so that each pair of Lose and Regain shares a line on a phone."""
    if kind not in CATEGORIES:
        return ()
    refresh = _own(
        f"refresh_{kind}", f"Refresh {kind.title()}, for 1 Willpower", RefreshCategory,
        fixed=(("category", kind),), group=GROUPS[kind], several=True,
    )  # fmt: skip
    return refresh, *(_PHYSICAL_ONLY if kind == "physical" else ())


@lru_cache(maxsize=1024)
def _by_name(kind: Listed, names: tuple[str, ...]) -> tuple[Action, ...]:
    """Each pair is always there, so that no button moves as she spends."""
    key, group = "trait" if kind == "physical" else kind, GROUPS[kind]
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
