import pytest

from tests.sept import text


@pytest.fixture
def played(sept):
    sept.storyteller.does("shift", "Ash", into="crinos")
    sept.storyteller.does("hit", "Ash", lethal=4, attacker=sept.find("Brenna").uuid)
    sept.storyteller.does("hit", "Brenna", preset="Claws")
    sept.next_round()
    return sept.storyteller.does("hit", "Ash", preset="Fire")


def test_a_history_has_her_entries_newest_first_with_the_track_after_each(sept, played):
    page = sept.storyteller.reads("history", sept.find("Ash").uuid)
    told = [
        "Fire: 1",
        "Bruised: lethal, aggravated, clear",
        "Regenerates 1 wound",
        "4 lethal from Brenna",
    ]
    assert [page.index(each) for each in told] == sorted(page.index(each) for each in told)
    assert "Claws" not in page


def test_a_recap_steps_through_the_rounds_with_the_tracks_as_they_were(sept, played):
    first, second = (sept.storyteller.reads("recap", sept.scene.uuid, page=n) for n in (2, 3))
    assert ("<b>Round 1</b>" in first, "Claws" in first, "Fire" in first) == (True, True, False)
    assert "Bruised: lethal, clear, clear" in first
    assert "Bruised: lethal, aggravated, clear" in second


def test_a_recap_follows_corrections(sept, played):
    hit = sept.find("Brenna").last_step.source
    sept.admin.corrects("change", entry=hit.uuid, who=[sept.find("Marta").uuid], preset="Claws")
    first = sept.storyteller.reads("recap", sept.scene.uuid, page=2)
    assert "Healthy: aggravated, aggravated; Bruised: aggravated, aggravated" in first
    assert "Healthy: aggravated, aggravated; Bruised: clear" not in first


def test_a_player_sees_only_her_own_part(sept, played):
    ash = sept.find("Ash").uuid
    pages = [sept.player.reads("own_recap", ash, sept.scene.uuid, page=n) for n in (1, 2, 3)]
    everything = "".join([*pages, sept.player.reads("own_history", ash)])
    assert "4 lethal" in pages[1]
    assert not any(other in everything for other in ("Brenna", "Marta", "Claws", "Fix"))
    assert sept.rival.get(sept.url("own_history", ash)).status_code == 403

    elsewhere = sept.start_scene("A secret moot", "Brenna")
    refused = sept.player.get(sept.url("own_recap", ash, elsewhere.uuid))
    assert (refused.status_code, "secret moot" in text(refused)) == (404, False)
