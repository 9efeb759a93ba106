"""Mind's Eye Theatre Werewolf and Vampire."""

from rules.core.system import (
    QuestionRules,
    ScarRules,
    SheetRules,
    System,
    TimeRules,
    TurnRules,
    Words,
)
from rules.minds_eye import actions as _actions
from rules.minds_eye import (
    clock,
    conditions,
    contestants,
    death,
    describe_sheet,
    downtime,
    foes,
    importing,
    paper,
    powers,
    printed_sheet,
    scars,
    sheet,
    topics,
    travel,
    weapons,
    wording,
)
from rules.minds_eye import describe as _describe
from rules.minds_eye.apply import RULEBOOK
from rules.minds_eye.blame import BLAME
from rules.minds_eye.damage import DAMAGE
from rules.minds_eye.death import Deathblow
from rules.minds_eye.falling import Fall
from rules.minds_eye.healing import Heal
from rules.minds_eye.hit import Hit, PainTest
from rules.minds_eye.house import House
from rules.minds_eye.house_fields import HOUSE_FIELDS
from rules.minds_eye.houses import HOUSES
from rules.minds_eye.rage_heal import FrenzyTest, RageHeal
from rules.minds_eye.scar_list import SCAR_LIST
from rules.minds_eye.scars import ScarChop
from rules.minds_eye.sheet_fields import sheet_fields
from rules.minds_eye.shifting import Shift
from rules.minds_eye.spreadsheets import SPREADSHEETS
from rules.minds_eye.state import ROUND_SECONDS, Ask, State
from rules.minds_eye.ties import break_tie
from rules.parts import owed_scars, turns
from rules.parts.fate import ConfirmDeath, RejectDeath
from rules.wod import garou

__all__ = [
    "MINDS_EYE",
    "ConfirmDeath",
    "Deathblow",
    "Fall",
    "FrenzyTest",
    "Heal",
    "Hit",
    "House",
    "PainTest",
    "RageHeal",
    "RejectDeath",
    "ScarChop",
    "Shift",
    "break_tie",
]

MINDS_EYE: System[State, House] = System(
    key="minds_eye",
    title="Mind’s Eye Theatre Werewolf and Vampire",
    words=Words(
        storyteller="storyteller",
        scar="scar",
        scars="Battle Scars",
        pack="Pack",
        tribe="Tribe",
        round="round",
        armor="Armor",
        presets="Weapons, Gifts, scars",
    ),
    state_type=State,
    house_type=House,
    rulebook=RULEBOOK,
    hindrance=conditions.hindrance,
    new_state=sheet.new_state,
    describe=_describe.describe,
    explain=wording.explain,
    damage=DAMAGE,
    blame=BLAME,
    topics=topics.topics,
    actions=_actions.actions,
    controls=_actions.CONTROLS,
    challenges=contestants.CHALLENGES,
    house_fields=HOUSE_FIELDS,
    presets=(*_actions.PRESETS, SCAR_LIST),
    travel=travel.TRAVEL,
    powers=powers.POWERS,
    weapons=weapons.RULES,
    houses=HOUSES,
    foes=foes.FOES,
    time=TimeRules(
        round_seconds=ROUND_SECONDS,
        played_live=True,
        next_change=clock.next_change,
        between_games=downtime.BETWEEN_GAMES,
        aftermath_rounds=scars.AFTERMATH_ROUNDS,
        holds_clock=clock.holds_clock,
        last_scene=lambda state: state.scene,
    ),
    sheets=SheetRules(
        fields=sheet_fields,
        details=describe_sheet.details,
        checklists=printed_sheet.checklists,
        in_each_form=printed_sheet.in_each_form,
        values=sheet.values_of,
        kinds=sheet.KINDS,
        from_record=importing.from_record,
        paper=paper.PAPER,
        marks=("bashing", "lethal", "aggravated"),
        spreadsheets=SPREADSHEETS,
        row_defaults=garou.row_defaults,
    ),
    scars=ScarRules(
        grades=scars.GRADES,
        causes=scars.CAUSES,
        death_causes=death.CAUSES,
        list_key=SCAR_LIST.key,
        has_glory=True,
        by_chop=True,
        only_named=lambda house: not house.scar_chops,
        ungraded=scars.UNGRADED,
        follow=owed_scars.FollowScar,
    ),
    questions=QuestionRules(
        open=lambda state: tuple(question.id for question in state.questions),
        thresholds=(Ask.RAGE_HEAL, Ask.FIGHT_SCAR, Ask.LAST_BOX, Ask.DEATH),
    ),
    turns=TurnRules(turns.LineUp),
)
