"""A Mind's Eye sept, in the middle of a fight."""

from datetime import timedelta
from functools import partial
from typing import Any

from django.utils import timezone

from larp.demo.table import Table
from larp.models import Reveal
from larp.play import scenes
from larp.play.disguises import Shown
from rules.commands import DAY
from rules.minds_eye import MINDS_EYE, FrenzyTest, Hit, RageHeal, ScarChop, Shift
from rules.minds_eye.armor import WearArmor
from rules.minds_eye.traits import Refresh
from rules.parts.pools import Spend

SYSTEM, NAME = MINDS_EYE, "Sept of the Iron Lake"
ASH, BRENNA, CINDER, DOV = "Ash Runs-the-Ridge", "Brenna Stormcaller", "Cinder", "Dov Greymantle"
ECHO, MARTA, JORY, GNAWS = "Echo-of-Rain", "Marta Okafor", "Silent Jory", "Gnaws-the-Moon"
SHEETS: dict[str, dict[str, Any]] = {
    ASH: {"breed": "homid", "rage": 5, "willpower": 4},
    BRENNA: {"breed": "homid", "rage": 5, "willpower": 4, "extra_healthy": 1},
    CINDER: {"breed": "metis", "rage": 4, "willpower": 3},
    DOV: {"breed": "lupus", "rage": 4, "willpower": 5},
    ECHO: {"breed": "lupus", "rage": 3, "willpower": 3},
    MARTA: {"kind": "human", "willpower": 3},
    JORY: {"breed": "homid", "rage": 2, "willpower": 6},
    GNAWS: {"breed": "metis", "rage": 7, "willpower": 5},
}
TRAITS = ("Robust", "Robust", "Tireless", "Rugged")


def play(table: Table) -> None:
    table.when = timezone.now() - timedelta(days=28)
    sheets = {name: {**sheet, "physical_traits": TRAITS} for name, sheet in SHEETS.items()}
    outside_the_pack = {MARTA: sheets.pop(MARTA)}, {GNAWS: sheets.pop(GNAWS)}
    table.create(sheets, pack="Ridge Runners")
    table.create(outside_the_pack[0])
    table.create(outside_the_pack[1], npc=True)
    _last_month(table)
    table.when = None
    _tonight(table)


def _last_month(table: Table) -> None:
    table.start("The old pumping station", ASH, CINDER, DOV)
    table.write(scenes.start_fight)
    claws, calm = Hit(aggravated=2, source="Claws"), FrenzyTest(frenzied=False)
    table.do(ASH, Shift("crinos"), *[claws] * 4, RageHeal(), ScarChop("tied"), calm)
    table.name_newest_scar("Torn ear", "The left ear ends in three ragged points.")
    table.do(DOV, Shift("hispo"), *[claws] * 5, RageHeal(), ScarChop("lost"), calm)
    table.name_newest_scar("Blind eye", "A claw took the right eye. It has healed white.")
    table.write(scenes.end_fight)
    table.do(DOV, ScarChop("won", "fight"))
    table.write(partial(scenes.pass_time, seconds=28 * DAY))
    for name in (ASH, DOV):
        table.do(name, Refresh())
    table.write(scenes.end_scene)


def _tonight(table: Table) -> None:
    table.start("Ambush at the quarry", *(name for name in SHEETS if name != GNAWS))
    table.add(Shown(Reveal.HIDDEN), GNAWS)
    table.add_minor_npcs("Fomor", 7, kind="other")
    table.do(BRENNA, Shift("crinos"))
    table.do(DOV, WearArmor("barrier", 1, "Spirit ward"), WearArmor("clothing", 2, "Hide"))
    table.do(JORY, Shift("glabro"))
    table.do(MARTA, WearArmor("clothing", 1, "Vest"))
    table.write(scenes.start_fight)

    gun, claws = Hit(lethal=2, source="Gun"), Hit(aggravated=2, source="Claws")
    table.do(CINDER, *[claws] * 4, RageHeal(), ScarChop("won"), FrenzyTest(frenzied=True))
    table.do("Fomor 6", gun, *[claws] * 4)
    table.write(scenes.next_round, round=1)
    table.do("Fomor 1", claws, claws)
    table.do(ECHO, gun, Hit(bashing=1, source="Fist"), gun, Hit(bashing=1, source="Fist"))
    table.do(GNAWS, claws)
    table.write(scenes.next_round, round=2)
    table.do("Fomor 4", gun, claws, gun)
    table.do(BRENNA, gun, Hit(bashing=1, source="Fist"))
    table.do(ASH, Spend("rage"), gun, claws)
    table.do(MARTA, gun)
