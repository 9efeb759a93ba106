"""The night's recap, which is for players' eyes, and the counts that must agree with it."""

import re
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from larp.models import Reveal
from larp.play.scenes import cast, lifecycle
from tests.history.nights import downtime, end_night, from_paper, recap
from tests.sept import fingerprint, words


@pytest.fixture
def evening(wall, request):
    """A fight that starts at 21:00 on 7 March."""
    wall.now = datetime(2026, 3, 7, 21, tzinfo=UTC)
    return request.getfixturevalue("sept")


def by_game(sept):
    page = words(sept.storyteller.reads("report", since="2000-01-01"))
    return page.partition("deaths by game")[2].partition("Attendance by month")[0]


def confirm(sept, name):
    return sept.storyteller.does("confirm_death", name, sure="on", scene="")


def show(sept, name, **shown):
    sept.write(partial(cast.show, uuids=[sept.find(name).uuid], shown=cast.Shown(**shown)))


@pytest.mark.parametrize("game", ["sept", "table", "classic", "docks"])
@pytest.mark.parametrize("confirmed", ["before the night ends", "afterwards"])
def test_a_death_belongs_to_the_scene_in_which_it_was_proposed(request, game, confirmed):
    sept = request.getfixturevalue(game)
    sept.storyteller.does("kill", "Marta", reason="Fell off the cliff")
    sept.write(lifecycle.end_scene)
    if confirmed == "afterwards":
        night = end_night(sept)
        confirm(sept, "Marta")
    else:
        confirm(sept, "Marta")
        night = end_night(sept)

    told = recap(sept, night)
    assert "Marta: Death (" in told
    assert "Marta: Dead." in told
    assert "Speak to" not in told
    assert "1 found" in sept.admin.reads("scar_log", scene=sept.scene.uuid)
    assert "1 found" in sept.admin.reads("scar_log", q="quarry")
    assert "The quarry" in sept.admin.reads("scar", sept.chronicle.scars.get().uuid)
    assert b"The quarry" in b"".join(sept.admin.get(sept.url("scar_csv")).streaming_content)


def test_the_news_comes_before_the_lists_of_names(sept):
    sept.rage_heal("Brenna")
    told = recap(sept, end_night(sept))
    assert re.search(
        r"Brenna: Minor \(Rage-Heal\) How they left Brenna: .* Who came .* Scenes", told
    )


def test_a_death_that_is_only_proposed_is_not_announced(sept):
    sept.storyteller.does("kill", "Marta", reason="Fell off the cliff")
    told = recap(sept, end_night(sept))
    assert "Marta: Awaiting a ruling." in told
    assert not re.search("Speak to|Death|Dead", told)


def test_a_death_in_downtime_belongs_to_no_scene_or_night(docks, wall):
    docks.storyteller.does("hit", "Marta", preset="Dagger")
    night = end_night(docks)
    wall.jumps(seconds=1)
    preview = downtime(docks, ["Marta"], seconds="1 week")
    downtime(docks, ["Marta"], seconds="1 week", previewed=fingerprint(preview))
    confirm(docks, "Marta")

    assert "0 found" in docks.admin.reads("scar_log", scene=docks.scene.uuid)
    assert not re.search("Death|Dead", recap(docks, night))
    wall.jumps(days=7)
    docks.start_scene("Again")
    assert "Marta" not in recap(docks, end_night(docks))


def test_a_night_has_the_fights_on_paper_that_are_dated_in_it(evening, wall):
    from_paper(evening, wall.now - timedelta(days=2), Marta={"superficial": 1})
    wall.jumps(hours=1)
    from_paper(evening, wall.now, Ash={"major": 1})
    wall.jumps(hours=1)
    night = end_night(evening)
    wall.jumps(minutes=20)
    from_paper(evening, wall.now, Brenna={"minor": 1, "marks": "LLL"})
    wall.jumps(days=1)
    from_paper(evening, wall.now, Marta={"superficial": 1})

    told = recap(evening, night)
    assert "Ash: Major (A fight on paper) Brenna: Minor (A fight on paper) How they left" in told
    assert "Brenna: Bruised" in told
    assert "Superficial" not in told


def test_two_nights_on_one_date_share_no_fight_on_paper(evening, wall):
    wall.jumps(hours=1)
    first = end_night(evening)
    evening.start_scene("Later")
    wall.jumps(hours=1)
    from_paper(evening, wall.now, Ash={"major": 1})
    wall.jumps(hours=1)
    second = end_night(evening)
    assert ["Major" in recap(evening, night) for night in (first, second)] == [False, True]


def test_a_death_that_was_overruled_is_neither_announced_nor_counted(sept):
    sept.storyteller.does("kill", "Marta", reason="Fell off the cliff")
    confirm(sept, "Marta")
    revival = sept.storyteller.does("revive", "Marta", reason="It was a dream")
    night = end_night(sept)
    assert not re.search("Death|Dead", recap(sept, night))
    assert "1 death" not in by_game(sept)

    sept.admin.corrects("void", entry=revival.uuid)
    assert "Marta: Death (" in recap(sept, night)
    assert "1 death" in by_game(sept)


def test_a_death_overruled_after_the_night_is_not_left_standing_in_its_recap(sept):
    sept.storyteller.does("kill", "Marta", reason="Fell off the cliff")
    confirm(sept, "Marta")
    night = end_night(sept)
    sept.storyteller.does("revive", "Marta", reason="It was a dream", scene="")
    assert "Marta: Dead, but since revived." in recap(sept, night)


@pytest.mark.parametrize("shown", [{"alias": "A stranger"}, {"reveal": Reveal.HIDDEN}])
@pytest.mark.parametrize("unmasked", [False, True])
def test_nobody_is_named_who_was_ever_disguised_that_night(sept, shown, unmasked):
    show(sept, "Brenna", **shown)
    sept.rage_heal("Brenna")
    if unmasked:
        show(sept, "Brenna", alias="", reveal=Reveal.WORDS)
    night = end_night(sept)

    assert "Brenna" not in sept.storyteller.reads("night", night.uuid)
    assert "The quarry: Ash, Marta" in recap(sept, night)
    assert "Rage-Heal" not in recap(sept, night)


def test_a_walk_in_under_an_alias_is_not_named(sept):
    sept.storyteller.does("walk_in", name="Judas", kind="human", alias="A stranger")
    sept.storyteller.does("hit", "Judas", lethal=2)
    assert "Judas" not in sept.storyteller.reads("night", end_night(sept).uuid)


def test_a_disguise_counts_for_each_night_on_which_it_was_worn_and_no_other(evening, wall):
    def next_night(shown):
        wall.jumps(days=7)
        evening.scene = evening.start_scene("Again")
        evening.write(partial(cast.add, uuids=[evening.find("Ash").uuid], shown=shown))
        return end_night(evening)

    nights = [end_night(evening)]
    nights += map(next_night, [cast.Shown(alias="A stranger"), cast.Shown(), cast.Shown(alias="")])
    assert ["Ash" in recap(evening, night) for night in nights] == [True, False, False, True]


@pytest.mark.parametrize("ended", [timedelta(hours=8, minutes=53), timedelta(hours=15)])
def test_a_night_is_dated_as_its_game_is_in_the_report(evening, wall, ended):
    evening.rage_heal()
    wall.jumps(seconds=ended.total_seconds())
    assert "Iron Lake, 7 March 2026" in recap(evening, end_night(evening))
    assert "7 Mar 2026" in by_game(evening)
