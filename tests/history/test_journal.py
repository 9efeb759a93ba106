"""Changes to the roster are undone from the journal, even those that leave no note."""

from larp.history import verify
from tests.exchange.importing import imports, press, submit, upload
from tests.sept import text
from tests.views.roster_page import edit


def fix(sept, entry, **values):
    assert f"?action=void&entry={entry.uuid}" in sept.storyteller.reads("journal")
    sept.storyteller.corrects("void", entry=entry.uuid, **values)
    assert list(verify.faults()) == []


def test_a_new_name_alone_is_undone_and_restored(sept):
    ash = sept.find("Ash")
    edit(sept, "Ash", name="Ashen")()
    renamed = sept.chronicle.entries.latest("number")
    fix(sept, renamed)
    assert sept.find("Ash") == ash
    assert "Restore" in text(sept.storyteller.send("void", entry=renamed.uuid, open=1))
    fix(sept, renamed, restore="yes")
    assert sept.find("Ashen") == ash


def test_undoing_an_import_puts_back_both_a_name_and_rage(sept):
    imports(sept, "name,breed,rage\nDov Stone,metis,4\n")
    submit(sept, press(sept, upload(sept, "name,breed,rage\nDov Stones,metis,7\n"), "Same as"))
    dov = sept.find("Dov Stones")
    assert dov.state.rage == 7
    fix(sept, sept.chronicle.entries.latest("number"))
    assert (sept.find("Dov Stone"), sept.find("Dov Stone").state.rage) == (dov, 4)


def test_an_import_of_newcomers_is_undone_once(sept):
    entry = imports(sept, "name,breed,rage\nDov Stone,metis,4\n")
    fix(sept, entry)
    assert sept.find("Dov Stone").retired
    assert f"action=void&entry={entry.uuid}" not in sept.storyteller.reads("journal")
