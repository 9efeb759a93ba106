"""A Homid-breed Garou in Crinos, with damage given after soak, unless a test says otherwise."""

from dataclasses import replace

from rules.commands import DAY, EndRound, PassTime
from rules.tabletop import TABLETOP, Hit, Roll
from rules.tabletop.state import House
from rules.wod.garou import Shift

TURN = EndRound()
KINDS = {"B": "bashing", "L": "lethal", "A": "aggravated"}


def takes(amount, mark, **more):
    return Hit(amount, KINDS[mark], soaked=0, **more)


def rolls(kind, successes):
    return Roll(kind, botch=True) if successes == "botch" else Roll(kind, successes)


def days(count):
    return PassTime(round(count * DAY))


class Someone:
    def __init__(self, marks="", form="crinos", house=None, **sheet):
        self.house, self.scars, self.notes = House(**house or {}), [], ()
        self.state = TABLETOP.new_state(sheet)
        if self.state.garou and self.state.form != form:
            self.does(Shift(form))
        self.state = replace(self.state, wounds=marks)

    def does(self, *commands):
        for command in commands:
            outcome = TABLETOP.apply(self.state, command, self.house)
            self.state, self.notes = outcome.state, outcome.notes
            self.scars += outcome.scars
        return self

    def __getattr__(self, name):
        return getattr(self.state, name)

    @property
    def death(self):
        return self.state.fate.proposed

    @property
    def shown(self):
        return TABLETOP.describe(self.state, self.house, staff=True)

    @property
    def modifiers(self):
        return [str(tag) for tag in self.shown.modifiers]

    @property
    def working(self):
        return TABLETOP.explain(self.notes, staff=True, names={})


def human(marks="", **sheet):
    return Someone(marks, kind="human", **sheet)


def vampire(marks="", **sheet):
    return Someone(marks, kind="vampire", **sheet)
