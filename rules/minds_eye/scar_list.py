"""Scars for a chronicle to pick from. The rules give no chart, so these are suggestions."""

from rules.actions import PresetList
from rules.fields import Choice, Number, Text
from rules.minds_eye.scars import GRADES

SUGGESTED = (
    ("superficial", "Claw furrows", "Pale ridges where no fur grows back.", ""),
    ("superficial", "Notched ear", "A piece is missing from one ear.", ""),
    ("superficial", "Burn patch", "Shiny, hairless skin the size of a hand.", ""),
    ("minor", "Lost fingers", "Two fingers end at the knuckle.", "One trait down on fine work."),
    ("minor", "Rasping voice", "The throat healed crooked.", "One trait down to howl or orate."),
    ("minor", "Stiff knee", "It locks in the cold.", "One trait down in a chase."),
    ("major", "Blind eye", "It has healed white.", "Two traits down where sight matters."),
    ("major", "Withered arm", "It hangs weak in every form.", "No two-handed weapons."),
    ("major", "Crushed lung", "Every long breath whistles.", "Two traits down on endurance."),
)

SCAR_LIST = PresetList(
    "scars",
    "Scars to pick from",
    (
        Text("name", "Name", required=True, longest=80),
        Choice("grade", "Grade", tuple(GRADES.items()), "superficial"),
        Text("description", "Description", longest=500),
        Text("effect", "Effect", longest=500),
        Number("glory", "Glory", 0, 99),
    ),
    tuple(
        {"name": name, "grade": grade, "description": description, "effect": effect}
        for grade, name, description, effect in SUGGESTED
    ),
    lambda scar: f"{GRADES[scar['grade']]}. {scar['effect'] or scar['description']}".strip(),
)
