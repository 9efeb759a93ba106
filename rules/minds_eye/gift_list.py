"""The chronicle's list of Gifts, and suggestions to start it."""

from collections.abc import Collection, Mapping
from typing import Any

from rules.core.actions import Ending, Powers, PresetList, Who, ending_by_name
from rules.core.display import counted, those_true
from rules.core.fields import Choice, Flag, Number, Text
from rules.minds_eye import costs
from rules.minds_eye.armor import BEST_RATING
from rules.minds_eye.declaring import MOST_ADDED
from rules.minds_eye.extra_levels import MOST_EXTRA_LEVELS
from rules.minds_eye.gifts import MOST_ROUNDS, EndGift, UseGift
from rules.minds_eye.hit import HEAVIEST_HIT
from rules.minds_eye.rulings import UNCONSCIOUS
from rules.minds_eye.state import State
from rules.minds_eye.track import MOST_BOXES
from rules.minds_eye.vampire import blood
from rules.minds_eye.vampire.torpor import TORPOR
from rules.parts.conditions import as_stored, ended_as

Gift = Mapping[str, Any]

LASTS = {
    "once": "At once",
    "rounds": "Some rounds",
    "scene": "The scene",
    "night": "The night",
    "ended": "Until ended",
}
NAME = Text("source", "Name", required=True, longest=40)
ON = Choice(
    "on", "Used on", (("self", "Oneself"), ("another", "Another"), ("anyone", "Anyone")), "self"
)
HEAL_FLAGS = (
    Flag("supernatural", "Supernatural", True),
    Flag("reaches_aggravated", "Heals aggravated", True),
)
EFFECTS = (
    Choice("lasts", "Lasts", tuple(LASTS.items()), "once"),
    Number(
        "rounds", "Rounds, this one included", 1, MOST_ROUNDS, blank=1, only_for=("lasts", "rounds")
    ),
    Number("levels", "Levels healed", 0, MOST_BOXES, blank=0),
    *HEAL_FLAGS,
    Number("healthy", "Healthy levels added", 0, MOST_EXTRA_LEVELS, blank=0),
    Number("armor", "Barrier armor", 0, BEST_RATING, blank=0),
    Number("traits", "Traits added", 0, MOST_ADDED, blank=0),
    Number("claws", "Damage added to teeth and claws", 0, HEAVIEST_HIT, blank=0),
    Flag("painless", "Ignores wound penalties"),
    Flag("first", "Acts first"),
    Text("condition", "Condition", longest=30),
)
END = ending_by_name("end_gift", "End what is running", EndGift, Who.OWNER)


def _lingering(gift: Gift) -> tuple[str, ...]:
    healthy, armor, traits, claws = map(gift.get, ("healthy", "armor", "traits", "claws"))
    return those_true(
        {
            f"+{healthy} Healthy": healthy,
            f"armor {armor}": armor,
            f"+{traits} traits": traits,
            f"claws +{claws}": claws,
            "no wound penalties": gift.get("painless"),
            "acts first": gift.get("first"),
        }
    )


def word(vampire: bool) -> str:
    return "Discipline" if vampire else "Gift"


def _word_among(users: Collection[State]) -> str:
    """Those who are neither go by the word of the rest."""
    return word(any(each.vampire for each in users) and not any(each.shifter for each in users))


def _instead(name: str, users: Collection[State]) -> str:
    can_buy = blood.is_celerity(name) and any(each.vampire and each.turn for each in users)
    return "For an extra action, press Celerity instead." if can_buy else ""


def only_heals(payable: Collection[Number], gift: Gift) -> bool:
    if any(gift.get(cost.name) for cost in costs.FIELDS if cost not in payable):
        return False
    return bool(gift["levels"]) and not (_lingering(gift) or gift["condition"])


def heals_for_nothing(gift: Gift) -> bool:
    """Nothing but a storyteller limits it."""
    return bool(gift.get("levels")) and not costs.in_words(gift)


def summary(gift: Gift) -> str:
    effects = [*_lingering(gift), *filter(None, [gift.get("condition")])]
    if gift.get("levels"):
        limits = {"reaches_aggravated": "not aggravated", "supernatural": "mundane"}
        effects[:0] = [f"heals {gift['levels']}", *(limits[k] for k in limits if not gift.get(k))]
    lasts = gift.get("lasts", "once")
    if lasts == "rounds":
        effects.append(counted(gift["rounds"], "round"))
    elif lasts != "once" or _lingering(gift):
        effects.append(LASTS["ended" if lasts == "once" else lasts].lower())
    return ", ".join(filter(None, [costs.in_words(gift), *effects]))


def _endings(gift: Gift) -> tuple[Ending, ...]:
    condition = as_stored(gift["condition"])
    of_condition = ended_as(condition) if condition else ()
    if gift["lasts"] == "once" and not _lingering(gift):
        return of_condition
    # Any other condition ends with its Gift.
    outlasts = condition in (UNCONSCIOUS, TORPOR)
    return Ending(END.key, gift["source"]), *(of_condition if outlasts else ())


def _completed(gift: Gift) -> Gift:
    """Format version 1 listed only healing, which was free and could go to anyone."""
    return {"on": "anyone", "lasts": "once", "levels": 0, "condition": "", **gift}


_HEALS_ALL = {"supernatural": True, "reaches_aggravated": True}
GIFTS = PresetList(
    "gifts",
    "Gifts and Disciplines",
    (NAME, *costs.FIELDS, ON, *EFFECTS),
    (
        {"source": "Mother’s Touch", "gnosis": 1, "on": "another", "levels": 1, **_HEALS_ALL},
        {"source": "Medical care", "levels": 1},
        {"source": "Resist Pain", "willpower": 1, "on": "self", "lasts": "scene", "painless": True},
        {"source": "Razor Claws", "rage": 1, "on": "self", "lasts": "scene", "claws": 1},
        {"source": "Luna’s Armor", "gnosis": 1, "on": "self", "lasts": "scene", "healthy": 2},
        {"source": "Spirit of the Fray", "on": "self", "lasts": "ended", "first": True},
    ),
    summary,
    _completed,
)
POWERS = Powers(_word_among, GIFTS, UseGift, costs.asked_of, heals_for_nothing, _instead, _endings)
