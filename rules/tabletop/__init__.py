"""Werewolf 20th Anniversary, with humans, vampires and other creatures."""

from rules import commands
from rules.core import sheets
from rules.core.rulebook import Rulebook
from rules.core.system import (
    QuestionRules,
    ScarRules,
    SheetRules,
    System,
    TimeRules,
    TurnRules,
    Words,
)
from rules.parts import conditions, dice, doers, fate, pools, scar_list, stress, turns
from rules.parts.dice import Roll
from rules.tabletop import actions as _actions
from rules.tabletop import (
    clock,
    going_down,
    hazards,
    prompts,
    recovery,
    regeneration,
    remaining_active,
    rounds,
    rulings,
    scenes,
    shapes,
    sheet,
    silver,
    soak,
    spending,
    topics,
    travel,
    waking,
    wording,
)
from rules.tabletop import describe as _describe
from rules.tabletop.hazards import breath, burning, cold, disease, drugs, falling, poison
from rules.tabletop.state import House, State, Work
from rules.wod import garou, initiative, marks, soaking
from rules.wod.damage import DAMAGE
from rules.wod.seven_levels import TURN_SECONDS
from rules.wod.soaking import Hit
from rules.wod.spreadsheets import SPREADSHEETS

__all__ = ["TABLETOP", "Hit", "Roll"]

_OWED = dice.OwedRolls(
    {
        soaking.SOAK: burning.after_soak,
        regeneration.REGENERATION: regeneration.after_roll,
        falling.FALLING: falling.after_roll,
    },
    clock.settle,
)


def _roll(work: Work, command: Roll) -> None:
    by_choice = {remaining_active.RAGE: remaining_active.roll, waking.WAKING: waking.roll}
    by_choice.get(command.kind, _OWED.answer)(work, command)


def _hindrance(state: State) -> str:
    return doers.hindrance(state, state.fate.proposed)


_RULEBOOK: Rulebook[State, House] = Rulebook(
    for_the_living={
        Hit: soak.hit,
        Roll: _roll,
        dice.RollAll: _OWED.roll_all,
        garou.Shift: garou.shift,
        shapes.TakeShape: shapes.take,
        stress.Strain: stress.strain,
        conditions.AddCondition: conditions.add_condition,
        recovery.Heal: recovery.heal,
        recovery.GiveCare: recovery.give_care,
        recovery.Sleep: recovery.sleep,
        regeneration.Rest: regeneration.rest,
        remaining_active.GoDown: remaining_active.decline,
        waking.Wake: waking.wake_by_ruling,
        pools.Spend: spending.spend,
        turns.BuyAction: spending.buy_action,
        pools.Regain: pools.regain,
        spending.SetBlood: spending.set_blood,
        silver.TouchSilver: silver.touch,
        burning.Expose: burning.expose,
        burning.RuleOnBurns: burning.rule_on_burns,
        falling.Fall: falling.fall,
        disease.Infect: disease.infect,
        poison.Envenom: poison.envenom,
        drugs.TakeDrug: drugs.take,
        cold.Chill: cold.chill,
        breath.Submerge: breath.submerge,
        breath.HoldOn: breath.hold_on,
        rulings.RuleOnVampire: rulings.rule_on_vampire,
    },
    for_anyone={
        **fate.HANDLERS,
        **turns.HANDLERS,
        **travel.TRAVEL.handlers,
        commands.EndRound: clock.end_turn,
        commands.PassTime: clock.TIME.pass_time,
        clock.Downtime: clock.pass_downtime,
        commands.StartFight: scenes.start_fight,
        commands.EndFight: scenes.end_fight,
        commands.JoinScene: scenes.join,
        commands.LeaveScene: scenes.leave,
        commands.EditSheet: sheet.edit,
        conditions.EndCondition: conditions.end_condition,
        hazards.EndHazard: hazards.end_hazard,
        spending.Refresh: spending.refresh,
        silver.CarrySilver: silver.carry,
        silver.PackSilver: silver.share,
        rulings.WearArmor: rulings.wear_armor,
        marks.SetTrack: rulings.set_track,
        rulings.FromPaper: rulings.from_paper,
    },
    is_dead=lambda state: state.dead,
    settle=clock.settle,
    finish=turns.Turnkeeper[Work](rounds.place, lambda work: _hindrance(work.state)).follow,
)

TABLETOP: System[State, House] = System(
    key="tabletop",
    title="Werewolf 20th Anniversary",
    words=Words(
        storyteller="storyteller",
        scar="scar",
        scars="Battle Scars",
        pack="Pack",
        tribe="Tribe or clan",
        round="turn",
        armor="Armor",
        presets="Weapons and scars",
    ),
    state_type=State,
    house_type=House,
    rulebook=_RULEBOOK,
    hindrance=_hindrance,
    new_state=sheet.new_state,
    describe=_describe.describe,
    explain=wording.explain,
    damage=DAMAGE,
    blame=remaining_active.BLAME,
    topics=topics.topics,
    actions=_actions.actions,
    controls=_actions.CONTROLS,
    house_fields=sheet.HOUSE_FIELDS,
    presets=(_actions.WEAPONS, scar_list.SCAR_LIST),
    travel=travel.TRAVEL,
    pack_rule=silver.PACK_RULE,
    time=TimeRules(
        round_seconds=TURN_SECONDS,
        played_live=False,
        next_change=clock.next_change,
        between_games=clock.BETWEEN_GAMES,
        holds_clock=clock.counts_turns,
        last_scene=lambda state: state.scene,
    ),
    sheets=SheetRules(
        fields=lambda house: sheet.SHEET_FIELDS,
        values=sheets.values_of,
        kinds=sheet.KINDS,
        from_record=sheet.from_record,
        paper=_actions.PAPER,
        marks=("bashing", "lethal", "aggravated"),
        spreadsheets=SPREADSHEETS,
        lasting=(burning.RuleOnBurns,),
        row_defaults=garou.row_defaults,
    ),
    scars=ScarRules(
        grades=scar_list.GRADES,
        causes=remaining_active.CAUSES,
        death_causes=going_down.CAUSES,
        list_key=scar_list.SCAR_LIST.key,
        has_glory=True,
    ),
    questions=QuestionRules(
        open=prompts.questions,
        thresholds=(remaining_active.RAGE, regeneration.REGENERATION, "vampire", "death"),
    ),
    turns=TurnRules(turns.LineUp, rolls_place=initiative.is_rolled),
)
