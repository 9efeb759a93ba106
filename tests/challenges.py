"""Each kind of challenge, as the card sends it, for the guards to sweep."""

from tests.dialog import Dialog

BRAWL, DODGE = "abilities:Brawl", "abilities:Dodge"
CLAWS = {"attacking_attack": "Claws"}
KINDS = {
    "won": CLAWS | {"result": "won"},
    "lost": CLAWS | {"result": "lost", "attacking_extra_bids": 1, "attacking_trait": "Robust"},
    "drawn": CLAWS | {"result": "draw", "tied": "on"},
    "relented": {"result": "relented", "attacking_attack": "Sword", "attacking_damage": 3},
    "struck back": CLAWS | {"result": "lost", "defending_attack": "Klaive"},
    "retests": CLAWS | {"result": "won", "attacking_retests": BRAWL, "defending_retests": DODGE},
    "overbid": CLAWS | {"result": "won", "attacking_retests": "overbid:"},
    "social": {"result": "lost", "category": "social", "defending_retests": "willpower:"},
    "gift": {"result": "won", "category": "social", "gift": "Paralyzing Stare"},
}


def equip(sept, *names):
    """With all that one challenge of any kind spends, on either side."""
    for name in names:
        sheet = sept.find(name).state.sheet
        sept.edit_sheet(
            name,
            gnosis=sheet.gnosis or 3,
            social_traits=4,
            abilities=(*(sheet.abilities or ()), "Brawl", "Brawl", "Dodge", "Dodge"),
            known_gifts=(*(sheet.known_gifts or ()), "Paralyzing Stare"),
        )


def card(sept, kind, by):
    return {"attacker": sept.find(by).uuid, **KINDS[kind]}


def plays(sept, kind, by="Ash", on="Brenna", **more):
    return sept.storyteller.does("challenge", on, **(card(sept, kind, by) | more))


def insists(sept, kind, by="Ash", on="Brenna", **more):
    """Whatever the two have left."""
    return plays(sept, kind, by, on, **({"anyway": 1, "reason": "A ruling"} | more))


def mob(sept, by=("Ash", "Marta"), on="Brenna", **more):
    """The first wins with a fist, and the second loses and is struck back."""
    second = {"attacker_2": sept.find(by[1]).uuid, "result_2": "lost", "attacking_2_attack": "Gun"}
    back = {"defending_attack": "Fist", "strikes_at": second["attacker_2"]}
    return insists(sept, "won", by[0], on, **{"attacking_attack": "Fist"} | second | back | more)


def inserting(sept, anchor, by="Ash", on="Brenna"):
    """Fix's dialog, as far as the challenge's own fields."""
    dialog = Dialog(sept.storyteller, "insert", entry=anchor)
    dialog.press("action=insert_challenge&open=1", target=sept.find(on).uuid)
    return dialog.press(f"action=insert_challenge&open=1&attacker={sept.find(by).uuid}")
