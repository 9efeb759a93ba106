"""The figures of a Gift or a Discipline: their fields, and how they read."""

from rules.core.display import counted, those_true
from rules.core.fields import Choice, Field, Flag, Number, Text, in_section, options
from rules.core.outcome import Refusal
from rules.core.presets import Item
from rules.minds_eye.armor_list import BEST_RATING
from rules.minds_eye.extra_levels import MOST_EXTRA_LEVELS
from rules.minds_eye.hit import HEAVIEST_HIT
from rules.minds_eye.state import CATEGORIES, POOLS, has_blood
from rules.minds_eye.track import MARK_NAMES, MOST_BOXES
from rules.parts.conditions import LONGEST_NAME
from rules.parts.turns import MOST_EXTRAS

DEAREST = 20
MOST = 30
MOST_ROUNDS = 99
NONE = "none"
LASTS = {
    "once": "At once",
    "rounds": "Some rounds",
    "scene": "The scene",
    "night": "The night",
    "ended": "Until ended",
    "always": "Always",
}
X_ADDS = {
    NONE: "Nothing that Scarbook applies",
    "rounds": "A round",
    "healthy": "A Healthy level",
    "levels": "A level healed",
    "damage": "A level of damage",
    "traits": "A trait, up or down",
}
PAID_IN = {pool: pool.title() for pool in POOLS} | {c: f"{c.title()} traits" for c in CATEGORIES}
TESTS = (NONE, *CATEGORIES, "rage", "gnosis", "willpower", "simple")

NAME = Text("source", "Name", required=True, longest=80)
POOL_COSTS = tuple(
    Number(
        pool, f"{pool.title()} cost", 0, DEAREST, blank=0,
        only_with=has_blood if pool == "blood" else None,
    )
    for pool in POOLS
)  # fmt: skip
TRAIT_COSTS = tuple(Number(c, f"{c.title()} traits", 0, DEAREST, blank=0) for c in CATEGORIES)
ON = Choice(
    "on",
    "Used on",
    (
        ("self", "Oneself, or a thing"),
        ("another", "Another"),
        ("anyone", "Oneself or another"),
        ("several", "Several, for one cost"),
    ),
    "self",
)
HEAL_FLAGS = (
    Flag("supernatural", "Supernatural", True),
    Flag("reaches_aggravated", "Heals aggravated", True),
)
DURATION = Choice("lasts", "Lasts", tuple(LASTS.items()), "once")
ROUNDS = Number(
    "rounds", "Rounds, this one included", 1, MOST_ROUNDS, blank=1, only_for=("lasts", "rounds")
)
USUAL_EFFECTS = (
    Number("levels", "Levels healed", 0, MOST_BOXES, blank=0),
    *HEAL_FLAGS,
    Number("healthy", "Healthy levels added", 0, MOST_EXTRA_LEVELS, blank=0),
    Number("armor", "Barrier armor", 0, BEST_RATING, blank=0),
    Number("traits", "Traits added", -MOST, MOST, blank=0, help="Below 0, they are taken away."),
    Number("claws", "Damage added to teeth and claws", 0, HEAVIEST_HIT, blank=0),
    Flag("painless", "Ignores wound penalties"),
    Flag("first", "Acts first"),
    Text("condition", "Condition", longest=LONGEST_NAME),
    Flag("stops", "That condition stops them acting"),
)
REMINDER = Text(
    "reminder", "Reminder", longest=200, help="A few words on whatever Scarbook does not apply."
)
FIELDS: tuple[Field, ...] = (
    NAME,
    ON,
    DURATION,
    ROUNDS,
    REMINDER,
    *in_section("Cost", *POOL_COSTS, *TRAIT_COSTS, Flag("takes_action", "It takes an action")),
    *in_section(
        "An amount X",
        Number("x_most", "The most that X can be", 0, DEAREST, blank=0, help="Empty is no X."),
        Choice(
            "x_paid_in",
            "X is paid in",
            ((NONE, "Nothing"), *PAID_IN.items()),
            NONE,
            options_only_with=(("blood", has_blood),),
        ),
        Choice("x_adds", "Each point adds", tuple(X_ADDS.items()), NONE),
    ),
    *in_section(
        "Test",
        Choice("test", "Test", options(TESTS), NONE),
        Text("against", "Against", longest=40, help="Leave it empty for a challenge."),
        Text("retest", "Ability that retests it", longest=40),
    ),
    *in_section("Effects", *USUAL_EFFECTS),
    *in_section(
        "Rarer effects",
        Choice(
            "traits_in",
            "It helps in",
            options((*CATEGORIES, "all")),
            "physical",
        ),
        Flag("bruised_stays", "Ignoring wound penalties leaves Bruised’s"),
        Number("damage", "Damage done", 0, MOST, blank=0),
        Choice("damage_type", "Its type", options(MARK_NAMES.values()), "lethal"),
        Number("initiative", "Initiative added", -MOST, MOST, blank=0),
        Number("extra_actions", "Extra actions each round", 0, MOST_EXTRAS, blank=0),
        Flag("gives_retest", "Gives a retest"),
        Flag("wins_ties", "Wins ties"),
        Text(
            "only_when",
            "Its traits and ties count only for",
            longest=40,
            help="Such as “strength”. A challenge then offers it as a tick.",
        ),
    ),
)


