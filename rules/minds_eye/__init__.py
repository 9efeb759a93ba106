"""Mind's Eye Theatre Werewolf and Vampire."""

from rules.core import sheets
from rules.core.system import System, Words
from rules.minds_eye import actions as _actions
from rules.minds_eye import (
    clock,
    conditions,
    death,
    downtime,
    foes,
    gift_list,
    gifts,
    importing,
    paper,
    scars,
    sheet,
    topics,
    travel,
    wording,
)
from rules.minds_eye import describe as _describe
from rules.minds_eye.apply import RULEBOOK
from rules.minds_eye.death import Deathblow
from rules.minds_eye.falling import Fall
from rules.minds_eye.healing import Heal
from rules.minds_eye.hit import Hit, PainTest
from rules.minds_eye.house import HOUSE_FIELDS, House
from rules.minds_eye.rage_heal import FrenzyTest, RageHeal
from rules.minds_eye.scar_list import SCAR_LIST
from rules.minds_eye.scars import ScarChop
from rules.minds_eye.shifting import Shift
from rules.minds_eye.state import ROUND_SECONDS, Ask, State
from rules.minds_eye.ties import TIE_HELPER, break_tie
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
    round_seconds=ROUND_SECONDS,
    aftermath_rounds=scars.AFTERMATH_ROUNDS,
    played_live=True,
    state_type=State,
    house_type=House,
    commands=RULEBOOK.commands,
    apply=RULEBOOK.apply,
    admits=RULEBOOK.admits,
    next_change=clock.next_change,
    holds_clock=clock.holds_clock,
    hindrance=conditions.hindrance,
    questions=lambda state: tuple(question.id for question in state.questions),
    thresholds=(Ask.RAGE_HEAL, Ask.FIGHT_SCAR, Ask.LAST_BOX, Ask.DEATH),
    between_games=downtime.BETWEEN_GAMES,
    new_state=sheet.new_state,
    from_record=importing.from_record,
    sheet_values=sheets.values_of,
    describe=_describe.describe,
    explain=wording.explain,
    topics=topics.topics,
    actions=_actions.actions,
    controls=_actions.CONTROLS,
    helpers=(TIE_HELPER,),
    sheet_fields=sheet.sheet_fields,
    house_fields=HOUSE_FIELDS,
    kinds=sheet.KINDS,
    presets=(*_actions.PRESETS, SCAR_LIST),
    scar_grades=scars.GRADES,
    scars_by_chop=True,
    scar_causes=scars.CAUSES,
    death_causes=death.CAUSES,
    scar_list=SCAR_LIST.key,
    paper=paper.PAPER,
    travel=travel.TRAVEL,
    row_defaults=garou.row_defaults,
    powers=gift_list.POWERS,
    foes=foes.FOES,
    dealt_by=gifts.dealt_by,
    last_scene=lambda state: state.scene,
)
