"""Traits, Abilities, Merits, equipment and ghouls: from Grapevine, and through every file."""

import json
from io import BytesIO, StringIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from larp.exchange import files, foes_file, roster_export
from larp.forms.declared import form_fields
from larp.history import verify
from larp.models import ImportedFile, StatBlock
from larp.play.admin import presets
from rules import SYSTEMS
from rules.minds_eye import MINDS_EYE, House
from tests.exchange.importing import heading, imports, press, submit, upload
from tests.exchange.reading import candidates
from tests.travel import Host

FILE = (Path(__file__).parents[1] / "files" / "whole_sheets.gex").read_text("utf-8")
DOV = {
    "rank": "Adren",
    "social_traits": ("Dignified", "Dignified", "Intimidating"),
    "mental_traits": ("Alert",) * 4,
    "negative_traits": ("Clumsy", "Callous", "Callous", "Impatient"),
    "abilities": (*["Brawl"] * 3, *["Lore: Garou"] * 2, "Primal Urge"),
    "merits": ("Luck", "Acute Sense"),
    "flaws": ("Phobia, Severe",),
    "weapons": ("Spear (+2, 2 lethal)", "Grand klaive"),
    "armor": ("Bone Plate (2)", "Ballistic vest"),
}
NEW_KEYS = ("social", "mental", "abilities", "merits", "weapons", "unlisted_gifts")


def new_parts(state):
    return {name: getattr(state.sheet, name) for name in DOV}


def one(title, *traits, tag="werewolf", attributes="", after=""):
    """Each trait is a name, or a name and its value."""
    pairs = (each if isinstance(each, tuple) else (each, "1") for each in traits)
    listed = "".join(f'<trait name="{name}" val="{value}"/>' for name, value in pairs)
    lists = f'<traitlist name="{title}">{listed}</traitlist>'
    (her,) = candidates(
        f'<grapevine><{tag} name="A" {attributes}>{lists}</{tag}>{after}</grapevine>'
    )
    assert not her.error
    return her


def test_the_whole_sheet_comes_in_and_what_does_not_is_named():
    dov, ilse, osk, pine = candidates(FILE)
    assert new_parts(dov.state) == DOV
    assert "Equipment left out: Cell Phone." in dov.notes
    assert ilse.state.sheet.merits == ("Lasombra: Controllable Night Sight",)
    assert ilse.state.sheet.known_gifts == ("Alacrity", "Celerity: Projectile", "Mettle")
    assert ilse.state.boxes.count("Healthy") == 3
    ghoul = osk.state.sheet
    assert (ghoul.kind, ghoul.blood, osk.state.blood_spent) == ("ghoul", 6, 2)
    assert ghoul.known_gifts == ("Prowess", "Alacrity")
    assert "Numina left out: Telekinesis: Nudge." in osk.notes
    human = pine.state.sheet
    assert (human.kind, human.blood, human.known_gifts) == ("human", None, None)
    assert "Numina left out: Telepathy: Mind Probe." in pine.notes


@pytest.mark.parametrize(("key", "has_abilities"), [("minds_eye", True), ("tabletop", False)])
def test_lists_that_a_system_has_no_place_for_are_named(key, has_abilities):
    (note,) = files.read(BytesIO(FILE.encode()), "file", SYSTEMS[key]).notes
    assert ("Backgrounds" in note, "Abilities" in note) == (True, not has_abilities)


@pytest.mark.parametrize(
    ("value", "levels", "told"),
    [
        ("3.0", 3, ""),
        ("x2", 2, ""),
        ("", 1, ""),
        ("2-4", 2, "so is taken as 2"),
        ("lots", 1, "so is taken as 1"),
        ("-1", 1, "so is taken as 1"),
        ("1000000", 1, "so is taken as 1"),
        ("0", 0, "so is left out"),
    ],
)
def test_an_odd_count_does_not_lose_her(value, levels, told):
    her = one("Abilities", ("Dodge", value))
    assert len(her.state.sheet.abilities or ()) == levels
    expected = [f"Dodge is “{value}”, {told}."] * bool(told)
    assert [note for note in her.notes if "Dodge" in note] == expected


