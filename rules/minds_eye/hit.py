"""A hit, entered after the challenge and any soak."""

from dataclasses import dataclass, replace
from typing import Self

from rules.commands import Thrown
from rules.core.outcome import Refusal, check_range
from rules.core.presets import plain
from rules.minds_eye import (
    armor,
    conditions,
    death,
    declaring,
    equipment,
    falling,
    questions,
    track,
)
from rules.minds_eye.state import THROUGH_NEXT_ROUND, Ask, Condition, State, Work
from rules.parts.doers import Attack

HEAVIEST_HIT = 50


@dataclass(frozen=True)
class Hit(Attack):
    verb = "hit"
    bashing: int = 0
    lethal: int = 0
    aggravated: int = 0
    silver: bool = False
    ignores_armor: bool = False
    source: str = ""
    attacker: str = ""
    # By teeth or claws, and what the attacker's Gifts add to those.
    natural: bool = False
    sharper: int = 0
    # What its weapon is in the attacker's hand.
    traits: int = 0
    retest: str = ""
    receives: bool = True

    def dealt_by(self, attacker: State | None) -> Self:
        running = attacker.in_effect if attacker and self.natural else ()
        sharper = min(sum(gift.claws for gift in running), HEAVIEST_HIT)
        return replace(self, sharper=sharper, receives=True)

    @property
    def amounts(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in track.MARK_NAMES.values()}

    def for_attacker(self, attacker: State) -> Self | None:
        """Its weapon goes into her hand, and a fist or a claw empties it."""
        if attacker.dead or not attacker.sheet.weapons:
            return None
        if not (self.traits or self.retest):
            # With no figures it is a weapon only if it is hers, and is no news if she holds it.
            hers = {plain(equipment.split(text)[0]) for text in attacker.sheet.weapons}
            hers -= {plain(attacker.in_hand.name)} if attacker.in_hand else set()
            if plain(self.source) not in hers:
                return None
        held = declaring.as_held(self.source, self.traits, self.retest)
        return None if held == attacker.in_hand else replace(self, receives=False, question="")


@dataclass(frozen=True)
class PainTest(Thrown):
    """A human's simple test after lethal or aggravated damage."""

    verb = "pain_test"
    lost: bool


def hit(work: Work, command: Hit) -> None:
    if not command.receives:
        declaring.wield(work, declaring.Wield(command.source, command.traits, command.retest))
        return
    take(work, command, naming_each=True)


def take(work: Work, *hits: Hit, naming_each: bool = False) -> None:
    """They land one by one. A human takes one simple test, for the worst."""
    through = ""
    for each in hits:
        if naming_each:
            work.note("hit", source=each.source, levels=levels_of(each), attacker=each.attacker)
        through += _land(work, each)
    past_caring = conditions.helpless(work.state) or work.state.clocks_stopped
    if work.state.human and through.strip("B") and not past_caring:
        risk = conditions.SHOCK if "A" in through else conditions.STAGGERED
        questions.ask(work, Ask.PAIN_TEST, risk)


def _land(work: Work, command: Hit) -> str:
    """The levels that get through."""
    levels = levels_of(command)
    if command.natural and command.sharper:
        check_range("Damage added", command.sharper, 0, HEAVIEST_HIT)
        work.note("sharper", levels=levels[0] * command.sharper)
        levels = levels[0] * command.sharper + levels
    human, extra_comes = work.state.human, work.house.human_extra

    if command.silver and work.state.shifter and not work.state.in_natural_form:
        levels = "A" * len(levels)
        work.note("silver")
    elif command.silver:
        work.note("silver_harmless")
    if human and extra_comes == "before":
        levels = _with_human_extra(work, levels)
    if command.ignores_armor:
        work.note("ignores_armor")
    else:
        levels = armor.absorb(work, levels)
    if not levels:
        work.note("nothing_through")
        return ""
    if human and extra_comes == "after":
        levels = _with_human_extra(work, levels)
    if work.state.vampire and work.house.vampires_halve_bashing:
        levels = _with_bashing_halved(work, levels)

    wound(work, levels)
    return levels


def wound(work: Work, levels: str) -> None:
    state = work.state
    landing = track.land(state.marks, levels, state.boxes, work.house, state.vampire)
    work.note("lands", marked=landing.marked, upgraded=landing.upgraded, dropped=landing.dropped)
    falling.take_landing(work, landing)
    death.hurt_again(work)


def pain_test(work: Work, command: PainTest) -> None:
    risk = questions.answer(work, Ask.PAIN_TEST).about
    if command.lost:
        rounds = THROUGH_NEXT_ROUND if risk == conditions.STAGGERED else None
        conditions.add(work, Condition(risk, rounds))
    work.note("test_lost" if command.lost else "test_passed", risk=risk)


def levels_of(command: Hit) -> str:
    amounts = {"A": command.aggravated, "L": command.lethal, "B": command.bashing}
    for mark, amount in amounts.items():
        check_range(f"{track.MARK_NAMES[mark].title()} damage", amount, 0, HEAVIEST_HIT)
    if not any(amounts.values()):
        raise Refusal("A hit needs at least one level of damage.", code="invalid")
    return "".join(mark * amount for mark, amount in amounts.items())


def _with_bashing_halved(work: Work, levels: str) -> str:
    if (bashing := levels.count("B")) < 2:
        return levels
    work.note("halved", levels="B" * (bashing // 2))
    return levels.replace("B", "") + "B" * (bashing // 2)


def _with_human_extra(work: Work, levels: str) -> str:
    # Levels run worst first, so the first one decides.
    extra = {"A": "AA", "L": "L", "B": ""}[levels[0]]
    if extra:
        work.note("human_extra", levels=extra)
    return extra + levels
