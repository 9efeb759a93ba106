"""The hit-point LARP, on the screens that every system shares."""

import re

from django.utils.html import strip_tags

from tests.sept import text


def test_a_medic_asks_from_her_phone_and_a_referee_approves(docks):
    docks.storyteller.does("hit", "Brenna", preset="Handgun")

    asked = docks.player.send("treat", seat=docks.find("Brenna").seat, skill="first_aid")
    assert (text(asked), docks.find("Brenna").state.hp) == ("Sent to a referee.", 8)

    docks.storyteller.does("approve", request=docks.chronicle.waiting.get().uuid)
    assert docks.find("Brenna").state.hp == 9
    assert "First Aid from Ash." in docks.storyteller.board


def test_treatment_that_cannot_help_is_refused_with_the_reason(docks):
    assert "no wound for First Aid" in text(
        docks.storyteller.send("treat", "Ash", skill="first_aid")
    )


def test_a_joint_grapple_adds_the_attackers_scores(docks):
    everyone = ("Ash", "Brenna", "Marta")

    verdict = docks.storyteller.send("helper:grapple", *everyone, first=docks.find("Ash").uuid)

    assert "4 + 2 against 4: Ash is held" in text(verdict)


def test_a_wrong_hit_is_corrected_through_the_bleeding_since(docks, wall):
    hit = docks.storyteller.does("hit", "Ash", preset="Dagger")
    wall.runs(31)

    docks.storyteller.corrects(
        "change", entry=hit.uuid, who=docks.find("Brenna").uuid, preset="Dagger"
    )

    assert [docks.find(name).state.hp for name in ("Ash", "Brenna")] == [10, 7]


def test_no_page_speaks_in_another_systems_words(docks):
    docks.storyteller.does("hit", "Marta", amount=2, kind="critical")
    docks.storyteller.does("confirm_death", "Marta", sure="on")
    death, ash = docks.chronicle.scars.get().uuid, docks.find("Ash").uuid
    routes = (
        *("chronicle", "roster", "new_character", "scar_log", "report", "old_scar"),
        *("downtime", "journal", "paper", "presets", "house_rules", "members", "end_night"),
    )
    pages = [
        *map(docks.admin.reads, routes),
        docks.admin.reads("scar", death),
        docks.admin.reads("character", ash),
        docks.admin.board,
        docks.player.sheet,
        text(docks.admin.send("menu", "Ash", open=1)),
        text(docks.player.send("menu", open=1)),
        b"".join(docks.admin.get(docks.url("scar_csv"))).decode(),
    ]

    foreign = r"\b(?i:storytellers?|rage|chop|glory|scars?|rounds?|tribe|garou|pack)\b"
    words = strip_tags(" ".join(pages)).replace("The Storyteller", "")
    assert re.findall(rf".{{0,30}}{foreign}.{{0,30}}", words) == []


def test_someone_unconscious_gives_first_aid_only_by_ruling(docks):
    docks.storyteller.does("hit", "Brenna", preset="Handgun")
    docks.storyteller.does("knockout", "Ash", result="out")
    aid = {"skill": "first_aid", "healer": docks.find("Ash").uuid}

    asked = docks.player.send("treat", seat=docks.find("Brenna").seat, skill="first_aid")
    assert "You are unconscious, and cannot act." in text(asked)
    assert "unconscious, and cannot act" in text(docks.storyteller.send("treat", "Brenna", **aid))
    assert (docks.find("Brenna").state.hp, docks.chronicle.waiting.count()) == (8, 0)

    docks.storyteller.does("treat", "Brenna", anyway=1, reason="It came first", **aid)
    assert docks.find("Brenna").state.hp == 9


def test_a_preview_gives_a_grapple_score_as_a_bare_number(docks):
    hit = docks.storyteller.does("hit", "Ash", preset="Club")

    shown = strip_tags(text(docks.storyteller.send("void", entry=hit.uuid)))

    assert "Grapple: cannot → 4" in shown
    assert "None" not in shown
