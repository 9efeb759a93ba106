"""Scars for a chronicle to pick from. The rules give no chart, so these are suggestions."""

from rules.minds_eye.scars import BY_CHOP
from rules.parts.scar_list import to_pick_from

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

SCAR_LIST = to_pick_from(BY_CHOP, ((*scar, None) for scar in SUGGESTED))
