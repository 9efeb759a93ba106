"""A list of scars to pick from, and the table's own, of one grade. The sources have no chart."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.core.fields import Choice, Number, Text
from rules.core.presets import PresetList

GRADE = "battle"
GRADES = {GRADE: "Battle Scar"}

SUGGESTED = (
    ("Claw furrows", "Pale ridges where no fur grows back.", "", 1),
    ("Burn scars", "Tight, shiny skin down one side.", "", 1),
    ("Lost fingers", "Two fingers end at the knuckle.", "One die less for fine work.", 2),
    ("Rasping voice", "The throat healed crooked.", "One die less to howl or orate.", 2),
    ("Blind eye", "It has healed white.", "Two dice less where sight matters.", 3),
    ("Withered arm", "It hangs weak in every form.", "No two-handed weapons.", 3),
)


def to_pick_from(
    grades: Mapping[str, str], suggested: Iterable[tuple[str, str, str, str, int | None]]
) -> PresetList:
    fields = (
        Text("name", "Name", required=True, longest=80),
        Choice("grade", "Grade", tuple(grades.items()), next(iter(grades))),
        Text("description", "Description", longest=500),
        Text("effect", "Effect", longest=500),
        Number("glory", "Glory", 0, 99),
    )

    def summary(scar: Mapping[str, Any]) -> str:
        grade = f"{grades[scar['grade']]}." if len(grades) > 1 else ""
        return f"{grade} {scar['effect'] or scar['description']}".strip() or str(scar["name"])

    names = ("grade", "name", "description", "effect", "glory")
    defaults = tuple(dict(zip(names, scar, strict=True)) for scar in suggested)
    return PresetList("scars", "Scars to pick from", fields, defaults, summary)


SCAR_LIST = to_pick_from(GRADES, ((GRADE, *scar) for scar in SUGGESTED))
