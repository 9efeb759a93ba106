"""Reading damage back from the notes of hits. Bleeding is nobody's blow, and is left out."""

from collections.abc import Iterator, Sequence

from rules.core.damage import Damage, DamageRules
from rules.core.outcome import Note


def _in_step(notes: Sequence[Note]) -> Iterator[Damage]:
    for values in (note.values for note in notes if note.rule == "hit"):
        amount = int(values["amount"])
        yield Damage(str(values.get("attacker", "")), entered=amount, marked=amount)


DAMAGE = DamageRules(lambda steps: (list(_in_step(each)) for each in steps), unit="HP")
