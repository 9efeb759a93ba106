"""Which scars and deaths go into the keeper's file, and what importing it again does."""

from functools import partial
from io import BytesIO, StringIO
from uuid import uuid4

import pytest
from django.core.management import call_command

from larp.exchange import files, preview
from larp.exchange.choices import Choices
from larp.exchange.grapevine import updating
from larp.models import Chronicle
from larp.play.roster import character_edits
from tests.exchange.importing import imports, press, submit, upload
from tests.exchange.master import FILE, dies, gains, trait, updated, with_traits
from tests.play.scar_pages import judge
from tests.travel import brings_in, issues, named

TYPED = '<trait name="Scar: Missing Eye"/>'


def edit(sept, who, **columns):
    sept.write(partial(character_edits.edit, uuid=sept.find(who).uuid, columns=columns, sheet={}))


def changes_on_import(sept, file):
    reading = files.read(BytesIO(file.encode()), "sept", sept.chronicle.system)
    found = list(preview.candidates(sept.chronicle, reading, Choices(overwrite=True)))
    return [
        told for each in found for told in (*each.changes, *each.suggestions, each.error) if told
    ]


def test_only_named_and_approved_scars_are_written(sept):
    unnamed, eye = sept.rage_heal(), gains(sept)
    judge(sept.admin, unnamed, "approve")
    gains(sept, "Broken jaw", approved=False)
    judge(sept.admin, gains(sept, "Deep scars"), "void", "A mistake")
    gains(sept, "Burn", "Marta")
    gains(sept, "Bite", "Brenna")
    copy, told = updated(sept)
    assert copy == with_traits(trait(eye), glory=3)
    assert told == {
        "WRITTEN": "Ash: “Missing eye”, with 2 Glory. Ash: Temporary Glory: 1 → 3.",
        "BY_HAND": "Marta: “Burn”, with 2 Glory. This sheet has no Features list.",
        "LEFT_OUT": "Ash: A scar has no name yet. Ash: “Broken jaw” is not approved yet.",
        "NOT_IN_FILE": "Brenna: “Bite”, with 2 Glory.",
    }


@pytest.mark.parametrize(("verdict", "how"), [("void", "voided"), ("heal", "healed")])
def test_its_own_trait_is_taken_out_and_the_glory_stays(sept, verdict, how):
    imports(sept, FILE)
    scar = gains(sept)
    written, _ = updated(sept)
    judge(sept.admin, scar, verdict, "Why not")
    assert changes_on_import(sept, written) == []
    copy, told = updated(sept, written)
    assert copy == with_traits(glory=3)
    assert f"“Missing eye” was {how}. Its 2 Glory stays" in told["REMOVED"]

    judge(sept.admin, scar, "restore")
    assert updated(sept, copy)[0] == copy
    judge(sept.admin, scar, "approve")
    assert updated(sept, written) == (written, {})
    again, told = updated(sept, copy)
    assert again == with_traits(trait(scar), glory=5)
    assert "counts twice" in told["BY_HAND"]


def test_an_amended_scar_keeps_its_trait_and_is_renamed_once_approved(sept):
    imports(sept, FILE)
    scar = gains(sept)
    written, _ = updated(sept)
    named(sept, scar, "Clouded eye", glory=3, description="By a bane")
    assert updated(sept, written) == (written, {})
    assert changes_on_import(sept, written) == []
    judge(sept.admin, scar, "approve")
    copy, told = updated(sept, written)
    assert copy == with_traits(trait(scar, "Clouded eye"), glory=3)
    assert "written with 2 Glory, and is now worth 3. Add 1 temporary" in told["BY_HAND"]
    keepers_own = with_traits(trait(scar, "One-eyed", glory=3))
    assert updated(sept, keepers_own) == (keepers_own, {})


