"""How Gifts and Disciplines are offered on the screens."""

from dataclasses import replace

from rules.core.actions import Button, Ending, Who, ending_by_name
from rules.core.fields import Choice, Field, Number
from rules.core.powers import Powers
from rules.core.presets import Item
from rules.minds_eye import always_on, costs, power_figures, power_lists
from rules.minds_eye.gifts import UseGift
from rules.minds_eye.house import House
from rules.minds_eye.power_figures import PAID_IN, X_ADDS
from rules.minds_eye.rulings import UNCONSCIOUS
from rules.minds_eye.running_gifts import EndGift
from rules.minds_eye.state import CATEGORIES
from rules.minds_eye.vampire import celerity
from rules.minds_eye.vampire.torpor import TORPOR
from rules.parts.conditions import as_stored, ended_as

END = ending_by_name("end_gift", "End what is running", EndGift, Who.OWNER)


def only_heals(payable: tuple[Number, ...], power: Item) -> bool:
    """So that Heal can do all that it does, and charge all that it costs."""
    others = {cost.name for cost in power_figures.POOL_COSTS if cost not in payable}
    others |= {*CATEGORIES, "takes_action", "x_most", "damage", "condition"}
    if not power["levels"] or any(map(power.get, others)):
        return False
    return not (power_figures.has_test(power) or power_figures.lasting_effects(power))


def _heals_for_nothing(power: Item) -> bool:
    """Nothing but a storyteller limits it."""
    return bool(power.get("levels")) and not any(map(power.get, PAID_IN))


def _asks(power: Item) -> tuple[Field, ...]:
    asked: list[Field] = []
    if most := power.get("x_most"):
        paid_in, adds = power.get("x_paid_in"), power.get("x_adds", power_figures.NONE)
        label = f"X, in {PAID_IN[paid_in]}" if paid_in in PAID_IN else "X"
        point = X_ADDS[adds]
        each = f"Each adds {point[0].lower()}{point[1:]}." if adds != power_figures.NONE else ""
        asked.append(Number("x", label, 0, most, initial=0, blank=0, help=each))
    if test := power_figures.test_in_words(power):
        asked.append(Choice("result", test, (("won", "Won"), ("lost", "Lost")), quick=True))
    return tuple(asked)


def _own_button(power: Item, house: House) -> Button | None:
    hint = f"{house.celerity_blood} Blood, all your levels, 1 round"
    return replace(celerity.BUTTON, hint=hint) if celerity.is_a_level(power) else None


def _endings(power: Item) -> tuple[Ending, ...]:
    condition = as_stored(power["condition"])
    of_condition = ended_as(condition) if condition else ()
    if power["lasts"] == "once" and not power_figures.lasting_effects(power):
        return of_condition
    # Any other condition ends with its Gift.
    outlasts = condition in (UNCONSCIOUS, TORPOR)
    return Ending(END.key, power["source"]), *(of_condition if outlasts else ())


POWERS = Powers(
    word=power_lists.word_among,
    menu=lambda users: f"{power_lists.word_among(users)}s and armor",
    group="Armor and effects",
    lists=(power_lists.GIFTS, power_lists.DISCIPLINES),
    lists_for=power_lists.lists_for,
    command=UseGift,
    asks=_asks,
    price=power_figures.price,
    effects=power_figures.effects_in_words,
    test_in_words=power_figures.test_in_words,
    cost=costs.asked_of,
    needs_approval=_heals_for_nothing,
    is_always_on=always_on.is_always_on,
    own_button=_own_button,
    endings=_endings,
)
