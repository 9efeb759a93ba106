"""Who is sent what while a player's challenge waits."""

import pytest

from tests.duels import agrees, enters
from tests.live.screens import Screens


@pytest.fixture
def screens(fight, django_capture_on_commit_callbacks):
    return Screens(fight, django_capture_on_commit_callbacks)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_the_question_comes_and_goes_on_the_streams(fight, screens, elsewhere):
    sent = screens.after(lambda: enters(fight), from_another_process=elsewhere)
    assert "challenged you" in sent["Brenna"]
    assert "Waiting for Brenna or a storyteller" in sent["Ash"]
    assert "No answer yet." in sent["board"]
    assert "1 challenge open" in sent["board"]
    assert "tally-count" not in sent["board"]

    duel = fight.chronicle.waiting.get()
    sent = screens.after(lambda: agrees(fight, duel), from_another_process=elsewhere)
    assert 'hx-target="#questions"' in sent["Brenna"]
    assert "challenged you" not in sent["Brenna"]
    assert "was entered" in sent["Ash"]
    assert "Ash beat Brenna" in sent["board"]


def test_sending_it_on_calls_the_storyteller_and_tells_the_challenger_nothing(fight, screens):
    screens.after(lambda: enters(fight))
    sent = screens.after(lambda: agrees(fight, fight.chronicle.waiting.get(), disputes=1))
    assert "tally-count" in sent["board"]
    assert "Waiting for a storyteller" in sent["Brenna"]
    assert sent["Ash"] == ""


def test_a_hidden_challenger_sends_nothing_to_the_defenders_phone(fight, screens):
    screens.after(lambda: fight.storyteller.does("show", "Ash", reveal="hidden"))
    assert screens.after(lambda: enters(fight))["Brenna"] == ""
    sent = screens.after(lambda: fight.storyteller.does("show", "Ash", reveal="name", alias="Wolf"))
    assert "Ash" not in sent["Brenna"]
