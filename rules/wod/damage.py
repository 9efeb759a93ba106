"""Reading damage back from the notes of blows and their soaks."""

from collections.abc import Iterable, Iterator, Sequence

from rules.core.blame import Blow
from rules.core.damage import Damage, DamageRules
from rules.core.outcome import Note
from rules.wod.blame import with_blows


def _read(steps: Iterable[Sequence[Note]]) -> Iterator[list[Damage]]:
    owed: list[Blow] = []
    for notes in steps:
        blow, found = Blow(), []
        for each in with_blows(notes, owed):
            if isinstance(each, Blow):
                blow = each
            elif each.rule == "hit":
                attacker = str(each.values.get("attacker", ""))
                found.append(Damage(attacker, entered=int(each.values["amount"])))
            elif each.rule in ("marked", "upgraded"):
                found.append(Damage(blow.attacker, marked=int(each.values["levels"])))
        yield found


DAMAGE = DamageRules(_read, lessened_by="soak")
