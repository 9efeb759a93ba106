"""A review through corrections, whose turn it is, and chops that were entered twice."""

import re

import pytest
from django.forms import model_to_dict

from larp.history import verify
from larp.models import Role, User
from tests.play.scar_pages import amend, judge, own_page
from tests.sept import Person, text


def stored(scar):
    scar.refresh_from_db()
    return model_to_dict(scar, exclude=["revision"])


def change_chop(sept, scar, chop):
    who = [scar.character.uuid]
    return sept.admin.corrects("change", entry=scar.last_entry.uuid, who=who, chop=chop)


def void_her_hit(sept, scar):
    hit = scar.character.steps.filter(command__verb="hit").latest("id").source
    return sept.admin.corrects("void", entry=hit.uuid)


CORRECTIONS = {
    "hit voided": void_her_hit,
    "chop voided": lambda sept, scar: sept.admin.corrects("void", entry=scar.last_entry.uuid),
    "chop amended": lambda sept, scar: change_chop(sept, scar, "won"),
}


def found(sept, **query):
    return sept.admin.reads("scar_log", **query).count('<tr id="scar-')


@pytest.mark.parametrize("correct", CORRECTIONS.values(), ids=CORRECTIONS)
@pytest.mark.parametrize("verdict", ["approve", "query"])
def test_undoing_a_correction_puts_the_whole_row_back(sept, correct, verdict):
    scar = sept.rage_heal(chop="Tied", by=sept.admin)
    amend(sept, scar, grade="major", reason="Silver")
    judge(sept.admin, scar, verdict, "Who saw it?")
    before = stored(scar)
    assert before["self_approved"] == (verdict == "approve")

    undone = correct(sept, scar)
    corrected = stored(scar)
    for expected in (before, corrected, before):
        undone = sept.admin.corrects("void", entry=undone.uuid)
        assert stored(scar) == expected
    assert ("An admin has a question" in sept.player.sheet) == (verdict == "query")
    assert found(sept, flag="chop_twice") == 0
    assert list(verify.faults()) == []


def test_undoing_a_revival_puts_the_deaths_review_back(sept):
    sept.storyteller.does("kill", "Marta", reason="Fell off the cliff")
    sept.storyteller.does("confirm_death", "Marta", sure="on")
    death = sept.chronicle.scars.get()
    judge(sept.admin, death, "approve")
    before = stored(death)
    sept.admin.does("undo", entry=sept.storyteller.does("revive", "Marta", reason="No").uuid)
    assert stored(death) == before


@pytest.mark.parametrize(
    ("since", "review"),
    [
        (lambda sept, scar: amend(sept, scar, name="Never approved"), "pending"),
        (lambda sept, scar: judge(sept.admin, scar, "query", "Why?"), "queried"),
        (lambda sept, scar: sept.player.post(own_page(sept, scar), {"name": "Mine"}), "approved"),
    ],
    ids=["amended", "queried", "proposed"],
)
def test_what_was_said_since_a_correction_outlasts_its_undoing(sept, since, review):
    scar = sept.rage_heal(chop="Lost")
    judge(sept.admin, scar, "approve")
    correction = change_chop(sept, scar, "won")
    since(sept, scar)
    sept.admin.corrects("void", entry=correction.uuid)
    assert (stored(scar)["grade"], scar.review) == ("major", review)


def test_an_approval_does_not_come_back_to_another_chop(sept):
    scar = sept.rage_heal(chop="Lost")
    judge(sept.admin, scar, "approve")
    first = change_chop(sept, scar, "won")
    second = change_chop(sept, scar, "tied")
    sept.admin.corrects("void", entry=second.uuid)
    assert (stored(scar)["grade"], scar.review) == ("superficial", "pending")
    sept.admin.corrects("void", entry=first.uuid)
    assert (stored(scar)["grade"], scar.review) == ("major", "approved")


@pytest.mark.parametrize("again", ["Won", "Lost"])
def test_a_chop_undone_and_entered_again_is_flagged(sept, again):
    scar = sept.rage_heal(chop="Lost", by=sept.player)
    sept.rage_heal("Brenna")
    sept.admin.corrects("void", entry=scar.last_entry.uuid)
    assert found(sept, flag="chop_twice") == 0

    sept.player.answers("Ash", again)
    assert found(sept, flag="chop_twice") == 1
    assert "⚑ Chop entered twice" in sept.admin.reads("scar", scar.uuid)


def test_an_amended_chop_is_flagged(sept):
    change_chop(sept, sept.rage_heal(chop="Lost"), "won")
    assert found(sept, flag="chop_twice") == found(sept, flag="any") == 1


def test_a_query_passes_between_the_admin_and_those_she_asked(sept):
    def turn():
        (whose,) = [each for each in ("queried", "replied") if found(sept, review=each)]
        asks = "An admin has a question" in sept.storyteller.reads("chronicle")
        tells = "1 query has a reply" in sept.admin.reads("scar_log")
        assert ("An admin has a question" in sept.player.sheet) == asks
        assert (asks, tells) == (whose == "queried", whose == "replied")
        assert f"<dd>{whose.title()}" in sept.admin.reads("scar", scar.uuid)
        return whose

    scar = sept.rage_heal()
    judge(sept.admin, scar, "query", "Who saw the chop?")
    assert turn() == "queried"
    sept.player.post(own_page(sept, scar), {"remark": "My packmate did"})
    assert turn() == "replied"
    assert "Replied <small>Admin’s turn</small>" in sept.admin.reads("scar_log")
    sept.admin.post(scar.get_absolute_url(), {"remark": "Which one?"})
    assert turn() == "queried"
    sept.storyteller.post(scar.get_absolute_url(), {"remark": "Brenna"})
    assert turn() == "replied"
    judge(sept.admin, scar, "query", "Is she sure?")
    assert turn() == "queried"

    sept.player.post(own_page(sept, scar), {"remark": "Yes"})
    judge(sept.admin, scar, "approve")
    assert (found(sept, review="replied"), found(sept, review="approved")) == (0, 1)


