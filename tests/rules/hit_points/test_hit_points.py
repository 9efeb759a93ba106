"""The worked examples, and each ruling."""

from dataclasses import replace

import pytest

from rules import Refusal
from rules.commands import DAY, HOUR, MINUTE, PassTime
from rules.core import codec
from rules.hit_points import HIT_POINTS, Hit, RuleOnFirstAid, Treat, grapple, knockout
from rules.hit_points.actions import WEAPONS
from rules.hit_points.bleeding import SetBleeding
from rules.hit_points.clock import Downtime
from rules.hit_points.state import House
from rules.hit_points.treatment import HealByMagic
from rules.parts.conditions import AddCondition
from rules.parts.fate import ConfirmDeath, RejectDeath
from tests.rules.hit_points.table import USUAL, after, someone

FIRST_AID, ADVANCED, SURGERY = Treat("first_aid"), Treat("advanced_first_aid"), Treat("surgery")
STAUNCH, HELPS = Treat("staunch", dressing=True), RuleOnFirstAid(helps=True)


def minutes(count):
    return PassTime(int(count * MINUTE))


def weapon(name, **values):
    return codec.build(Hit, next(w for w in WEAPONS.defaults if w["source"] == name) | values)


def test_a_vital_wound_with_no_help_kills_in_45_minutes():
    shot = after(someone(1), weapon("Handgun", kind="vital", close_range=True))
    assert (shot.hp, shot.unconscious) == (-2, True)
    assert after(shot, minutes(15)).hp == -3
    assert not after(shot, PassTime(45 * MINUTE - 1)).fate.proposed
    outcome = HIT_POINTS.apply(shot, PassTime(DAY), USUAL)
    assert (outcome.state.hp, outcome.state.fate.proposed) == (-5, "wounds")
    assert [note.at // MINUTE for note in outcome.notes] == [15, 30, 45, 45]


def test_first_aid_on_a_vital_wound_buys_the_hour_and_only_surgery_ends_it():
    aided = after(someone(1), Hit(3, "vital"), FIRST_AID, HELPS)
    assert (aided.hp, aided.bleeding.every) == (-1, 30 * MINUTE)
    assert not after(aided, PassTime(HOUR - 1)).fate.proposed
    assert after(aided, minutes(60)).fate.proposed == "magic_hour"
    saved = after(aided, minutes(59), SURGERY, minutes(600))
    assert (saved.hp, saved.unconscious, saved.fate.proposed) == (-2, False, "")


def test_the_magic_hour_leads_the_tags_unless_the_next_hit_point_kills_sooner():
    def tags(state):
        return [tag.text for tag in HIT_POINTS.describe(state, House(), staff=True).tags][:2]

    assert tags(after(someone(1), Hit(3, "vital"), FIRST_AID, HELPS)) == ["magic hour", "bleeding"]
    assert tags(after(someone(1), Hit(5, "vital"))) == ["bleeding", "magic hour"]


def test_first_aid_stabilises_and_advanced_first_aid_revives():
    shot = after(someone(1), weapon("Handgun"))
    assert shot.hp == -1
    aided = after(shot, FIRST_AID)
    assert (aided.hp, aided.bleeding, aided.unconscious) == (0, None, True)
    assert not after(aided, ADVANCED).unconscious
    assert after(aided, ADVANCED, weapon("Club")).unconscious


@pytest.mark.parametrize(
    ("hp", "amount", "impaired"), [(9, 3, False), (10, 7, True), (10, 5, False)]
)
def test_a_lethal_wound_bleeds_until_first_aid_and_over_half_impairs(hp, amount, impaired):
    hurt = after(someone(hp), Hit(amount, "lethal"))
    assert (hurt.hp, hurt.unconscious, hurt.has("impaired")) == (hp - amount, False, impaired)
    assert hurt.bleeding
    aided = after(hurt, FIRST_AID)
    assert (aided.hp, aided.bleeding, aided.has("impaired")) == (hp - amount + 1, None, impaired)
    with pytest.raises(Refusal, match="each wound once"):
        after(aided, FIRST_AID)


def test_rest_heals_one_in_three_days_and_revives_above_zero():
    hurt = after(someone(10), Hit(6, "non_lethal"))
    assert after(hurt, PassTime(9 * DAY)).hp == 7
    assert after(hurt, Downtime(9 * DAY, rest=False)).hp == 4
    assert after(hurt, Downtime(365 * DAY)).hp == 10
    down = after(someone(2), Hit(3, "non_lethal"))
    assert [after(down, Downtime(n * DAY)).unconscious for n in (3, 6)] == [True, False]


def test_a_change_of_rate_keeps_the_share_of_the_way():
    bleeding = after(someone(10), Hit(1, "vital"), minutes(10))
    assert after(bleeding, STAUNCH).bleeding.left == 10 * MINUTE
    assert after(bleeding, SetBleeding(3)).bleeding.left == MINUTE
    assert after(bleeding, STAUNCH).hp == 9


def test_several_wounds_bleed_as_one_and_staunching_treats_one():
    twice = after(someone(10), Hit(1, "lethal"), Hit(1, "lethal"))
    assert after(twice, minutes(15)).hp == 7
    assert after(twice, STAUNCH).bleeding
    assert not after(twice, STAUNCH, STAUNCH).bleeding


def test_the_magic_hour_starts_when_bleeding_takes_her_below_zero():
    state = after(someone(2), Hit(2, "vital"))
    assert state.magic_hour is None
    assert after(state, minutes(20)).magic_hour == 55 * MINUTE


def test_a_critical_hit_proposes_death_that_only_a_ruling_averts():
    state = after(someone(10), Hit(2, "critical"))
    assert state.fate.proposed == "critical"
    for skill in (STAUNCH, FIRST_AID, ADVANCED, SURGERY):
        with pytest.raises(Refusal, match="No skill helps a critical wound"):
            after(state, skill)
    assert after(state, ConfirmDeath()).dead
    assert not after(state, HealByMagic(2)).fate.proposed


def test_healing_withdraws_a_death_and_a_rejected_one_holds_until_she_is_hurt():
    dying = after(someone(1), Hit(6, "lethal"))
    assert not after(dying, FIRST_AID).fate.proposed
    spared = after(dying, RejectDeath(), minutes(600))
    assert (spared.hp, spared.fate.proposed) == (-5, "")
    assert after(spared, weapon("Club")).fate.proposed == "wounds"


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (weapon("Handgun", amount=5), "Handgun does 2–3 HP, not 5."),
        (weapon("Explosive", amount=4), "Explosive does 5. HP"),
        (Treat("staunch"), "needs something"),
        (ADVANCED, "revives the unconscious"),
        (PassTime(-1), "must be from 1"),
        (Downtime(3651 * DAY), "must be from 1"),
    ],
)
def test_what_cannot_be_is_refused_with_the_reason(command, reason):
    with pytest.raises(Refusal, match=reason):
        after(someone(10), Hit(1, "lethal"), command)