def test_nor_does_too_long_a_list():
    her = one("Social", ("Charming", "99"), ("Elegant", "99"), ("Witty", "5"))
    assert len(her.state.sheet.social_traits) == 200
    assert "Social traits past the limit of 200 left out: Witty." in her.notes


@pytest.mark.parametrize(
    ("association", "title", "name", "kind", "known"),
    [
        ("Ventrue (Ghoul)", "Numina", "Alacrity", "ghoul", ("Alacrity",)),
        ("", "Merits", "Ghoul", "ghoul", None),
        ("", "Numina", "Celerity 2", "ghoul", ("Celerity 2",)),
        ("", "Numina", "Disciplines: Dementation: Passion", "ghoul", ("Passion",)),
        ("", "Numina", "Telepathy", "human", None),
        ("Ghoul hunter", "Numina", "True Faith: 3 - Pacify", "human", None),
        ("Former ghoul", "Merits", "Luck", "human", None),
        ("Kinfolk", "Numina", "Homid: Staredown", "human", None),
    ],
)
def test_blood_alone_makes_no_mortal_a_ghoul(association, title, name, kind, known):
    her = one(title, name, tag="mortal", attributes=f'association="{association}" blood="10"')
    assert (her.state.sheet.kind, her.state.sheet.known_gifts) == (kind, known)
    assert ("blood" in her.state.pools) == (kind == "ghoul")


@pytest.mark.parametrize(
    ("name", "figures", "line"),
    [
        ("Klaive", 'bonus="4" amount="3" damage="Aggravated"',
         "Klaive (+4, 3 aggravated, silver, Melee)"),
        ("Pistol (9mm)", 'amount="2" damage="Lethal"', "Pistol (9mm) (+0, 2 lethal)"),
        ("a" * 41, 'bonus="1" amount="1" damage="Bashing"', f"{'a' * 39}… (+1, 1 bashing)"),
        ("Knife", 'bonus="2"', "Knife"),
        ("Knife", 'amount="999" damage="Lethal"', "Knife"),
        ("Bomb", 'amount="999" damage="Lethal"', None),
        ("Tank", 'amount="21" damage="Armor Levels"', None),
    ],
)  # fmt: skip
def test_the_files_own_item_comes_before_the_chronicles(name, figures, line):
    her = one("Equipment", name, after=f'<item name="{name}" {figures}/>')
    assert (her.state.sheet.weapons, her.state.sheet.armor) == (line and (line,), None)
    assert (f"Equipment left out: {name}." in her.notes) == (line is None)


def test_a_gift_is_known_once_as_the_rules_match_it():
    her = one("Gifts", "Ahroun: The Falling Touch", "Stargazer: Falling Touch")
    assert her.state.sheet.known_gifts == ("The Falling Touch",)


def test_the_preview_has_the_sheet_in_brief(sept):
    page = upload(sept, FILE)
    assert "Physical 3 · Social 3 · Mental 4 · Retests 7" in page
    assert "Stamina" not in page
    assert "2 Gifts (no figures for Song of the Café) · Spear · Grand klaive · Bone Plate 2" in page


@pytest.fixture(params=["recorded", "only in the journal"])
def earlier(request, sept, monkeypatch):
    """The file, as it came in before a sheet had these parts."""
    sheets, now = MINDS_EYE.sheets, MINDS_EYE.sheets.from_record
    older = {
        "mortal": {"kind": "human", "blood": None, "known_gifts": None},
        "vampire": {"known_gifts": ("I Alacrity", "Projectile", "Mettle")},
    }

    def from_record(record, lists):
        read = now(record, lists).given | older.get(record.creature, {})
        given = {k: v for k, v in read.items() if v and k not in (*DOV, "track_is_whole")}
        state = MINDS_EYE.new_state(given | {"track_is_whole": True})
        return now(record, lists)._replace(state=state, given=given)

    with monkeypatch.context() as patch:
        patch.setitem(vars(sheets), "from_record", from_record)
        imports(sept, FILE)
    if request.param != "recorded":
        ImportedFile.objects.all()._raw_delete("default")


