import json
import re
from io import BytesIO
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from larp.exchange import foes_file
from larp.history import verify
from larp.models import Chronicle
from larp.play.admin import chronicles
from tests.exchange.moving import ADDRESS, export, upload
from tests.sept import form_of, text

GHOUL = {
    "kind": "other",
    "track": "Healthy 2, Wounded, Incapacitated",
    "trait_count": 20,
    "barrier": 1,
    "note": "Fears fire.",
    "attack-0-source": "Rusty hook",
    "attack-0-lethal": 3,
}


def prepare_block(sept, name="Ghoul", block=None, **values):
    given = {"name": name, "minor": "on", "side": "foes", "reveal": "name", **values}
    address = block.get_absolute_url() if block else sept.url("new_block")
    response = sept.storyteller.post(address, {k: v for k, v in given.items() if v})
    assert response.status_code == 302, re.findall(r'error"[^>]*>(.*)', text(response))
    return sept.chronicle.blocks.get(name=name)


def prepare_encounter(sept, counts, *npcs, name="The cellar", hidden=False):
    given = {f"count-{block.uuid}": count for block, count in counts.items()}
    given |= {"name": name, "npcs": [sept.find(each).uuid for each in npcs]}
    response = sept.storyteller.post(sept.url("new_encounter"), given | {"hidden": hidden})
    assert response.status_code == 302, text(response)
    return sept.chronicle.encounters.get(name=name)


@pytest.fixture
def cellar(sept):
    sept.create("The Landlord", {"kind": "vampire"}, npc=True)
    return prepare_encounter(sept, {prepare_block(sept, **GHOUL): 2}, "The Landlord", hidden=True)


def foes_in(sept):
    cast = sept.chronicle.characters.filter(scene=sept.scene, npc=True).order_by("position")
    return [each.name for each in cast]


def weapons(sept, within="own"):
    buttons = re.search(rf'id="{within}".*?</div>', sept.storyteller.board, re.S)[0]
    return re.findall(r"<span>([^<]+)", buttons)


def bring_in(sept, content, chronicle=None):
    address = f"/chronicles/{(chronicle or sept.chronicle).pk}/foes/"
    return text(sept.admin.post(address, {"file": SimpleUploadedFile("f", content)}, follow=True))


def test_it_comes_in_hidden_is_revealed_together_and_reinforcements_number_on(sept, cellar):
    before = sept.player.sheet
    sept.storyteller.does("prepared", encounter=cellar.uuid)
    assert foes_in(sept) == ["The Landlord", "Ghoul A", "Ghoul B"]
    assert sept.player.sheet.count("seat-") == before.count("seat-")
    assert "has 3 hidden" in sept.storyteller.board

    sept.storyteller.does("reveal_ambush", ambush="The cellar")
    assert foes_in(sept) == ["The Landlord", "Ghoul 1", "Ghoul 2"]
    sheet = sept.player.sheet
    assert all(name in sheet for name in foes_in(sept))
    assert not re.search("Fears fire|Rusty hook|The cellar", sheet)

    sept.storyteller.does("prepared", encounter=cellar.uuid)
    sept.storyteller.does("reveal_ambush", ambush="The cellar")
    sept.storyteller.does("prepared", block=sept.chronicle.blocks.get(name="Ghoul").uuid)
    assert foes_in(sept) == ["The Landlord", *(f"Ghoul {n}" for n in range(1, 6))]
    assert list(verify.faults()) == []


def test_each_is_revealed_as_her_block_says(sept):
    masked = prepare_block(sept, "Assassin", alias="a waiter", reveal="words", **GHOUL)
    lurking = prepare_block(sept, "Lurker", reveal="hidden", **GHOUL)
    dinner = prepare_encounter(sept, {masked: 2, lurking: 1}, hidden=True)
    sept.storyteller.does("prepared", encounter=dinner.uuid)
    sept.storyteller.does("reveal_ambush", ambush=dinner.name)
    sheet = sept.player.sheet
    named = re.findall(r'(?<!data-name=")a waiter \d|Assassin|Lurker', sheet)
    # In the scene, and as targets for a challenge.
    assert named == ["a waiter 1", "a waiter 2"] * 2
    assert {c.reveal for c in sept.chronicle.characters.filter(copy_of="Assassin")} == {"words"}


def test_copies_share_nothing_with_the_block_or_each_other(sept):
    ghoul = prepare_block(sept, **GHOUL)
    sept.storyteller.does("prepared", block=ghoul.uuid, count=2)
    sept.storyteller.does("hit", "Ghoul 1", lethal=2)
    prepare_block(sept, block=ghoul, kind="human", track="Healthy")
    sept.storyteller.post(sept.url("remove_block", ghoul.uuid))
    hurt, whole = sept.find("Ghoul 1"), sept.find("Ghoul 2")
    assert [(c.state.marks, c.state.armor[0].left) for c in (hurt, whole)] == [("L", 0), ("", 1)]
    assert (whole.note, whole.attack_lines()) == ("Fears fire.", ["Rusty hook: 3 lethal"])