def test_any_amount_by_ruling():
    assert after(someone(10), replace(weapon("Dagger", amount=4), anyway=True)).hp == 6


def test_the_house_sets_first_aid_and_staunching():
    house = House(staunched_percent=25, first_aid_heals=2)
    state = after(someone(10), Hit(3, "vital"), FIRST_AID, HELPS, house=house)
    assert (state.hp, state.bleeding.every) == (9, HOUR)


def test_grapple():
    attacker = someone(level=2, type="physical")
    six, eight = (someone(level=2, type="dilettante", grapple_points=n) for n in (2, 3))
    assert grapple.score(attacker) == 4
    assert grapple.grapple([attacker], six) == "thrown_off"
    assert grapple.grapple([attacker], eight) == "thrown_off_and_hurt"
    assert grapple.grapple([attacker, attacker], six) == "held"
    assert grapple.grapple([attacker, attacker], eight) == "tied"
    assert grapple.grapple([attacker, after(attacker, Hit(1))], six) == "thrown_off"


@pytest.mark.parametrize(
    ("type", "first"), [("physical", 1), ("composite", 2), ("dilettante", 2), ("intellectual", 3)]
)
def test_who_may_try_a_knockout(type, first):
    may = [not knockout.why_not_by(someone(level=level, type=type).sheet) for level in (1, 2, 3)]
    assert may == [level >= first for level in (1, 2, 3)]


def test_a_knockout_lasts_as_ruled_and_never_lands_on_the_grappled():
    out = after(someone(), knockout.Knockout("out", minutes=5))
    assert [after(out, minutes(n)).unconscious for n in (4, 5)] == [True, False]
    with pytest.raises(Refusal, match="grappled"):
        after(someone(), AddCondition("grappled"), knockout.Knockout("out"))