def test_a_second_import_fills_them_in(sept, earlier):
    preview = upload(sept, FILE)
    assert heading(preview) == "3 changed, 1 the same"
    submit(sept, preview)
    assert new_parts(sept.find("Dov Adler").state) == DOV
    osk = sept.find("Osk").state.sheet
    assert (osk.kind, osk.blood, osk.known_gifts) == ("ghoul", 6, ("Prowess", "Alacrity"))
    again = upload(sept, FILE)
    assert heading(again) == "4 the same"
    assert "Equipment left out: Cell Phone." in again
    assert "Numina left out: Telekinesis: Nudge." in again
    assert list(verify.faults()) == []


def test_but_what_was_typed_stays(sept, earlier):
    typed = {"rank": "Elder", "social_traits": 9, "weapons": ("Axe",)}
    sept.edit_sheet("Dov Adler", **typed)
    sept.edit_sheet("Osk", kind="vampire")
    sept.edit_sheet("Ilse", known_gifts=("Awe",))
    imports(sept, FILE)
    assert new_parts(sept.find("Dov Adler").state) == DOV | typed
    assert sept.find("Osk").state.sheet.kind == "vampire"
    assert sept.find("Ilse").state.sheet.known_gifts == ("Awe",)
    submit(sept, press(sept, upload(sept, FILE), "Use the file’s values"))
    assert new_parts(sept.find("Dov Adler").state) == DOV


@pytest.mark.parametrize("edited", [False, True])
def test_equipment_that_the_chronicle_has_since_listed_comes_in(sept, edited):
    imports(sept, FILE)
    if edited:
        sept.edit_sheet("Dov Adler", weapons=("Axe",))
    phone = {"source": "Cell phone", "bashing": 1}
    sept.write(lambda draft: presets.add(draft, draft.chronicle.weapon_list, phone))
    imports(sept, FILE)
    expected = ("Axe",) if edited else (*DOV["weapons"], "Cell phone")
    assert sept.find("Dov Adler").state.sheet.weapons == expected


def test_mettle_adds_no_box_to_a_track_from_a_second_import(sept):
    sept.create("Ilse", {"kind": "vampire"})
    imports(sept, FILE)
    assert sept.find("Ilse").state.boxes == (*["Healthy"] * 3, "Incapacitated", "Torpor")


def test_a_spreadsheet_may_have_the_headings_that_people_write():
    (dov,) = candidates(
        "Name\tRage\tRank\tSocial\tMental\tSkills\tNegatives\tMerits\tFlaw\tEquipment\tArmour\n"
        "Dov\t3\tAdren\t5\tAlert x2\tBrawl 2, Lore: Garou 2\tClumsy\tLasombra: Night Sight\t"
        'Mute, "Phobia, Severe"\tKnife, Spear (+2, 2 lethal, Melee)\tLeather'
    )
    assert new_parts(dov.state) == {
        "rank": "Adren",
        "social_traits": 5,
        "mental_traits": ("Alert", "Alert"),
        "abilities": ("Brawl", "Brawl", "Lore: Garou", "Lore: Garou"),
        "negative_traits": ("Clumsy",),
        "merits": ("Lasombra: Night Sight",),
        "flaws": ("Mute", "Phobia, Severe"),
        "weapons": ("Knife", "Spear (+2, 2 lethal, Melee)"),
        "armor": ("Leather",),
    }


@pytest.mark.parametrize(
    ("cells", "kind"),
    [(",10", "vampire"), (",0", "human"), ("Ghoul,10", "ghoul"), ("Kinfolk,", "human")],
)
def test_a_row_with_blood_is_a_vampire_unless_it_says_otherwise(cells, kind):
    (her,) = candidates(f"Name,Kind,Blood\nOsk,{cells}")
    assert her.state.sheet.kind == kind


