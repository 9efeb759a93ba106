"""Classic Werewolf: normal and aggravated wounds, and no dice penalties."""

from rules import commands
from rules.classic import actions as _actions
from rules.classic import clock, healing, sheet, topics, travel, wounds
from rules.classic import describe as _describe
from rules.classic.state import House, State, Work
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
from rules.parts import conditions, dice, doers, fate, owed_scars, scar_list, stress, turns
from rules.parts.dice import Roll
from rules.wod import garou, initiative, marks, soaking
from rules.wod.damage import DAMAGE
from rules.wod.seven_levels import TURN_SECONDS
from rules.wod.soaking import Hit
from rules.wod.spreadsheets import SPREADSHEETS

__all__ = ["CLASSIC", "Hit", "Roll"]

_OWED = dice.OwedRolls(
    {soaking.SOAK: wounds.after_soak, healing.REGENERATION: healing.after_roll},
    clock.settle,
)


def _hindrance(state: State) -> str:
    return doers.hindrance(state, state.fate.proposed)


_RULEBOOK: Rulebook[State, House] = Rulebook(
    for_the_living={
        Hit: wounds.hit,
        Roll: _OWED.answer,
        dice.RollAll: _OWED.roll_all,
        garou.Shift: garou.shift,
        stress.Strain: stress.strain,
        healing.Heal: healing.heal,
        healing.GiveCare: healing.give_care,
        turns.BuyAction: lambda work, command: turns.add_action(work, pay=lambda: None),
        wounds.LosePoint: wounds.lose_point,
        wounds.BleedOut: wounds.bleed_out,
        conditions.AddCondition: conditions.add_condition,
    },
    for_anyone={
        **fate.HANDLERS,
        **turns.HANDLERS,
        **travel.TRAVEL.handlers,
        **dict.fromkeys(
            (commands.StartFight, commands.EndFight, commands.JoinScene, commands.LeaveScene),
            clock.follow_fight,
        ),
        commands.EndRound: clock.end_turn,
        commands.PassTime: clock.TIME.pass_time,
        clock.Downtime: clock.pass_downtime,
        commands.EditSheet: sheet.edit,
        conditions.EndCondition: conditions.end_condition,
        wounds.TakeScar: wounds.take_scar,
        owed_scars.FollowScar: wounds.follow_scar,
        marks.SetTrack: sheet.set_track,
        sheet.FromPaper: sheet.from_paper,
    },
    is_dead=lambda state: state.dead,
    settle=clock.settle,
    finish=turns.Turnkeeper[Work](initiative.place, lambda work: _hindrance(work.state)).follow,
)

CLASSIC: System[State, House] = System(
    key="classic",
    title="Classic Werewolf",
    words=Words(
        storyteller="storyteller",
        scar="scar",
        scars="Battle Scars",
        pack="Pack",
        tribe="Tribe",
        round="turn",
        armor="",
        presets="Weapons and scars",
    ),
    state_type=State,
    house_type=House,
    rulebook=_RULEBOOK,
    hindrance=_hindrance,
    new_state=sheet.new_state,
    describe=_describe.describe,
    explain=_describe.explain,
    damage=DAMAGE,
    blame=wounds.BLAME,
    topics=lambda house: topics.TOPICS,
    actions=_actions.actions,
    controls=_actions.CONTROLS,
    house_fields=(),
    presets=(_actions.WEAPONS, scar_list.SCAR_LIST),
    travel=travel.TRAVEL,
    time=TimeRules(
        round_seconds=TURN_SECONDS,
        played_live=False,
        next_change=clock.next_change,
        between_games=clock.BETWEEN_GAMES,
    ),
    sheets=SheetRules(
        fields=lambda house: sheet.SHEET_FIELDS,
        values=sheets.values_of,
        kinds=sheet.KINDS,
        from_record=sheet.from_record,
        paper=_actions.PAPER,
        marks=("normal", "aggravated"),
        spreadsheets=SPREADSHEETS,
        lasting=(wounds.LosePoint,),
        row_defaults=garou.row_defaults,
    ),
    scars=ScarRules(
        grades=scar_list.GRADES,
        causes=wounds.SCAR_CAUSES,
        death_causes=wounds.DEATH_CAUSES,
        list_key=scar_list.SCAR_LIST.key,
        has_glory=True,
        follow=owed_scars.FollowScar,
    ),
    questions=QuestionRules(
        open=_describe.questions, thresholds=(healing.REGENERATION, "scar", "point", "death")
    ),
    turns=TurnRules(turns.LineUp, rolls_place=initiative.is_rolled),
)
