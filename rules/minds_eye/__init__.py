"""Mind's Eye Theatre Werewolf."""

from rules.minds_eye import actions as _actions
from rules.minds_eye import apply as _apply
from rules.minds_eye import clock, death, importing, paper, scars, sheet, wording
from rules.minds_eye import describe as _describe
from rules.minds_eye.death import ConfirmDeath, Deathblow, RejectDeath
from rules.minds_eye.falling import Fall
from rules.minds_eye.healing import Heal
from rules.minds_eye.hit import Hit, PainTest
from rules.minds_eye.house import HOUSE_FIELDS, House
from rules.minds_eye.rage_heal import FrenzyTest, RageHeal
from rules.minds_eye.scar_list import SCAR_LIST
from rules.minds_eye.scars import ScarChop
from rules.minds_eye.shifting import Shift
from rules.minds_eye.state import ROUND_SECONDS, State
from rules.minds_eye.ties import TIE_HELPER, break_tie
from rules.system import System, Words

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
    title="Mind’s Eye Theatre Werewolf",
    words=Words(
        storyteller="storyteller",
        scars="Battle Scars",
        armor="Armor",
        presets="Weapons, Gifts, scars",
        pools=(("rage", "Rage"), ("willpower", "Will"), ("rage_heals", "Heals")),
    ),
    round_seconds=ROUND_SECONDS,
    aftermath_rounds=scars.AFTERMATH_ROUNDS,
    state_type=State,
    house_type=House,
    commands={command.verb: command for command in _apply.HANDLERS},
    apply=_apply.apply,
    next_change=clock.next_change,
    new_state=sheet.new_state,
    from_record=importing.from_record,
    sheet_values=sheet.sheet_values,
    describe=_describe.describe,
    explain=wording.explain,
    actions=_actions.actions,
    controls=_actions.CONTROLS,
    helpers=(TIE_HELPER,),
    sheet_fields=sheet.sheet_fields,
    house_fields=HOUSE_FIELDS,
    kinds=sheet.KINDS,
    presets=(*_actions.PRESETS, SCAR_LIST),
    scar_grades=scars.GRADES,
    scar_causes=scars.CAUSES,
    death_causes=death.CAUSES,
    scar_list=SCAR_LIST.key,
    paper=paper.PAPER,
)
