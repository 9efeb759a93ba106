"""Late taps, settled together from one preview."""

import re
from random import Random

import pytest

from larp.history import verify
from larp.models import Chronicle, PlayerEntries, WaitingCommand
from tests.exchange.moving import ADDRESS, export, upload
from tests.play.outbox import Outbox
from tests.play.story import without_origins
from tests.sept import form_of, gnosis, text

SALVE = {"levels": 1, "source": "Salve"}


def late(sept, *taps, sender=None):
    """Each is an action, its targets and its values. They arrive one round late."""
    phone = Outbox(sept, sender)
    phone.keys = [phone.tap(action, *targets, **values) for action, *targets, values in taps]
    sept.next_round()
    phone.arrives()
    return phone


def waiting():
    return WaitingCommand.objects.filter(status="waiting").count()


@pytest.fixture
def phone(sept):
    """Brenna is shot, salved and punched in round 1. Others burn her in round 2."""
    hits = ("hit", "Brenna", {"lethal": 2}), ("hit", "Brenna", {"bashing": 1})
    phone = late(sept, hits[0], ("heal", "Brenna", SALVE), hits[1])
    sept.admin.does("hit", "Brenna", aggravated=1)
    return phone


@pytest.mark.parametrize(("way", "marks"), [("in_place", "LBA"), ("now", "ALB"), ("drop", "A")])
def test_one_question_settles_them_all_once(sept, phone, way, marks):
    board = sept.storyteller.board
    assert (board.count("and arrived late:"), "has a tap entered offline" in board) == (1, False)
    shown, before = phone.preview(way=way), sept.entries
    assert (sept.marks("Brenna"), waiting()) == ("A", 3)
    assert [text(phone.accept(shown)) for _ in range(2)] == ["Saved.", "Saved."]
    assert "already been dealt with" in text(phone.accept(shown, key="another"))
    assert (sept.marks("Brenna"), waiting()) == (marks, 0)
    assert sept.entries - before == (1 if way == "drop" else 4)
    assert "and arrived late:" not in sept.storyteller.board
    assert list(verify.faults()) == []


def test_the_boards_undo_takes_all_back_and_each_can_be_fixed_alone(sept, phone):
    settled = phone.settle()
    assert f"action=undo&entry={settled.uuid}" in sept.storyteller.board
    undone = sept.admin.does("undo", entry=settled.uuid)
    assert sept.marks("Brenna") == "A"
    sept.admin.does("undo", entry=undone.uuid)
    sept.admin.does("undo", entry=settled.steps.get(command__verb="heal").source.uuid)
    assert (sept.marks("Brenna"), list(verify.faults())) == ("LLBA", [])


def test_one_that_is_left_out_is_dropped_and_the_journal_says_so(sept, phone):
    shown = phone.preview(listed=phone.keys, ticked=phone.keys[:2])
    assert "Insert 2 taps when they happened, and drop 1 tap" in shown
    phone.accept(shown)
    assert (sept.marks("Brenna"), waiting()) == ("LA", 0)
    assert "Entered offline, and dropped: Hit (1 bashing) for Brenna." in sept.storyteller.board


def test_a_hit_that_someone_else_entered_at_the_time_is_pointed_out(sept):
    sept.admin.does("hit", "Brenna", preset="Gun", age=595_000)
    sept.admin.does("hit", "Ash", preset="Gun")
    shown = late(sept, *[("hit", name, {"lethal": 2}) for name in ("Brenna", "Ash")]).preview()
    assert re.findall(r"Entered twice\?.* for (\w+)", shown) == ["Brenna"]


def test_it_works_as_a_page_with_no_script(sept, phone):
    request = WaitingCommand.objects.first().uuid
    opened = sept.admin.send("settle_late", request=request, open=1, htmx=False)
    shown = text(sept.admin.get(opened.url))
    assert phone.accept(shown, htmx=False).status_code == 302
    assert sept.marks("Brenna") == "LBA"


