import pytest

from larp.models import BattleScar
from larp.play.scenes import lifecycle
from tests.history.nights import from_paper
from tests.play.scar_pages import amend, judge, own_page
from tests.sept import text


def test_a_scar_is_stored_when_owed_then_graded_then_named(sept):
    sept.storyteller.does("hit", "Ash", lethal=8)
    rage_heal = sept.player.answers("Ash", "Rage-Heal")
    assert "Chop owed" in sept.storyteller.reads("scar_log")

    sept.storyteller.answers("Ash", "Lost")
    scar = BattleScar.objects.get()
    assert (scar.grade, scar.chop, scar.cause) == ("major", "lost", "rage_heal")
    assert (scar.scene, scar.gained_at) == (sept.scene, rage_heal.made_at)
    assert str(scar.recorded_by) == "The Storyteller"

    amend(sept, scar, name="Blind eye", effect="No depth", glory=2)
    for page in (sept.player.sheet, sept.storyteller.reads("scar_log")):
        assert "Blind eye" in page
        assert "Major" in page
    assert "Blind eye" not in sept.rival.sheet


def test_the_boards_menu_links_to_the_scar_log(sept):
    menu = text(sept.storyteller.send("scene_menu", open=1))
    assert f'href="{sept.url("scar_log")}">Scar log</a>' in menu


def test_every_edit_is_kept_with_who_made_it(sept):
    scar = sept.rage_heal()
    amend(sept, scar, name="First")
    page = amend(sept, scar, name="Second")
    assert "Name: “First” → “Second”" in page
    assert page.count("<span>The Storyteller</span></small>") == 4


def test_a_scar_is_picked_from_the_chronicles_list_for_its_grade(sept):
    sept.admin.post(
        sept.url("preset", "scars"), {"name": "Bent tail", "grade": "minor", "glory": 1}
    )
    scar = sept.rage_heal(chop="Tied")
    assert "Missing eye" not in sept.storyteller.reads("scar", scar.uuid)
    amend(sept, scar, pick="Bent tail")
    assert (scar.name, scar.glory) == ("Bent tail", 1)


def test_her_player_proposes_and_a_storyteller_accepts(sept):
    scar = sept.rage_heal()
    assert sept.rival.post(own_page(sept, scar), {"name": "Mine now"}).status_code == 403
    sept.player.post(own_page(sept, scar), {"name": "Torn ear", "description": "Ragged"})
    assert BattleScar.objects.get().name == ""
    assert "The player proposes words" in sept.storyteller.reads("chronicle")
    judge(sept.storyteller, scar, "accept")
    assert (scar.name, scar.description, scar.has_proposal) == ("Torn ear", "Ragged", False)


def test_an_old_scar_is_added_by_hand_and_no_correction_touches_it(sept):
    old = {
        "character": sept.find("Ash").uuid,
        "date": "2019-05-04",
        "grade": "minor",
        "name": "Old",
    }
    assert "in the future" in text(
        sept.storyteller.post(sept.url("old_scar"), old | {"date": "2999-01-01"})
    )
    sept.storyteller.post(sept.url("old_scar"), old)
    sept.admin.corrects("void", entry=sept.storyteller.does("hit", "Ash", preset="Gun").uuid)
    assert "Minor · From before Scarbook · 4 May 2019" in sept.player.sheet
    assert "Added by hand" in sept.admin.reads("scar", BattleScar.objects.get().uuid)


@pytest.mark.parametrize(("verdict", "column"), [("heal", "healed"), ("void", "voided")])
def test_healing_or_voiding_needs_a_reason_is_flagged_and_can_be_taken_back(sept, verdict, column):
    scar = sept.rage_heal()
    judge(sept.admin, scar, verdict)
    assert not getattr(scar, column)
    page = judge(sept.admin, scar, verdict, "By a great spirit")
    assert "Removed by hand" in page
    assert "Reason: By a great spirit" in page
    assert "Battle Scars (0)" in sept.player.sheet
    assert "great spirit" not in text(sept.player.get(own_page(sept, scar)))
    judge(sept.admin, scar, "restore")
    assert "Battle Scars (1)" in sept.player.sheet


def test_only_admins_review_and_amending_puts_it_back_in_the_queue(sept):
    scar = sept.rage_heal()
    for verdict in ("approve", "query", "void"):
        assert "Only an admin" in judge(sept.storyteller, scar, verdict, "Why?")
    judge(sept.admin, scar, "approve")
    assert (scar.review, scar.self_approved) == ("approved", False)
    amend(sept, scar, description="Longer than we thought")
    assert scar.review == "pending"


