"""The hits behind a death."""

from collections.abc import Iterator

from rules.core import blame
from rules.core.blame import Blame, BlameRules, Blow, Steps
from rules.core.outcome import Note
from rules.hit_points import health
from rules.parts import fate

BEFELL = {
    **blame.DEATHS,
    health.MAGIC_HOUR: "died for want of surgery",
    health.CRITICAL: "died",
}


def _read(steps: Steps, kinds: tuple[str, ...]) -> Iterator[list[Note | Blow]]:
    def read(note: Note) -> Note | Blow:
        values = note.values
        if note.rule == "hit" and (not kinds or values["kind"] in kinds):
            attacker, kind = str(values.get("attacker", "")), str(values["kind"]).replace("_", "-")
            return Blow(attacker, str(values["source"]), amount=int(values["amount"]), kind=kind)
        return Blow() if not kinds and note.rule in (*blame.SET_BY_HAND, "hp_set") else note

    return (list(map(read, notes)) for notes in steps)


def _find(cause: str, steps: Steps) -> Blame:
    proposal = blame.last_blows(steps, blame.proposes_death)
    if cause in fate.CAUSES:
        return proposal
    kinds: tuple[str, ...] = ()
    if cause == health.MAGIC_HOUR:
        kinds = ("vital",)
    elif any(note.rule == "bleeds" for note in steps[proposal.step]):
        kinds = ("lethal", "vital")
    return blame.last_blows(_read(steps, kinds), blame.proposes_death)


BLAME = BlameRules(_find, BEFELL, lambda amount, kind: f"{amount} HP of {kind} damage")
