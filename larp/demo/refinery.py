"""A 20th Anniversary pack, two turns into a raid."""

from larp.demo.table import Table
from larp.play.scenes import lifecycle
from rules.parts.dice import RollAll
from rules.tabletop import TABLETOP, Hit
from rules.tabletop.hazards.burning import Expose
from rules.tabletop.hazards.poison import Envenom
from rules.tabletop.silver import CarrySilver
from rules.wod.garou import Shift

SYSTEM, NAME = TABLETOP, "The Refinery Raid"
RUTH, TALL, HARE = "Ruth Breaks-the-Gate", "Tall Pine", "Hare-in-Winter"
PACK = {
    RUTH: {"breed": "homid", "stamina": 4, "rage": 5, "gnosis": 2, "primal_urge": 2},
    TALL: {"breed": "metis", "stamina": 5, "rage": 4, "gnosis": 4, "extra_levels": 1},
    HARE: {"breed": "lupus", "stamina": 3, "rage": 2, "gnosis": 6, "primal_urge": 3},
}
INITIATIVE = {RUTH: 6, TALL: 5, HARE: 8}
KIN, VAMPIRE = "Deputy Alvarez", "The Night Manager"


def play(table: Table) -> None:
    pack = {name: {**sheet, "initiative": INITIATIVE[name]} for name, sheet in PACK.items()}
    table.create(pack, pack="Gatebreakers")
    table.create({KIN: {"kind": "human", "stamina": 3, "armor": 2, "initiative": 5}})
    table.create({VAMPIRE: {"kind": "vampire", "stamina": 4, "initiative": 7}}, npc=True)
    table.start("The cracking tower", *PACK, KIN, VAMPIRE)
    table.add_minor_npcs("Fomor", 3, kind="other", stamina=3, initiative=4)
    table.do(RUTH, CarrySilver(klaives=1), Shift("crinos"))
    table.do(HARE, Shift("hispo"))
    table.write(lifecycle.start_fight)
    table.do(RUTH, Hit(4, "lethal", soaked=2, source="Gun"))
    table.do("Fomor 1", Hit(5, "aggravated", source="Claws"))
    table.do(KIN, Hit(3, "lethal", soaked=1, source="Gun"))
    table.write(lifecycle.next_round, round=1)
    table.do(RUTH, RollAll())
    table.do(TALL, Hit(2, "lethal", silver=True, source="Silver"), Expose("fire", "chemical"))
    table.do(HARE, Envenom("strong", 2, 6))
    table.do(VAMPIRE, Hit(2, "aggravated", source="Claws"))
    table.write(lifecycle.next_round, round=2)
