"""A challenge in a sentence: who beat whom, how, and with what."""

from rules.core.display import counted
from rules.core.wording import Values

# For staff; and for the challenger's player and the defender's, who are told no names.
OUTCOMES = {
    "won": ("{attacker} beat {defender}{in_kind}", "Won {a_kind}", "Lost {a_kind}"),
    "lost": ("{defender} held off {attacker}{in_kind}", "Lost {a_kind}", "Won {a_kind}"),
    "struck": ("{defender} struck back and beat {attacker}", "Lost {a_kind}", "Won {a_kind}"),
    "draw": ("{attacker} drew with {defender}{in_kind}", "Drew {a_kind}", "Drew {a_kind}"),
    "relented": (
        "{defender} relented to {attacker}{in_kind}",
        "Won {a_kind} with no throw",
        "Relented in {a_kind}",
    ),
    "unopposed": (
        "{attacker} beat {defender}{in_kind} with no throw",
        "Won {a_kind} with no throw",
        "Lost {a_kind} with no throw",
    ),
}


def sentence(values: Values, damage: str) -> str:
    result, category = str(values["result"]), str(values["category"])
    attacker, defender = values["attacker_name"], values["defender_name"]
    patterns = OUTCOMES["struck" if result == "lost" and damage else result]
    a_kind = "a challenge" if category == "physical" else f"a {category.title()} challenge"
    told = patterns[0 if attacker and defender else 1 + int(values["defends"])].format(
        attacker=attacker,
        defender=defender,
        a_kind=a_kind,
        in_kind="" if category == "physical" else f" in {a_kind}",
    )
    if values["tied"] and result != "draw":
        told += " on a tie"
    if retests := int(values["retests"]):
        told += ", after " + ("a retest" if retests == 1 else counted(retests, "retest"))
    landed = ", ".join(filter(None, [str(values["source"]), damage]))
    return f"{told}: {landed}." if landed else f"{told}."
