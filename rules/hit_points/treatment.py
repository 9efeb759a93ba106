"""Staunching, First Aid, Advanced First Aid, surgery and magic."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rules.commands import Command
from rules.core.outcome import Refusal, check_range
from rules.core.questions import NO_LONGER_OPEN
from rules.hit_points import health
from rules.hit_points.bleeding import open_wounds, seconds_for_each_hp
from rules.hit_points.hit import HEAVIEST_HIT
from rules.hit_points.state import DEAD_AT, Work, Wound
from rules.parts import doers, fate

NO_SKILL = "No skill helps a critical wound."
SKILLS = {
    "staunch": "Staunch",
    "first_aid": "First Aid",
    "advanced_first_aid": "Advanced First Aid",
    "surgery": "Surgery",
}


@dataclass(frozen=True)
class Treat(doers.Aid):
    verb = "treat"
    skill: Literal["staunch", "first_aid", "advanced_first_aid", "surgery"]
    # Otherwise, the one that needs it most.
    wound: str = "worst"
    dressing: bool = False
    healer: str = ""


@dataclass(frozen=True)
class RuleOnFirstAid(Command):
    verb = "rule_on_first_aid"
    helps: bool


@dataclass(frozen=True)
class HealByMagic(doers.Aid):
    verb = "heal_by_magic"
    hp: int = 0
    closes_wounds: bool = True
    healer: str = ""


def question_of(wound: Wound) -> str:
    return f"first_aid:{wound.id}"


def treat(work: Work, command: Treat) -> None:
    doers.require_able(work, command)
    work.note("treats", skill=SKILLS[command.skill], healer=command.healer)
    treatments = {
        "staunch": _staunch,
        "first_aid": _first_aid,
        "advanced_first_aid": _advanced_first_aid,
        "surgery": _surgery,
    }
    treatments[command.skill](work, command)


def rule_on_first_aid(work: Work, command: RuleOnFirstAid) -> None:
    asked = [wound for wound in work.state.wounds if wound.first_aid == "asked"]
    if not asked:
        raise Refusal(NO_LONGER_OPEN, code="question_closed")
    wound = next((each for each in asked if question_of(each) == command.question), asked[0])
    health.change_wound(work, wound, first_aid="given")
    if command.helps:
        _heal(work, work.house.first_aid_heals)
    else:
        work.note("no_help")


def heal_by_magic(work: Work, command: HealByMagic) -> None:
    doers.require_able(work, command)
    check_range("HP healed", command.hp, 0, HEAVIEST_HIT)
    work.note("treats", skill="Magic", healer=command.healer)
    if command.hp:
        _heal(work, command.hp)
    if command.closes_wounds:
        health.close_wounds(work, work.state.wounds)
        fate.withdraw(work, health.CRITICAL)
    if work.state.hp > 0 and not work.state.fate.stops_clocks:
        health.wake(work)


def _staunch(work: Work, command: Treat) -> None:
    def can_help(wound: Wound) -> bool:
        return not wound.staunched and bool(seconds_for_each_hp(wound, work.house))

    wound = _wound_meant(work, command, can_help)
    if wound is None or not can_help(wound):
        critical = wound and wound.kind == "critical"
        raise Refusal(
            NO_SKILL if critical else "There is no open bleeding to staunch there.",
            code="not_applicable",
        )
    work.require(
        command.dressing,
        "Staunching needs something to staunch the wound with.",
        code="not_applicable",
    )
    health.change_wound(work, wound, staunched=True)
    work.note("staunched", wound=wound.label)


def _first_aid(work: Work, command: Treat) -> None:
    wound = _wound_meant(work, command, lambda w: not w.first_aid and w.kind != "critical")
    if wound is None:
        raise Refusal("There is no wound for First Aid to help.", code="not_applicable")
    work.require(wound.kind != "critical", NO_SKILL, code="no_skill")
    work.require(
        not wound.first_aid,
        "First Aid helps each wound once, and has been given.",
        code="already_used",
    )
    asks = wound.kind == "vital" and not work.state.sheet.minor
    health.change_wound(work, wound, staunched=True, first_aid="asked" if asks else "given")
    work.note("vital_aid" if asks else "dressed", wound=wound.label)
    if not asks:
        _heal(work, work.house.first_aid_heals)


def _advanced_first_aid(work: Work, command: Treat) -> None:
    if not work.state.unconscious:
        raise Refusal(
            "Advanced First Aid revives the unconscious. For a wound, give First Aid.",
            code="not_applicable",
        )
    work.require(work.state.fate.proposed != health.CRITICAL, NO_SKILL, code="no_skill")
    work.require(
        not work.state.fate.proposed,
        "This character is too badly hurt to be revived.",
        code="not_applicable",
    )
    health.wake(work)


def _surgery(work: Work, command: Treat) -> None:
    state = work.state
    work.require(state.fate.proposed != health.CRITICAL, NO_SKILL, code="no_skill")
    bleeding = open_wounds(state, work.house)
    if not (bleeding or state.unconscious):
        raise Refusal(
            "There is no bleeding or vital wound for surgery to help.", code="not_applicable"
        )
    health.close_wounds(work, bleeding)
    if state.hp > DEAD_AT or state.fate.spared:
        health.wake(work)


def _wound_meant(work: Work, command: Treat, can_help: Callable[[Wound], bool]) -> Wound | None:
    """The one named, or else of those that it can help the one that bleeds fastest."""

    def need(wound: Wound) -> tuple[bool, float, bool, int]:
        rate = 1 / (seconds_for_each_hp(wound, work.house) or float("inf"))
        return can_help(wound), rate, wound.kind == "vital", wound.amount

    named = (wound for wound in work.state.wounds if command.wound in ("worst", wound.id))
    return max(named, key=need, default=None)


def _heal(work: Work, hp: int) -> None:
    work.note("heals", amount=health.regain(work, hp), hp=work.state.hp)
