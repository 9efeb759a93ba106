"""What matters most is shown first, and nothing routine crowds it out."""

import pytest

from tests.live.screens import Screens


@pytest.mark.parametrize("from_another_process", [False, True])
def test_a_fall_stays_in_the_journal_as_later_timers_fall_due(
    docks, wall, django_capture_on_commit_callbacks, from_another_process
):
    docks.storyteller.does("hit", "Ash", amount=9, kind="lethal")
    docks.storyteller.does("rate", "Ash", minutes=1)
    docks.storyteller.does("hit", "Brenna", preset="Dagger")
    last = docks.storyteller.does("rate", "Brenna", minutes=1)
    screens = Screens(docks, django_capture_on_commit_callbacks)
    for _ in range(4):
        screens.after(lambda: wall.runs(1), from_another_process=from_another_process)

    board = docks.storyteller.board
    assert "Bleeds to 0 HP. Falls unconscious." in board
    assert [f"Bleeds to −{hp} HP." in board for hp in (1, 2, 3)] == [False, True, True]
    assert f"action=undo&entry={last.uuid}" in board
    watches = screens.watches.values()
    assert screens.feed.refresh(watches, watches).whole == Screens(docks, screens.capture).whole


def test_many_falls_leave_the_last_entry_and_its_undo_on_the_board(docks, wall):
    for number in range(14):
        docks.create(f"Docker {number}", {"max_hp": 5})
        docks.storyteller.does("add", characters=docks.find(f"Docker {number}").uuid)
    for number in range(14):
        last = docks.storyteller.does(
            "knockout", f"Docker {number}", result="out", minutes=number + 1
        )
    wall.runs(14)
    board = docks.storyteller.board
    assert "Wakes." in board
    assert f"action=undo&entry={last.uuid}" in board
