"""The chronicle's page as the view of the night, who is here, and ending it."""

import re
from functools import partial
from urllib.parse import parse_qs

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larp.live.board import Board
from larp.live.feed import Feed, Watch
from larp.models import Character
from larp.play.scenes import lifecycle, nights, ticker
from tests.history.nights import end_night, recap
from tests.live.screens import Screens, watch_of
from tests.play.scar_pages import judge
from tests.sept import Person, text, words


def tonight(sept):
    return words(sept.storyteller.reads("chronicle"))


def press(sept, page, label):
    """As a page with no scene of its own sends it."""
    do = re.search(rf'value="(action=[^"]+)"[^>]*>\s*<span>{label}', page)[1]
    return sept.storyteller.does("", do=do, scene="")


@pytest.fixture
def moot(sept):
    sept.create("Cinder", pack="Owls")
    return sept.start_scene("The moot", "Cinder")


def test_every_scene_and_question_is_on_one_page(sept, moot):
    teller = sept.storyteller
    teller.does("minor_npcs", name="Guard", count=2)
    teller.does("hit", "Guard 1", aggravated=9)
    teller.does("hit", "Ash", aggravated=8)
    teller.does("kill", "Cinder", reason="Fate", scene=moot.uuid)
    sept.configure(player_entries="wait")
    sept.rival.does("hit", preset="Gun")

    shown = tonight(sept)
    assert "The quarry Round 1 · 5 characters Ash Incapacitated 1 minor NPC down" in shown
    assert "The moot 1 character Cinder Death proposed" in shown
    assert "3 open" in shown
    for label in ("Rage-Heal", "Survives", "Approve"):
        press(sept, teller.reads("chronicle"), label)
    assert (sept.find("Ash").state.rage, sept.marks("Brenna")) == (3, "LL")
    assert "Death proposed" not in tonight(sept)


def test_a_board_hears_of_a_death_in_another_scene_and_a_phone_does_not(sept, moot):
    feed = Feed(sept.chronicle.pk)
    signed_in_with = sept.member.user.get_session_auth_hash()
    watch = Watch(sept.chronicle.pk, Board(sept.scene.pk), sept.member.pk, None, signed_in_with)
    feed.refresh([watch], [watch])
    phone = words(sept.player.sheet)

    def change():
        return words(feed.refresh([watch], at_least=10**9).changes[watch.page].decode())

    sept.storyteller.does("hit", "Cinder", lethal=1, scene=moot.uuid)
    assert change() == ""
    sept.storyteller.does("kill", "Cinder", reason="Fate", scene=moot.uuid)
    assert "Cinder : death proposed in The moot" in change()
    assert "death proposed in" not in sept.storyteller.reads("board", moot.uuid)
    assert words(sept.player.sheet) == phone
    sept.storyteller.answers("Cinder", "Survives")
    assert "death proposed in" not in sept.storyteller.board


def test_switching_turns_on_puts_nobody_in_another_scenes_recap(sept, moot):
    sept.storyteller.does("start_fight", scene=moot.uuid)
    sept.storyteller.does("turns_on")
    assert "Cinder" not in sept.storyteller.reads("recap", sept.scene.uuid)
    assert "The quarry: Ash, Brenna, Marta The moot: Cinder" in recap(sept, end_night(sept))


def test_checking_in_or_a_tick_marks_her_here_until_the_night_ends(sept):
    for name in ("Dov", "Echo", "Fern"):
        sept.create(name)
    dov = Person(sept, character="Dov")
    sept.storyteller.does("here", "Echo", "Fern", scene="")
    sept.storyteller.does("here", "Fern", absent=1, scene="")
    assert "Here: 5 of 6" in tonight(sept)

    told = recap(sept, end_night(sept))
    assert "Who came Ash, Brenna, Dov, Echo, Marta. Scenes" in told
    assert "Dov:" not in told
    assert "Dov" in dov.sheet
    assert "Here: 0 of 6" in tonight(sept)
    assert "Check in as Dov" in text(dov.get("/check-in/"))


def test_a_night_that_nobody_ended_does_not_keep_her_here_for_the_next(wall, sept):
    sept.create("Dov")
    sept.storyteller.does("here", "Dov")
    wall.jumps(days=7)
    ticker.tick()
    assert not sept.find("Dov").here


def test_add_offers_those_here_first_and_at_once(sept, moot):
    for name, pack in {"Abel": "Owls", "Dov": "Owls", "Echo": "owls", "Fern": "Rats"}.items():
        sept.create(name, pack=pack)

    def groups():
        page = text(sept.storyteller.send("add", open=1))
        found = re.findall(r'value="(action=add&characters[^"]+)"[^>]*>\s*<span>([^<]+)', page)
        names = {str(each.uuid): each.name for each in sept.chronicle.characters.all()}
        return page, {label: [names[u] for u in parse_qs(do)["characters"]] for do, label in found}

    assert groups()[1] == {"Owls": ["Abel", "Dov", "Echo"], "Rats": ["Fern"]}
    sept.storyteller.does("here", "Dov", "Echo", "Fern")
    page, offered = groups()
    assert offered == {
        "Everyone here": ["Dov", "Echo", "Fern"], "Owls": ["Dov", "Echo"], "Rats": ["Fern"],
    }  # fmt: skip
    assert page.index("Fern (here)") < page.index("Abel")
    sept.storyteller.does("", do=re.search(r'value="(action=add&characters[^"]+)"', page)[1])
    assert sept.scene.cast.count() == 6