def test_one_that_cannot_apply_is_named_with_its_reason_and_can_be_overruled(sept):
    phone = late(sept, ("regain_rage", "Ash", {}), ("hit", "Brenna", {"lethal": 1}))
    shown = phone.preview()
    assert re.search(r"Cannot apply:</b> Regain 1 Rage\. Ash, at that point: Rage is at 4", shown)
    assert "Insert 1 tap when it happened, and drop 1 tap" in shown
    assert "Give a reason" in phone.preview(anyway=1)
    phone.accept(phone.preview(anyway=1, reason="The moon"), reason="The moon")
    assert (sept.find("Ash").state.rage, sept.marks("Brenna")) == (5, "L")


@pytest.mark.parametrize("meanwhile", [{}, {"fight": 1, "round": 1}])
def test_a_preview_is_stale_after_another_hit_or_another_late_tap(sept, phone, meanwhile):
    shown = phone.preview()
    sept.admin.does("hit", "Brenna", bashing=1, **meanwhile)
    marks, again = sept.marks("Brenna"), text(phone.accept(shown))
    assert "no longer what you saw" in again
    assert (sept.marks("Brenna"), waiting()) == (marks, 3 + bool(meanwhile))
    assert text(phone.accept(again)) == "Saved."
    assert sorted(sept.marks("Brenna")) == list("ABBL")


def test_the_preview_shows_a_scar_that_would_be_lost(sept):
    sept.admin.does("hit", "Ash", aggravated=4, age=900_000)
    phone = late(
        sept, *[("heal", "Ash", SALVE | {"reaches_aggravated": "on", "supernatural": "on"})] * 2
    )
    scar = sept.rage_heal()
    shown = phone.preview()
    assert "(Rage-Heal): voided." in shown
    assert "and drop 3 later entries" in shown
    phone.accept(shown)
    scar.refresh_from_db()
    assert (scar.vanished, sept.marks("Ash"), list(verify.faults())) == (True, "A" * 6, [])


def test_a_late_gift_sharpens_the_late_hit_that_followed_it(fight):
    claws = {"preset": "Claws", "attacker": fight.find("Ash").uuid}
    gift = "power", "Ash", {"power": "Razor Claws"}
    late(fight, ("hit", "Brenna", claws), gift, ("hit", "Brenna", claws)).settle()
    assert fight.marks("Brenna") == "AA" + "AAA"


@pytest.mark.parametrize("how", ["approve", "insert_late", "settle_late"])
def test_a_heal_on_several_is_paid_for_each_of_them(sept, how):
    sept.edit_sheet("Ash", gnosis=3, known_gifts=("Mother’s Touch",))
    sept.admin.does("hit", "Brenna", "Marta", bashing=1)
    heal = {"preset": "Mother’s Touch", "healer": sept.find("Ash").uuid, "age": 0}
    phone = late(sept, ("heal", "Brenna", "Marta", heal))
    if how == "settle_late":
        phone.settle()
    for request in WaitingCommand.objects.filter(status="waiting"):
        sept.admin.send(how, request=request.uuid)
    assert (sept.marks("Brenna"), sept.marks("Marta"), waiting(), gnosis(sept)) == ("", "", 0, 1)


def test_taps_on_npcs_who_were_added_late_go_after_they_were_added(sept):
    phone = Outbox(sept)
    phone.tap("hit", "Bane 1", bashing=1)
    phone.tap("hit", "Bane 1", "Bane 2", "Marta", bashing=1)
    sept.next_round()
    sept.storyteller.does("minor_npcs", name="Bane", count=2)
    phone.arrives()
    phone.settle()
    assert [sept.marks(name) for name in ("Bane 1", "Bane 2", "Marta")] == ["BB", "B", "B"]
    assert list(verify.faults()) == []


def test_a_players_late_taps_are_approved_with_it_and_her_other_requests_still_wait(sept):
    sept.configure(player_entries=PlayerEntries.WAIT)
    hits = ("hit", {"aggravated": 1}), ("hit", {"aggravated": 2})
    phone = late(sept, *hits, sender=sept.player)
    sept.rival.does("hit", aggravated=1)
    request = WaitingCommand.objects.first().uuid
    assert sept.player.send("settle_late", request=request, open=1).status_code == 403
    settled = phone.settle(listed=phone.keys, ticked=phone.keys[:1])
    assert (sept.marks("Ash"), sept.marks("Brenna"), waiting()) == ("A", "", 1)
    assert settled.steps.get(edit="inserted").source.author == "Ash’s player, approved by The Admin"
    assert "A storyteller declined: Hit (2 aggravated)." in sept.player.sheet


