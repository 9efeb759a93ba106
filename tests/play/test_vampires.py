import json
import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils.html import strip_tags

from larp.history import verify
from tests.exchange.reading import candidates
from tests.history.nights import end_night
from tests.sept import text

VAMPIRE = {"kind": "vampire", "generation": 12, "known_gifts": ("Alacrity", "Awe")}
A_GAROUS = r"\b(?i:rage|gnosis|gifts?|garou|scars?|shift\w*|crinos|fox|berserk|tribe|pack)\b"
GRAPEVINE = """<grapevine version="3"><vampire name="Vesna" clan="Brujah" generation="9th"
  blood="15" tempblood="6" willpower="4"><traitlist name="Disciplines">
  <trait name="Celerity: Alacrity" val="3"/><trait name="Potence: Prowess"/></traitlist>
  <traitlist name="Health Levels"><trait name="Healthy" val="2"/><trait name="Bruised" val="3"/>
  <trait name="Wounded" val="2"/><trait name="Incapacitated"/><trait name="Torpor"/></traitlist>
  </vampire><mortal name="Ghoul" blood="3" willpower="2"/></grapevine>"""


@pytest.fixture
def coterie(fight):
    """Ash, who is up, and Brenna are vampires."""
    for name in ("Ash", "Brenna"):
        fight.edit_sheet(name, **VAMPIRE)
    return fight


def garous_words(*pages):
    return re.findall(rf".{{0,30}}{A_GAROUS}.{{0,30}}", strip_tags(" ".join(pages)))


def imported(tmp_path, content, *flags):
    file, out = tmp_path / "cast", StringIO()
    file.write_text(content, "utf-8")
    call_command("import_characters", file, "--json", *flags, stdout=out, stderr=StringIO())
    return json.loads(out.getvalue())


def test_her_phone_has_no_word_of_a_garous_even_beside_one(fight):
    fight.edit_sheet("Ash", **VAMPIRE | {"known_gifts": ("Alacrity", "Awe", "Majesty")})
    fight.storyteller.does("hit", "Ash", lethal=3)
    her = fight.player
    her.does("heal_with_blood")
    refused = text(her.send("celerity"))
    assert "can spend at most 1 Blood in one round" in refused
    opened = [("menu", {}), ("why", {}), ("heal", {}), ("hit", {}), ("power", {"power": "Majesty"})]
    dialogs = [text(her.send(action, open=1, **more)) for action, more in opened]
    offline = her.get(fight.url("offline_dialogs"), {"target": fight.find("Ash").uuid})
    assert "Other Disciplines (1)" in her.sheet
    assert "Blood cost" in dialogs[-1]
    assert (
        garous_words(her.sheet, refused, *dialogs, text(offline).partition("<template>")[2]) == []
    )


def test_a_garous_phone_does_not_learn_that_a_vampire_is_near(fight):
    fight.edit_sheet("Marta", **VAMPIRE)
    assert "Torpor" not in text(fight.player.send("why", open=1))
    assert "Torpor" in text(fight.storyteller.send("why", open=1))


def test_a_board_with_no_shifter_has_no_garous_pool_or_button(coterie):
    board = coterie.storyteller.board
    pools = json.loads(re.search(r"data-character='(.*?)'", board)[1])["pools"]
    assert [label for label, _ in pools] == ["Blood", "Willpower"]
    controls = re.search(r'<section class="controls".*?<div class="feed"', board, re.S)[0]
    assert (
        garous_words(controls, re.search(r'<dialog id="pools".*?</dialog>', board, re.S)[0]) == []
    )
    assert "<span>Discipline<" in controls


def test_a_hit_voided_after_torpor_lifts_it_and_a_later_heal_stays_paid(coterie):
    coterie.storyteller.does("hit", "Ash", lethal=2)
    coterie.player.does("heal_with_blood")
    felling = coterie.storyteller.does("hit", "Ash", lethal=8)
    coterie.next_round()
    assert (coterie.find("Ash").state.torpor, coterie.up) == (True, "Brenna")
    coterie.admin.corrects("void", entry=felling.uuid)
    state = coterie.find("Ash").state
    assert (state.marks, state.torpor, state.blood_spent) == ("L", False, 1)
    assert list(verify.faults()) == []


