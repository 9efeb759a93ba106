"""The working, in words."""

from rules.core.display import span
from rules.core.wording import GRAVE, Values, Wording

SENTENCES = {
    "hit": "{source_colon}{amount} HP, {kind_label}{by_attacker}. Now {hp_now} HP.",
    "bleeding": "Bleeding 1 HP every {rate}.",
    "bleeds": "Bleeds to {hp_now} HP.",
    "bleeding_stops": "The bleeding stops.",
    "rate_set": "Bleeding rate set to {minutes} min.",
    "magic_hour": "The magic hour starts.",
    "magic_hour_ends": "The magic hour ends.",
    "treats": "{skill}{by_healer}.",
    "wounds_stay_open": "The wounds stay open until a referee has ruled.",
    "staunched": "Staunched: {wound}.",
    "dressed": "Treated: {wound}.",
    "vital_aid": "Staunched: {wound}. The referee says whether it heals.",
    "no_help": "First Aid does not help.",
    "heals": "Heals {amount}, to {hp_now} HP.",
    "rests": "Rest heals {times} HP, to {hp_now} HP.",
    "knockout": "Knockout.",
    "knockout_fails": "A knockout fails.",
    "hp_set": "HP set to {hp_now}, from {was}.",
}


def signed(hp: int) -> str:
    return str(hp).replace("-", "−")


def _more_values(values: Values) -> Values:
    return {
        "hp_now": signed(int(values.get("hp", 0))),
        "kind_label": str(values.get("kind", "")).replace("_", "-"),
        "rate": span(int(values.get("every", 0))),
    }


explain = Wording(
    SENTENCES, "referee", _more_values, repeating=["rests"], grave=GRAVE | {"magic_hour"}
)