def test_applied_now_an_answer_never_lands_on_another_question(sept):
    for _ in range(2):
        sept.storyteller.does("hit", "Ash", lethal=8 - len(sept.marks("Ash")))
        sept.storyteller.answers("Ash", "Rage-Heal")
    first = sept.find("Ash").describe().prompts[0].id
    sept.storyteller.answers("Ash", "Lost")
    chop = "rage_heal_scar", "Ash", {"chop": "won", "question": first}
    assert "no longer open" in late(sept, chop, ("hit", "Brenna", {"lethal": 1})).preview(way="now")


@pytest.mark.parametrize("way", ["in_place", "now"])
def test_dice_fall_as_they_were_previewed(table, way):
    phone = late(table, *[("hit", "Ash", {"amount": 6, "damage": "lethal"})] * 3)
    assert text(phone.accept(phone.preview(way=way))) == "Saved."
    assert list(verify.faults()) == []


@pytest.mark.parametrize("way", ["in_place", "now"])
def test_with_no_rounds_they_settle_after_the_scene_has_ended(docks, wall, way):
    phone = Outbox(docks)
    for amount in (3, 4):
        phone.tap("hit", "Ash", amount=amount)
    wall.runs(10)
    docks.admin.does("end_scene")
    phone.arrives()
    assert "round" not in phone.preview().replace('name="round"', "")
    phone.settle(way=way)
    assert (docks.find("Ash").state.hp, list(verify.faults())) == (3, [])


def test_they_can_be_settled_after_an_import_and_undone_after_another(sept, phone):
    def carry_over(name):
        sept.storyteller.post(ADDRESS, form_of(upload(sept, export(sept))) | {"name": name})
        sept.chronicle = Chronicle.objects.get(name=name)
        sept.admin = sept.storyteller

    carry_over("Waiting")
    settled = phone.settle()
    carry_over("Settled")
    assert sept.marks("Brenna") == "LBA"
    sept.storyteller.does("undo", entry=settled.uuid)
    assert (sept.marks("Brenna"), list(verify.faults())) == ("A", [])


@pytest.mark.parametrize("given", [{"request": "x"}, {"way": "sideways"}, {"previewed": "?"}])
def test_what_cannot_be_read_is_refused(sept, phone, given):
    request = WaitingCommand.objects.first().uuid
    assert sept.admin.send("settle_late", **{"request": request} | given).status_code == 422
    assert waiting() == 3


ANY_TAP = [
    *(("hit", {kind: 2}) for kind in ("bashing", "lethal", "aggravated")),
    *(("shift", {"into": form}) for form in ("crinos", "homid")),
    *((action, {}) for action in ("spend_rage", "regain_rage")),
    ("heal", SALVE),
]


@pytest.mark.parametrize("seed", range(6))
def test_put_in_place_they_leave_her_as_they_left_her_twin_who_got_them_in_time(wall, sept, seed):
    random, start, taps = Random(seed), wall.now, []
    for name in ("Ash", "Brenna"):
        sept.admin.does("shift", name, into="crinos")
    for round in (1, 2, 3):
        for action, values in random.choices(ANY_TAP, k=4):
            wall.jumps(seconds=20)
            sept.admin.send(action, "Brenna", **values)
            taps.append((action, wall.now - start, {"fight": 1, "round": round, **values}))
        wall.jumps(seconds=20)
        sept.admin.does("hit", "Ash", "Brenna", bashing=1)
        sept.next_round()
    for action, made, values in taps:
        age = (wall.now - start - made).seconds * 1000
        sept.storyteller.does(action, "Ash", age=age, **values)
    Outbox(sept).settle()
    ash, brenna = (without_origins(sept.find(name).state) for name in ("Ash", "Brenna"))
    assert (ash, list(verify.faults())) == (brenna, [])
