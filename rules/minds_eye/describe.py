"""A state, described for the board or for its player."""

from functools import lru_cache
from itertools import groupby, zip_longest

from rules.commands import DAY
from rules.core.display import (
    Description,
    Level,
    Protection,
    Tag,
    Tone,
    deadline,
    gravest_first,
    roughly,
    those_true,
    wounds_in_words,
)
from rules.core.topics import PENALTY
from rules.minds_eye import (
    actions,
    always_on,
    armor,
    clock,
    conditions,
    describe_sheet,
    downtime,
    healing,
    known_powers,
    scars,
    trait_lists,
)
from rules.minds_eye.house import House
from rules.minds_eye.prompts import prompts
from rules.minds_eye.state import ROUND_SECONDS, Ask, Condition, RunningGift, State
from rules.minds_eye.track import MARK_NAMES, Severity, severity_named
from rules.parts import fate
from rules.wod import garou

TONES = (Tone.CALM, Tone.SORE, Tone.HURT, Tone.GRAVE, Tone.GRAVE)
LEVEL_PENALTIES = {
    Severity.BRUISED: "1 trait down",
    Severity.WOUNDED: "lose ties",
    Severity.INCAPACITATED: "out 10 minutes",
    Severity.MORTALLY_WOUNDED: "dying",
}
CONDITION_MEANINGS = {
    conditions.FRENZY: "You are in frenzy.",
    conditions.FOX_FRENZY: "You are in a fox frenzy, and must flee.",
    conditions.ROTSCHRECK: "You are in Rötschreck, and must flee.",
    conditions.STAKED: "You are staked, and cannot act.",
    conditions.STAGGERED: "You are staggered, and cannot act.",
    conditions.SHOCK: "You are in shock, and cannot act this scene.",
    conditions.OUT_OF_ACTION: "You are out of action.",
}
VAMPIRE_MEANINGS = {
    **CONDITION_MEANINGS,
    conditions.STAKED: "You are staked, and cannot act or spend Blood.",
    conditions.SUNLIGHT: "Sunlight burns you at the end of each round.",
}
ALARMS = {conditions.FRENZY: "Berserk frenzy", conditions.FOX_FRENZY: "Fox frenzy"}
VAMPIRE_ALARMS = {
    conditions.FRENZY: "Frenzy",
    conditions.ROTSCHRECK: "Rötschreck",
    conditions.SUNLIGHT: "In sunlight",
    conditions.STAKED: "Staked",
}
GIFT_ENDS = {"scene": "for the scene", "night": "for the night"}
NO_STAMINA = "You have no Stamina trait in any form, and so cannot pay for a Rage-Heal."


def describe(state: State, house: House, *, staff: bool, round: int | None = None) -> Description:
    """`round` is her scene's present round, by which deadlines are named."""
    headline, penalty, meaning = _standing(state, house, round)
    counting = armor.counting(state, house)
    lacks_stamina = trait_lists.lacks_stamina(state, house)
    description = Description(
        nature=_nature(state),
        levels=_levels(state.boxes, state.marks),
        headline=headline,
        tone=Tone.GONE if state.dead else TONES[state.severity],
        penalty=penalty,
        meaning=meaning,
        looks="Dead" if state.dead else "Down" if state.unconscious else state.level,
        form=state.form.title() * state.shifter,
        tags=() if state.dead else _tags(state, house, round),
        always=() if state.dead else always_on.reminders(state, house),
        pools=describe_sheet.all_pools(state, house),
        bids=describe_sheet.bids(state, house),
        retests=describe_sheet.retests(state),
        armor=tuple(
            Protection(item.layer, item.name, item.left, item.rating, item in counting)
            for item in armor.worn(state, house)
        ),
        shift=garou.SHIFT_BUTTON if state.shifter else None,
        buttons=actions.buttons(state, house),
        board_buttons=actions.board_buttons(state, house),
        prompts=prompts(state, house, staff, round),
        reminders=(*_reminders(state), *[NO_STAMINA] * lacks_stamina),
        banners=() if state.dead else _banners(state),
        powers=known_powers.names(state.sheet.known_gifts),
        running=tuple(gift.name for gift in state.running),
        dying=state.dying is not None,
        dead=state.dead,
        counts_rounds=clock.counts_rounds(state),
        whole_in=downtime.whole_in(state, house),
        subjects=_subjects(state),
        can_scar=state.can_scar,
    )
    if state.asked(Ask.DEATH):
        death = "Final Death" if state.vampire else "Death"
        return fate.while_proposed(description, staff, "storyteller", death)
    return description


def _meanings(state: State) -> dict[str, str]:
    return VAMPIRE_MEANINGS if state.vampire else CONDITION_MEANINGS


def _meaning(held: Condition, state: State) -> str:
    return _meanings(state).get(held.name, f"You cannot act: {held.name}." * held.stops)


def _subjects(state: State) -> tuple[str, ...]:
    applies = {
        "death": state.dying or state.dead or state.has(conditions.OUT_OF_ACTION),
        "torpor": state.vampire and (state.torpor or state.incapacitated),
        "banes": state.vampire and any(map(state.has, (conditions.SUNLIGHT, conditions.STAKED))),
        "frenzy": any(map(state.has, conditions.FRENZIES)),
        "pain_test": state.has(conditions.STAGGERED) or state.has(conditions.SHOCK),
        PENALTY: state.marks,
        "heal_with_blood": state.vampire and state.marks,
        "use_gift": state.running,
    }
    return those_true(applies)


