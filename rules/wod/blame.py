"""The blows behind a scar or a death. A blow may land long after its hit, once it is soaked."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import zip_longest

from rules.core import blame
from rules.core.blame import Blame, BlameRules, Blow, Steps
from rules.core.outcome import DIED, Note
from rules.parts import fate
from rules.parts.dice import ROLLED
from rules.wod.soaking import SOAK

LANDS = ("marked", "upgraded", "dropped")


def with_blows(notes: Sequence[Note], owed: list[Blow]) -> Iterator[Note | Blow]:
    """Each blow comes before the note that lands it. `owed` holds those that wait for a soak."""
    blow, is_hit = Blow(), False
    for note, following in zip_longest(notes, notes[1:]):
        values = note.values
        if note.rule == "hit":
            attacker, kind = str(values.get("attacker", "")), str(values["damage"])
            blow, is_hit = Blow(attacker, str(values["source"]), kind=kind), True
        elif note.rule in ("silver", "silver_at_least"):
            blow = blow._replace(kind="aggravated")
        elif note.rule == "soak_owed":
            owed.append(blow)
        elif hazard := _hazard(note):
            blow = hazard
            if not (following and following.rule in (*LANDS, "no_damage")):
                owed.append(blow)
        elif note.rule == ROLLED and values["roll"] == SOAK and not is_hit:
            older = int(values.get("older", 0))
            blow = owed.pop(older) if owed[older:] else Blow()
        elif note.rule in LANDS:
            yield blow._replace(amount=int(values["levels"])) if any(blow) else blow
        elif note.rule in blame.SET_BY_HAND:
            yield Blow()
        elif note.rule == DIED:
            owed.clear()
        yield note


def _hazard(note: Note) -> Blow | None:
    if note.rule == "hazard":
        return Blow(hazard=str(note.values["source"]).lower(), kind=str(note.values["damage"]))
    if note.rule == "festers":
        return Blow(hazard="an untreated injury", kind="lethal")
    if note.rule == ROLLED and note.values["roll"] == "falling":
        return Blow(hazard="a fall")
    return None


def rules(
    befell: Mapping[str, str], scarring: Collection[str], unaided: Collection[str] = ()
) -> BlameRules:
    """`scarring` are the notes of the fall that leaves a scar. `unaided` deaths take no blow."""

    def find(cause: str, steps: Steps) -> Blame:
        if cause in (*fate.CAUSES, *unaided):
            return blame.last_blows(steps, blame.proposes_death)
        owed: list[Blow] = []
        read = (with_blows(notes, owed) for notes in steps)
        if any(note.rule == DIED and note.values["cause"] == cause for note in steps[-1]):
            return blame.last_blows(read, blame.proposes_death)
        return blame.last_blows(read, lambda note: note.rule in scarring)

    return BlameRules(find, {**blame.DEATHS, **befell})
