"""Reading damage back from the notes of hits and challenges."""

from collections.abc import Iterator, Sequence

from rules.core.damage import Damage, DamageRules
from rules.core.outcome import CHALLENGE, Note
from rules.parts.challenge_notes import Told


def _in_step(notes: Sequence[Note]) -> Iterator[Damage]:
    attacker, is_challenge = "", False
    for note in notes:
        values, levels = note.values, len(str(note.values.get("levels", "")))
        if note.rule == CHALLENGE:
            told, is_challenge = Told.in_note(note), True
            attacker = told.opponent
            yield Damage(attacker, entered=levels if told.lost else 0)
        elif note.rule == "hit":
            attacker = str(values.get("attacker", ""))
            # In a mob it only says whose hit lands next.
            yield Damage(attacker, entered=0 if is_challenge else levels)
        elif note.rule == "sharper":
            yield Damage(attacker, entered=levels)
        elif note.rule == "lands":
            yield Damage(attacker, marked=int(values["marked"]) + int(values["upgraded"]))


DAMAGE = DamageRules(lambda steps: (list(_in_step(each)) for each in steps), lessened_by="armor")
