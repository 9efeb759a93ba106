"""A state, described for the board or for its player."""

from functools import lru_cache
from itertools import groupby, zip_longest

from rules.commands import DAY
from rules.core.actions import I_WAS_HIT
from rules.core.display import (
    Description,
    Level,
    Pool,
    Protection,
    Tag,
    Tone,
    counted,
    gravest_first,
    those_true,
)
from rules.core.topics import PENALTY
from rules.parts import dice, fate, mending, pools
from rules.parts.turns import EXTRA_ACTION
from rules.tabletop import (
    actions,
    clock,
    going_down,
    modifiers,
    recovery,
    regeneration,
    shapes,
    soak,
    waking,
)
from rules.tabletop.hazards import breath as breathing
from rules.tabletop.prompts import prompts
from rules.tabletop.state import MARK_NAMES, House, State
from rules.wod.garou import SHIFT_BUTTON, nature
from rules.wod.seven_levels import INCAPACITATED, LEVELS, TURN_SECONDS, UNHURT, name_of, tone_of

# For each level, from Bruised down.
MOVEMENT = (
    "",
    "",
    "You run at half speed.",
    "You cannot run, or both move and attack.",
    "You can only stagger, three yards a turn.",
    "You can only crawl, one yard a turn.",
    "You cannot move.",
)
IN_BRIEF = ("", "−1", "−1, half speed", "−2, no running", "−2, stagger", "−5, crawl", "")
MANY_SILVER_OBJECTS = 5


def describe(state: State, house: House, *, staff: bool, round: int | None = None) -> Description:
    clears = recovery.forecast(state)
    whole_in, alive = clock.whole_in(state, clears), not state.dead
    penalty, meaning = _standing(state) if alive else ("", "")
    forecast = mending.in_words(state.boxes, len(state.wounds), clears) if whole_in != 0 else ""
    buys_actions = bool(state.garou and state.turn)
    description = Description(
        nature=_nature(state),
        levels=_levels(state.boxes, state.marks),
        headline="Dead" if state.dead else "Torpor" if state.torpor else name_of(state.level),
        tone=Tone.GONE if state.dead else Tone.GRAVE if state.unconscious else tone_of(state.level),
        penalty=penalty,
        meaning=meaning,
        looks="Dead" if state.dead else "Down" if state.unconscious else name_of(state.level),
        form=state.form.title() if state.garou else state.shape or "",
        tags=_tags(state) if alive else (),
        modifiers=_modifiers(state) if alive else (),
        pools=_pools(state),
        armor=_armor(state.sheet.armor),
        shift=SHIFT_BUTTON if shapes.can_shift(state) else None,
        buttons=(I_WAS_HIT, *[EXTRA_ACTION] * buys_actions),
        board_buttons=actions.board_buttons(state, house),
        prompts=prompts(state, house, staff, round),
        reminders=tuple(filter(None, [forecast, *_reminders(state, house)])) if alive else (),
        dying=alive and _dying(state),
        dead=state.dead,
        counts_rounds=clock.counts_turns(state),
        whole_in=whole_in,
        subjects=_subjects(state),
    )
    if state.fate.proposed:
        return fate.while_proposed(description, staff, "storyteller")
    return description


def _subjects(state: State) -> tuple[str, ...]:
    applies = {
        "rage": state.offer,
        "breath": state.breath,
        "burns": state.burns,
        "waking": state.knockout,
        "death": state.incapacitated or state.torpor or state.dead,
        PENALTY: state.wounds or modifiers.in_force(state),
        "envenom": state.poisons or state.disease,
        "regeneration" if state.regenerates else "heal": state.wounds,
    }
    return those_true(applies)


def _dying(state: State) -> bool:
    drowns = breathing.waits_on_turn(state) and state.incapacitated
    return drowns or bool(state.offer and state.offer.doomed)


def _nature(state: State) -> str:
    sheet = state.sheet
    if state.garou:
        return nature(sheet.breed.title(), state.form)
    if state.shape:
        return f"Creature, {state.shape}"
    return "Creature" if sheet.kind == "other" else sheet.kind.title()


@lru_cache(maxsize=1024)
def _levels(track: tuple[str, ...], marks: str) -> tuple[Level, ...]:
    return tuple(
        Level(
            name,
            IN_BRIEF[LEVELS.index(name)],
            tuple(MARK_NAMES.get(mark, "") for _, mark in boxes),
            "square starred",
        )
        for name, boxes in groupby(zip_longest(track, marks), key=lambda box: box[0])
    )


