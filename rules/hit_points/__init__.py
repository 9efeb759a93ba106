"""A live game of hit points, bleeding and the magic hour, played in real time."""

from rules import commands
from rules.core import sheets
from rules.core.rulebook import Rulebook, no_effect
from rules.core.spreadsheets import SpreadsheetRules
from rules.core.system import (
    QuestionRules,
    ScarRules,
    SheetRules,
    System,
    TimeRules,
    Words,
)
from rules.hit_points import actions as _actions
from rules.hit_points import (
    bleeding,
    clock,
    grapple,
    health,
    hit,
    knockout,
    rulings,
    sheet,
    topics,
    travel,
    treatment,
    wording,
)
from rules.hit_points import describe as _describe
from rules.hit_points.blame import BLAME
from rules.hit_points.damage import DAMAGE
from rules.hit_points.hit import Hit
from rules.hit_points.state import House, State
from rules.hit_points.treatment import RuleOnFirstAid, Treat
from rules.parts import conditions, fate

__all__ = ["HIT_POINTS", "Hit", "RuleOnFirstAid", "Treat"]

_RULEBOOK: Rulebook[State, House] = Rulebook(
    for_the_living={
        hit.Hit: hit.hit,
        treatment.Treat: treatment.treat,
        treatment.RuleOnFirstAid: treatment.rule_on_first_aid,
        treatment.HealByMagic: treatment.heal_by_magic,
        bleeding.SetBleeding: bleeding.set_bleeding,
        knockout.Knockout: knockout.knockout,
        conditions.AddCondition: conditions.add_condition,
        rulings.Wake: rulings.wake,
    },
    for_anyone={
        **fate.HANDLERS,
        **travel.TRAVEL.handlers,
        commands.PassTime: clock.TIME.pass_time,
        clock.Downtime: clock.pass_downtime,
        commands.EditSheet: sheet.edit,
        commands.JoinScene: no_effect,
        commands.LeaveScene: rulings.leave,
        conditions.EndCondition: conditions.end_condition,
        rulings.SetHP: rulings.set_hp,
        rulings.FromPaper: rulings.from_paper,
    },
    is_dead=lambda state: state.dead,
    settle=clock.settle,
)

HIT_POINTS: System[State, House] = System(
    key="hit_points",
    title="Hit-point LARP",
    words=Words(
        storyteller="referee",
        scar="wound",
        scars="Lasting wounds",
        pack="Group",
        tribe="",
        round="",
        armor="",
        presets="Weapons",
    ),
    state_type=State,
    house_type=House,
    rulebook=_RULEBOOK,
    hindrance=health.hindrance,
    new_state=sheet.new_state,
    describe=_describe.describe,
    explain=wording.explain,
    damage=DAMAGE,
    blame=BLAME,
    topics=topics.topics,
    actions=_actions.actions,
    controls=_actions.CONTROLS,
    helpers=(grapple.HELPER, knockout.HELPER),
    house_fields=sheet.HOUSE_FIELDS,
    presets=(_actions.WEAPONS,),
    travel=travel.TRAVEL,
    time=TimeRules(
        round_seconds=0,
        played_live=True,
        next_change=clock.next_change,
        between_games=clock.BETWEEN_GAMES,
    ),
    sheets=SheetRules(
        fields=lambda house: sheet.SHEET_FIELDS,
        values=sheets.values_of,
        kinds=sheet.KINDS,
        from_record=sheet.from_record,
        paper=_actions.PAPER,
        marks=("lost",),
        spreadsheets=SpreadsheetRules(headings={"max_hp": ("hp", "hit points")}),
    ),
    # The rules leave none. A referee can record one by hand.
    scars=ScarRules(grades={"lasting": "Lasting"}, causes={}, death_causes=health.CAUSES),
    questions=QuestionRules(open=_describe.questions, thresholds=("death",)),
)