def test_ending_the_scenes_first_brings_their_scars_due_on_the_same_page(sept):
    teller, address = sept.storyteller, sept.url("end_night")
    teller.does("hit", "Ash", aggravated=8)
    teller.answers("Ash", "Don’t heal")
    assert "Ending the scenes will raise more questions, for Ash." in teller.reads("end_night")

    page = text(teller.post(address, {"scene": sept.scene.uuid, "only": "scenes"}, follow=True))
    assert not sept.chronicle.entries.filter(kind="night").exists()
    press(sept, page, "Tied")
    scar = sept.chronicle.scars.get()
    assert f'name="name_{scar.uuid}"' in teller.reads("end_night")
    teller.post(address, {f"name_{scar.uuid}": "Bent rib"})
    night = sept.chronicle.nights.get()
    assert "Ash: Bent rib. Minor (Left Incapacitated)" in recap(sept, night)


def test_a_player_is_asked_to_name_her_scar_once_the_fight_is_over(sept):
    scar = sept.rage_heal()
    assert "Name it" not in sept.player.sheet
    sept.write(lifecycle.end_fight)
    assert "You have a new scar (Rage-Heal)" in sept.player.sheet
    words = {"name": "Torn ear", "description": "Three points."}
    sept.player.post(sept.url("own_scar", scar.character.uuid, scar.uuid), words)
    assert "Name it" not in sept.player.sheet

    assert 'value="Torn ear"' in sept.storyteller.reads("end_night")
    saved = {f"name_{scar.uuid}": "Torn ear", "only": "names", "scene": sept.scene.uuid}
    sept.storyteller.post(sept.url("end_night"), saved)
    scar.refresh_from_db()
    assert (scar.name, scar.description, scar.has_proposal) == ("Torn ear", "Three points.", False)
    assert sept.chronicle.scenes.filter(ended_at=None).exists()


def test_leftover_tests_lapse_together_and_a_chop_does_not(sept):
    teller = sept.storyteller
    teller.does("hit", "Ash", "Brenna", aggravated=8)
    teller.answers("Ash", "Rage-Heal")
    teller.answers("Ash", "Won")
    teller.answers("Brenna", "Rage-Heal")
    teller.does("kill", "Marta", reason="Fate")
    teller.does("confirm_death", "Marta", sure="on")

    entry = press(sept, teller.reads("end_night"), "Drop them all")
    asked = {name: sept.find(name).state.questions for name in ("Ash", "Brenna", "Marta")}
    assert [len(each) for each in asked.values()] == [0, 2, 0]
    assert "have already been dealt with" in text(teller.send("settle_leftovers", "Ash"))
    teller.does("undo", entry=entry.uuid)
    assert "3 open" in tonight(sept)


def test_owed_rolls_are_the_leftovers_at_a_table(table):
    table.storyteller.does("fire", "Ash", "Brenna", heat="bunsen", size="torch")
    table.next_round()
    press(table, table.storyteller.reads("end_night"), "Roll them all")
    assert not table.find("Ash").state.owed + table.find("Brenna").state.owed


def test_a_storytellers_answers_leave_the_sheets_as_the_night_ends(sept):
    sept.configure(player_entries="wait")
    sept.player.send("hit", preset="Fist")
    sept.storyteller.does("decline", request=sept.chronicle.waiting.get().uuid)
    assert "declined" in sept.player.sheet
    sept.write(lifecycle.end_scene)
    sept.write(nights.end_night)
    assert "declined" not in sept.player.sheet


@pytest.fixture
def screens(sept, django_capture_on_commit_callbacks):
    watch = watch_of(sept.storyteller, "tonight_stream")
    return Screens(sept, django_capture_on_commit_callbacks, tonight=watch)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_the_open_page_follows_the_night(sept, screens, elsewhere):
    def sent(act, *args, **values):
        after = screens.after(partial(act, *args, **values), from_another_process=elsewhere)
        return words(after["tonight"])

    teller = sept.storyteller
    assert sent(teller.does, "hit", "Brenna", lethal=1) == ""
    assert "Ash Incapacitated" in sent(teller.does, "hit", "Ash", aggravated=8)
    assert "Tied" in sent(teller.answers, "Ash", "Rage-Heal")
    assert "Round 2" in sent(sept.next_round)
    assert "Here: 3 of 4" in sent(sept.create, "Dov")
    assert "Here: 4 of 4" in sent(teller.does, "here", "Dov", scene="")
    assert "Dov" in sent(teller.does, "kill", "Dov", reason="Fate", scene="")
    assert "The moot 0 characters" in sent(sept.start_scene, "The moot")
    teller.answers("Ash", "Tied")
    asked = sent(judge, sept.admin, sept.chronicle.scars.get(), "query", "Twice?")
    assert "An admin has a question about Ash" in asked
    ended = sent(end_night, sept)
    assert ("No scene is running" in ended, "Recaps of past nights" in ended) == (True, True)


def test_a_hit_costs_the_open_page_no_query_and_describes_nobody_else(sept, screens, monkeypatch):
    sept.create("Dov")
    screens.after(lambda: None)
    described, describe = [], Character.describe

    def spy(character, **how):
        described.append(character.name)
        return describe(character, **how)

    monkeypatch.setattr(Character, "describe", spy)
    hit = partial(sept.storyteller.does, "hit", "Ash", lethal=1)
    screens.after(hit)
    assert set(described) == {"Ash"}
    with CaptureQueriesContext(connection) as with_it:
        screens.after(hit)
    del screens.watches["tonight"]
    with CaptureQueriesContext(connection) as without_it:
        screens.after(hit)
    assert len(with_it) == len(without_it)