def has_test(power: Item) -> bool:
    return power.get("test", NONE) not in ("", NONE)


def price(power: Item) -> str:
    parts = [f"{power[pool]} {pool.title()}" for pool in POOLS if power.get(pool)]
    parts += [counted(power[c], f"{c.title()} trait") for c in CATEGORIES if power.get(c)]
    if power.get("x_most") and power.get("x_paid_in") in PAID_IN:
        parts.append(f"X {PAID_IN[power['x_paid_in']]}")
    return " + ".join([*parts, *["an action"] * bool(power.get("takes_action"))])


def test_in_words(power: Item) -> str:
    if not has_test(power):
        return ""
    against, retest = power.get("against"), power.get("retest")
    kind = "test" if against or power["test"] not in CATEGORIES else "challenge"
    told = f"{power['test'].title()} {kind}"
    told += f" against {against}" if against and against != "?" else ""
    return f"{told} (retest {retest})" if retest else told


def lasting_effects(power: Item) -> tuple[str, ...]:
    def signed(name: str) -> str:
        amount = _amount(power, name)
        sign = "−" if (power.get(name) or 0) < 0 else "+"
        return amount and sign + (f"({amount})" if "+" in amount else amount)

    counted_in = {"physical": "", "all": "in every category"}.get(
        kind := power.get("traits_in") or "physical", f"in {kind.title()}"
    )
    healthy, traits, initiative = map(signed, ("healthy", "traits", "initiative"))
    extras, but_bruised = power.get("extra_actions") or 0, bool(power.get("bruised_stays"))
    when = f" (only for {power['only_when']})" if power.get("only_when") else ""
    return those_true(
        {
            f"{healthy} Healthy": healthy,
            f"armor {power.get('armor')}": power.get("armor"),
            f"{traits} traits {counted_in}".strip() + when: traits,
            f"claws +{power.get('claws')}": power.get("claws"),
            f"no wound penalties{' but Bruised’s' * but_bruised}": power.get("painless"),
            f"initiative {initiative}": initiative,
            "acts first": power.get("first"),
            counted(extras, "extra action"): extras,
            "a retest": power.get("gives_retest"),
            f"wins ties{when}": power.get("wins_ties"),
        }
    )


def summary(power: Item) -> str:
    return ", ".join(filter(None, [price(power), effects_in_words(power)]))


def effects_in_words(power: Item) -> str:
    effects = []
    if levels := _amount(power, "levels"):
        limits = {"reaches_aggravated": "not aggravated", "supernatural": "mundane"}
        effects += [f"heals {levels}", *(limits[k] for k in limits if not power.get(k))]
    if damage := _amount(power, "damage"):
        effects.append(f"{damage} {power.get('damage_type', 'lethal')}")
    effects += [*lasting_effects(power), power.get("condition", "")]
    effects += ["cannot act"] * bool(power.get("condition") and power.get("stops"))
    lasts = power.get("lasts", "once")
    if lasts == "rounds":
        rounds = _amount({"rounds": 1, **power}, "rounds")
        effects.append(f"{rounds} round{'s' * (rounds != '1')}")
    elif lasts != "once" or lasting_effects(power):
        effects.append(LASTS["ended" if lasts == "once" else lasts].lower())
    return ", ".join(filter(None, effects))


def check(power: Item) -> None:
    at_once = (power.get(name) for name in ("x_most", "levels", "damage", "armor", "condition"))
    needs_using = price(power) or has_test(power) or any(at_once) or power.get("on") != "self"
    if power.get("lasts") == "always" and needs_using:
        raise Refusal(
            "One that lasts always is on oneself, and has no cost, X, test, healing, damage, "
            "armor or condition.",
            code="invalid",
        )


def _amount(power: Item, name: str) -> str:
    """With no sign, and empty for none."""
    base = abs(power.get(name) or 0)
    grows = bool(power.get("x_most")) and power.get("x_adds") == name
    return "+".join([*[str(base)] * bool(base), *["X"] * grows])
