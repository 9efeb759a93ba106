"""A state, described for the board or for its player; and the working, in words."""

from collections import Counter
from itertools import zip_longest
from typing import get_args

from rules.classic import healing, wounds
from rules.classic.state import MARK_NAMES, MARKS, Attribute, House, State
from rules.core.actions import I_WAS_HIT, Button
from rules.core.display import (
    Description,
    Level,
    Pool,
    Prompt,
    Tag,
    Tone,
    gravest_first,
    those_true,
)
from rules.core.topics import PENALTY
from rules.core.wording import Wording
from rules.parts import dice, fate, mending, stress, turns
from rules.wod import seven_levels, soaking
from rules.wod.garou import BOARD_SHIFT, SHIFT_BUTTON, nature
from rules.wod.seven_levels import LEVELS, name_of, tone_of

DEATHS = {
    wounds.WOUNDS: "was hurt past Incapacitated",
    wounds.BLED: "is bleeding, and it cannot be stemmed",
    **fate.PROPOSALS,
}

SENTENCES = {
    **dice.SENTENCES,
    **seven_levels.SENTENCES,
    **stress.SENTENCES,
    "silver": "Silver: aggravated, and no soak.",
    "critical": "Critically wounded, and out for at least an hour.",
    "scar_owed": "Earns a Battle Scar.",
    "point_owed": "Loses a point of a Physical Attribute.",
    "point_lost": "Loses a point of {attribute}.",
    "cannot_be_stemmed": "The bleeding cannot be stemmed.",
    "cared_for": "Medical attention{by_healer}.",
    "care_ends": "Medical attention ends.",
}

explain = Wording(
    SENTENCES, more_values=dice.told, staff_only=["dropped"], repeating=["regenerates", "mends"]
)


def describe(state: State, house: House, *, staff: bool, round: int | None = None) -> Description:
    clears, sheet = healing.forecast(state), state.sheet
    headline = "Critical" if state.critical else name_of(state.level)
    whole_in = clears[-1] if clears and len(clears) == len(state.marks) else None
    meaning = "You are out of action." if state.unconscious else "No dice penalty."
    description = Description(
        nature=nature(sheet.breed.title(), state.form) if state.garou else "Human",
        levels=tuple(
            Level(name, "", (MARK_NAMES.get(mark, ""),), "square checked")
            for name, mark in zip_longest(LEVELS, state.marks)
        ),
        headline="Dead" if state.dead else headline,
        tone=Tone.GONE if state.dead else tone_of(state.level),
        penalty="",
        meaning="" if state.dead else meaning,
        looks="Dead" if state.dead else "Down" if state.unconscious else name_of(state.level),
        form=state.form.title() * state.garou,
        tags=() if state.dead else _tags(state),
        pools=(Pool("stamina", "Stamina", state.stamina, sheet.stamina, column="Stamina"),),
        shift=SHIFT_BUTTON if state.garou else None,
        buttons=(I_WAS_HIT,),
        board_buttons=(*[BOARD_SHIFT] * state.garou, *turns.buttons(house)),
        prompts=_prompts(state, staff),
        reminders=() if state.dead else _reminders(state, clears),
        dead=state.dead,
        whole_in=whole_in if state.marks and not state.dead else 0,
        subjects=those_true({"death": state.dead, PENALTY: state.marks, "heal": state.marks}),
    )
    if state.fate.proposed:
        return fate.while_proposed(description, staff, "storyteller")
    return description


def _tags(state: State) -> tuple[Tag, ...]:
    tags = [Tag("out for", Tone.GRAVE, seconds=state.out_for)] if state.out_for else []
    tags += [Tag(held.name, Tone.HURT, seconds=held.seconds) for held in state.conditions]
    calm = {
        "regenerating": state.regenerates and "N" in state.marks and not state.critical,
        "under care": state.cared_for,
        "under stress": state.strained,
    }
    return gravest_first([*tags, *map(Tag, those_true(calm))])


def _purpose(check: dice.Check) -> str:
    if check.kind == soaking.SOAK:
        return f"to soak {check.amount} {MARK_NAMES[check.mark]}"
    return "Stamina to regenerate"


def questions(state: State) -> tuple[str, ...]:
    return dice.questions_among(state, _prompts(state, True))


def _prompts(state: State, staff: bool) -> tuple[Prompt, ...]:
    asked = list(dice.next_owed(state, _purpose, staff))
    for origin in dict.fromkeys(state.scars_owed):
        text = f"{'gains' if staff else 'You gain'} a Battle Scar. You can name it later."
        take = Button("Take the scar", "take_scar")
        asked.append(Prompt(f"scar:{origin}", text, (take,), owed_scar=True))
    choices = tuple(
        Button(name.title(), "lose_point", (("attribute", name),)) for name in get_args(Attribute)
    )
    for origin in dict.fromkeys(state.points_owed):
        text = (
            f"{'loses' if staff else 'You lose'} an Attribute point for being Crippled. Which one?"
        )
        asked.append(Prompt(f"point:{origin}", text, choices))
    if cause := state.fate.proposed:
        asked.append(fate.prompt(state.fate.question, DEATHS[cause]))
    return tuple(asked)


def _reminders(state: State, clears: list[int]) -> tuple[str, ...]:
    soaks = (f"{kind} {wounds.soak_pool(state, mark) or 'none'}" for kind, mark in MARKS.items())
    lost = ", ".join(f"{name.title()} −{n}" for name, n in Counter(state.points_lost).items())
    stuck = bool(state.marks) and not clears
    told = {
        mending.in_words(LEVELS, len(state.marks), clears): True,
        f"Soak dice, at difficulty 6: {', '.join(soaks)}.": True,
        "Incapacitated heals when the storyteller says so.": stuck and state.incapacitated,
        "The wound needs medical attention before it can heal.": stuck and not state.incapacitated,
        f"Lost to wounds: {lost}.": lost,
    }
    return those_true(told)
