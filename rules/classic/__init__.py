"""Classic Werewolf: normal and aggravated wounds, and no dice penalties."""

from rules import commands
from rules.classic import actions as _actions
from rules.classic import clock, healing, sheet, topics, travel, wounds
from rules.classic import describe as _describe
from rules.classic.state import House, State, Work
from rules.core import sheets
from rules.core.rulebook import Rulebook
from rules.core.system import System, Words
from rules.parts import conditions, dice, doers, fate, owed_scars, scar_list, stress, turns
from rules.parts.dice import Roll
from rules.wod import garou, initiative, marks, soaking
from rules.wod.seven_levels import TURN_SECONDS
from rules.wod.soaking import Hit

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
    round_seconds=TURN_SECONDS,
    played_live=False,
    state_type=State,
    house_type=House,
    commands=_RULEBOOK.commands,
    apply=_RULEBOOK.apply,
    admits=_RULEBOOK.admits,
    next_change=clock.next_change,
    hindrance=_hindrance,
    questions=_describe.questions,
    thresholds=(healing.REGENERATION, "scar", "point", "death"),
    between_games=clock.BETWEEN_GAMES,
    new_state=sheet.new_state,
    from_record=sheet.from_record,
    sheet_values=sheets.values_of,
    describe=_describe.describe,
    explain=_describe.explain,
    topics=lambda house: topics.TOPICS,
    actions=_actions.actions,
    controls=_actions.CONTROLS,
    sheet_fields=lambda house: sheet.SHEET_FIELDS,
    house_fields=(),
    kinds=sheet.KINDS,
    presets=(_actions.WEAPONS, scar_list.SCAR_LIST),
    scar_grades=scar_list.GRADES,
    scar_causes=wounds.SCAR_CAUSES,
    death_causes=wounds.DEATH_CAUSES,
    scar_list=scar_list.SCAR_LIST.key,
    paper=_actions.PAPER,
    travel=travel.TRAVEL,
    lasting=(wounds.LosePoint,),
    row_defaults=garou.row_defaults,
    rolls_place=initiative.is_rolled,
)
