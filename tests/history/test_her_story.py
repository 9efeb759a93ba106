"""Her story, its file, and the memorial."""

import re
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larp.live.feed import Feed, Watch
from larp.live.sheet import Sheet
from larp.play.roster import character_edits
from tests.history.nights import downtime, end_night, from_paper
from tests.play.scar_pages import amend, judge, own_page
from tests.sept import Person, fingerprint, text, words
from tests.travel import brings_in, issues, named

EVERY_SYSTEM = ["sept", "table", "classic", "docks"]
MEMORIAL = "In memory of"


def story(sept, name="Ash"):
    return words(sept.storyteller.reads("story", sept.find(name).uuid))


def dies(sept, name="Ash"):
    sept.storyteller.does("kill", name, reason="A rockfall")
    return sept.storyteller.does("confirm_death", name, sure="on")


def retire(sept, name="Ash"):
    sept.write(partial(character_edits.retire, uuid=sept.find(name).uuid, retired=True))


def day(date):
    return f"{date.day} {date:%B %Y}"


def test_a_scar_has_its_tale_and_its_glory_counts_once_approved_and_until_healed(sept):
    scar = sept.rage_heal()
    amend(sept, scar, name="Notched ear", description="It whistles.", effect="Deaf", glory=2)
    told = story(sept)
    for part in ("Notched ear", day(scar.day), "It whistles.", "The quarry", "Effect: Deaf"):
        assert part in told
    assert "2 Glory once approved" in told

    judge(sept.admin, scar, "approve")
    assert story(sept).count("2 Glory") == 2
    judge(sept.admin, scar, "heal", "A rite")
    assert "Since healed" in story(sept)
    assert "Glory" not in story(sept)
    judge(sept.admin, scar, "void", "A mistake")
    assert "Notched ear" not in story(sept)


def test_a_guest_has_the_scars_on_her_papers(sept, host):
    named(sept, sept.rage_heal(), "Notched ear")
    brings_in(host, issues(sept))
    assert "Notched ear" in story(host)


def test_she_has_the_nights_that_she_came_to_with_her_own_scenes(sept):
    sept.create("Absent")
    sept.start_scene("The cellar", "Marta")
    assert "1 night" in story(sept)
    assert "The quarry" in story(sept)
    night = end_night(sept)

    assert f"{day(night.day)} The quarry" in story(sept)
    assert "The cellar" not in story(sept)
    assert "Nights" not in story(sept, "Absent")


def test_healing_counts_from_the_last_game_and_the_downtime_since(docks):
    """Rest gives back 1 HP in three days."""
    docks.storyteller.does("hit", "Ash", amount=6, kind="non_lethal")
    played = end_night(docks).day
    healed = f"healed by {day(played + timedelta(18))}"
    assert healed in story(docks)
    assert f"18 days from the end of the last game, on {day(played)}" in story(docks)

    asked = {"names": ["Ash"], "seconds": "6 days", "all-rests": "on"}
    downtime(docks, **asked, previewed=fingerprint(downtime(docks, **asked)))
    assert healed in story(docks)
    assert "12 days from the end of the 6 days of downtime since" in story(docks)


def test_healing_counts_from_a_later_fight_on_paper(wall, sept):
    """A shifter heals an aggravated level a day."""
    end_night(sept)
    wall.jumps(days=10)
    fought = wall.now - timedelta(days=2)
    from_paper(sept, fought, Ash={"marks": "AAA"})
    assert f"healed by {day(sept.chronicle.day_of(fought) + timedelta(3))}" in story(sept)


def test_healing_counts_from_a_later_return(wall, sept, host):
    end_night(sept)
    wall.jumps(days=10)
    host.scene = host.start_scene("The ford")
    host.admits(issues(sept))
    host.storyteller.does("hit", "Ash", aggravated=3)
    brings_in(sept, host.sends_home())
    today = sept.chronicle.day_of(wall.now)
    assert f"healed by {day(today + timedelta(3))}" in story(sept)
    assert f"3 days from the end of the visit, on {day(today)}" in story(sept)


@pytest.mark.parametrize("game", ["sept", "table", "classic"])
def test_a_shifters_aggravated_wounds_heal_at_a_level_a_day(request, game):
    sept = request.getfixturevalue(game)
    sept.storyteller.does("set_track", "Ash", marks="AA", reason="A fight")
    assert f"healed by {day(end_night(sept).day + timedelta(2))}" in story(sept)


