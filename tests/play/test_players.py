import pytest

from larp.models import WaitingCommand
from tests.sept import text


def waiting():
    return WaitingCommand.objects.get(status="waiting").uuid


def test_a_player_marks_her_own_hit(sept):
    entry = sept.player.does("hit", preset="Knife")
    assert (sept.marks("Ash"), str(entry.member)) == ("L", "Ash’s player")


@pytest.mark.parametrize("targets", [["Brenna"], ["Ash", "Brenna"]])
def test_she_cannot_touch_another_players_character(sept, targets):
    assert sept.player.send("hit", *targets, preset="Gun").status_code == 403
    assert (sept.marks("Ash"), sept.marks("Brenna")) == ("", "")


@pytest.mark.parametrize(
    "action",
    ["set_track", "wear_armor", "refresh", "refresh_everyone", "next_round", "add", "show"],
)
def test_she_cannot_do_what_is_for_staff(sept, action):
    for values in ({}, {"open": 1}):
        assert sept.player.send(action, **values).status_code == 403


def test_a_stranger_is_told_that_nothing_was_saved(sept):
    response = sept.stranger.send("hit", "Ash", preset="Gun")
    assert (response.status_code, sept.marks("Ash")) == (403, "")
    assert "signed out, so nothing was saved" in text(response)


def test_a_stale_question_is_refused(sept):
    sept.storyteller.does("hit", "Ash", lethal=8)
    question = sept.find("Ash").describe().prompts[0].id
    sept.storyteller.answers("Ash", "Don’t heal")
    sept.storyteller.does("hit", "Ash", lethal=1)
    assert "no longer open" in text(sept.player.send("rage_heal", question=question))
    assert sept.find("Ash").state.rage == 4


def test_asking_to_heal_waits_for_one_tap(sept):
    sept.edit_sheet("Ash", known_gifts=("Mother’s Touch",))
    sept.storyteller.does("hit", "Brenna", preset="Claws")
    asked = sept.player.send("heal", preset="Mother’s Touch", seat=sept.find("Brenna").seat)
    assert (text(asked), sept.marks("Brenna")) == ("Sent to a storyteller.", "AA")
    assert "Waiting for a storyteller" in sept.player.sheet
    assert "asks: Heal (Mother’s Touch" in sept.storyteller.board

    request = waiting()
    assert sept.player.send("approve", request=request).status_code == 403
    entry = sept.storyteller.does("approve", request=request)
    assert (sept.marks("Brenna"), entry.author) == (
        "A",
        "Ash’s player, approved by The Storyteller",
    )
    assert "Mother’s Touch from Ash heals 1 wound." in sept.storyteller.board
    assert (
        "A storyteller approved: Heal (Mother’s Touch, 1 Gnosis, heals 1), on Brenna."
        in sept.player.sheet
    )
    assert "already approved" in text(sept.admin.send("approve", request=request))


def test_she_cannot_ask_to_heal_someone_hidden(sept):
    sept.storyteller.does("show", "Brenna", reveal="hidden")
    response = sept.player.send("heal", preset="Mother’s Touch", seat=sept.find("Brenna").seat)
    assert "not in your scene" in text(response)
    assert "Brenna" not in text(response)


def test_a_chronicle_can_make_her_entries_wait(sept):
    sept.configure(player_entries="wait")
    for _ in range(2):
        sept.player.does("hit", preset="Gun", key="same")
    assert sept.marks("Ash") == ""
    sept.storyteller.does("approve", request=waiting())
    assert sept.marks("Ash") == "LL"
    assert "no wound penalty" in text(sept.player.send("ignore_pain"))


def test_a_waiting_entry_is_declined_or_taken_back(sept):
    sept.configure(player_entries="wait")
    sept.player.does("hit", preset="Gun")
    assert sept.rival.send("decline", request=waiting()).status_code == 403
    sept.player.does("decline", request=waiting())
    sept.player.does("hit", preset="Gun")
    sept.storyteller.does("decline", request=waiting())
    assert sept.marks("Ash") == ""
    assert "Waiting for" not in sept.player.sheet
    assert "A storyteller declined: Hit (Gun" in sept.player.sheet


def test_a_chronicle_can_turn_her_entries_off(sept):
    sept.configure(player_entries="off")
    assert sept.player.send("hit", preset="Gun").status_code == 403
    assert "action=hit" not in sept.player.sheet


def test_the_sheet_works_as_plain_forms(sept):
    opened = sept.player.send("", do="action=hit&open=1", htmx=False)
    assert "Wolf bite" in text(sept.player.get(opened.url))
    sent = sept.player.send("hit", preset="Gun", htmx=False)
    assert sent.url == sept.find("Ash").sheet_url
    assert "Saved." in sept.player.sheet
    assert sept.marks("Ash") == "LL"


@pytest.mark.parametrize(
    ("reveal", "shown"),
    [
        ("hidden", []),
        ("name", ["a tall stranger"]),
        ("words", ["a tall stranger", "Wounded</span>"]),
        ("track", ["a tall stranger", "Wounded</span>", "6 aggravated, 3 clear"]),
    ],
)
def test_she_sees_of_others_only_what_is_revealed(sept, reveal, shown):
    sept.storyteller.does("hit", "Brenna", aggravated=6)
    sept.storyteller.does("show", "Brenna", reveal=reveal, alias="a tall stranger")
    brenna, sheet = sept.find("Brenna"), sept.player.sheet
    secrets = ["Brenna", str(brenna.uuid)]
    possible = ["a tall stranger", "Wounded</span>", "6 aggravated, 3 clear", *secrets]
    assert [each for each in possible if each in sheet] == shown
