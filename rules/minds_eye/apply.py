"""From a command to the rule that handles it."""

from collections.abc import Callable
from typing import Any

from rules import commands as shared
from rules.minds_eye import (
    armor,
    clock,
    conditions,
    death,
    extra_levels,
    falling,
    healing,
    hit,
    paper,
    pools,
    rage_heal,
    rulings,
    scars,
    scenes,
    sheet,
    shifting,
)
from rules.minds_eye.house import House
from rules.minds_eye.state import State, Work
from rules.outcome import Outcome, Refusal
from rules.working import Working

Handlers = dict[type[shared.Command], Callable[[Work, Any], None]]

FOR_THE_LIVING: Handlers = {
    hit.Hit: hit.hit,
    healing.Heal: healing.heal,
    shifting.Shift: shifting.shift,
    rage_heal.RageHeal: rage_heal.rage_heal,
    death.Deathblow: death.deathblow,
    conditions.IgnorePain: conditions.ignore_pain,
    conditions.IgnorePenalties: conditions.ignore_penalties,
    extra_levels.AddLevels: extra_levels.add,
    pools.Spend: pools.spend,
    pools.Regain: pools.regain,
    pools.SpendTrait: pools.spend_trait,
    pools.RegainTrait: pools.regain_trait,
    rulings.AddCondition: rulings.add_condition,
}
HANDLERS: Handlers = {
    **FOR_THE_LIVING,
    shared.EndRound: clock.end_round,
    shared.PassTime: clock.pass_time,
    shared.StartFight: scenes.start_fight,
    shared.EndFight: scenes.end_fight,
    shared.JoinScene: scenes.join,
    shared.LeaveScene: scenes.leave,
    shared.EditSheet: sheet.edit,
    hit.PainTest: hit.pain_test,
    falling.Fall: falling.decline,
    rage_heal.FrenzyTest: rage_heal.frenzy_test,
    scars.ScarChop: scars.chop,
    death.ConfirmDeath: death.confirm,
    death.RejectDeath: death.reject,
    death.LastAct: death.last_act,
    death.NoLastAct: death.no_last_act,
    death.DecideLastBox: death.decide_last_box,
    armor.WearArmor: armor.wear,
    armor.RemoveArmor: armor.remove,
    armor.RefillArmor: armor.refill,
    extra_levels.EndLevels: extra_levels.end,
    pools.Refresh: pools.refresh,
    paper.FromPaper: paper.from_paper,
    rulings.SetTrack: rulings.set_track,
    rulings.EndCondition: rulings.end_condition,
    rulings.ProposeDeath: rulings.propose_death,
    rulings.Revive: rulings.revive,
}


def apply(state: State, command: shared.Command, house: House) -> Outcome[State]:
    handler = HANDLERS.get(type(command))
    if handler is None:
        raise Refusal(f"Mind’s Eye has no rule for {type(command).__name__}.")
    work = Working(state, house, command)
    if type(command) in FOR_THE_LIVING:
        work.require(not state.dead, "Already dead.")
    handler(work, command)
    clock.settle(work)
    return work.outcome()