def test_a_trait_typed_by_hand_stands_for_one_scar_and_is_never_taken_out(sept):
    first, file = gains(sept), with_traits(TYPED)
    copy, told = updated(sept, file)
    assert (copy, "typed by hand" in told["LEFT_OUT"]) == (file, True)
    named(sept, first, "Clouded eye")
    judge(sept.admin, first, "approve")
    assert updated(sept, file)[0] == file
    judge(sept.admin, first, "void", "A mistake")
    copy, told = updated(sept, file)
    assert (copy, "was voided. It stays" in told["BY_HAND"]) == (file, True)


def test_scars_of_one_name_are_each_written_but_an_imported_one_never_is(sept):
    imports(sept, with_traits(TYPED))
    judge(sept.admin, sept.find("Ash").scars.get(), "approve")
    assert updated(sept) == (FILE, {})
    second, third = gains(sept), gains(sept)
    copy, _ = updated(sept, with_traits(TYPED))
    assert copy == with_traits(TYPED, trait(second), trait(third), glory=5)
    assert changes_on_import(sept, copy) == []


def test_a_like_name_is_pointed_out(sept):
    gains(sept, "Missing left eye")
    assert "may be the same as “Missing Eye”" in updated(sept, with_traits(TYPED))[1]["BY_HAND"]


def test_a_trait_whose_count_was_raised_is_left_to_the_keeper(sept):
    scar, _ = gains(sept), gains(sept)
    file = with_traits(trait(scar).replace(" note", ' val="2" note'))
    assert updated(sept, file)[0] == file
    judge(sept.admin, scar, "void", "A mistake")
    copy, told = updated(sept, file)
    assert (copy, "Lower its count by one" in told["BY_HAND"]) == (file, True)


def test_another_chronicles_trait_stays_and_is_not_ours(sept):
    scar = gains(sept)
    theirs = trait(scar).replace(str(scar.uuid), str(uuid4()))
    assert updated(sept, with_traits(theirs))[0] == with_traits(theirs, trait(scar), glory=3)


def test_characters_are_matched_as_an_import_matches_them(sept):
    imports(sept, FILE)
    scar = gains(sept)
    edit(sept, "Ash", name="Ash Walks-Far")
    assert updated(sept)[0] == with_traits(trait(scar), glory=3)

    renamed = FILE.replace('"Ash"', '"Ash Walks-Farr"')
    copy, told = updated(sept, renamed)
    assert copy == renamed
    assert "may be Ash Walks-Far" in told["DOUBTFUL"]
    assert "Missing eye" in told["NOT_IN_FILE"]
    submit(sept, press(sept, upload(sept, renamed), "Same as"))
    assert str(scar.uuid) in updated(sept, renamed)[0]


def test_a_scar_that_is_on_another_sheet_is_not_written_again(sept):
    scar = gains(sept)
    other = f'<fera name="Rook"><traitlist name="Features">{trait(scar)}</traitlist></fera>'
    file = FILE.replace("</grapevine>", f"{other}</grapevine>")
    copy, told = updated(sept, file)
    assert (copy, "that of Rook" in told["BY_HAND"]) == (file, True)
    assert updating.update(sept.chronicle, file.encode()).unknown == ["Landlord", "Rook"]


def test_a_death_is_written_once_confirmed_and_a_revival_is_told(sept):
    imports(sept, FILE)
    sept.storyteller.does("kill", "Ash", reason="Crushed")
    assert updated(sept) == (FILE, {})
    sept.storyteller.does("confirm_death", "Ash", sure="on")
    written, _ = updated(sept)
    assert written == FILE.replace("Active", "Dead")
    assert changes_on_import(sept, written) == []
    sept.storyteller.does("revive", "Ash", reason="It was a dream")
    assert updated(sept) == (FILE, {})
    copy, told = updated(sept, written)
    assert (copy, "The death was taken back" in told["BY_HAND"]) == (written, True)


def test_a_voided_death_is_left_out(sept):
    dies(sept, "Ash")
    judge(sept.admin, sept.find("Ash").scars.get(), "void", "A mistake")
    assert updated(sept) == (FILE, {"LEFT_OUT": "Ash: The death was voided in review."})


