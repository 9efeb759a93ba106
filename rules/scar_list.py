"""The one grade of scar at the table, and a list to pick from. The sources have no chart."""

from rules.actions import PresetList
from rules.fields import Choice, Number, Text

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

SCAR_LIST = PresetList(
    "scars",
    "Scars to pick from",
    (
        Text("name", "Name", required=True, longest=80),
        Choice("grade", "Grade", tuple(GRADES.items()), GRADE),
        Text("description", "Description", longest=500),
        Text("effect", "Effect", longest=500),
        Number("glory", "Glory", 0, 99),
    ),
    tuple(
        {"name": name, "grade": GRADE, "description": looks, "effect": effect, "glory": glory}
        for name, looks, effect, glory in SUGGESTED
    ),
    lambda scar: str(scar["effect"] or scar["description"] or scar["name"]),
)
