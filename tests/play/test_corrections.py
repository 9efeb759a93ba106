import re
from datetime import timedelta

import pytest
from django.utils import timezone

from larp.models import BattleScar
from rules.minds_eye import hit as hit_rule
from tests.history.nights import from_paper
from tests.sept import GAROU, fingerprint, form_of, text


def on(sept, *names):
    return [sept.find(name).uuid for name in names]


def test_a_preview_shows_what_would_change_and_changes_nothing(sept):
    hit = sept.storyteller.does("hit", "Ash", preset="Gun")
    sept.rage_heal()
    before = sept.entries
    preview = text(sept.storyteller.send("void", entry=hit.uuid))
    assert 'Rage: <span class="quiet">3 of 4</span> → 4 of 4' in preview
    assert "Scar (Rage-Heal): voided." in preview
    assert "Apply, and drop 3 later entries" in preview
    assert (sept.entries, sept.marks("Ash"), BattleScar.objects.get().vanished) == (
        before,
        "LL",
        False,
    )


def test_it_needs_a_reason(sept):
    hit = sept.storyteller.does("hit", "Ash", preset="Gun")
    seen = fingerprint(text(sept.storyteller.send("void", entry=hit.uuid)))
    assert "Give a reason" in text(sept.storyteller.send("void", entry=hit.uuid, previewed=seen))


def test_it_is_shown_again_if_the_outcome_has_changed_but_not_for_a_countdown(sept):
    hit = sept.storyteller.does("hit", "Marta", preset="Fist")
    sept.storyteller.does("hit", "Marta", bashing=8)
    sept.storyteller.does("add_condition", "Marta", name="unconscious", reason="Drugged")
    values = {"entry": hit.uuid, "reason": "A miss"}
    values["previewed"] = fingerprint(text(sept.storyteller.send("void", **values)))
    heal = sept.admin.does("heal", "Marta", preset="Medical care")
    assert "no longer what you saw" in text(sept.storyteller.send("void", **values))
    sept.admin.does("undo", entry=heal.uuid)
    sept.admin.does("pass_time", seconds="3 minutes")
    sept.storyteller.does("void", **values)


def test_amending_keeps_the_original_struck_through_with_who_and_why(sept):
    hit = sept.storyteller.does("hit", "Ash", preset="Gun")
    opened = text(sept.admin.send("change", entry=hit.uuid, open=1))
    assert re.search(r'name="lethal" value="2"', opened)
    sept.admin.corrects(
        "change", entry=hit.uuid, who=on(sept, "Ash"), preset="Claws", reason="It was claws"
    )
    journal = sept.storyteller.reads("journal")
    assert sept.marks("Ash") == "AA"
    assert "<s><b>Ash</b> Gun: 2 lethal." in journal
    assert "<span><b>Ash</b> Claws: 2 aggravated." in journal
    assert "Amended by The Admin: It was claws" in journal
    assert "Corrected: <s>Gun: 2 lethal. 2 marked.</s> Claws" in sept.player.sheet
    assert "It was claws" not in sept.player.reads("own_history", sept.find("Ash").uuid)


def test_retargeting_puts_the_hit_at_its_place_in_the_others_history(sept):
    sept.storyteller.does("hit", "Brenna", preset="Fist")
    wrong = sept.storyteller.does("hit", "Ash", preset="Gun")
    sept.storyteller.does("hit", "Brenna", preset="Fire")
    sept.admin.corrects("change", entry=wrong.uuid, who=on(sept, "Brenna"), preset="Gun")
    assert (sept.marks("Ash"), sept.marks("Brenna")) == ("", "BLLA")
    assert "Retargeted by The Admin" in sept.storyteller.board


def test_a_forgotten_entry_is_inserted_under_the_rules_and_in_the_round_of_its_place(sept):
    first = sept.storyteller.does("hit", "Ash", preset="Fist")
    sept.next_round()
    sept.configure({"mark_order": "worst"})
    assert "Deathblow" in text(sept.admin.send("insert", entry=first.uuid, open=1))
    inserted = sept.admin.corrects("insert_act", "Ash", entry=first.uuid, what="hit", preset="Fire")
    sept.admin.corrects("insert_act", "Ash", entry=first.uuid, what="hit", preset="Knife")
    assert (sept.marks("Ash"), inserted.made_at) == ("BLA", first.made_at)
    assert "Fire: 1 aggravated" in sept.admin.reads("recap", sept.scene.uuid, page=2)


