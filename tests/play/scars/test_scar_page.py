"""What a scar's page leads with, and what its story leaves out."""

from django.utils import timezone

from larp.history import story
from tests import challenges
from tests.exchange.importing import imports
from tests.history.nights import from_paper
from tests.play.scar_pages import amend, judge, own_page
from tests.sept import text


def pages(sept, scar):
    return sept.admin.reads("scar", scar.uuid), text(sept.player.get(own_page(sept, scar)))


def test_it_leads_with_a_sentence_then_effect_and_glory_then_any_reply(sept):
    scar = sept.rage_heal()
    amend(sept, scar, effect="It aches", glory=2)
    judge(sept.admin, scar, "query", "Who saw it?")
    sept.player.post(own_page(sept, scar), {"remark": "Brenna did"})
    told = [
        "Ash Rage-Healed after taking 8 aggravated wounds in “The quarry”.",
        "It aches",
        "2, once it is approved",
        "Brenna did",
        "How it came about",
    ]
    for page in pages(sept, scar):
        assert [page.index(each) for each in told] == sorted(page.index(each) for each in told)


def test_the_story_has_no_bookkeeping_and_its_limit_counts_what_is_shown(fight, monkeypatch):
    monkeypatch.setattr(story, "LONGEST_STORY", 4)
    challenges.equip(fight, "Ash", "Brenna")
    challenges.insists(fight, "retests", by="Brenna", on="Ash")
    for kind in ("lost", "drawn", "social"):
        challenges.insists(fight, kind)
    fight.done()
    for page in pages(fight, fight.rage_heal()):
        told = page.partition("How it came about")[2].partition("House rules")[0]
        assert told.count('<li id="entry-') == 4
        assert "Claws, 2 aggravated" in told
        assert "Spends Robust" in told or "Spends Tireless" in told
        assert not any(each in told for each in ("Loses", "Dodge", "Social", "rew ", "held off"))


def test_staff_see_and_search_what_a_paper_fight_was(sept):
    from_paper(sept, timezone.now(), Ash={"minor": 1})
    staff, hers = pages(sept, sept.chronicle.scars.get())
    assert ("The woods" in staff, "The woods" in hers) == (True, False)
    assert "<small>The woods</small>" in sept.admin.reads("scar_log", q="WOODS")
    assert b"The woods" in b"".join(sept.admin.get(sept.url("scar_csv")))


def test_an_imported_scar_says_so_and_its_export_imports_with_no_double(sept):
    imports(sept, "Character,Scar,Grade,Date\nAsh,Torn ear,Minor,2019-05-04\n")
    scar = sept.chronicle.scars.get()
    for page in (*pages(sept, scar), sept.player.sheet):
        assert ("Imported" in page, "dded by hand" in page, "From before" in page) == (
            True,
            False,
            False,
        )
    for query, finds in (
        ({"cause": "imported"}, 1),
        ({"cause": "by_hand"}, 0),
        ({"q": "imported"}, 1),
    ):
        assert sept.admin.reads("scar_log", **query).count("<td>Imported</td>") == finds
    exported = b"".join(sept.admin.get(sept.url("scar_csv")))
    assert b',"Imported",' in exported
    imports(sept, exported)
    assert sept.chronicle.scars.count() == 1