def _standing(state: State) -> tuple[str, str]:
    """The penalty in brief, and what it all means for her."""
    if state.torpor:
        return "", "You are in torpor. You can do nothing, not even spend blood."
    if state.unconscious:
        return "unconscious", "You are unconscious."
    by_wounds = modifiers.wound_penalty(state)
    lost = by_wounds - modifiers.total(state, modifiers.ALL)
    penalty = f"−{dice.dice(lost)}" if lost else ""
    share = f", {by_wounds} of them from wounds" if 0 < by_wounds < lost else ""
    movement = MOVEMENT[state.level] if state.level != UNHURT else ""
    if state.level == INCAPACITATED and not state.offer:
        movement = "You are awake, and can act."
    told = f"{penalty} to every dice pool{share}." if lost else "No dice penalty."
    return penalty, movement if state.offer else f"{told} {movement}".strip()


def _tags(state: State) -> tuple[Tag, ...]:
    grave = [f"{burn.kind} {burn.levels} a turn" for burn in state.burns]
    grave += ["touching silver"] * state.touching_silver
    grave += ["poisoned"] * any(each.left for each in state.poisons)
    harms = [Tag(text, Tone.GRAVE, fatal=True) for text in grave]
    # Breath that is still held does no harm yet.
    tags = [*_breath(state), *harms] if state.drowning else [*harms, *_breath(state)]
    if recovery.festers(state):
        left = DAY - state.festering
        tags.append(Tag("worsens in", Tone.GRAVE, seconds=left, then="worsens", fatal=True))
    tags += [Tag(held.name, Tone.HURT, seconds=held.seconds) for held in state.conditions]
    if state.disease:
        tags.append(Tag("diseased", Tone.HURT, seconds=state.disease if state.at_rest else None))
    if state.winded:
        tags.append(Tag("must rest", Tone.SORE, seconds=state.winded if state.at_rest else None))
    causes = dict.fromkeys(
        each.cause for each in state.modifiers if each.target != modifiers.GNOSIS
    )
    tags += [Tag(cause, Tone.SORE) for cause in causes]
    calm = {
        "regenerating": regeneration.within_reach(state) and not state.offer,
        "asleep": state.asleep,
        "under stress": state.strained,
        recovery.CARE[state.care].lower(): state.care != "untreated",
    }
    return gravest_first([*tags, *map(Tag, those_true(calm))])


def _breath(state: State) -> list[Tag]:
    breath = state.breath
    if breath is None:
        return []
    if breath.left and breath.in_turns:
        turns = counted(-(-breath.left // TURN_SECONDS), "turn")
        return [Tag("breath for", Tone.HURT, turns, fatal=True)]
    if breath.left:
        return [
            Tag("breath", Tone.HURT, seconds=breath.left, then="runs out of breath", fatal=True)
        ]
    if not breathing.waits_on_turn(state):
        return [Tag("stable under water", Tone.HURT)]
    if breath.dies_in:
        return [Tag("drowns in", Tone.GRAVE, counted(breath.dies_in, "turn"), fatal=True)]
    return [Tag("drowning", Tone.GRAVE, fatal=True)]


def _modifiers(state: State) -> tuple[Tag, ...]:
    return tuple(
        Tag(f"{modifiers.in_words(m.target, m.amount)} ({m.cause})", seconds=m.seconds)
        for m in modifiers.in_force(state)
    )


def _pools(state: State) -> tuple[Pool, ...]:
    sheet = state.sheet
    found = pools.shown(state)
    if state.garou:
        gnosis = max(sheet.gnosis + modifiers.total(state, modifiers.GNOSIS), 0)
        found.append(Pool("gnosis", "Gnosis", gnosis, sheet.gnosis))
    return tuple(found)


def _armor(rating: int) -> tuple[Protection, ...]:
    return (Protection("armor", "Armor dice", rating, rating, counts=True),) if rating else ()


def _reminders(state: State, house: House) -> tuple[str, ...]:
    soaks = (
        f"{kind} {soak.pool(state, house, mark, state.sheet.armor) or 'none'}"
        for kind, mark in soak.MARKS.items()
    )
    by_chart = state.wounds and not (state.regenerates or state.vampire)
    stuck = by_chart and recovery.seconds_to_heal(state, state.wounds) is None
    constant = stuck and recovery.care_needed(state, state.wounds) == "constant"
    carried = modifiers.own_silver(state) >= MANY_SILVER_OBJECTS or state.pack_silver
    told = {
        f"Soak dice, at difficulty 6: {', '.join(soaks)}.": True,
        f"Waking roll: {waking.check(state, house)}.": state.knockout,
        "The Rage roll to remain active is used for this scene.": going_down.has_raged(state),
        f"The wound needs {'constant care' if constant else 'treatment'} to heal.": stuck,
        "Until then, sight or hearing may suffer.": stuck and state.wounds.endswith("B"),
        "Radiation damage takes twice as long to heal.": "R" in state.wounds,
        "A vampire heals when the storyteller enters it.": state.vampire and state.wounds,
        "So much silver may cost the pack Honor or Wisdom.": state.garou and carried,
    }
    return those_true(told)