def _banners(state: State) -> tuple[Tag, ...]:
    labels = VAMPIRE_ALARMS if state.vampire else ALARMS
    return tuple(Tag(label, Tone.GRAVE) for name, label in labels.items() if state.has(name))


def _nature(state: State) -> str:
    sheet = state.sheet
    if state.shifter:
        return garou.nature(sheet.breed_name or sheet.breed.title(), state.form)
    if state.vampire:
        return f"Vampire, generation {sheet.generation}" if sheet.generation else "Vampire"
    if sheet.kind == "other":
        return "Minor NPC" if sheet.minor else "Creature"
    return sheet.kind.title()


@lru_cache(maxsize=1024)
def _levels(track: tuple[str, ...], marks: str) -> tuple[Level, ...]:
    levels = []
    for name, boxes in groupby(zip_longest(track, marks), key=lambda box: box[0]):
        penalty = LEVEL_PENALTIES.get(severity_named(name) or Severity.HEALTHY, "")
        levels.append(Level(name, penalty, tuple(MARK_NAMES.get(mark, "") for _, mark in boxes)))
    return tuple(levels)


def _standing(state: State, house: House, round: int | None) -> tuple[str, str, str]:
    """The headline, the penalty in brief, and what it all means for her."""
    if state.dead:
        return "Final Death" if state.vampire else "Dead", "", ""
    if state.torpor:
        return "Torpor", "", "You are in torpor until a storyteller rouses you."
    if state.dying:
        return (
            "Dying",
            "",
            f"You will die unless you are healed by the {deadline(state.dying, round)}.",
        )
    if state.unconscious:
        if state.mortally_wounded:
            return state.level, "", "You are unconscious until your last wound is healed."
        if state.vampire:
            return state.level, "", "You are down for ten minutes. You can still heal with Blood."
        return state.level, "", "You are unconscious for ten minutes, or until you are healed."

    penalties = conditions.penalties(state, house)
    if penalties.loses_challenges:
        penalty, meaning = "loses all", "You lose every challenge."
    elif penalties.loses_ties:
        penalty, meaning = "loses ties", "You lose all ties, and are one trait down."
        meaning += " You bid two traits to start a challenge." * house.wounded_bid_two
    elif penalties.traits_down:
        penalty, meaning = "1 trait down", "You are one trait down."
    else:
        wounds = wounds_in_words(_levels(state.boxes, state.marks))
        penalty, meaning = "", f"{wounds}, no penalty." if state.marks else "No wounds."
    extra = [_meaning(held, state) for held in state.conditions]
    return state.level, penalty, " ".join(filter(None, [*extra, meaning]))


def _tags(state: State, house: House, round: int | None) -> tuple[Tag, ...]:
    tags = []
    if state.dying:
        tags.append(Tag("", Tone.GRAVE, f"until {deadline(state.dying, round)}", fatal=True))
    elif state.out_for is not None and not state.mortally_wounded:
        tags.append(Tag("wakes in", Tone.GRAVE, seconds=state.out_for, then="wakes"))
    elif state.mortally_wounded and not state.asked(Ask.LAST_BOX):
        tags.append(Tag("stable"))
    for held in state.conditions:
        until = f"until {deadline(held.rounds, round)}" if held.rounds else ""
        tone = Tone.GRAVE if _meaning(held, state) else Tone.CALM
        burns = state.vampire and held.name == conditions.SUNLIGHT
        tags.append(Tag(held.name, tone, until, fatal=burns))
    for call in scars.pending(state):
        if call.rounds and not call.mortal:
            tags.append(Tag("scar due", Tone.SORE, f"at {deadline(call.rounds, round)}"))
        elif call.mortal and not state.dying:
            tags.append(Tag("scar due after the fight", Tone.SORE))
    tags += [
        _running(gift, state, round)._replace(reminder=gift.reminder) for gift in state.running
    ]
    running = [gift.name for gift in state.running]
    tags += [Tag(f"{gift.name} +{gift.levels}") for gift in state.gifts if gift.name not in running]
    if healing.regenerating(state, house):
        tags.append(Tag("regenerating"))
    elif state.in_natural_form and state.marks and not state.unconscious:
        tags.append(Tag("not regenerating"))
    return gravest_first(tags)


def _running(gift: RunningGift, state: State, round: int | None) -> Tag:
    if not gift.rounds:
        return Tag(gift.name, until=GIFT_ENDS.get(gift.lasts, ""))
    if state.in_fight:
        return Tag(gift.name, until=f"until {deadline(gift.rounds, round)}")
    # Between fights nobody counts rounds, and the clock takes it away.
    seconds = gift.rounds * ROUND_SECONDS - state.into_round
    return Tag(gift.name, seconds=seconds, then=f"loses {gift.name}")


def _blood_reminders(state: State) -> tuple[str, ...]:
    most, wait = state.sheet.most_blood_a_round, roughly(state.aggravated_wait)
    return those_true(
        {
            f"Blood spent this round: {state.blood_this_round} of {most}.": state.in_fight and most,
            f"You can heal another aggravated wound in {wait}.": state.aggravated_wait,
        }
    )


def _reminders(state: State) -> tuple[str, ...]:
    if state.dead:
        return ()
    if state.human:
        return ("As a human, you cannot soak lethal or aggravated damage.",)
    if state.vampire:
        return _blood_reminders(state)
    if state.mending:
        left = roughly(DAY - state.mending.seconds)
        return (f"One {MARK_NAMES[state.mending.mark]} wound heals in {left}.",)
    return ()
