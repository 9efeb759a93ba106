"""Files from troupes with their own ways: several kinds of creature, the dead, and long lists."""

from io import StringIO

import pytest
from django.core.management import call_command

from larp.exchange import roster_export
from larp.exchange.spreadsheets import writing
from larp.history import verify
from rules.minds_eye import MINDS_EYE, House, trait_lists
from rules.tabletop import TABLETOP
from tests.exchange.importing import heading, imports, submit, undo, upload
from tests.exchange.reading import brought_in, candidates, workbook
from tests.travel import issues
from tests.views.roster_page import edit


def grapevine(*characters):
    return f'<grapevine version="3">{"".join(characters)}</grapevine>'


def listing(list_name, *names):
    listed = "".join(f'<trait name="{name}"/>' for name in names)
    xml = f'<werewolf name="Dov"><traitlist name="{list_name}">{listed}</traitlist></werewolf>'
    return candidates(grapevine(xml))[0]


def kinds(cells, system):
    return [each.error or each.state.sheet.kind for each in candidates(cells, system)]


def test_two_headings_for_one_column_each_speak_for_their_own_rows():
    rows = "Ash,Fianna,-,Owls,\nDee,,Brujah,Rats,rats\nEla,Uktena,Gangrel"
    ash, dee, ela = candidates(f"Name,Tribe,Clan,Pack,Coterie\n{rows}")
    assert ash.columns == {"tribe": "Fianna", "pack": "Owls"}
    assert dee.columns == {"tribe": "Brujah", "pack": "Rats"}
    assert ela.error == "Row 4: Tribe is “Uktena”, but Clan is “Gangrel”. Keep one of them."


def test_a_scar_keeps_both_its_description_and_its_notes():
    (row,) = candidates("Character,Scar,Description,Notes\nAsh,Limp,A fall,At the quarry")
    assert row.scars[0].values["description"] == "A fall\nAt the quarry"


@pytest.mark.parametrize(("system", "ghoul"), [(MINDS_EYE, "ghoul"), (TABLETOP, "human")])
@pytest.mark.parametrize("heading", ["Type", "Creature", "Character type", "Species"])
def test_a_type_column_gives_her_kind(system, ghoul, heading):
    cells = f"Name,{heading}\nA,Vampire\nB,Kindred\nC,Ghoul\nD,Spirit"
    assert kinds(cells, system) == ["vampire", "vampire", ghoul, "other"]


def test_a_type_column_may_say_something_else():
    assert [each.columns for each in candidates("Name,Type\nA,NPC\nB,pc")] == [
        {"npc": True},
        {"npc": False},
    ]
    assert kinds("Name,Kind,Type\nA,Vampire,Ally", MINDS_EYE) == ["vampire"]
    (row,) = candidates("Character,Scar,Grade,Type\nAsh,Limp,major,Claws")
    assert row.scars[0].values == {"name": "Limp", "grade": "major"}


@pytest.mark.parametrize(("system", "garou"), [(MINDS_EYE, "shifter"), (TABLETOP, "garou")])
def test_a_generation_makes_a_vampire(system, garou):
    cells = "Name,Breed,Generation,Blood\nA,,9th,\nB,metis,,\nC,,,\nD,,lots,"
    *sound, odd = kinds(cells, system)
    assert sound == ["vampire", garou, "human"]
    assert odd.startswith("Row 5: Generation is “lots”")


@pytest.mark.parametrize("error", ["#DIV/0!", "#N/A", "#REF!", "#NAME?", "#WERT!", "Err:502"])
def test_a_formulas_error_is_an_empty_cell_however_it_is_saved(error):
    rows = [["Name", "Rage", "Pack", "Gifts"], ["Ash", error, error, error]]
    for saved in ("\n".join(map(",".join, rows)), workbook(rows)):
        assert brought_in(saved) == brought_in("Name\nAsh")


def test_a_wide_workbook_with_a_sheet_for_everyone_is_read_to_its_end():
    abilities = [f"Ability {number}" for number in range(300)]
    roster = [["Name", *abilities, "Rage"], ["Ash", *[1] * 300, 7]]
    assert candidates(workbook(*[[["Notes"]]] * 60, roster))[0].state.rage == 7


def test_an_elder_with_hundreds_of_gifts_comes_in_and_goes_out_again(sept, host, tmp_path):
    gifts = [f"Gift of the spirit number {number}" for number in range(808)]
    listed = "".join(f'<trait name="Theurge: {name}"/>' for name in gifts)
    physical = '<traitlist name="Physical"><trait name="Robust" val="100"/></traitlist>'
    elder = (
        f'<werewolf name="Dov"><traitlist name="Gifts">{listed}</traitlist>{physical}</werewolf>'
    )
    (file := tmp_path / "sept.gex").write_text(grapevine(elder))
    call_command("import_characters", file, "--chronicle=Iron Lake", stdout=StringIO())
    sheet = sept.find("Dov").state.sheet
    assert (list(sheet.known_gifts), len(sheet.traits)) == (gifts, 100)

    for format in roster_export.FORMATS:
        saved = roster_export.write(sept.chronicle, "roster", format)
        assert heading(upload(sept, saved)) == "4 the same"
    assert host.admits(issues(sept, "Dov")).state.sheet == sheet
    assert edit(sept, "Dov", rage="5")().status_code == 302


