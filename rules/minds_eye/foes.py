"""What a stat block comes in wearing and wielding, and the blocks that a chronicle starts with."""

from dataclasses import replace
from typing import Any, get_args

from rules.core import codec
from rules.core.fields import Choice, Number, Text
from rules.core.foes import Foes, Suggestion, Values
from rules.core.outcome import check_range
from rules.minds_eye.armor_list import BEST_RATING
from rules.minds_eye.declaring import MOST_ADDED
from rules.minds_eye.equipment import LONGEST_NAME
from rules.minds_eye.state import Armor, Layer, State, Weapon
from rules.minds_eye.track import STANDARD_TRACK, ending_in_torpor
from rules.minds_eye.weapons import IN_HAND, SELDOM
from rules.wod.garou import BREED_FORMS, FORMS, Form

LAYERS: tuple[Layer, ...] = get_args(Layer)
BREED_FORM = "breed"

KIT = (
    Choice(
        "form", "Comes in as", ((BREED_FORM, "Breed form"), *FORMS), BREED_FORM,
        only_for=("kind", "shifter"),
    ),
    *(Number(layer, f"{layer.title()} armor", 0, BEST_RATING, blank=0) for layer in LAYERS),
    Text("in_hand", "Weapon in hand", longest=LONGEST_NAME),
    Number("in_hand_traits", "Traits that it adds", 0, MOST_ADDED, blank=0),
)  # fmt: skip


def equipped(state: State, kit: Values) -> State:
    ratings = {layer: kit.get(layer, 0) for layer in LAYERS}
    added, form = kit.get("in_hand_traits", 0), kit.get("form", BREED_FORM)
    for rating in ratings.values():
        check_range("An armor rating", rating, 0, BEST_RATING)
    check_range("A weapon’s traits", added, 0, MOST_ADDED)
    shifted: Form = form if state.shifter and form != BREED_FORM else state.form
    dressed = replace(
        state,
        form=shifted,
        armor=tuple(Armor(layer.title(), layer, n, n) for layer, n in ratings.items() if n),
        in_hand=Weapon(kit.get("in_hand") or "Weapon", added) if added else None,
    )
    return codec.build(State, dressed)


def kit_of(state: State) -> dict[str, Any]:
    """Armor from a running Gift is not hers to keep, and that on her sheet goes with it."""
    running = {gift.name for gift in state.running}
    worn = [item for item in state.armor if not (item.from_sheet or item.name in running)]
    best = {
        layer: max((item.rating for item in worn if item.layer == layer), default=0)
        for layer in LAYERS
    }
    return {
        "form": BREED_FORM if state.form == BREED_FORMS[state.sheet.breed] else state.form,
        **{str(layer): rating for layer, rating in best.items()},
        "in_hand": state.in_hand.name if state.in_hand else "",
        "in_hand_traits": state.in_hand.traits if state.in_hand else 0,
    }


_SHORT_TRACK = ("Healthy", "Bruised", "Wounded", "Incapacitated", "Mortally Wounded")
SUGGESTIONS = (
    Suggestion(
        "Hired gun",
        {"kind": "human", "trait_count": 4, "track": _SHORT_TRACK, "clothing": 1}
        | {"in_hand": "Pistol", "in_hand_traits": 2},
        ({"source": "Pistol", "lethal": 2},),
        "Runs at the first sight of a monster.",
        in_encounter=2,
    ),
    Suggestion(
        "Fomor",
        {"kind": "other", "trait_count": 7, "willpower": 2, "barrier": 1},
        ({"source": "Barbed claws", "aggravated": 1, "natural": True},),
        "Goes for whoever is nearest, and does not flee.",
        in_encounter=3,
    ),
    Suggestion(
        "Bane",
        {"kind": "other", "trait_count": 6, "willpower": 5, "track": ("Healthy",) * 6},
        ({"source": "Blight touch", "aggravated": 1, "ignores_armor": True},),
        "A spirit. Wounds do not slow it, and it is gone when its last box is marked.",
    ),
    Suggestion(
        "Young vampire",
        {"kind": "vampire", "generation": 12, "trait_count": 6, "willpower": 3}
        | {"known_gifts": ("Alacrity",), "track": ending_in_torpor(STANDARD_TRACK)},
        ({"source": "Fangs", "aggravated": 1, "natural": True},),
        "Heals with Blood once Bruised, and keeps enough to run.",
    ),
    Suggestion(
        "Black Spiral Dancer",
        {"breed": "homid", "form": "crinos", "trait_count": 8, "rage": 5, "gnosis": 3}
        | {"willpower": 4, "known_gifts": ("Razor Claws", "Resist Pain"), "never_scars": True},
        ({"source": "Tainted claws", "aggravated": 2, "natural": True},),
        "Asks for Rage-Heals as any Garou does, but stays out of the scar log.",
        minor=False,
    ),
)

FOES = Foes(KIT, equipped, kit_of, SUGGESTIONS, "Fomori and their guards", (*IN_HAND, SELDOM))
