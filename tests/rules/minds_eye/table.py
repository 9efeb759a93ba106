"""One character at the table, so that a test reads as set up, act, assert."""

from dataclasses import replace
from itertools import count

from rules.commands import EndRound, JoinScene, PassTime
from rules.core import codec
from rules.core.powers import look_up
from rules.minds_eye import MINDS_EYE, Fall, FrenzyTest, Hit, House, RageHeal, ScarChop
from rules.minds_eye.gifts import UseGift
from rules.minds_eye.houses import with_lists
from rules.minds_eye.power_lists import DISCIPLINES, GIFTS
from rules.parts.pools import left
from rules.parts.preparing import prepare
from rules.parts.turns import LineUp

# None is a Stamina trait.
SEVEN_NAMED = ("Brawny", "Brawny", "Dexterous", "Ferocious", "Nimble", "Quick", "Wiry")


class Fighter:
    def __init__(self, sheet, marks="", form=None, in_fight=True, **house):
        self.house = House(**house)
        self.state = MINDS_EYE.new_state(sheet, sheet.pop("minor", False))
        self.scars_by_key = {}
        self.entries = count(1)
        self.do(JoinScene("quarry", in_fight))
        if form:
            self.state = replace(self.state, form=form)
        for mark in marks:
            # Humans' extra damage must not be added while setting up.
            sheet_before = self.state.sheet
            if self.state.human:
                self.state = replace(self.state, sheet=replace(sheet_before, kind="shifter"))
            self.hit(mark)
            self.state = replace(self.state, sheet=sheet_before)

    def do(self, *commands):
        for command in commands:
            command = replace(command, origin=f"entry-{next(self.entries)}")
            outcome = MINDS_EYE.apply(self.state, command, self.house)
            self.state = outcome.state
            self.working = MINDS_EYE.explain(outcome.notes, staff=True, names={})
            self.scars_by_key |= {(scar.origin, scar.cause): scar for scar in outcome.scars}
        return self

    def does(self, command, *others):
        """To them, as a tap does. Whoever pays is first, so a refusal leaves them unchanged."""
        cast = {"her": self} | {f"other-{n}": each for n, each in enumerate(others)}
        targets = [name for name in cast if name != "her"]
        named = replace(command, **{"attacker" if isinstance(command, Hit) else "healer": "her"})
        for name, its in prepare(MINDS_EYE, named, targets, lambda n: cast[n].state).items():
            cast[name].do(its)
        return self

    def under(self, **lists):
        """The chronicle now stores those lists."""
        self.house = with_lists(self.house, lists)
        return self

    def left(self, pool):
        return left(self.state, pool)

    def total(self, key):
        return next((pool.left for pool in self.phone.pools if pool.key == key), None)

    def hit(self, levels, **options):
        return self.do(Hit(*(levels.count(mark) for mark in "BLA"), **options))

    def rounds(self, how_many=1):
        return self.do(*[EndRound()] * how_many)

    def wait(self, seconds):
        return self.do(PassTime(seconds))

    def declines(self):
        return self.do(Fall())

    def rage_heals(self, chop="won"):
        return self.do(RageHeal(), ScarChop(chop), FrenzyTest(frenzied=False))

    @property
    def marks(self):
        return self.state.marks

    @property
    def turn(self):
        return self.state.turn

    @property
    def declares(self):
        return self.total("declare")

    @property
    def retests(self):
        return {pool.label: pool.left for pool in self.phone.retests}

    @property
    def running(self):
        return [gift.name for gift in self.state.running]

    @property
    def asked(self):
        return [str(question.kind) for question in self.state.questions]

    @property
    def scars(self):
        return [
            (scar.cause, "waived" if scar.waived else scar.grade or "owed")
            for scar in self.scars_by_key.values()
        ]

    @property
    def board(self):
        return MINDS_EYE.describe(self.state, self.house, staff=True)

    @property
    def phone(self):
        return MINDS_EYE.describe(self.state, self.house, staff=False)


def using(item, **more):
    """The command for an item of a list. A tick that it lacks is off."""
    return codec.build(
        UseGift, {"supernatural": False, "reaches_aggravated": False, **item, **more}
    )


def shipped(name, **more):
    return using(look_up(name, (GIFTS, DISCIPLINES), lambda each: each.index({})), **more)


def garou(marks="", *, form="crinos", in_fight=True, house=None, **sheet):
    """A Homid-breed Garou in Crinos who can pay."""
    traits = ("Robust", "Robust", "Tireless", "Quick")
    sheet = {"rage": 4, "willpower": 3, "physical_traits": traits, **sheet}
    return Fighter(sheet, marks, form, in_fight, **(house or {}))


def seven(marks="", *, house=None, **sheet):
    """Seven Physical traits and Rage 5, as a round starts with turns on."""
    sheet = {"rage": 5, "physical_traits": None, "trait_count": 7, **sheet}
    return garou(marks, house={"turns": True, **(house or {})}, **sheet).do(LineUp())


def kinfolk(marks="", *, house=None, **sheet):
    return Fighter({"kind": "human", "willpower": 3, **sheet}, marks, **(house or {}))


def vampire(marks="", *, in_fight=True, house=None, **sheet):
    """Of the 12th generation: 11 Blood, and one a round."""
    sheet = {"kind": "vampire", "generation": 12, "willpower": 3, **sheet}
    return Fighter(sheet, marks, None, in_fight, **(house or {}))


def other(marks="", **sheet):
    return Fighter({"kind": "other", **sheet}, marks)
