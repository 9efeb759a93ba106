"""A new chronicle's guide, and the question that an import of only NPCs asks."""

import re
from functools import partial

import pytest

from larp.live.feed import Feed
from larp.models import User
from larp.play.admin import chronicles
from larp.play.scenes import lifecycle
from tests.exchange.importing import heading, imports, submit, undo, upload
from tests.live.screens import watch_of
from tests.sept import Person, Sept, form_of, text, words

ONLY_NPCS = "Name,Rage,NPC\nGarou 10,3,yes\nGarou 2,3,x\nAsh,3,NPC\n"
ASKED = "Which of these do your players play?"


class NewSept(Sept):
    def __init__(self):
        founder = User.objects.create_user("founder")
        self.member = chronicles.found(founder, "minds_eye", name="Iron Lake")
        self.chronicle, self.scene = self.member.chronicle, None
        self.storyteller = Person(self, founder)


@pytest.fixture
def new(db):
    return NewSept()


def standing(sept):
    """The steps' marks, and the one gold button."""
    page = sept.storyteller.reads("chronicle").partition("</main>")[0]
    (gold,) = re.findall(r'class="(?:button )?primary"[^>]*>([^<]+)', page)
    return "".join(re.findall(r'<span class="step[^>]*>(.)', page)), gold


def prints(sept):
    assert sept.storyteller.post(sept.url("cards")).status_code == 204


def answers(sept, page, *names):
    chosen = {"characters": [sept.find(name).uuid for name in names]}
    address = sept.url("import_characters") + "?players"
    return text(sept.storyteller.post(address, form_of(page) | chosen, follow=True))


def test_each_step_is_ticked_as_it_happens_and_then_the_guide_goes(new):
    assert standing(new) == ("1234", "Import a file")
    new.create("Old Crow", npc=True)
    assert standing(new) == ("1234", "Choose players’ characters")
    new.create("Ash")
    new.storyteller.reads("cards", all=1)
    assert standing(new) == ("✓234", "Print player cards")
    prints(new)
    assert standing(new) == ("✓✓34", "Check phones in")
    Person(new, character="Ash")
    assert standing(new) == ("✓✓✓4", "Start scene")
    new.scene = new.start_scene("The quarry")
    new.storyteller.does("minor_npcs", name="Guard", count=1)
    assert standing(new) == ("✓✓✓✓", "Open the scene")
    new.storyteller.does("add", characters=new.find("Ash").uuid)
    assert standing(new) == ("", "Start scene")


def test_steps_may_be_skipped_and_the_guide_stays_gone(new):
    new.create("Ash")
    new.storyteller.post(new.url("chronicle"), {"name": "A look around"})
    assert standing(new) == ("✓23✓", "Open the scene")
    new.scene = new.start_scene("The quarry", "Ash")
    new.write(lifecycle.end_scene)
    assert new.find("Ash").scene is None
    assert standing(new) == ("", "Start scene")


def test_the_journal_tells_only_of_the_first_printing(new):
    before = new.entries
    prints(new)
    prints(new)
    assert new.entries == before + 1


def test_an_open_guide_hears_of_a_phone_whose_character_was_already_ticked_in(new):
    new.create("Ash")
    new.scene = new.start_scene("The quarry")
    new.storyteller.does("here", "Ash", scene="")
    feed, watch = Feed(new.chronicle.pk), watch_of(new.storyteller, "tonight_stream")
    feed.refresh([watch], [watch])
    Person(new, character="Ash")
    sent = feed.refresh([watch], at_least=10**9).changes[watch.page].decode()
    assert "1 card has been opened on a phone" in words(sent)


def test_each_steps_page_leads_back_while_there_is_a_guide(new):
    new.create("Ash")
    reads = new.storyteller.reads
    pages = [partial(reads, each) for each in ("import_characters", "new_character", "roster")]
    pages += [partial(reads, "cards"), partial(reads, "cards", all=1)]
    pages += [lambda: text(new.storyteller.get("/check-in/"))]
    assert all("Back to first steps" in page() for page in pages)
    assert "first steps" not in text(Person(new, character="Ash").get("/check-in/"))
    new.start_scene("The quarry", "Ash")
    assert not any("first steps" in page() for page in pages)


def test_an_import_of_only_npcs_asks_and_the_answer_outlasts_the_next_import(new):
    new.create("Old Crow", npc=True)
    asked = submit(new, upload(new, ONLY_NPCS))
    assert heading(asked) == ASKED
    assert re.findall("<b>(.*?)</b>", asked) == ["Ash", "Garou 2", "Garou 10"]
    assert "Tick at least one" in answers(new, asked)
    answers(new, asked, "Ash", "Garou 2")
    entries = new.entries
    assert "Players now play 2 characters" in answers(new, asked, "Ash", "Garou 2")
    assert new.entries == entries

    assert heading(upload(new, ONLY_NPCS)) == "3 the same"
    assert heading(submit(new, upload(new, ONLY_NPCS.replace(",3,", ",4,")))) == "Iron Lake"
    played = new.chronicle.characters.filter(npc=False)
    assert {(each.name, each.state.sheet.rage) for each in played} == {("Ash", 4), ("Garou 2", 4)}


def test_a_file_that_names_a_players_character_asks_nothing(new):
    mixed = ONLY_NPCS + "Brenna,3,\n"
    assert heading(submit(new, upload(new, mixed))) == "Iron Lake"
    assert heading(submit(new, upload(new, mixed + "Crow,3,yes\n"))) == "Iron Lake"


def test_an_import_that_was_undone_asks_again(new):
    new.scene = new.start_scene("The quarry")
    undo(new, imports(new, ONLY_NPCS))
    assert heading(submit(new, upload(new, ONLY_NPCS))) == ASKED
