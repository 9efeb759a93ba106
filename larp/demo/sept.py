"""A Mind's Eye sept, in the middle of a fight."""

from datetime import timedelta
from functools import partial
from typing import Any

from django.utils import timezone

from larp.demo.table import Table
from larp.models import Reveal
from larp.play.scenes import lifecycle, nights, turns
from larp.play.scenes.disguises import Shown
from rules.commands import DAY
from rules.minds_eye import MINDS_EYE, FrenzyTest, Hit, RageHeal, ScarChop, Shift
from rules.minds_eye.armor import WearArmor
from rules.minds_eye.declaring import Wield
from rules.minds_eye.traits import LoseTrait, Refresh
from rules.parts.turns import BuyAction

SYSTEM, NAME = MINDS_EYE, "Sept of the Iron Lake"
ASH, BRENNA, CINDER, DOV = "Ash Runs-the-Ridge", "Brenna Stormcaller", "Cinder", "Dov Greymantle"
ECHO, MARTA, JORY, GNAWS = "Echo-of-Rain", "Marta Okafor", "Silent Jory", "Gnaws-the-Moon"
SHEETS: dict[str, dict[str, Any]] = {
    ASH: {"breed": "homid", "rage": 5, "gnosis": 2, "willpower": 4},
    BRENNA: {"breed": "homid", "rage": 5, "gnosis": 3, "willpower": 4, "extra_healthy": 1},
    CINDER: {"breed": "metis", "rage": 4, "gnosis": 3, "willpower": 3},
    DOV: {"breed": "lupus", "rage": 4, "gnosis": 5, "willpower": 5},
    ECHO: {"breed": "lupus", "rage": 3, "gnosis": 5, "willpower": 3},
    MARTA: {"kind": "human", "willpower": 3},
    JORY: {"breed": "homid", "rage": 2, "gnosis": 4, "willpower": 6},
    GNAWS: {"breed": "metis", "rage": 7, "gnosis": 3, "willpower": 5},
}
STAMINA = ("Robust", "Robust", "Tireless", "Rugged")
OTHER_TRAITS = {
    ASH: ("Quick", "Quick", "Ferocious"),
    BRENNA: ("Brawny", "Stalwart"),
    CINDER: ("Wiry",),
    ECHO: ("Lithe", "Nimble"),
    GNAWS: ("Brutal", "Brutal", "Quick", "Wiry"),
}
GIFTS = {
    ASH: ("Razor Claws", "Resist Pain", "Mother’s Touch", "Falling Touch"),
    BRENNA: ("Razor Claws", "Luna’s Armor"),
    DOV: ("Sense Wyrm", "Song of Heroes"),
    ECHO: ("Odious Aroma", "Catfeet"),
    JORY: ("Mother’s Touch", "Resist Pain", "Paralyzing Stare"),
    GNAWS: ("Spirit of the Fray",),
}


REST: dict[str, dict[str, Any]] = {
    ASH: {
        "rank": "Fostern",
        "social_traits": ("Commanding", "Intimidating", "Intimidating", "Persuasive"),
        "mental_traits": ("Alert", "Cunning", "Determined", "Determined", "Wily"),
        "abilities": ("Brawl",) * 3 + ("Dodge",) * 2 + ("Melee",) * 2 + ("Survival",),
        "negative_traits": ("Impatient",),
        "merits": ("Luck",),
        "flaws": ("Short Fuse",),
        "weapons": ("Sword", "Fang dagger (+2, 1 aggravated, Melee)"),
    },
    DOV: {"abilities": ("Brawl", "Brawl", "Dodge")},
    BRENNA: {"rank": "Cliath", "social_traits": 5, "mental_traits": 4, "abilities": ("Brawl",) * 2},
    MARTA: {"abilities": ("Firearms", "Firearms", "Medicine"), "weapons": ("Pistol",)},
}


def play(table: Table) -> None:
    table.when = timezone.now() - timedelta(days=28)
    sheets = {name: _sheet(name) for name in SHEETS}
    outside_the_pack = {MARTA: sheets.pop(MARTA)}, {GNAWS: sheets.pop(GNAWS)}
    table.create(sheets, pack="Ridge Runners")
    table.create(outside_the_pack[0])
    table.create(outside_the_pack[1], npc=True)
    _last_month(table)
    table.when = None
    _tonight(table)


def _sheet(name: str) -> dict[str, Any]:
    traits = (*STAMINA, *OTHER_TRAITS.get(name, ()))
    listed = {"physical_traits": traits, "known_gifts": GIFTS.get(name)}
    return {**SHEETS[name], **listed, **REST.get(name, {})}


def _last_month(table: Table) -> None:
    table.start("The old pumping station", ASH, CINDER, DOV)
    table.write(lifecycle.start_fight)
    claws, calm = Hit(aggravated=2, source="Claws"), FrenzyTest(frenzied=False)
    table.do(ASH, Shift("crinos"), *[claws] * 4, RageHeal(), ScarChop("tied"), calm)
    table.name_newest_scar("Torn ear", "The left ear ends in three ragged points.")
    table.do(DOV, Shift("hispo"), *[claws] * 5, RageHeal(), ScarChop("lost"), calm)
    table.name_newest_scar("Missing eye", "A claw took the right eye. It has healed white.")
    table.write(lifecycle.end_fight)
    table.do(DOV, ScarChop("won", "fight"))
    table.write(partial(lifecycle.pass_time, seconds=28 * DAY))
    for name in (ASH, DOV):
        table.do(name, Refresh())
    table.write(lifecycle.end_scene)
    table.write(nights.end_night)


def _tonight(table: Table) -> None:
    table.start("Ambush at the quarry", *(name for name in SHEETS if name != GNAWS))
    table.add(Shown(Reveal.HIDDEN), GNAWS)
    table.add_minor_npcs("Fomor", 7, kind="other", trait_count=6)
    table.do(BRENNA, Shift("crinos"))
    table.do(DOV, WearArmor("barrier", 1, "Spirit ward"), WearArmor("clothing", 2, "Hide"))
    table.do(JORY, Shift("glabro"))
    table.do(MARTA, WearArmor("clothing", 1, "Vest"))
    table.do(ASH, Wield("Sword", 3, "Melee"))
    table.do(MARTA, Wield("Pistol", 2, "Firearms"))
    table.write(partial(turns.switch, on=True))
    table.write(lifecycle.start_fight)

    gun, claws = Hit(lethal=2, source="Gun"), Hit(aggravated=2, source="Claws")
    table.do(CINDER, *[claws] * 4, RageHeal(), ScarChop("won"), FrenzyTest(frenzied=True))
    table.do("Fomor 6", gun, *[claws] * 4)
    table.write(lifecycle.next_round, round=1)
    table.do("Fomor 1", claws, claws)
    table.do(ECHO, gun, Hit(bashing=1, source="Fist"), gun, Hit(bashing=1, source="Fist"))
    table.do(GNAWS, claws)
    table.use(BRENNA, "Razor Claws")
    table.write(lifecycle.next_round, round=2)
    table.do("Fomor 4", gun, claws, gun)
    table.do(BRENNA, gun, Hit(bashing=1, source="Fist"))
    table.do(ASH, BuyAction(), LoseTrait(), gun, claws)
    table.do(MARTA, gun)
    table.pass_turns_until(DOV)
