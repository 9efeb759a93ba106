"""Reading damage back from the notes of blows and their soaks."""

from collections.abc import Iterable, Iterator, Sequence

from rules.core.damage import Damage, DamageRules
from rules.core.outcome import Note
from rules.parts.dice import ROLLED
from rules.wod.soaking import SOAK


def _read(steps: Iterable[Sequence[Note]]) -> Iterator[list[Damage]]:
    # The attackers whose blows wait for a soak. Owed rolls are made oldest first.
    owed: list[str] = []
    for notes in steps:
        attacker, is_hit, found = "", False, []
        for note in notes:
            values = note.values
            if note.rule == "hit":
                attacker, is_hit = str(values.get("attacker", "")), True
                found.append(Damage(attacker, entered=int(values["amount"])))
            elif note.rule == "soak_owed":
                owed.append(attacker)
            elif note.rule == ROLLED and not is_hit:
                attacker = owed.pop(0) if owed and values["roll"] == SOAK else ""
            elif note.rule in ("marked", "upgraded"):
                found.append(Damage(attacker, marked=int(values["levels"])))
        yield found


DAMAGE = DamageRules(_read, lessened_by="soak")
