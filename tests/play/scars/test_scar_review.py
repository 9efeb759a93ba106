"""A review through corrections, whose turn it is, and chops that were entered twice."""

import pytest
from django.forms import model_to_dict

from larp.history import verify
from tests.play.scar_pages import amend, judge, own_page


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