@pytest.mark.parametrize(
    ("name", "names", "shown"),
    [
        ("weapons", ("Spear (+2, 2 lethal, Melee)", "Axe"), "Spear (+2, 2 lethal, Melee), Axe"),
        ("merits", ("Lasombra: Night Sight",), "Lasombra: Night Sight"),
        ("flaws", ("Phobia, Severe", "Mute"), "“Phobia, Severe”, Mute"),
        ("known_gifts", ("Celerity: Projectile",), "Celerity: Projectile"),
    ],
)
def test_a_form_quotes_only_what_it_must(name, names, shown):
    field = form_fields(MINDS_EYE.sheets.fields(House()))[name]
    assert (field.prepare_value(names), field.to_python(shown)) == (shown, names)


@pytest.mark.parametrize("format", roster_export.FORMATS)
def test_the_roster_reads_back_unchanged(sept, format):
    imports(sept, FILE)
    sept.edit_sheet("Osk", social_traits=0, mental_traits=4)
    saved = roster_export.write(sept.chronicle, "roster", format)
    assert heading(upload(sept, saved)) == "7 the same"
    copies = {each.name: each.state.sheet for each in candidates(saved)}
    for name in ("Dov Adler", "Ilse", "Osk", "Officer Pine"):
        assert copies[name] == sept.find(name).state.sheet


def test_so_does_a_file_of_foes(sept):
    imports(sept, FILE)
    StatBlock.like(sept.find("Dov Adler")).save()
    host = Host(MINDS_EYE)
    file = SimpleUploadedFile("foes.json", foes_file.write(sept.chronicle))
    host.admin.post(host.url("foes"), {"file": file})
    assert new_parts(host.chronicle.blocks.get(name="Dov Adler").new_state()) == DOV


def printed(tmp_path, content, **options):
    (file := tmp_path / "file").write_text(content, "utf-8")
    out = StringIO()
    options |= {"stdout": out, "stderr": StringIO()}
    call_command("import_characters", file, dry_run=True, json=True, **options)
    return json.loads(out.getvalue())


def test_the_shell_prints_them_from_grapevine(db, tmp_path):
    dov, ilse, osk, pine = printed(tmp_path, FILE)
    assert [dov[key] for key in NEW_KEYS] == [
        *(3, 4, {"Brawl": 3, "Lore: Garou": 2, "Primal Urge": 1}),
        *(["Luck", "Acute Sense"], ["Spear", "Grand klaive"], ["Song of the Café"]),
    ]
    assert ilse["gifts"] == ["Alacrity", "Projectile", "Mettle"]
    assert ilse["unlisted_gifts"] == ["Projectile"]
    assert (osk["type"], osk["gifts"]) == ("mortal", ["Prowess", "Alacrity"])
    assert [pine[key] for key in NEW_KEYS] == [0, 0, {}, [], [], []]


def test_and_from_a_spreadsheet(db, tmp_path):
    dov, broken = printed(
        tmp_path,
        "Name;Rage;Social;Mental;Abilities;Merits;Weapons;Gifts\n"
        "Dov;3;5;Alert 2;Brawl 2;Luck;Spear (+2, 2 lethal), Whip;Razor Claws, Jig\nEla;much",
    )
    expected = [5, 2, {"Brawl": 2}, ["Luck"], ["Spear", "Whip"], ["Jig"]]
    assert [dov[key] for key in NEW_KEYS] == expected
    assert [broken[key] for key in NEW_KEYS] == [0, 0, {}, [], [], []]


@pytest.mark.parametrize("game", ["table", "classic", "docks"])
def test_with_the_same_keys_in_every_system(request, db, tmp_path, game):
    name = request.getfixturevalue(game).chronicle.name
    dov, *_ = printed(tmp_path, FILE, chronicle=name)
    assert dov.keys() == printed(tmp_path, FILE)[0].keys()
    assert (dov["social"], dov["weapons"], dov["unlisted_gifts"]) == (3, [], dov["gifts"])
    assert dov["gifts"] == ["Razor Claws", "Song of the Café"]
