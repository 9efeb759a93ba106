"""A list of scars to pick from, and the table's own, of one grade. Its sources have no chart."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rules.core.fields import Choice, Field, Number, Text, options
from rules.core.outcome import Refusal
from rules.core.presets import Item, PresetList, plain

GRADE = "battle"
GRADES = {GRADE: "Battle Scar"}
# The fields of an effect's figure: so many traits down, in one category, and when.
FIGURE = ("traits_down", "category", "applies_when")
MOST_TRAITS_DOWN, LONGEST_WHEN = 20, 80


def listed(
    grade: str, name: str, effect: str, glory: int | None, description: str = ""
) -> dict[str, Any]:
    words = {"name": name, "description": description, "effect": effect}
    return {"grade": grade, **words, "glory": glory}


def figure(traits_down: int | None, category: str, applies_when: str) -> dict[str, Any]:
    return dict(zip(FIGURE, (traits_down, category, applies_when), strict=True))


NO_FIGURE = figure(None, "", "")

SUGGESTED = (
    listed(GRADE, "Claw furrows", "", 1, "Pale ridges where no fur grows back."),
    listed(GRADE, "Burn scars", "", 1, "Tight, shiny skin down one side."),
    listed(
        GRADE, "Lost fingers", "One die less for fine work.", 2, "Two fingers end at the knuckle."
    ),
    listed(
        GRADE, "Rasping voice", "One die less to howl or orate.", 2, "The throat healed crooked."
    ),
    listed(GRADE, "Blind eye", "Two dice less where sight matters.", 3, "It has healed white."),
    listed(GRADE, "Withered arm", "No two-handed weapons.", 3, "It hangs weak in every form."),
)


def figure_of(scar: Item) -> dict[str, Any]:
    """With no traits down, a category means nothing."""
    return {name: scar[name] for name in FIGURE} if scar.get("traits_down") else dict(NO_FIGURE)


def figure_fields(categories: Sequence[str]) -> tuple[Field, ...]:
    """None for a system that has no challenges."""
    if not categories:
        return ()
    return (
        Number(
            "traits_down",
            "Traits down",
            1,
            MOST_TRAITS_DOWN,
            help="If the effect has a figure, a challenge offers it to tick.",
        ),
        Choice("category", "In challenges that are", options(categories), categories[0]),
        Text("applies_when", "When", longest=LONGEST_WHEN, help="Such as “when speaking”."),
    )


def check_figure(scar: Item) -> None:
    """A sheet and a story show only the words."""
    if scar.get("traits_down") and not scar.get("effect"):
        raise Refusal("It has traits down, so say that in its effect too.", code="required")


def _in_the_singular(name: str) -> str:
    """A sheet says “Superficial Scar” where the list has “Superficial scars”."""
    return plain(name).removesuffix("s")


def to_pick_from(
    grades: Mapping[str, str], suggested: Iterable[Item], categories: Sequence[str] = ()
) -> PresetList:
    fields = (
        Text("name", "Name", required=True, longest=80),
        Choice("grade", "Grade", tuple(grades.items()), next(iter(grades))),
        Text("description", "Description", longest=500),
        Text("effect", "Effect", longest=500),
        *figure_fields(categories),
        Number("glory", "Glory", 0, 99),
    )

    def summary(scar: Item) -> str:
        grade = f"{grades[scar['grade']]}." if len(grades) > 1 else ""
        glory = f"{scar['glory']} Glory." if scar.get("glory") else ""
        parts = grade, scar["effect"] or scar["description"], glory
        return " ".join(filter(None, parts)) or str(scar["name"])

    usual = {"category": categories[0]} if categories else {}
    return PresetList(
        "scars",
        "Scars to pick from",
        fields,
        tuple({**usual, **each} for each in suggested),
        summary,
        match=_in_the_singular,
        check=check_figure,
    )


SCAR_LIST = to_pick_from(GRADES, SUGGESTED)
