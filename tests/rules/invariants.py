"""What makes a state valid, for each system."""

import re
from collections import Counter

from rules.minds_eye import MINDS_EYE
from rules.minds_eye.state import SPENT, Ask
from rules.tabletop import TABLETOP


def minds_eye(state, house):
    assert set(state.marks) <= set("BLA")
    assert len(state.marks) <= len(state.boxes)
    assert (state.rage or 0) >= 0
    assert (state.willpower or 0) >= 0
    assert state.gnosis_spent <= (state.sheet.gnosis or 0)
    assert len({gift.name for gift in state.running}) == len(state.running)
    assert all(0 <= item.left <= item.rating for item in state.armor)
    offers = [question for question in state.questions if question.kind is Ask.RAGE_HEAL]
    assert len(offers) <= 1
    if offers:
        assert state.incapacitated
        assert not state.clocks_stopped
    if state.dying:
        assert state.mortally_wounded
        assert not state.clocks_stopped
    if state.unconscious or state.dead:
        assert not state.asked(Ask.PAIN_TEST)
    if state.sheet.minor:
        assert state.questions == ()
    assert state.blood_spent <= (state.sheet.most_blood or 0)
    assert state.in_fight or not state.blood_this_round
    if state.vampire:
        assert state.boxes[-1] == "Torpor"
        assert state.torpor or state.dead or len(state.marks) < len(state.boxes)
        assert not any([offers, state.dying, state.close_calls, state.mending])
        assert not state.asked(Ask.LAST_BOX)
    if state.torpor:
        assert state.vampire
        assert state.out_for is None
    whole_sheet(state, house)


def whole_sheet(state, house):
    for kind in SPENT:
        assert Counter(state.spent(kind)) <= Counter(state.sheet.listed(kind) or ())
    assert len(set(state.refreshed)) == len(state.refreshed)
    assert state.sheet.armor or not state.taken_off
    assert state.sheet.armor or not any(item.from_sheet for item in state.armor)
    assert state.sheet.known_gifts or not (state.always or state.always_healthy)
    assert not (state.sheet.track_is_whole and state.always_healthy)
    assert all(gift.lasts == "always" for gift in state.always)
    assert all(gift.lasts not in ("once", "always") for gift in state.running)
    assert all((gift.lasts == "rounds") == bool(gift.rounds) for gift in state.running)
    shown = MINDS_EYE.describe(state, house, staff=True)
    assert all((pool.left or 0) >= 0 for pool in (*shown.pools, *shown.bids, *shown.retests))
    assert all(pool.left <= pool.full for pool in shown.bids)
    layers = [item.layer for item in shown.armor if item.counts]
    assert len(set(layers)) == len(layers)
    assert not state.turn or state.turn.place >= 0


def hit_points(state, house):
    assert state.hp <= state.sheet.max_hp
    assert len({wound.id for wound in state.wounds}) == len(state.wounds)
    if state.hp <= -5:
        assert state.fate.stops_clocks or state.fate.spared
    if state.magic_hour is not None:
        assert any(wound.open_and_vital for wound in state.wounds)
    if state.bleeding:
        assert 0 < state.bleeding.left <= state.bleeding.every
    if state.sheet.minor:
        assert not state.fate.proposed


def tabletop(state, house):
    assert re.fullmatch("A*L*B*", state.marks)
    assert len(state.marks) <= len(state.boxes)
    assert min(state.left(pool) for pool in ("rage", "willpower", "blood")) >= 0
    if state.offer:
        assert state.garou
        assert state.incapacitated
    if state.drowning and not (state.incapacitated or state.fate.stops_clocks):
        assert TABLETOP.time.holds_clock(state), "drowning has stalled"
    if state.knockout or state.torpor:
        assert state.unconscious
    if state.sheet.minor:
        assert not state.offer
        assert not state.fate.proposed


def classic(state, house):
    assert re.fullmatch("A*N*", state.marks)
    assert len(state.marks) <= 7
    if state.critical:
        assert state.garou
        assert state.incapacitated


INVARIANTS = {each.__name__: each for each in (minds_eye, hit_points, tabletop, classic)}

# From the states before and after: that none of a downtime's settings is left behind.
# Mind's Eye stores none.
AFTER_DOWNTIME = {
    "hit_points": lambda was, now: now.resting,
    "tabletop": lambda was, now: now.resting and (now.care != "constant" or was.care == now.care),
    "classic": lambda was, now: now.resting and now.cared_for <= was.cared_for,
}
