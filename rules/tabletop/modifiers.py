"""What raises or lowers her pools, each with its cause."""

from dataclasses import replace

from rules.tabletop import shapes
from rules.tabletop.state import House, Modifier, State, Work

ALL, GNOSIS, RAGE_ROLLS, FRENZY, MEDITATION = "all", "gnosis", "rage", "frenzy", "meditation"
TARGETS = {
    ALL: "{} to all dice pools",
    "dexterity": "{} to Dexterity pools",
    "dexterity_intelligence": "{} to Dexterity and Intelligence pools",
    "dexterity_abilities": "{} to Dexterity and Ability pools",
    "perception": "{} to Perception pools",
    "appearance": "{} Appearance",
    RAGE_ROLLS: "{} to the difficulty of Rage rolls",
    FRENZY: "Frenzy at three successes on a Rage roll",
    GNOSIS: "{} Gnosis",
    MEDITATION: "Meditation regains up to 2 Gnosis an hour",
}
FORM_STAMINA = {"homid": 0, "glabro": 2, "crinos": 3, "hispo": 3, "lupus": 2}
BULLETS_TO_AN_OBJECT = 5
# For each level, from Bruised down.
DICE_LOST = (0, 1, 1, 2, 2, 5, 0)
# True of every roll that Scarbook asks for.
NO_WOUND_PENALTY = "Wounds take no dice from this roll."


def own_silver(state: State) -> int:
    silver = state.silver
    return silver.bullets // BULLETS_TO_AN_OBJECT + silver.klaives + 2 * silver.grand_klaives


def in_force(state: State) -> list[Modifier]:
    """The stored ones, and those that follow from the rest of her state."""
    following = [
        ("poison", ALL, -1 if state.poisons and _feels_poison(state) else 0),
        ("burns", "appearance", -state.burn_scars),
        ("burn scars", "appearance", -state.lasting_burns),
        ("silver carried", GNOSIS, -own_silver(state) if state.garou else 0),
        ("the pack’s silver", GNOSIS, -state.pack_silver if state.garou else 0),
    ]
    dormant = state.mundane if state.regenerates else ()
    stored = (each for each in state.modifiers if each.cause not in dormant)
    derived = (Modifier(cause, target, amount) for cause, target, amount in following if amount)
    return [*stored, *derived]


def _feels_poison(state: State) -> bool:
    lethal = state.wounds.count("L")
    return any((each.strong and each.left) or lethal > each.older_marks for each in state.poisons)


def total(state: State, target: str) -> int:
    return sum(each.amount for each in in_force(state) if each.target == target)


def wound_penalty(state: State) -> int:
    return DICE_LOST[state.level] if state.wounds else 0


def pool(state: State, rating: int) -> int:
    """Wounds take nothing from the rolls that Scarbook asks for. Drugs and poison do."""
    return max(rating + total(state, ALL), 0)


def stamina(state: State, house: House) -> int:
    bonus = FORM_STAMINA[state.form] if state.garou and house.forms_add_stamina else 0
    return shapes.present(state).stamina + bonus


def in_words(target: str, amount: int) -> str:
    if not amount and "{}" in TARGETS[target]:
        return "No effect yet"
    return TARGETS[target].format(f"{amount:+}".replace("-", "−"))


def put(work: Work, modifier: Modifier) -> None:
    """It replaces one of the same cause and target. One with no time at all never starts."""
    if modifier.seconds is not None and modifier.seconds <= 0:
        return
    same = modifier.cause, modifier.target
    others = (each for each in work.state.modifiers if (each.cause, each.target) != same)
    work.set(modifiers=(*others, modifier))
    work.note(
        "modifier",
        cause=modifier.cause,
        target=modifier.target,
        amount=modifier.amount,
        seconds=modifier.seconds or 0,
    )


def remove(work: Work, cause: str) -> None:
    work.set(modifiers=tuple(each for each in work.state.modifiers if each.cause != cause))


def count_down(work: Work, seconds: int) -> None:
    if not work.state.modifiers:
        return
    later = [replace(m, seconds=m.seconds and m.seconds - seconds) for m in work.state.modifiers]
    work.set(modifiers=tuple(each for each in later if each.seconds != 0))
    for ended in (each for each in later if each.seconds == 0):
        work.note("modifier_ends", cause=ended.cause, target=ended.target, amount=ended.amount)