def test_her_healing_can_wait_for_approval_and_be_undone(coterie):
    coterie.configure(player_entries="wait")
    coterie.storyteller.does("hit", "Ash", lethal=2)
    coterie.player.send("heal_with_blood")
    assert coterie.marks("Ash") == "LL"
    request = coterie.chronicle.waiting.get()
    healed = coterie.storyteller.does("approve", request=request.uuid)
    assert coterie.marks("Ash") == "L"
    coterie.storyteller.does("undo", entry=healed.uuid)
    assert (coterie.marks("Ash"), coterie.find("Ash").state.blood_this_round) == ("LL", 0)


def test_sunlight_burns_by_the_round_and_never_by_a_running_clock(wall, coterie):
    coterie.storyteller.does("end_fight")
    for _ in range(3):
        coterie.next_round()
    assert coterie.moment.running
    coterie.storyteller.does("sunlight", "Ash")
    wall.runs(2)
    assert coterie.marks("Ash") == ""
    coterie.next_round()
    assert coterie.marks("Ash") == "AAA"


def test_grapevine_gives_generation_blood_and_disciplines(db, tmp_path):
    vesna, ghoul = candidates(GRAPEVINE)
    sheet = vesna.state.sheet
    assert (sheet.kind, sheet.generation, sheet.blood) == ("vampire", 9, 15)
    assert (vesna.state.blood_spent, vesna.notes, ghoul.state.pools) == (9, [], ("willpower",))
    rows = imported(tmp_path, GRAPEVINE, "--dry-run")
    assert [(row["blood"], row["generation"], row["gifts"]) for row in rows] == [
        (15, 9, ["Alacrity", "Prowess"]),
        (3, 0, []),
    ]


def test_a_spreadsheet_takes_the_same_beside_a_column_of_gifts(db, tmp_path):
    cells = """Name,Clan,Generation,Blood,Gifts,Disciplines,Rage
Vesna,Brujah,9th,15,,"Celerity: Alacrity, Awe",
Ilya,,8,,,,
Ash,,,,Razor Claws,,4"""
    rows = imported(tmp_path, cells, "--dry-run")
    assert [(row["type"], row["blood"], row["generation"], row["gifts"]) for row in rows] == [
        ("vampire", 15, 9, ["Alacrity", "Awe"]),
        ("vampire", 15, 8, []),
        ("shifter", 0, 0, ["Razor Claws"]),
    ]


def test_one_who_came_in_as_other_changes_only_with_a_second_import(sept, tmp_path):
    into = "--chronicle", sept.chronicle.name
    as_it_was_read = GRAPEVINE.replace("vampire", "kueijin")
    imported(tmp_path, as_it_was_read, *into)
    sept.storyteller.does("hit", "Vesna", lethal=2, bashing=3, scene="")
    assert sept.find("Vesna").state.sheet.kind == "other"

    offered, _ = imported(tmp_path, GRAPEVINE, "--dry-run", *into)
    assert "Kind: other → vampire." in offered["changes"]
    imported(tmp_path, GRAPEVINE, *into)
    state = sept.find("Vesna").state
    assert (state.vampire, state.marks, state.sheet.blood) == (True, "LLBBB", 15)


def test_a_level_of_celerity_is_used_only_by_the_button_for_them_all(coterie):
    assert "power=Alacrity" not in coterie.player.sheet
    assert "For Alacrity, press Celerity." in text(coterie.player.send("power", power="Alacrity"))


def test_a_full_track_does_not_tell_the_players_that_she_is_a_vampire(sept):
    sept.edit_sheet("Brenna", **VAMPIRE)
    sept.storyteller.does("show", "Brenna", reveal="track", alias="Old jogger")
    sept.storyteller.does("hit", "Brenna", lethal=2)
    assert 'aria-label="2 lethal, 7 clear"' in sept.player.sheet
    assert "Torpor" not in sept.player.sheet


def test_the_end_of_the_night_lets_her_heal_another_aggravated_wound(coterie):
    coterie.storyteller.does("hit", "Ash", aggravated=2)
    coterie.storyteller.does("end_fight")
    coterie.storyteller.does("heal_aggravated", "Ash")
    assert coterie.storyteller.is_refused("heal_aggravated", "Ash") == "already_used"
    end_night(coterie)
    coterie.storyteller.does("heal_aggravated", "Ash", scene="")
    assert coterie.marks("Ash") == ""


def test_tonight_says_torpor_once(coterie):
    coterie.storyteller.does("hit", "Brenna", lethal=9)
    assert strip_tags(coterie.storyteller.reads("chronicle")).casefold().count("torpor") == 1
