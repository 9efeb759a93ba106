"""What the open pages are sent of declarations."""

import pytest

from tests.live.screens import Screens


@pytest.fixture
def screens(fight, django_capture_on_commit_callbacks):
    return Screens(fight, django_capture_on_commit_callbacks)


@pytest.mark.parametrize("from_another_process", [False, True])
def test_it_goes_to_the_board_and_her_phone_and_to_no_other(fight, screens, from_another_process):
    marta, epoch = fight.find("Marta"), fight.find("Ash").chronicle.epoch
    sent = screens.after(
        lambda: fight.player.does("declare", at=marta.seat),
        from_another_process=from_another_process,
    )
    assert "Marta" in sent["Ash"]
    assert sent["Brenna"] == ""
    assert sent["board"].count("<hx-partial") == 1
    assert f'"at":"{marta.uuid}"' in sent["board"]
    assert fight.chronicle.epoch == epoch


def test_the_board_follows_a_target_who_falls(fight, screens):
    screens.after(lambda: fight.player.does("declare", at=fight.find("Marta").seat))
    sent = screens.after(lambda: fight.storyteller.does("hit", "Marta", bashing=1))
    assert '"holds"' not in sent["board"]
    sent = screens.after(lambda: fight.storyteller.does("hit", "Marta", bashing=15))
    assert '"holds":false' in sent["board"]


def test_a_hidden_target_changes_no_phone(fight, django_capture_on_commit_callbacks):
    teller = fight.storyteller
    teller.does("show", "Marta", reveal="hidden")
    screens = Screens(fight, django_capture_on_commit_callbacks)
    for act in (
        lambda: teller.does("declare", "Ash", at=fight.find("Marta").uuid),
        lambda: teller.does("declare", "Marta", at=fight.find("Ash").uuid),
        lambda: teller.does("hit", "Marta", bashing=16),
    ):
        sent = screens.after(act)
        assert sent["board"]
        assert sent["Ash"] == sent["Brenna"] == ""
