import pytest

from larp.models import Step
from tests.sept import text


def test_a_weapon_marks_each_target_in_one_entry(sept):
    entry = sept.storyteller.does("hit", "Ash", "Marta", preset="Gun")
    assert (sept.marks("Ash"), sept.marks("Marta"), sept.marks("Brenna")) == ("LL", "LLL", "")
    assert (str(entry.member), entry.scene, entry.steps.count()) == (
        "The Storyteller",
        sept.scene,
        2,
    )
    assert (
        "Gun: 2 lethal. A human takes 1 lethal more. 3 marked. Bruised." in sept.storyteller.board
    )


def test_a_step_keeps_the_states_and_the_house_rules_then_in_force(sept):
    entry = sept.storyteller.does("hit", "Ash", bashing=1)
    sept.configure({"rage_heals": 5})
    step = entry.steps.get()
    assert (step.before["data"]["marks"], step.after["data"]["marks"]) == ("", "B")
    assert (step.command["verb"], step.source.house["data"]["rage_heals"]) == ("hit", 2)


def test_the_attacker_is_named_to_staff_only(sept):
    sept.storyteller.does("show", "Brenna", reveal="hidden")
    sept.storyteller.does("hit", "Ash", preset="Claws", attacker=sept.find("Brenna").uuid)
    assert "Claws: 2 aggravated from Brenna." in sept.storyteller.board
    assert "Claws: 2 aggravated." in sept.player.sheet
    assert "Brenna" not in sept.player.sheet


def test_silver_can_be_ticked_on_top_of_a_weapon(sept):
    sept.player.does("shift", into="crinos")
    sept.player.does("hit", preset="Knife", silver="on")
    assert sept.marks("Ash") == "A"


def test_a_repeated_request_applies_once(sept):
    replies = [sept.storyteller.send("hit", "Ash", preset="Gun", key="same") for _ in range(3)]
    assert [(reply["Scarbook-Key"], text(reply)) for reply in replies] == [("same", "Saved.")] * 3
    assert sept.marks("Ash") == "LL"


def test_a_repeat_gets_its_first_result_even_if_it_would_now_be_refused(sept):
    sept.storyteller.does("add_condition", "Ash", name="frenzy", reason="Taunted")
    for _ in range(2):
        assert sept.storyteller.send("end:frenzy", "Ash", key="same")["Scarbook-Saved"]


@pytest.mark.parametrize("amount", ["-1", "51", "9" * 40, "1.5", "lots"])
def test_a_bad_amount_is_named_and_what_was_typed_is_kept(sept, amount):
    before = sept.entries
    response = sept.storyteller.send("hit", "Ash", lethal=amount, source="Rusty <pipe>")
    assert (response.status_code, sept.entries) == (422, before)
    assert "Lethal must be a whole number from 0 to 50." in text(response)
    assert f'value="{amount}"' in text(response)
    assert b'value="Rusty &lt;pipe&gt;"' in response.content


@pytest.mark.parametrize(
    ("targets", "values", "reason"),
    [
        ([], {"preset": "Gun"}, "Choose a character first."),
        (["Ash"], {}, "A hit needs at least one level of damage."),
        (["Ash"], {"preset": "Bazooka"}, "“Bazooka” is no longer on the chronicle’s list."),
        (["Ash"], {"target": "nonsense"}, "Enter a valid UUID"),
        (["Ash"], {"target": "0" * 32}, "not in this chronicle"),
        (["Ash"], {"action": "fly"}, "does not apply to Ash"),
    ],
)
def test_a_command_that_makes_no_sense_says_why(sept, targets, values, reason):
    action = values.get("action", "hit")
    values = {name: value for name, value in values.items() if name != "action"}
    assert reason in text(sept.storyteller.send(action, *targets, **values))
    assert sept.marks("Ash") == ""


def test_one_refusal_stops_the_whole_entry(sept):
    sept.storyteller.does("hit", "Ash", preset="Gun")
    response = sept.storyteller.send("heal", "Ash", "Brenna", preset="Mother’s Touch")
    assert "Brenna: There are no wounds to heal." in text(response)
    assert sept.marks("Ash") == "LL"


def test_a_target_who_has_left_the_scene_is_refused(sept):
    sept.storyteller.does("remove", "Ash")
    assert "Ash is no longer in this scene" in text(
        sept.storyteller.send("hit", "Ash", preset="Gun")
    )


def test_the_journal_cannot_be_changed(sept):
    entry = sept.storyteller.does("hit", "Ash", preset="Gun")
    for change in (entry.save, entry.delete, Step.objects.all().delete, entry.steps.all().update):
        with pytest.raises(TypeError, match="only ever added"):
            change()