def test_20th_anniversary_takes_an_elders_pools():
    (dov,) = candidates(
        grapevine('<fera name="Dov" rage="30" gnosis="30" willpower="36"/>'), TABLETOP
    )
    assert (dov.error, dov.state and dov.state.sheet.willpower) == ("", 36)


def test_a_long_name_of_a_gift_is_kept_whole():
    name = "Major Manipulation / Lifting / Control / Flight of the Mind"
    assert listing("Gifts", f"Thaumaturgy: {name}").state.sheet.known_gifts == (name,)
    assert candidates(writing.workbook({"Sheet": [["name", "gifts"], ["Dov", name]]}))[0].applies


@pytest.mark.parametrize("status", ["Dead", "Inactive", "retired", "DECEASED"])
@pytest.mark.parametrize(
    "file", [grapevine('<vampire name="Dee" status="{}"/>'), "Name,Kind,Status\nDee,vampire,{}"]
)
def test_a_newcomer_who_is_out_of_play_comes_in_retired(sept, file, status):
    preview = upload(sept, file.format(status))
    assert f"Status in the file: {status}. Comes in retired." in preview
    submit(sept, preview)
    assert sept.find("Dee").retired
    assert heading(upload(sept, file.format(status))) == "1 the same"


def test_an_undo_and_a_second_import_leave_the_dead_retired(sept):
    file = grapevine('<vampire name="Dee" status="Dead"/><mortal name="Eli" status="Absent"/>')
    undo(sept, imports(sept, file))
    assert [sept.find(name).retired for name in ("Dee", "Eli")] == [True, True]
    imports(sept, file)
    assert [sept.find(name).retired for name in ("Dee", "Eli")] == [True, False]
    assert list(verify.faults()) == []


def test_a_status_retires_nobody_who_is_on_the_roster(sept):
    file = "Name,Rage,Status\nAsh,5,Dead"
    assert "Status in the file: Dead. Stays on the roster." in upload(sept, file)
    imports(sept, file)
    assert (sept.find("Ash").state.sheet.rage, sept.find("Ash").retired) == (5, False)


@pytest.mark.parametrize(
    ("file", "columns"),
    [
        (grapevine('<mortal name="A" status="NPC"/>'), {"npc": True}),
        (grapevine('<mortal name="A" player="NPC"/>'), {"npc": True}),
        (grapevine('<mortal name="A" player="npc" npc="no"/>'), {"npc": True}),
        (grapevine('<mortal name="A" status="NPC" player="Sam"/>'), {"npc": True, "player": "Sam"}),
        ("Name,Player\nA,(NPC)", {"npc": True}),
        ("Name,Status\nA,NPC", {"npc": True}),
        ("Name,Player,NPC\nA,NPC,no", {"npc": False}),
    ],
)
def test_an_npc_is_told_by_her_status_or_her_player(file, columns):
    assert candidates(file)[0].columns == columns


def test_a_coterie_is_her_pack():
    (dee,) = candidates(grapevine('<vampire name="Dee" coterie="Night Owls"/>'))
    assert dee.columns["pack"] == "Night Owls"


def test_a_scar_fetish_is_no_battle_scar():
    fetishes = ("Scar: Fetish", "Scar Fetish: Bear’s Might", "Scars: Fetish (Gaia’s Skin)")
    dov = listing("Features", *fetishes, "Scar: Fetish klaive wound")
    assert [scar.values["name"] for scar in dov.scars] == ["Fetish klaive wound"]
    assert "“Scar: Fetish” is left out, not being a Battle Scar." in dov.notes


LABELLED = ("Sta: Robust", "Robust (E)", "Stamina - Robust [2nd]", "Dex: Quick")


def test_a_trait_comes_in_without_its_category_or_its_remark():
    assert listing("Physical", *LABELLED).state.sheet.physical_traits == (*["Robust"] * 3, "Quick")


def test_such_a_trait_on_a_sheet_or_on_the_stamina_list_counts_too():
    state = MINDS_EYE.new_state({"physical_traits": LABELLED})

    def stamina(house):
        return [trait.name for trait in trait_lists.stamina_left(state, house)]

    assert stamina(House()) == list(LABELLED[:3])
    assert stamina(House(stamina_traits=("Quick (E)",))) == ["Dex: Quick"]