def test_undo_takes_back_the_revealing_and_then_the_encounter(sept, cellar):
    sprung = sept.storyteller.does("prepared", encounter=cellar.uuid)
    revealed = sept.storyteller.does("reveal_ambush", ambush="The cellar")
    sept.storyteller.does("undo", entry=revealed.uuid)
    assert "has 3 hidden" in sept.storyteller.board
    assert "Ghoul" not in sept.player.sheet
    sept.storyteller.does("undo", entry=sprung.uuid)
    landlord = sept.find("The Landlord")
    assert (foes_in(sept), landlord.retired, landlord.reveal, landlord.ambush) == (
        [],
        False,
        "name",
        "",
    )


def test_a_press_counts_once_and_one_made_offline_comes_in_however_late(sept, cellar):
    seen = {"round": sept.moment.round, "fight": 1, "age": 90_000, "key": uuid4().hex}
    sept.next_round()
    for _ in range(2):
        sept.storyteller.does("prepared", encounter=cellar.uuid, **seen)
    assert len(foes_in(sept)) == 3


def test_players_can_neither_list_nor_spring_nor_reveal(sept, cellar):
    sept.storyteller.does("prepared", encounter=cellar.uuid)
    taps = [("prepared", {"open": 1}), ("prepared", {"encounter": cellar.uuid})]
    for action, values in [*taps, ("reveal_ambush", {"ambush": "The cellar"})]:
        assert sept.player.send(action, **values).status_code == 403


def test_a_retired_npc_is_left_out_with_a_word(sept, cellar):
    sept.admin.post(sept.url("retire_character", sept.find("The Landlord").uuid))
    entry = sept.storyteller.does("prepared", encounter=cellar.uuid)
    assert entry.summary.endswith("Retired, and left out: The Landlord.")


def test_own_attacks_are_everyones_with_no_turns_and_then_those_of_whoever_is_up(sept):
    usual = weapons(sept, "weapon-buttons")
    sept.storyteller.does("prepared", block=prepare_block(sept, **GHOUL).uuid)
    assert weapons(sept) == ["Rusty hook"]
    sept.storyteller.does("turns_on")
    assert (sept.up, weapons(sept)) == ("Ghoul", ["Rusty hook", "Fist"])
    assert weapons(sept, "weapon-buttons") == usual
    sept.done()
    assert "Rusty hook" not in weapons(sept)


def test_a_boss_asks_her_questions_and_stays_out_of_the_scar_log(sept):
    boss = {"kind": "shifter", "form": "crinos", "never_scars": "on", "minor": ""}
    block = prepare_block(sept, "Boss", **GHOUL | boss | {"barrier": 0})
    for _ in range(2):
        sept.storyteller.does("prepared", block=block.uuid)
    assert foes_in(sept) == ["Boss", "Boss 2"]
    sept.storyteller.does("hit", "Boss", aggravated=4)
    sept.storyteller.does("last_box", "Boss", fate="fights_on")
    for answer in ("Rage-Heal", "No frenzy"):
        sept.storyteller.answers("Boss", answer)
    sept.storyteller.does("kill", "Boss", reason="Beheaded")
    sept.storyteller.does("confirm_death", "Boss", sure="on")
    assert (sept.find("Boss").state.dead, sept.chronicle.scars.count()) == (True, 0)
    assert list(verify.faults()) == []


def test_any_character_is_saved_as_a_block_without_her_wounds(sept):
    sept.storyteller.does("wear_armor", "Ash", layer="clothing", rating=2)
    sept.storyteller.does("hit", "Ash", lethal=4)
    page = sept.storyteller.reads("new_block", like=sept.find("Ash").uuid)
    filled = dict(re.findall(r'<input type="(?:text|number)" name="(\w+)" value="([^"]*)"', page))
    filled |= dict(re.findall(r'<textarea name="(\w+)".*?>\s*(.*?)<', page, re.S))
    state = prepare_block(sept, **filled).new_state()
    assert (state.marks, state.armor[0].left, state.sheet.rage) == ("", 2, 4)


@pytest.mark.parametrize(
    ("values", "error"),
    [
        ({"name": "fomor"}, "Another stat block is called “fomor”"),
        ({"attack-0-lethal": ""}, "Give it an amount"),
        ({"attack-1-lethal": "2"}, "An attack needs mending"),
    ],
)
def test_a_faulty_block_is_refused_and_what_was_typed_stays(sept, values, error):
    given = {"name": "Ghoul", "side": "foes", "reveal": "name", **GHOUL, **values}
    page = text(sept.storyteller.post(sept.url("new_block"), given))
    assert error in page
    assert "Rusty hook" in page
    assert "Fears fire." in page


def test_a_block_in_use_is_not_removed(sept, cellar):
    address = sept.url("remove_block", sept.chronicle.blocks.get(name="Ghoul").uuid)
    assert "Ghoul is in “The cellar”" in text(sept.storyteller.post(address, follow=True))


