"""The returns that are still to be handed over, and papers that nobody will use."""

import json
from uuid import uuid4

import pytest

from larp.models import Role
from tests.sept import Person, text, words
from tests.travel import altered, brings_in, issues, named


def to_hand_over(game):
    page = game.storyteller.reads("visitors")
    return words(page.partition('id="to-hand-over">')[2].partition("</ul>")[0])


def marks(game, edition=1, **more):
    address = game.url("hand_over", game.chronicle.stays.get().uuid)
    return text(game.storyteller.post(address, {"edition": edition, **more}, follow=True))


@pytest.fixture
def scar(sept, host):
    """Of a guest from another installation, who has been sent home."""
    host.admits(altered(issues(sept), id=str(uuid4())))
    scar = host.rage_heal()
    assert not to_hand_over(host)
    host.sends_home()
    return scar


def test_a_downloaded_return_is_listed_until_it_is_marked_and_that_can_be_undone(host, scar):
    assert to_hand_over(host).startswith("Ash Iron Lake")
    entries = host.entries
    for _ in range(2):
        assert "Ash is now under “Sent home”" in marks(host)
    assert (to_hand_over(host), host.entries) == ("", entries + 1)
    assert "Mark as not handed over" in host.storyteller.reads("stay", host.find("Ash").stay)
    marks(host, undo=1)
    assert "Ash" in to_hand_over(host)


def test_a_corrected_return_is_listed_again_and_an_older_page_cannot_mark_it(host, scar):
    marks(host)
    named(host, scar, "Blind eye")
    host.sends_home()
    assert "corrected" in to_hand_over(host)
    assert "has a corrected return now" in marks(host, edition=1)
    assert "Nothing was changed" in marks(host, edition="x")
    assert "Ash" in to_hand_over(host)
    marks(host, edition=2)
    assert not to_hand_over(host)


def test_a_return_that_needs_correcting_is_not_offered_to_hand_over(host, scar):
    named(host, scar, "Blind eye")
    assert not to_hand_over(host)
    assert "Make a corrected return" in host.storyteller.reads("visitors")


def test_a_walk_ins_slip_is_listed_with_no_file(sept):
    sept.storyteller.does("walk_in", name="Zed", kind="metis", guest="on")
    sept.storyteller.post(sept.url("send_home", sept.find("Zed").uuid))
    assert to_hand_over(sept).startswith("Zed No papers")
    assert "Download" not in to_hand_over(sept)


def test_a_home_on_this_installation_needs_nothing_handed_over(sept, host):
    host.admits(issues(sept))
    host.sends_home()
    assert not to_hand_over(host)


def test_the_chronicles_file_says_what_is_still_to_hand_over(host, scar):
    file = json.loads(b"".join(host.admin.get(host.url("export_chronicle"))))
    assert [stay["to_hand_over"] for stay in file["stays"]] == [True]


def test_dismissed_papers_can_be_put_back_and_still_admit_their_bearer(sept, host):
    host.chronicle.members.create(user=sept.member.user, name="Both", role=Role.STORYTELLER)
    file, both = issues(sept), Person(host, sept.member.user)
    dismiss = host.url("dismiss_papers", sept.chronicle.papers.get().uuid)

    def listed():
        waiting, _, dismissed = both.reads("visitors").partition('id="dismissed"')
        return "<b>Ash</b> has papers" in waiting, "<b>Ash</b> has papers" in dismissed

    # She is not on the staff of the chronicle that issued them.
    assert "Ash" not in text(host.admin.post(dismiss, follow=True))
    assert listed() == (True, False)
    for _ in range(2):
        both.post(dismiss)
    assert listed() == (False, True)
    both.post(dismiss, {"undo": 1})
    assert listed() == (True, False)
    both.post(dismiss)
    brings_in(host, file)
    assert listed() == (False, False)
