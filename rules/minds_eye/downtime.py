"""Time between games, and how long she needs to be whole."""

from dataclasses import dataclass

from rules import commands
from rules.commands import DAY
from rules.core.actions import BetweenGames
from rules.core.fields import Field, Flag, Number
from rules.minds_eye import clock, conditions, death, healing, running_gifts, scenes, traits
from rules.minds_eye.house import House
from rules.minds_eye.state import ROUND_SECONDS, Ask, State, Work
from rules.minds_eye.track import MOST_BOXES
from rules.wod import feeding, garou


@dataclass(frozen=True)
class Downtime(commands.Downtime):
    """A shifter heals by the day whatever she does, so rest is not asked."""

    into: garou.Meanwhile = "same"
    # The rules give nobody else a rate of healing, so the storyteller says what care achieves.
    care: int = 0
    pools: bool = False
    armor: bool = False
    fed: bool = False


def pass_downtime(work: Work, command: Downtime) -> None:
    def take_form() -> None:
        if not work.state.asked(Ask.RAGE_HEAL):
            garou.shift_if_able(work, command.into)

    scenes.put_last_scene_behind(work)
    running_gifts.end_with_night(work)
    traits.end_with_night(work)
    if command.care and work.state.marks and not work.state.dead:
        healing.heal(work, healing.Heal(command.care, "Care", supernatural=False))
    clock.TIME.keeping(take_form).pass_time(work, command)
    garou.end_downtime(work, command.into)
    if not work.state.dead:
        refresh = traits.Refresh(
            rage=command.pools,
            gnosis=command.pools,
            willpower=command.pools,
            stamina=command.pools,
            armor=command.armor,
            blood=command.fed,
        )
        traits.refresh(work, refresh)


def whole_in(state: State, house: House) -> int | None:
    # While she is dying or may yet Rage-Heal, the next rounds decide everything.
    if not state.marks or state.clocks_stopped or state.dying or state.asked(Ask.RAGE_HEAL):
        return 0
    # Healing a box below Mortally Wounded starts her dying.
    if state.mortally_wounded and death.past_last_box(state):
        return 0
    # Her marks will slide, perhaps far enough to fell her.
    if running_gifts.will_lose_levels(state):
        return 0
    slow = len(state.marks) if state.in_natural_form else state.marks.count("A")
    quick = len(state.marks) - slow
    if (slow and not state.mending) or (quick and not healing.regenerating(state, house)):
        return None
    by_day = slow * DAY - state.mending.seconds if state.mending else 0
    return max(by_day, quick * ROUND_SECONDS - state.into_round)


def _fields_for(state: State) -> tuple[Field, ...]:
    if state.shifter:
        return (garou.FORM_MEANWHILE,)
    label = "Levels healed" if state.vampire else "Levels healed by care"
    fed = feeding.has_fed(helpless=state.torpor or state.has(conditions.STAKED))
    return Number("care", label, 0, MOST_BOXES, blank=0), *[fed] * state.has_blood


BETWEEN_GAMES = BetweenGames(
    Downtime,
    (
        Flag("pools", "Refresh Rage, Gnosis, Willpower and traits", True),
        Flag("armor", "Refill armor"),
    ),
    _fields_for,
)