def test_a_new_chronicle_has_suggestions_that_play_and_lose_their_mark_when_edited(sept):
    for block in sept.chronicle.blocks.all():
        sept.storyteller.does("prepared", block=block.uuid)
        sept.storyteller.does("hit", block.name, lethal=3)
        assert block.suggested
        assert sept.marks(block.name)
    assert not prepare_block(
        sept, "Bane", sept.chronicle.blocks.get(name="Bane"), **GHOUL
    ).suggested


@pytest.mark.parametrize(
    ("game", "sheet", "attack", "words"),
    [
        ("table", {"kind": "other"}, {"weapon_damage": "lethal"}, "Hook: lethal"),
        ("classic", {"kind": "human"}, {"weapon_damage": "aggravated"}, "Hook: aggravated"),
        ("docks", {"max_hp": 4}, {"least": 2, "most": 2}, "Hook: 2"),
    ],
)
def test_every_system_has_blocks_with_attacks_that_copy(request, game, sheet, attack, words):
    sept = request.getfixturevalue(game)
    fields = {f"attack-0-{name}": value for name, value in {"source": "Hook", **attack}.items()}
    encounter = prepare_encounter(sept, {prepare_block(sept, **sheet, **fields): 2})
    sept.storyteller.does("prepared", encounter=encounter.uuid)
    assert sept.find("Ghoul 2").attack_lines()[0].startswith(words)
    assert weapons(sept) == ["Hook"]
    elsewhere = chronicles.found(sept.member.user, sept.chronicle.system_key, name="B").chronicle
    bring_in(sept, foes_file.write(sept.chronicle), elsewhere)
    assert foes_file.write(elsewhere) == foes_file.write(sept.chronicle)


def test_a_file_replaces_nothing_and_brings_a_block_for_an_npc_who_is_missing(sept, cellar):
    elsewhere = chronicles.found(sept.member.user, "minds_eye", name="Elsewhere").chronicle
    elsewhere.blocks.create(name="ghoul", note="Ours")
    file = b"".join(sept.storyteller.get(sept.url("export_foes")))
    assert "Brought in 2 stat blocks and 1 encounter" in bring_in(sept, file, elsewhere)
    cellar = elsewhere.encounters.get(name="The cellar")
    assert cellar.summary == "Hidden: The Landlord, 2 × Ghoul (2)"
    assert elsewhere.blocks.get(name="ghoul").note == "Ours"
    for chronicle in (elsewhere, sept.chronicle):
        assert "already has everything" in bring_in(sept, file, chronicle)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_reads_the_same_however_it_was_saved(sept, cellar, encoding):
    clean = foes_file.write(sept.chronicle)
    saved = clean.decode().replace("\n", "\r\n").encode(encoding)
    first, second = (foes_file.read(BytesIO(each), sept.chronicle) for each in (clean, saved))
    assert first == second


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"system": "classic"}, "That file is for Classic"),
        ({"version": 2}, "newer Scarbook"),
        ({"format": "scarbook-chronicle"}, "not a file of foes"),
        ({"blocks": [{"name": "X", "sheet": {"rage": 500}}]}, "X: Rage cannot be 500"),
        ({"blocks": [{"name": "X", "sheet": {"wings": 2}}]}, "no field called 'wings'"),
        ({"blocks": [{"name": "X", "sheet": {"track": []}}]}, "health boxes must be from 1"),
        ({"blocks": [{"name": "X", "sheet": {}, "attacks": [{"lethal": 1}]}]}, "needs a name"),
        ({"blocks": [{"name": "X\0", "sheet": {}}]}, "$.blocks[0].name"),
        ({"encounters": [{"name": "E", "blocks": [{"block": "Y"}]}]}, "one that is not there"),
        ({"blocks": [{"name": "X", "sheet": {}}], "encounters": [{"name": "E"}]}, "from 1 to 200"),
        ({"padding": "x" * 21_000_000}, "over the limit of 20 MB"),
    ],
)
def test_a_faulty_file_names_the_cause_and_brings_in_nothing(sept, changes, error):
    file = {"format": "scarbook-foes", "version": 1, "system": "minds_eye", **changes}
    assert error in bring_in(sept, json.dumps(file).encode())
    assert not sept.chronicle.blocks.filter(suggested=False).exists()


def test_they_are_on_the_printed_cast_and_in_the_chronicles_export(sept, cellar):
    sept.storyteller.does("prepared", encounter=cellar.uuid)
    paper = sept.storyteller.reads("print_cast", sept.scene.uuid)
    assert paper.count("Rusty hook: 3 lethal") == paper.count("Fears fire.") == 2
    assert "Hidden: The Landlord, 2 × Ghoul" in paper
    assert "Hired gun" not in paper

    sept.storyteller.post(ADDRESS, form_of(upload(sept, export(sept))) | {"name": "Copy"})
    copy = Chronicle.objects.exclude(pk=sept.chronicle.pk).get()
    assert foes_file.write(copy) == foes_file.write(sept.chronicle)
    ghoul = copy.characters.get(name="Ghoul A")
    assert (ghoul.ambush, ghoul.attack_lines()) == ("The cellar", ["Rusty hook: 3 lethal"])