def test_a_surviving_scar_keeps_its_name_and_review_and_its_chop_is_kept(sept):
    early = sept.storyteller.does("hit", "Ash", preset="Gun")
    scar = sept.rage_heal(chop="Lost")
    sept.admin.post(scar.get_absolute_url(), {"grade": "major", "name": "Blind eye"})
    scar.refresh_from_db()
    sept.admin.post(scar.get_absolute_url(), {"verdict": "approve", "scars": scar.token})
    sept.admin.corrects("change", entry=early.uuid, who=on(sept, "Ash"), preset="Sword")
    kept = BattleScar.objects.get()
    assert (kept.pk, kept.name, kept.grade, kept.review) == (
        scar.pk,
        "Blind eye",
        "major",
        "approved",
    )

    sept.admin.corrects("change", entry=kept.last_entry.uuid, who=on(sept, "Ash"), chop="won")
    changed = BattleScar.objects.get()
    assert (changed.name, changed.grade, changed.review) == ("Blind eye", "superficial", "pending")


def test_a_fights_scar_keeps_its_identity_when_another_blow_becomes_the_felling_one(sept):
    sept.storyteller.does("hit", "Marta", bashing=7)
    felling = sept.storyteller.does("hit", "Marta", bashing=1)
    sept.storyteller.does("hit", "Marta", bashing=1)
    sept.storyteller.does("end_fight")
    sept.storyteller.does("pass_time", seconds="1 minute")
    sept.storyteller.answers("Marta", "Tied")
    sept.admin.corrects("void", entry=felling.uuid)
    assert list(BattleScar.objects.values_list("grade", "vanished")) == [("minor", False)]


def test_an_answer_with_no_fields_is_amended_to_its_opposite(sept):
    sept.rage_heal()
    calm = sept.chronicle.entries.latest("number")
    sept.admin.corrects("change", entry=calm.uuid, who=on(sept, "Ash"), instead="frenzy")
    assert sept.find("Ash").state.has("frenzy")


def test_undoing_a_correction_brings_back_what_it_dropped(sept):
    hit = sept.storyteller.does("hit", "Ash", preset="Gun")
    sept.rage_heal()
    played = sept.find("Ash").state
    sept.admin.corrects("void", entry=hit.uuid)
    assert "Dropped by The Admin: A mistake" in sept.admin.reads("journal")
    sept.admin.corrects("void", entry=hit.uuid, restore="yes")
    assert (sept.find("Ash").state, BattleScar.objects.get().vanished) == (played, False)
    assert "Restored by The Admin" in sept.admin.reads("journal")


def test_a_correction_can_be_corrected_and_they_are_undone_newest_first(sept):
    hit = sept.storyteller.does("hit", "Ash", preset="Gun")
    first = sept.admin.corrects("change", entry=hit.uuid, who=on(sept, "Ash"), preset="Claws")
    second = sept.admin.corrects("change", entry=hit.uuid, who=on(sept, "Ash"), preset="Fist")
    assert "corrected again since" in text(sept.admin.send("undo", entry=first.uuid))
    sept.admin.does("undo", entry=second.uuid)
    assert sept.marks("Ash") == "AA"
    sept.admin.does("undo", entry=first.uuid)
    assert sept.marks("Ash") == "LL"


def test_a_death_that_a_correction_removes_is_previewed_and_voided(sept):
    hit = sept.storyteller.does("hit", "Marta", lethal=8)
    sept.storyteller.does("deathblow", "Marta")
    sept.storyteller.does("confirm_death", "Marta", sure="on")
    assert "Death: voided." in text(sept.admin.send("void", entry=hit.uuid))
    sept.admin.corrects("void", entry=hit.uuid)
    assert (sept.find("Marta").state.dead, BattleScar.objects.get().vanished) == (False, True)


def test_one_that_cannot_apply_says_why_and_can_be_overruled(sept):
    hit = sept.storyteller.does("hit", "Ash", preset="Gun")
    before, values = sept.entries, {"entry": hit.uuid, "what": "deathblow"}
    refused = text(sept.admin.send("insert_act", "Ash", **values))
    assert "Ash, at that point: Not Mortally Wounded" in refused
    assert sept.entries == before
    sept.admin.corrects("insert_act", "Ash", anyway=1, reason="Bound", **values)
    assert sept.find("Ash").describe().headline == "Death proposed"


def test_nobody_is_given_an_entry_from_before_she_existed(sept):
    hit = sept.storyteller.does("hit", "Ash", preset="Gun")
    sept.create("Latecomer", GAROU)
    refused = sept.admin.send("change", entry=hit.uuid, who=on(sept, "Latecomer"), preset="Gun")
    assert "Latecomer was not in Scarbook yet" in text(refused)


