"""Which rule handles which command."""

from rules import commands as shared
from rules.core.rulebook import Handlers, Rulebook
from rules.minds_eye import (
    armor,
    challenge,
    clock,
    conditions,
    costs,
    death,
    declaring,
    downtime,
    extra_levels,
    falling,
    gifts,
    healing,
    hit,
    paper,
    rage_heal,
    rounds,
    rulings,
    running_gifts,
    scars,
    scenes,
    sheet,
    shifting,
    traits,
    travel,
)
from rules.minds_eye.house import House
from rules.minds_eye.state import State, Work
from rules.minds_eye.vampire import celerity
from rules.minds_eye.vampire import healing as blood_healing
from rules.parts import fate, owed_scars, pools, turns
from rules.parts.conditions import EndCondition
from rules.wod import marks

FOR_THE_LIVING: Handlers[State, House] = {
    hit.Hit: hit.hit,
    challenge.Challenge: challenge.challenge,
    healing.Heal: healing.heal,
    shifting.Shift: shifting.shift,
    rage_heal.RageHeal: rage_heal.rage_heal,
    death.Deathblow: death.deathblow,
    conditions.IgnorePain: conditions.ignore_pain,
    conditions.IgnorePenalties: conditions.ignore_penalties,
    extra_levels.AddLevels: extra_levels.add,
    gifts.UseGift: gifts.use,
    conditions.Frenzy: conditions.frenzy,
    declaring.Wield: declaring.wield,
    turns.BuyAction: rounds.buy_action,
    celerity.UseCelerity: celerity.use,
    traits.RefreshCategory: traits.refresh_category,
    traits.LoseTrait: traits.lose_trait,
    pools.Spend: costs.spend,
    blood_healing.HealWithBlood: blood_healing.heal,
    pools.Regain: pools.regain,
    traits.SpendTrait: traits.spend_trait,
    traits.RegainTrait: traits.regain_trait,
    rulings.AddCondition: rulings.add_condition,
}
FOR_ANYONE: Handlers[State, House] = {
    **turns.HANDLERS,
    **travel.TRAVEL.handlers,
    scenes.LetLapse: scenes.let_lapse,
    shared.EndNight: scenes.end_night,
    running_gifts.EndGift: running_gifts.end_gift,
    shared.EndRound: clock.end_round,
    shared.PassTime: clock.TIME.pass_time,
    downtime.Downtime: downtime.pass_downtime,
    shared.StartFight: scenes.start_fight,
    shared.EndFight: scenes.end_fight,
    shared.JoinScene: scenes.join,
    shared.LeaveScene: scenes.leave,
    shared.EditSheet: sheet.edit,
    hit.PainTest: hit.pain_test,
    falling.Fall: falling.decline,
    rage_heal.FrenzyTest: rage_heal.frenzy_test,
    scars.ScarChop: scars.chop,
    owed_scars.FollowScar: scars.follow_scar,
    fate.ConfirmDeath: death.confirm,
    fate.RejectDeath: death.reject,
    death.LastAct: death.last_act,
    death.NoLastAct: death.no_last_act,
    death.DecideLastBox: death.decide_last_box,
    armor.WearArmor: armor.wear,
    armor.RemoveArmor: armor.remove,
    armor.PutBackOn: armor.put_back_on,
    armor.RefillArmor: armor.refill,
    extra_levels.EndLevels: running_gifts.end_levels,
    extra_levels.EndNamedLevels: running_gifts.end_named_levels,
    traits.Refresh: traits.refresh,
    paper.FromPaper: paper.from_paper,
    marks.SetTrack: rulings.set_track,
    EndCondition: rulings.end_condition,
    fate.ProposeDeath: rulings.propose_death,
    fate.Revive: rulings.revive,
}


def _finish(work: Work) -> None:
    scenes.finish_aftermath(work)
    rounds.follow(work)


RULEBOOK: Rulebook[State, House] = Rulebook(
    FOR_THE_LIVING, FOR_ANYONE, lambda state: state.dead, clock.settle, _finish
)
