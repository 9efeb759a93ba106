"""A state, described for the board or for its player."""

from rules.core.actions import Button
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
from rules.hit_points import actions, clock, grapple, health, knockout, treatment
from rules.hit_points.bleeding import seconds_for_each_hp
from rules.hit_points.state import DEAD_AT, GRAPPLED, IMPAIRED, House, State, Wound
from rules.hit_points.wording import signed
from rules.parts import fate

DEATHS = {
    health.WOUNDS: f"is at {signed(DEAD_AT)} HP or below",
    health.MAGIC_HOUR: "had no surgery within the magic hour",
    health.CRITICAL: "took a critical hit, which only magic can avert",
    **fate.PROPOSALS,
}


def describe(state: State, house: House, *, staff: bool, round: int | None = None) -> Description:
    sheet, down = state.sheet, state.unconscious
    badly_hurt = 2 * state.hp <= sheet.max_hp
    tone = Tone.HURT if badly_hurt else Tone.SORE if state.lost else Tone.CALM
    looks = "Badly hurt" if badly_hurt else "Hurt" if state.lost else "Unhurt"
    description = Description(
        nature="Minor NPC" if sheet.minor else f"Level {sheet.level}, {sheet.type} type",
        levels=_levels(state),
        headline="Dead" if state.dead else f"{signed(state.hp)} HP",
        tone=Tone.GONE if state.dead else Tone.GRAVE if down else tone,
        penalty="unconscious" if down and not state.dead else "",
        meaning="" if state.dead else _meaning(state),
        looks="Dead" if state.dead else "Down" if down else looks,
        tags=() if state.dead else _tags(state),
        pools=(Pool("hp", "HP", state.hp, sheet.max_hp), _grapple(state)),
        buttons=actions.BUTTONS,
        prompts=_prompts(state) if staff and not state.dead else (),
        reminders=() if state.dead else _reminders(state, house),
        dying=bool(state.magic_hour or (state.bleeding and state.hp <= 0)),
        dead=state.dead,
        whole_in=clock.whole_in(state),
        subjects=_subjects(state),
    )
    if state.fate.proposed:
        return fate.while_proposed(description, staff, "referee")
    return description


def _subjects(state: State) -> tuple[str, ...]:
    applies = {
        "death": state.magic_hour or state.dead,
        "knockout": state.out_for or state.has(GRAPPLED),
        PENALTY: state.lost or state.conditions,
        "treat": state.lost,
    }
    return those_true(applies)


def _grapple(state: State) -> Pool:
    note = "" if grapple.can_grapple(state) else "cannot"
    return Pool("grapple", "Grapple", grapple.score(state) or None, None, note, column="Grapple")


def _levels(state: State) -> tuple[Level, ...]:
    def boxes(count: int, lost: int) -> tuple[str, ...]:
        return tuple("lost" if box < lost else "" for box in range(count))

    return (
        Level("Hit points", "unconscious at 0", boxes(state.sheet.max_hp, state.lost)),
        Level("Below zero", f"dead at {signed(DEAD_AT)}", boxes(-DEAD_AT, -state.hp), "square"),
    )


def _meaning(state: State) -> str:
    told = {
        "You are unconscious.": state.unconscious,
        "You are losing blood.": state.bleeding,
        "You will die unless you get surgery in time.": state.magic_hour,
        "Your movement and skills are impaired.": state.has(IMPAIRED),
    }
    return " ".join(those_true(told)) or ("You are hurt." if state.lost else "You are unhurt.")


def _tags(state: State) -> tuple[Tag, ...]:
    tags = []
    if hour := state.magic_hour:
        then = "dies without surgery"
        tags.append(Tag("magic hour", Tone.GRAVE, seconds=hour, then=then, fatal=True))
    if bleeding := state.bleeding:
        last = state.hp - 1 <= DEAD_AT
        then = "bleeds to death" if last else f"drops to {signed(state.hp - 1)} HP"
        tags.append(Tag("bleeding", Tone.GRAVE, seconds=bleeding.left, then=then, fatal=True))
        if last:
            # Each now counts down to a death, so the sooner leads.
            tags.sort(key=lambda tag: tag.seconds or 0)
    if state.out_for:
        tags.append(Tag("wakes in", Tone.GRAVE, seconds=state.out_for, then="wakes"))
    if state.lost and not tags:
        tags.append(Tag("stable"))
    for held in state.conditions:
        then = f"is no longer {held.name}" if held.name == GRAPPLED else ""
        tags.append(Tag(held.name, Tone.HURT, seconds=held.seconds, then=then))
    return gravest_first(tags)


def questions(state: State) -> tuple[str, ...]:
    return () if state.dead else tuple(prompt.id for prompt in _prompts(state))


def _prompts(state: State) -> tuple[Prompt, ...]:
    buttons = (Button("It helps", "aid_helps", primary=True), Button("It does not", "aid_fails"))
    asked = [
        Prompt(
            treatment.question_of(wound),
            f"had First Aid ({wound.label}). Does it heal any HP?",
            buttons,
        )
        for wound in state.wounds
        if wound.first_aid == "asked"
    ]
    if cause := state.fate.proposed:
        asked.append(fate.prompt(state.fate.question, DEATHS[cause]))
    return tuple(asked)


def _reminders(state: State, house: House) -> tuple[str, ...]:
    wounds = (f"{wound.label}: {_care_of(wound, state, house)}." for wound in state.wounds)
    may_try = f"You may try a knockout. {knockout.NEEDS}"
    on_knockouts = [] if health.hindrance(state) else [knockout.why_not_by(state.sheet) or may_try]
    return (*wounds, *on_knockouts)


def _care_of(wound: Wound, state: State, house: House) -> str:
    bleeds = state.bleeding and seconds_for_each_hp(wound, house)
    told = {
        "bleeding slowly" if wound.staunched else "bleeding": bleeds,
        "staunched": wound.staunched and not (bleeds or wound.first_aid),
        "First Aid given": wound.first_aid,
        "needs surgery": wound.open_and_vital,
        "closed": wound.closed,
    }
    return ", ".join(those_true(told)) or "untreated"
