from larp.models import BattleScar


def test_a_scar_is_stored_when_owed_then_graded_then_named(sept):
    sept.storyteller.does("hit", "Ash", lethal=8)
    rage_heal = sept.player.answers("Ash", "Rage-Heal")
    assert "Chop owed" in sept.storyteller.reads("scar_log")

    sept.player.answers("Ash", "Lost")
    scar = BattleScar.objects.get()
    assert (scar.grade, scar.chop, scar.cause) == ("major", "lost", "rage_heal")
    assert (scar.scene, scar.gained_at) == (sept.scene, rage_heal.made_at)

    sept.storyteller.post(scar.get_absolute_url(), {"name": "Blind eye", "description": "White"})
    for page in (sept.player.sheet, sept.storyteller.reads("scar_log")):
        assert "Blind eye" in page
        assert "Major" in page
    assert "Blind eye" not in sept.rival.sheet
    assert scar.edits.count() == 3


def test_the_board_links_to_the_scar_log(sept):
    assert f'href="{sept.url("scar_log")}">Scar log</a>' in sept.storyteller.board