def test_a_scar_that_she_can_give_no_verdict_on_says_why(sept):
    scar = sept.rage_heal()
    judge(sept.admin, scar, "void", "A double")
    assert "Only an admin can restore it" in sept.storyteller.reads("scar", scar.uuid)
    judge(sept.admin, scar, "restore")
    void_her_hit(sept, scar)
    assert "Undo that correction" in sept.admin.reads("scar", scar.uuid)


def test_a_verdict_that_changes_nothing_says_so(sept):
    scar = sept.rage_heal(chop="Tied")
    assert "Saved." in judge(sept.admin, scar, "approve")
    assert "Nothing has changed." in judge(sept.admin, scar, "approve")


def after_a_query(sept, verdict):
    scar = sept.rage_heal()
    amend(sept, scar, glory=2)
    judge(sept.admin, scar, "query", "Who saw the chop?")
    judge(sept.admin, scar, "approve")
    if verdict == "amend":
        amend(sept, scar, name="Renamed")
    elif verdict == "correct":
        void_her_hit(sept, scar)
    elif verdict != "approve":
        judge(sept.admin, scar, verdict, "A reason")
    return scar


def replies(sept, scar):
    return text(sept.player.post(own_page(sept, scar), {"remark": "It was Major"}, follow=True))


def awaits_an_admin(sept):
    told = {
        found(sept, review="replied") == 1,
        "1 query has a reply" in sept.admin.reads("scar_log"),
        "A reply awaits an admin on" in sept.admin.reads("chronicle"),
    }
    assert len(told) == 1
    return told.pop()


@pytest.mark.parametrize("verdict", ["approve", "void", "heal", "amend", "correct"])
def test_a_reply_goes_before_an_admin_whatever_has_become_of_the_scar(sept, verdict):
    scar = after_a_query(sept, verdict)
    before = stored(scar)["review"], scar.stands, scar.earned_glory
    assert not awaits_an_admin(sept)

    page = replies(sept, scar)
    assert ("Your reply has gone to the admins." in page, "Saved." in page) == (True, False)
    assert awaits_an_admin(sept)
    assert (stored(scar)["review"], scar.stands, scar.earned_glory) == before
    queue = sept.admin.get(sept.url("scar_queue"))
    assert "It was Major" in text(sept.admin.get(queue.url))

    done = sept.admin.post(queue.url, {"verdict": "approve", "scars": scar.token}, follow=True)
    assert "Nothing else awaits review." in text(done)
    assert not awaits_an_admin(sept)
    assert (stored(scar)["review"], scar.stands) == ("approved", before[1])


def test_an_approved_scar_keeps_its_glory_and_its_player_learns_that_the_reply_was_read(sept):
    scar = after_a_query(sept, "approve")
    assert "this stays approved" in replies(sept, scar)
    assert "Mark the reply read" in sept.admin.reads("scar", scar.uuid)
    judge(sept.admin, scar, "approve")
    assert scar.earned_glory == 2
    assert "Read. It stays approved." in text(sept.player.get(own_page(sept, scar)))


def test_any_admins_answer_settles_a_reply_to_a_decided_scar_and_a_storytellers_does_not(sept):
    scar = after_a_query(sept, "approve")
    replies(sept, scar)
    sept.storyteller.post(scar.get_absolute_url(), {"remark": "She is right"})
    assert awaits_an_admin(sept)
    user = User.objects.create_user("second")
    sept.chronicle.members.create(user=user, name="Second", role=Role.ADMIN)
    Person(sept, user).post(scar.get_absolute_url(), {"remark": "It was not"})
    assert not awaits_an_admin(sept)


def test_a_staff_of_one_is_not_flagged_for_approving_its_own_entries(sept):
    def flagged():
        csv = b"".join(sept.admin.get(sept.url("scar_csv"))).decode()
        pages = csv, sept.admin.reads("scar_log", flag="any"), sept.admin.reads("report")
        return {bool(re.search('(⚑ |,")Approved by its own', page)) for page in pages}

    teller = sept.chronicle.members.filter(role=Role.STORYTELLER)
    sept.admin.does("hit", "Ash", aggravated=8)
    for answer in ("Rage-Heal", "Tied"):
        sept.admin.answers("Ash", answer)
    scar = sept.chronicle.scars.get()
    judge(sept.admin, scar, "approve")
    teller.update(removed=True)
    assert flagged() == {True}

    judge(sept.admin, scar, "query", "Again?")
    judge(sept.admin, scar, "approve")
    teller.update(removed=False)
    assert flagged() == {False}

    # As an earlier release stored it.
    sept.chronicle.scars.update(self_approved=True)
    teller.delete()
    assert flagged() == {False}
    assert "self_approved" not in sept.admin.reads("scar_log")
