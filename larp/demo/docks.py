"""A hit-point game, a few minutes after a shooting."""

from functools import partial

from larp.demo.table import Table
from larp.play.scenes import lifecycle
from rules.commands import MINUTE
from rules.hit_points import HIT_POINTS, Hit, Treat

SYSTEM, NAME = HIT_POINTS, "Night on the Docks"
SHEETS = {
    "Professor Lyle": {"max_hp": 1, "level": 1, "type": "intellectual"},
    "Big Tam": {"max_hp": 9, "level": 3, "type": "physical"},
    "Sergeant Voss": {"max_hp": 10, "level": 4, "type": "physical", "grapple_points": 1},
    "Doctor Imre": {"max_hp": 3, "level": 3, "type": "intellectual"},
    "Pip": {"max_hp": 4, "level": 2, "type": "composite"},
    "Lady Ashgrove": {"max_hp": 3, "level": 2, "type": "dilettante"},
}


def play(table: Table) -> None:
    table.create(SHEETS)
    table.start("The bonded warehouse", *SHEETS)
    table.add_minor_npcs("Smuggler", 3, max_hp=3)
    table.do("Professor Lyle", Hit(3, "vital", source="Handgun"))
    table.do("Big Tam", Hit(3, source="Handgun"))
    table.do("Sergeant Voss", Hit(7, source="Explosive"), Treat("first_aid"))
    table.do("Smuggler 2", Hit(1, "non_lethal", source="Club"))
    table.write(partial(lifecycle.pass_time, seconds=12 * MINUTE))
    # Or the professor would be dead before anyone looked.
    table.write(partial(lifecycle.set_clock, running=False))
