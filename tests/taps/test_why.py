import re

from tests.sept import text


def test_a_question_leads_to_its_rule_with_the_house_rules_in_it(sept):
    sept.configure({"rage_heals": 3, "rage_heal_leaves": "nothing"})
    sept.storyteller.does("hit", "Ash", aggravated=8)
    for page in (sept.player.sheet, sept.storyteller.board):
        assert "action=why&subject=rage_heal&open=1" in page

    rule, _, others = text(sept.player.send("why", subject="rage_heal", open=1)).partition("Other")
    assert "House rule: each shifter has 3 Rage-Heals a scene." in rule
    assert "House rule: it heals every wound." in rule
    assert "Wound penalties" in others


def test_a_penalty_has_a_why_even_for_a_player_who_only_watches(sept):
    sept.configure(player_entries="off")
    assert "subject=penalty" not in sept.player.sheet
    sept.storyteller.does("hit", "Ash", lethal=3)
    assert "subject=penalty" in sept.player.sheet
    assert "Bruised is one trait down." in text(sept.player.send("why", subject="penalty", open=1))


def test_a_refusal_in_a_dialog_holds_its_rule_and_keeps_what_was_typed(sept):
    refused = text(sept.storyteller.send("deathblow", "Ash", interfered="on"))
    assert "A deathblow kills only someone who is Mortally Wounded." in refused
    assert 'name="interfered" id="dialog-interfered" checked' in refused


def test_a_refused_tap_leads_to_its_rule(sept):
    assert "subject=ignore_pain" in text(sept.player.send("ignore_pain"))
    assert "One Willpower lifts the penalties" in text(sept.player.send("ignore_pain", htmx=False))


def test_the_why_on_a_sheet_starts_with_what_presses_most(sept):
    sept.storyteller.does("hit", "Marta", aggravated=2)
    sept.storyteller.answers("Marta", "Lost")
    assert "subject=pain_test,penalty&" in sept.admin.reads("character", sept.find("Marta").uuid)

    shown = text(sept.admin.send("why", subject="pain_test,penalty", open=1))
    assert re.findall("<h3>(.*)</h3>", shown) == [
        "Humans and Kinfolk",
        "Wound penalties",
        "Other rules",
    ]


def test_an_urgent_question_goes_above_older_ones(sept):
    for name in ("Ash", "Brenna"):
        sept.storyteller.does("hit", name, aggravated=8)
        sept.storyteller.answers(name, "Rage-Heal")
        sept.storyteller.does("hit", name, aggravated=6)
    for page, each in ((sept.player.sheet, 1), (sept.storyteller.board, 2)):
        asked = re.findall(r'id="ask-[-0-9a-f]{36}-(\w+)', page)
        assert asked == ["rage_heal"] * each + ["rage_heal_scar"] * each


def test_why_explains_turns_totals_gifts_and_frenzy(fight):
    def rule(subject):
        return text(fight.player.send("why", subject=subject, open=1)).partition("Other rules")[0]

    fight.player.does("berserk")
    fight.player.does("power", power="Razor Claws")
    for _ in range(3):
        fight.player.does("buy_action")
    pages = fight.player.sheet + text(fight.player.send("buy_action"))
    offered = set(re.findall(r"action=why&subject=([\w,]+)", pages))
    assert offered >= {"declare", "frenzy,use_gift", "turns"}
    assert "your unspent traits" in rule("declare")
    assert "half the Physical traits" in rule("turns")
    assert re.search("(?s)berserk or fox.*renews it", rule("frenzy,use_gift"))
