def test_a_printed_sheet_has_her_track_and_scars(sept):
    scar = sept.rage_heal()
    page = sept.storyteller.reads("print_sheet", sept.find("Ash").uuid)
    assert page.count('aria-label="aggravated"') == len(sept.marks("Ash")) > 0
    assert scar.grade_label in page
    assert "Brenna" not in page


def test_the_printed_cast_has_everyone_in_the_scene_and_nobody_else(sept):
    sept.create("Latecomer")
    page = sept.storyteller.reads("print_cast", sept.scene.uuid)
    assert [name in page for name in ("Ash", "Marta", "Latecomer")] == [True, True, False]


def test_the_printed_cast_says_who_is_dying(sept):
    sept.storyteller.does("hit", "Marta", aggravated=9)
    assert "Dying until end of round 2" in sept.storyteller.reads("print_cast", sept.scene.uuid)