def test_a_grade_changed_by_hand_needs_a_reason_and_outlasts_other_corrections(sept):
    scar = sept.rage_heal(chop="Tied")
    assert "Give a reason" in amend(sept, scar, grade="major")
    assert "Grade changed by hand" in amend(sept, scar, grade="major", reason="Silver")
    sept.admin.corrects("void", entry=sept.storyteller.does("hit", "Ash", preset="Gun").uuid)
    assert BattleScar.objects.get().grade == "major"


def test_a_query_reaches_the_storyteller_and_the_player_who_can_both_reply(sept):
    scar = sept.rage_heal()
    assert "Write the question" in judge(sept.admin, scar, "query")
    judge(sept.admin, scar, "query", "Who saw the chop?")
    assert "An admin has a question" in sept.player.sheet
    assert "An admin has a question" in sept.storyteller.reads("chronicle")
    assert "1 scar queried" in text(sept.storyteller.get("/"))
    sept.player.post(own_page(sept, scar), {"remark": "My packmate did"})
    sept.storyteller.post(scar.get_absolute_url(), {"remark": "So did I"})
    for page in (sept.admin.reads("scar", scar.uuid), text(sept.player.get(own_page(sept, scar)))):
        assert all(said in page for said in ("Who saw the chop?", "My packmate did", "So did I"))


def test_its_page_tells_the_story(sept):
    sept.configure({"rage_heals": 0})
    sept.storyteller.does("hit", "Ash", preset="Claws", attacker=sept.find("Brenna").uuid)
    felling = sept.storyteller.does("hit", "Ash", lethal=6)
    sept.admin.does("rage_heal_anyway", "Ash", reason="The totem intervenes")
    sept.player.answers("Ash", "Won")
    sept.configure({"rage_heals": 2})
    sept.storyteller.does("hit", "Ash", preset="Fist")
    scar = BattleScar.objects.get()

    page = sept.admin.reads("scar", scar.uuid).partition("How it came about")[2]
    told = [
        "Claws: 2 aggravated from Brenna.",
        "Healthy: aggravated, aggravated; Bruised: clear",
        "6 lethal",
        "Overruled: The limit of 0 Rage-Heals",
        "Spends 1 Rage, 3 left. Spends Robust.",
        "Reason: The totem intervenes",
        "Rock-paper-scissors won",
        'Rage-Heals a scene: <b class="sore">0</b>',
    ]
    assert [page.index(each) for each in told] == sorted(page.index(each) for each in told)
    assert "Fist" not in page
    link = f"{sept.url('scene_journal', sept.scene.uuid)}?entry={felling.uuid}"
    assert link in page
    assert f'id="entry-{felling.uuid}"' in text(sept.admin.get(link))

    hers = text(sept.player.get(own_page(sept, scar)))
    assert "Claws: 2 aggravated." in hers
    assert not any(secret in hers for secret in ("Brenna", "totem", "Overruled"))


def test_a_scar_from_paper_is_told_by_its_own_entry_alone(wall, sept):
    sept.storyteller.does("hit", "Ash", preset="Claws")
    wall.jumps(days=7)
    from_paper(sept, wall.now, Ash={"major": 1})
    scar = BattleScar.objects.get()

    page = sept.admin.reads("scar", scar.uuid)
    assert "<b>Entered from paper</b>" in page
    assert "correction" not in page
    for each in (page, text(sept.player.get(own_page(sept, scar)))):
        assert "From paper." in each
        assert "Claws" not in each


def test_a_story_outside_any_scene_starts_when_she_was_last_unhurt_and_is_dated(wall, sept):
    sept.storyteller.does("hit", "Marta", preset="Claws")
    from_paper(sept, wall.now, Marta={"marks": "unhurt"})
    sept.write(lifecycle.end_scene)
    wall.jumps(days=7)
    shot = sept.storyteller.does("hit", "Marta", preset="Gun", scene="")
    wall.jumps(days=7)
    sept.storyteller.does("kill", "Marta", reason="It festered", scene="")
    sept.storyteller.does("confirm_death", "Marta", sure="on", scene="")

    page = sept.admin.reads("scar", BattleScar.objects.get().uuid)
    assert ("Gun" in page, "Claws" in page) == (True, False)
    assert f"{shot.made_at:%b %Y, %H:%M}" in page.partition("Gun")[0]