def test_it_says_when_rest_will_not_do(sept):
    sept.storyteller.does("set_track", "Marta", marks="LL", reason="A fight")
    assert "2 lethal. Rest alone will not heal" in story(sept, "Marta")


def test_the_file_is_the_same_for_staff_and_names_nothing_outside_itself(sept):
    sept.rage_heal()
    ash = sept.find("Ash")
    hers = sept.player.get(sept.url("own_story_file", ash.uuid))
    file = hers.content.decode()

    assert hers["Content-Disposition"].startswith('attachment; filename="ash-')
    assert file == sept.admin.get(sept.url("story_file", ash.uuid)).content.decode()
    assert re.findall(r"href|src=|url\(|@import|<script|<form|://|csrf", file) == []
    assert [each for each in (ash.card.code, ash.uuid, ash.seat) if str(each) in file] == []


def test_more_scars_and_more_players_take_no_more_queries(sept):
    def queries():
        with CaptureQueriesContext(connection) as made:
            sept.storyteller.reads("stories")
        return len(made)

    sept.rage_heal()
    few = queries()
    sept.create("Cub")
    old = {"character": sept.find("Ash").uuid, "grade": "minor", "name": "Old"}
    sept.storyteller.post(sept.url("old_scar"), old | {"date": "2020-01-01"})
    assert sept.chronicle.scars.count() == 2
    assert queries() == few


@pytest.mark.parametrize("game", EVERY_SYSTEM)
def test_an_open_sheet_is_a_memorial_from_the_confirmation_until_it_is_taken_back(request, game):
    sept = request.getfixturevalue(game)
    ash, teller, feed = sept.find("Ash"), sept.storyteller, Feed(sept.chronicle.pk)
    watch = Watch(sept.chronicle.pk, Sheet(ash.pk, False), card_id=ash.card.pk)
    feed.refresh([watch], [watch])

    def sent():
        return feed.refresh([watch], at_least=10**9).changes[watch.page].decode()

    teller.does("kill", "Ash", reason="A rockfall")
    assert MEMORIAL not in sent() + story(sept)
    confirmed = teller.does("confirm_death", "Ash", sure="on")
    assert "Fell on" in sent()
    assert "rockfall" not in sept.player.sheet + story(sept)
    teller.does("undo", entry=confirmed.uuid)
    assert "Speak to a" in sent()
    teller.does("confirm_death", "Ash", sure="on")
    assert MEMORIAL in sent()
    amend(sept, ash.scars.standing().get(), description="Sleeps under the pines.")
    assert "under the pines" in sent()
    teller.does("revive", "Ash", reason="A miracle")
    assert 'id="standing"' in sent()
    assert "Fell on" not in story(sept)


def test_the_last_act_is_that_of_this_death_as_corrected(sept):
    dies(sept)
    assert "Last act…" in sept.player.sheet
    entry = sept.player.does("last_act", act="Slams the gate")
    assert "The last act Slams the gate" in words(sept.player.sheet)

    who = [sept.find("Ash").uuid]
    sept.admin.corrects("change", entry=entry.uuid, who=who, act="Bars the door")
    assert "The last act Bars the door" in story(sept)

    sept.storyteller.does("revive", "Ash", reason="A miracle")
    dies(sept)
    assert "Bars the door" not in story(sept)


def test_a_retired_characters_card_opens_her_memorial_and_her_query_but_enters_nothing(sept):
    dies(sept)
    last = sept.player.does("last_act", act="Slams the gate")
    end_night(sept)
    retire(sept)
    retire(sept, "Brenna")
    death = sept.find("Ash").scars.get()
    judge(sept.admin, death, "query", "Who saw it?")
    entries, phone = sept.entries, Person(sept, character="Ash")

    assert MEMORIAL in phone.sheet
    assert own_page(sept, death) in phone.sheet
    assert "Who saw it?" in text(phone.get(own_page(sept, death)))
    assert phone.is_refused("undo", entry=last.uuid) == "forbidden"
    assert phone.is_refused("no_last_act") == "forbidden"
    assert sept.entries == entries
    assert sept.rival.get(sept.find("Brenna").sheet_url).status_code == 403

    sept.storyteller.does("revive", "Ash", reason="A miracle", scene="")
    assert phone.get(sept.find("Ash").sheet_url).status_code == 403
    sept.storyteller.does("undo", entry=sept.chronicle.entries.latest("number").uuid, scene="")
    assert MEMORIAL in phone.sheet

    sept.storyteller.post(sept.url("replace_card", sept.find("Ash").uuid))
    assert phone.get(sept.find("Ash").sheet_url).status_code == 403