def test_a_guests_scar_is_written_at_home_only(sept, host):
    host.admits(issues(sept))
    away = host.rage_heal()
    named(host, away, "Missing eye", glory=2)
    judge(host.admin, away, "approve")
    assert updated(host) == (FILE, {"DOUBTFUL": "Ash: A guest here is also called Ash."})
    brings_in(sept, host.sends_home())
    scar = sept.find("Ash").scars.get()
    judge(sept.admin, scar, "approve")
    assert updated(sept)[0] == with_traits(trait(scar), glory=3)
    assert updated(sept, with_traits(trait(away))) == (with_traits(trait(away)), {})


def test_one_who_was_ticked_as_a_guest_is_left_out(sept):
    imports(sept, FILE)
    gains(sept)
    edit(sept, "Ash", guest=True)
    copy, told = updated(sept)
    assert (copy, "kept at home" in told["LEFT_OUT"]) == (FILE, True)


def test_a_scar_that_a_correction_takes_away_is_taken_out(sept):
    scar = sept.rage_heal()
    named(sept, scar, "Missing eye", glory=2)
    judge(sept.admin, scar, "approve")
    written, _ = updated(sept)
    assert written == with_traits(trait(scar), glory=3)
    sept.admin.corrects("void", entry=scar.entry.uuid, drop="on")
    assert updated(sept, written)[0] == with_traits(glory=3)


def test_a_moved_chronicle_knows_its_traits(sept, tmp_path):
    scar, file = gains(sept), tmp_path / "sept.json"
    written, _ = updated(sept)
    call_command("export_chronicle", file, stdout=StringIO())
    call_command("import_chronicle", file, name="Moved", admin="founder", stdout=StringIO())
    sept.chronicle = Chronicle.objects.get(name="Moved")
    assert updated(sept, written) == (written, {})
    assert updated(sept)[0] == with_traits(trait(scar), glory=3)


def test_a_new_chronicle_takes_the_scar_once_and_without_its_id(sept, host):
    gains(sept)
    written = updated(sept)[0].replace('note="', 'note="The left; ')
    imports(host, written)
    assert list(host.chronicle.scars.values_list("name", "description")) == [
        ("Missing eye", "The left")
    ]
    assert changes_on_import(host, written) == []
    assert updated(host, written) == (written, {})


@pytest.mark.parametrize("game", ["table", "classic", "docks"])
def test_each_system_writes_glory_only_if_it_has_it(request, game):
    sept = request.getfixturevalue(game)
    scar = gains(sept, grade=next(iter(sept.chronicle.system.scars.grades)))
    copy, told = updated(sept)
    if game == "docks":
        assert copy == with_traits(trait(scar).replace("Glory 2, ", ""))
        assert "Glory" not in str(told)
    else:
        assert copy == with_traits(trait(scar), glory=3)


def test_one_who_takes_a_new_name_in_grapevine_is_known_by_her_scar(sept):
    imports(sept, FILE)
    gains(sept)
    jaw = gains(sept, "Broken jaw")
    renamed = updated(sept)[0].replace('"Ash"', '"Breaks the Storm"')
    judge(sept.admin, jaw, "heal", "A rite")
    copy, told = updated(sept, renamed)
    assert (copy, list(told)) == (renamed, ["DOUBTFUL"])
    assert "may be Ash" in told["DOUBTFUL"]
    submit(sept, press(sept, upload(sept, renamed), "Same as"))
    assert sept.chronicle.scars.count() == 2
    assert "“Broken jaw” was healed" in updated(sept, renamed)[1]["REMOVED"]


def test_the_keeper_is_told_when_a_scar_that_she_copied_by_hand_goes(sept):
    judge(sept.admin, gains(sept, "Bite", "Marta", approved=False), "void", "A slip")
    judge(sept.admin, gains(sept, "Burn", "Marta"), "heal", "A rite")
    told = {"BY_HAND": "Marta: “Burn” was healed. If you copied it, take it out."}
    assert updated(sept) == (FILE, told)
