import pytest

from rules.minds_eye.scar_list import SCAR_LIST
from rules.minds_eye.upgrades import corrected_lists
from rules.parts.scar_list import figure_of

# Grade, Glory, traits down and category, from Laws of the Wild Revised.
BOOK = {
    "Superficial scars": ("superficial", 1, None, ""),
    "Deep scars": ("superficial", 1, None, ""),
    "Improper bone setting": ("superficial", 1, None, ""),
    "Cosmetic damage": ("minor", 2, 1, "social"),
    "Broken jaw": ("minor", 1, 2, "social"),
    "Collapsed lung": ("minor", 1, 1, "physical"),
    "Missing fingers": ("minor", 2, 3, "physical"),
    "Missing eye": ("major", 2, 3, "physical"),
    "Maimed limb": ("major", 3, None, ""),
    "Spinal damage": ("major", 2, None, ""),
    "Brain damage": ("major", 2, None, ""),
}


def figures(stored):
    return {
        name: (item["grade"], item["glory"], *list(figure_of(item).values())[:2])
        for name, item in SCAR_LIST.items(stored).items()
    }


def test_a_new_chronicle_has_the_books_list():
    assert figures(corrected_lists({}, 3)) == BOOK


def test_an_older_one_keeps_its_nine_with_the_figures_that_their_words_give():
    assert figures(corrected_lists({}, 2)) == BOOK | {
        "Claw furrows": ("superficial", None, None, ""),
        "Notched ear": ("superficial", None, None, ""),
        "Burn patch": ("superficial", None, None, ""),
        "Lost fingers": ("minor", None, 1, "physical"),
        "Rasping voice": ("minor", None, 1, "social"),
        "Stiff knee": ("minor", None, 1, "physical"),
        "Blind eye": ("major", None, 2, "physical"),
        "Withered arm": ("major", None, None, ""),
        "Crushed lung": ("major", None, 2, "physical"),
    }


def test_what_an_older_one_edited_stands():
    own = {"grade": "major", "description": "", "effect": "It clicks.", "glory": 5}
    stored = {"scars": [own | {"name": "broken Jaw"}, own | {"name": "Crushed lung"}]}
    expected = BOOK | dict.fromkeys(["broken Jaw", "Crushed lung"], ("major", 5, None, ""))
    del expected["Broken jaw"]
    assert figures(corrected_lists(stored, 2)) == expected


@pytest.mark.parametrize("written", ["Superficial Scar", "superficial  scars", "SUPERFICIAL-SCARS"])
def test_a_name_matches_as_sheets_write_it(written):
    assert SCAR_LIST.index({})[SCAR_LIST.match(written)]["name"] == "Superficial scars"