@pytest.mark.parametrize("action", ["void", "change", "insert"])
def test_players_correct_nothing_and_a_wrong_entry_is_explained(sept, action):
    hit = sept.player.does("hit", preset="Gun")
    assert sept.player.send(action, entry=hit.uuid).status_code == 403
    assert "not in this chronicle" in text(sept.admin.send(action, entry="nonsense"))


def test_a_difference_that_newer_rules_cause_is_flagged_and_history_is_not_recomputed(
    sept, monkeypatch
):
    first = sept.storyteller.does("hit", "Marta", preset="Fist")
    sept.storyteller.does("hit", "Marta", preset="Knife")
    monkeypatch.setattr(hit_rule, "_with_human_extra", lambda work, levels: levels)
    assert "A human takes 1 lethal more" in sept.admin.reads("history", sept.find("Marta").uuid)
    assert "rules play this differently, whatever you correct: Knife" in text(
        sept.admin.send("undo", entry=first.uuid)
    )


def test_a_fight_from_paper_follows_a_hit_in_the_last_second_of_its_minute(wall, sept):
    wall.now = wall.now.replace(second=59, microsecond=500_000) + timedelta(minutes=1)
    sept.storyteller.does("hit", "Marta", preset="Claws")
    wall.jumps(minutes=1)
    from_paper(sept, wall.now - timedelta(minutes=1), Marta={"marks": "B"})
    assert sept.find("Marta").state.marks == "B"


def test_a_fight_from_paper_goes_where_its_date_puts_it(sept):
    sept.storyteller.does("hit", "Ash", preset="Fist")
    last_week = timezone.now() - timedelta(days=7)
    ash = {"marks": "aal", "rage_spent": 2, "traits_spent": "Robust", "major": 1}
    assert from_paper(sept, last_week, Ash=ash, Marta={"marks": "B"}).status_code == 302
    state, scar = sept.find("Ash").state, BattleScar.objects.get()
    assert (state.marks, state.rage, state.traits_spent) == ("AALB", 2, ("Robust",))
    assert (scar.grade, scar.cause_label, scar.gained_at.date()) == (
        "major",
        "A fight on paper",
        last_week.date(),
    )

    entry = sept.chronicle.entries.latest("number")
    marta = sept.find("Marta").uuid
    sept.admin.corrects("change", entry=entry.uuid, whose=marta, who=[marta], marks="BB")
    assert (sept.marks("Marta"), sept.marks("Ash")) == ("BB", "AALB")
    sept.admin.corrects("void", entry=entry.uuid)
    assert (sept.marks("Ash"), BattleScar.objects.get().vanished) == ("B", True)


@pytest.mark.parametrize(
    ("days", "row", "reason"),
    [
        (2, {"marks": "L"}, "in the future"),
        (0, {}, "at least one character"),
        (0, {"marks": "LXL"}, "“X” is not a mark"),
        (0, {"rage_spent": "9"}, "Rage spent must be from 0 to 4"),
        (0, {"minor": "-1"}, "must be a whole number"),
    ],
)
def test_a_bad_paper_form_says_why_and_keeps_what_was_typed(sept, days, row, reason):
    page = from_paper(sept, timezone.now() + timedelta(days=days), Ash=row)
    assert reason in page
    assert all(f'value="{value}"' in page for value in row.values())


def test_a_correction_of_one_targets_part_is_not_told_in_the_others_history(sept):
    ash, brenna = (sept.find(name).uuid for name in ("Ash", "Brenna"))
    hit = sept.storyteller.does("hit", "Ash", lethal=1)
    sept.admin.corrects("change", entry=hit.uuid, lethal=1, who=[ash, brenna])
    assert (sept.marks("Ash"), sept.marks("Brenna")) == ("L", "L")
    assert "Retargeted by The Admin" not in sept.admin.reads("history", ash)
    assert "Retargeted by The Admin" in sept.admin.reads("history", brenna)


def test_fix_on_a_voided_entry_opens_ready_to_restore_it(sept):
    hit = sept.storyteller.does("hit", "Ash", preset="Gun")
    sept.admin.corrects("void", entry=hit.uuid)
    opened = form_of(text(sept.admin.send("void", entry=hit.uuid, open=1)))
    sept.admin.corrects("void", entry=hit.uuid, restore=opened["restore"])
    assert sept.marks("Ash") == "LL"
