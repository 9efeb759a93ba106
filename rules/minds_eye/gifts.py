"""Using a Gift: it is paid for, and takes effect."""

from collections import Counter
from dataclasses import dataclass, fields, replace
from typing import Literal

from rules.core.outcome import Refusal, check_range
from rules.core.powers import ALREADY_RUNNING
from rules.minds_eye import (
    armor,
    conditions,
    costs,
    extra_levels,
    healing,
    hit,
    power_figures,
    rulings,
    running_gifts,
)
from rules.minds_eye.power_figures import DEAREST, MOST, MOST_ROUNDS, NONE, PAID_IN, X_ADDS
from rules.minds_eye.state import Category, Lasts, RunningGift, State, Work
from rules.minds_eye.track import MOST_BOXES
from rules.parts import doers, turns


@dataclass(frozen=True)
class UseGift(costs.Costly):
    """With no user named, whoever it is used on pays. Most fields are those of power_figures.py."""

    verb = "use_gift"
    source: str
    healer: str = ""
    lasts: Lasts = "once"
    # The present one included.
    rounds: int = 1
    levels: int = 0
    supernatural: bool = True
    reaches_aggravated: bool = True
    healthy: int = 0
    armor: int = 0
    painless: bool = False
    traits: int = 0
    claws: int = 0
    first: bool = False
    condition: str = ""
    stops: bool = False
    damage: int = 0
    damage_type: Literal["bashing", "lethal", "aggravated"] = "lethal"
    bruised_stays: bool = False
    traits_in: Category | Literal["all"] = "physical"
    initiative: int = 0
    extra_actions: int = 0
    gives_retest: bool = False
    wins_ties: bool = False
    reminder: str = ""
    only_when: str = ""
    physical: int = 0
    social: int = 0
    mental: int = 0
    takes_action: bool = False
    x_most: int = 0
    x_paid_in: str = NONE
    x_adds: str = NONE
    test: str = NONE

    # What she chose, and how its test went.
    x: int = 0
    result: Literal["", "won", "lost"] = ""
    # Whether she has been told that it is running, if it is.
    renews: bool = True
    # It is used on someone who is not on the board, so it is only paid for.
    on_nobody: bool = False

    @property
    def by_chance(self) -> bool:
        return bool(self.result)

    @property
    def price(self) -> Counter[str]:
        return super().price + Counter(
            {self.x_paid_in: self.x} if self.x_paid_in in PAID_IN else {}
        )

    @property
    def lingers(self) -> bool:
        return self.lasts != "once" or bool(power_figures.lasting_effects(vars(self)))


def check_form(command: UseGift) -> None:
    if command.lasts == "always":
        always = f"{command.source} is always on, and needs no switching on."
        raise Refusal(always, code="no_change")
    check_range("X", command.x, 0, min(command.x_most, DEAREST))


def use(work: Work, command: UseGift) -> None:
    name = command.source
    check_form(command)
    # A correction that names its user has also said who received it.
    if command.on_nobody and not command.healer:
        command = replace(command, receives=False)
    if command.receives and not command.renews and running_gifts.is_running(work.state, name):
        again = f"{name} is running already. Using it again costs the same, and only renews it."
        raise Refusal(again, code=ALREADY_RUNNING)
    if command.pays:
        _pay(work, command)
    if command.result == "lost":
        if not command.pays:
            work.note("gift_fails", source=name, healer=command.healer)
    elif command.receives:
        if not command.pays and (command.lingers or not command.levels):
            work.note("receives_gift", source=name, healer=command.healer)
        _take_effect(work, _with_x(command))


def _pay(work: Work, command: UseGift) -> None:
    hindrance = command.hindrance if command.healer else conditions.hindrance(work.state)
    doers.require_able(work, replace(command, hindrance=hindrance))
    costs.require_within_reach(work, command, command.source)
    work.note("uses_gift", source=command.source + f", with X at {command.x}" * bool(command.x))
    conditions.warn_if_frenzied(work)
    costs.pay(work, command)
    if command.takes_action and work.state.turn:
        turns.use_action(work, f"{command.source} takes an action.")
        work.note("takes_action")
    if command.result:
        work.note("gift_test", result=command.result)
    # One that lasts shows its own, and that of a healing Gift only says when it can be used.
    if command.reminder and command.result != "lost" and not (command.lingers or command.levels):
        work.note("reminder", text=command.reminder)


def _with_x(command: UseGift) -> UseGift:
    if command.x_adds == NONE or command.x_adds not in X_ADDS:
        return command
    base = getattr(command, command.x_adds)
    return replace(command, **{command.x_adds: base + (-command.x if base < 0 else command.x)})


def _take_effect(work: Work, command: UseGift) -> None:
    name = command.source
    check_range("Levels healed", command.levels, 0, MOST_BOXES)
    if command.levels and (work.state.marks or not command.lingers):
        reach = command.supernatural, command.reaches_aggravated
        healing.clear_marks(work, healing.Heal(command.levels, name, *reach, command.healer))
    if command.condition:
        rulings.add_condition(work, rulings.AddCondition(command.condition, stops=command.stops))
    if command.lingers:
        _start(work, command)
    if command.damage:
        # No armor stands between her and a wound that she gives herself.
        blow = hit.Hit(source=name, attacker=command.healer, ignores_armor=command.pays)
        hit.hit(work, replace(blow, **{command.damage_type: command.damage}))  # type: ignore[arg-type]


def _start(work: Work, command: UseGift) -> None:
    name = command.source
    renewed = running_gifts.is_running(work.state, name)
    running_gifts.start(work, _running(work.state, command))
    if renewed:
        work.note("gift_renewed")
    else:
        turns.grant_actions(work, command.extra_actions)
    if command.armor:
        armor.wear(work, armor.WearArmor("barrier", command.armor, name))
    if command.healthy and not (renewed and running_gifts.adds_levels(work.state, name)):
        extra_levels.add(work, extra_levels.AddLevels(name, command.healthy))


def _running(state: State, command: UseGift) -> RunningGift:
    check_range("Rounds", command.rounds, 1, MOST_ROUNDS + DEAREST)
    check_range("Traits added", command.traits, -MOST - DEAREST, MOST + DEAREST)
    check_range("Damage added", command.claws, 0, hit.HEAVIEST_HIT)
    check_range("Extra actions", command.extra_actions, 0, turns.MOST_EXTRAS)
    figures = {f.name: getattr(command, f.name) for f in fields(RunningGift) if f.name != "name"}
    return replace(
        RunningGift(command.source, **figures),
        lasts="ended" if command.lasts == "once" else command.lasts,
        rounds=command.rounds if command.lasts == "rounds" else None,
        condition=rulings.condition_name(state, command.condition),
    )
