from tests.sept import text


def test_a_refusal_offers_the_storyteller_to_do_it_anyway(sept):
    refused = sept.storyteller.send("deathblow", "Ash")
    assert "Ash: Not Mortally Wounded" in text(refused)
    assert "Do it anyway" in text(refused)
    assert "Give a reason" in text(sept.storyteller.send("deathblow", "Ash", anyway=1))

    sept.storyteller.does("deathblow", "Ash", anyway=1, reason="Asleep and bound")
    board = sept.storyteller.board
    assert "Overruled: Not Mortally Wounded" in board
    assert "Reason: Asleep and bound" in board


def test_the_player_sees_neither_the_reason_nor_the_proposed_death(sept):
    sept.storyteller.does("deathblow", "Ash", anyway=1, reason="Asleep and bound")
    sheet = sept.player.sheet
    assert "Speak to a storyteller" in sheet
    assert not any(word in sheet.lower() for word in ("asleep", "death", "overruled"))


def test_a_player_cannot_overrule(sept):
    assert "Do it anyway" not in text(sept.player.send("regain_rage"))
    assert sept.player.send("regain_rage", anyway=1, reason="Please").status_code == 403
    assert sept.find("Ash").state.rage == 4


def test_a_ruling_needs_its_reason(sept):
    assert "Give a reason" in text(sept.storyteller.send("set_track", "Ash", marks="LLA"))
    sept.storyteller.does("set_track", "Ash", marks="LLA", reason="From the paper sheet")
    assert sept.marks("Ash") == "LLA"


def test_a_death_is_confirmed_by_name(sept):
    sept.storyteller.does("hit", "Ash", lethal=9)
    sept.storyteller.does("deathblow", "Ash")
    assert "Ash dies" in text(sept.storyteller.send("confirm_death", "Ash"))
    assert not sept.find("Ash").state.dead
    assert sept.player.send("confirm_death", sure="on").status_code == 403
    sept.storyteller.does("confirm_death", "Ash", sure="on")
    sept.player.does("last_act", act="Holds the bridge")
    assert "Last act: “Holds the bridge”" in sept.storyteller.board
