"""Bleeding and the magic hour."""

from dataclasses import dataclass

from rules.commands import HOUR, MINUTE, Command
from rules.core.outcome import Refusal, check_range
from rules.hit_points import health
from rules.hit_points.state import Bleeding, House, State, Work, Wound
from rules.parts.conditions import LONGEST_MINUTES


@dataclass(frozen=True)
class SetBleeding(Command):
    verb = "set_bleeding"
    minutes: int
    # Otherwise, every wound that bleeds.
    wound: str = "all"


def seconds_for_each_hp(wound: Wound, house: House) -> int | None:
    if wound.closed or wound.kind not in ("lethal", "vital"):
        return None
    every = (wound.minutes or house.bleed_minutes) * MINUTE
    if not wound.staunched:
        return every
    slowed = wound.kind == "vital" and house.staunched_percent
    return every * 100 // house.staunched_percent if slowed else None


def open_wounds(state: State, house: House) -> list[Wound]:
    """Also a survivor's, which bleed again only when she is next hurt."""
    return [w for w in state.wounds if w.open_and_vital or seconds_for_each_hp(w, house)]


def set_bleeding(work: Work, command: SetBleeding) -> None:
    check_range("Minutes", command.minutes, 1, LONGEST_MINUTES)
    bleeding = (each for each in work.state.wounds if seconds_for_each_hp(each, work.house))
    meant = [wound for wound in bleeding if command.wound in ("all", wound.id)]
    if not meant:
        raise Refusal("That wound is not bleeding.", code="not_applicable")
    for wound in meant:
        health.change_wound(work, wound, minutes=command.minutes)
    work.note("rate_set", minutes=command.minutes)


def follow(work: Work) -> None:
    """Several wounds bleed as one, at the fastest rate. A new rate keeps the share of the way."""
    state, was = work.state, work.state.bleeding
    if state.fate.spared or state.dead:
        work.set(bleeding=None, magic_hour=None)
        return
    rates = (seconds_for_each_hp(wound, work.house) for wound in state.wounds)
    every = min(filter(None, rates), default=None)
    if every is None and was:
        work.set(bleeding=None)
        work.note("bleeding_stops")
    elif every and every != (was and was.every):
        work.set(bleeding=Bleeding(every, -(-was.left * every // was.every) if was else every))
        work.note("bleeding", every=every)

    vital = any(wound.open_and_vital for wound in state.wounds)
    if vital and state.hp < 0 and state.magic_hour is None:
        work.set(magic_hour=HOUR)
        work.note("magic_hour")
    elif not vital and state.magic_hour is not None:
        work.set(magic_hour=None)
        work.note("magic_hour_ends")


def count_down(work: Work, seconds: int) -> None:
    state = work.state
    work.set(magic_hour=state.magic_hour and state.magic_hour - seconds)
    if bleeding := state.bleeding:
        work.set(bleeding=Bleeding(bleeding.every, bleeding.left - seconds or bleeding.every))
        if bleeding.left == seconds:
            work.note("bleeds", hp=state.hp - 1)
            health.lose(work, 1)
