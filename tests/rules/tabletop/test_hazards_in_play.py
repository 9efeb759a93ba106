"""Where a hazard meets another rule: Willpower, a rejected death, a scene's end, a typed name."""

import pytest

from rules.commands import DAY, MINUTE, JoinScene, LeaveScene, PassTime
from rules.parts.conditions import AddCondition, EndCondition
from rules.parts.fate import RejectDeath
from rules.tabletop import TABLETOP, Hit
from rules.tabletop.clock import Downtime
from rules.tabletop.hazards import EndHazard
from rules.tabletop.hazards.breath import HoldOn, Submerge
from rules.tabletop.hazards.burning import Expose
from rules.tabletop.hazards.cold import Chill
from rules.tabletop.hazards.drugs import TakeDrug
from rules.tabletop.hazards.poison import Envenom
from rules.tabletop.recovery import GiveCare, Heal
from rules.tabletop.silver import TouchSilver
from rules.wod.marks import SetTrack
from tests.rules.tabletop.table import TURN, Someone, days, human, rolls, takes

# At Stamina 2.
OUT_OF_BREATH = Submerge(), PassTime(MINUTE)
TEN_MINUTES = PassTime(10 * MINUTE)


def survivor():
    return human().does(takes(8, "L"), RejectDeath())


def test_holding_on_does_not_let_drowning_damage_regenerate():
    ash = Someone().does(*OUT_OF_BREATH, *[TURN] * 4, HoldOn(), PassTime(15))
    assert ash.marks == "LLLL"
    assert ash.does(EndHazard("under water"), TURN).marks == "LLL"


def test_holding_on_before_any_drowning_leaves_other_wounds_to_regenerate():
    assert Someone().does(*OUT_OF_BREATH, HoldOn(), takes(2, "L"), PassTime(6)).marks == ""


@pytest.mark.parametrize("healing", [[], [Heal(7)]])
@pytest.mark.parametrize(
    ("hazard", "cause"),
    [(Submerge(), "drowned"), (Expose(), "wounds"), (Envenom("strong", 1, 10), "wounds")],
)
def test_a_rejected_death_is_no_shield_against_a_later_hazard(healing, hazard, cause):
    assert survivor().does(*healing, hazard, TEN_MINUTES).death == cause


def test_spared_from_drowning_she_is_stable_until_hurt_or_healed():
    def spared():
        return human().does(Submerge(), TEN_MINUTES, RejectDeath(), TEN_MINUTES)

    marta = spared()
    assert (marta.death, marta.shown.dying) == ("", False)
    assert "drown" not in " ".join([*map(str, marta.shown.tags), marta.shown.prompts[0].text])
    assert spared().does(Heal(2), TURN).marks == "L" * 6
    assert spared().does(takes(1, "L")).death == "wounds"


def test_a_survivors_old_wound_is_stable_but_a_new_one_by_ruling_worsens():
    assert survivor().does(Heal(3), days(1)).marks == "LLLL"
    assert survivor().does(Heal(7), SetTrack("LLLL"), days(1)).marks == "LLLLL"


@pytest.mark.parametrize(
    "start",
    [
        *(Submerge(), Expose(), Expose("radiation"), Expose("heat"), TouchSilver(), Chill(-60)),
        *(TakeDrug("stimulants", awakened=True), AddCondition("frenzy")),
    ],
)
def test_what_ends_with_a_scene_does_not_follow_an_early_leaver_into_downtime(start):
    ash = Someone().does(JoinScene("quarry"), start, LeaveScene())
    assert ash.shown.tags

    ash.does(Downtime(7 * DAY))
    assert (ash.marks, ash.death, ash.shown.tags, ash.shown.prompts) == ("", "", (), ())


def test_stepping_out_and_back_ends_nothing():
    assert Someone().does(JoinScene("quarry"), Expose(), LeaveScene(), JoinScene("quarry")).burns


def test_constant_care_for_one_downtime_leaves_her_treated_for_the_next():
    marta = human("L" * 6).does(Downtime(DAY, care="constant"), Downtime(200 * DAY))
    assert (marta.marks, marta.care) == ("L" * 6, "treated")


def test_constant_care_given_in_play_outlasts_a_downtime():
    marta = human("L" * 6).does(GiveCare("constant"), Downtime(DAY, care="constant"))
    assert marta.does(Downtime(89 * DAY)).marks == "L" * 5


def test_a_condition_typed_with_a_hazards_name_has_its_own_button():
    ash = Someone().does(*OUT_OF_BREATH, AddCondition("Under water"))
    actions = {action.key: action for action in TABLETOP.actions(ash.state, ash.house)}
    (breathes,) = (b for b in ash.shown.prompts[0].buttons if b.label == "Breathes again")
    endings = {each.label: each.command for each in actions.values() if "“under" in each.label}

    assert actions[breathes.action].command is EndHazard
    assert endings == {
        "End “under water”": EndHazard,
        "End the condition “under water”": EndCondition,
    }


def test_a_weapon_named_fire_is_not_the_hazard():
    ash = Someone().does(Hit(5, "aggravated", ask=True, source="Fire"), rolls("soak", 0))
    assert (ash.marks, ash.modifiers) == ("AAAAA", [])


def test_the_turns_that_a_fire_skips_are_announced_until_the_rolls_are_made():
    def notices(ash, staff):
        shown = TABLETOP.describe(ash.state, ash.house, staff=staff)
        return [prompt.text for prompt in shown.prompts if not prompt.id]

    ash = Someone().does(Expose(), PassTime(19 * 3))
    assert (notices(ash, True), "skipped" in ash.working) == ([], False)

    ash.does(TEN_MINUTES)
    assert "20 soak rolls are waiting, so further turns of fire are skipped" in ash.working
    assert all("fire does no more damage" in notices(ash, staff)[0] for staff in (True, False))
    assert notices(ash.does(rolls("soak", 1)), True) == []
