"""The blows behind a scar or a death."""

from collections.abc import Iterator, Sequence

from rules.core import blame
from rules.core.blame import Blame, BlameRules, Blow, Steps
from rules.core.outcome import CHALLENGE, Note
from rules.minds_eye import death
from rules.minds_eye.gist import gist
from rules.minds_eye.track import MARK_NAMES, Severity, severity_named
from rules.parts import fate
from rules.parts.challenge_notes import Told

FALLS = {"incapacitated": Severity.INCAPACITATED, "mortally_wounded": Severity.MORTALLY_WOUNDED}
BEFELL = {
    **blame.DEATHS,
    "rage_heal": "Rage-Healed",
    "mortally_wounded": "survived being Mortally Wounded",
    "incapacitated": "was left Incapacitated",
    death.DEATHBLOW: "was killed by a deathblow",
    death.LAST_BOX: "died",
}


def _read(notes: Sequence[Note]) -> Iterator[Note | Blow]:
    blow = Blow()
    for note in notes:
        values = note.values
        if note.rule in ("hit", CHALLENGE):
            by = values.get("attacker", "") if note.rule == "hit" else Told.in_note(note).opponent
            marks = set(str(values["levels"]))
            kind = MARK_NAMES[marks.pop()] if len(marks) == 1 else ""
            blow = Blow(str(by), str(values["source"]), kind=kind)
        elif note.rule == "silver":
            blow = blow._replace(kind="aggravated")
        elif note.rule == "lands":
            amount = sum(int(values[each]) for each in ("marked", "upgraded", "dropped"))
            yield blow._replace(amount=amount)
        elif note.rule in (*blame.SET_BY_HAND, "slides", "levels_end"):
            yield Blow()
        yield note


def _level(note: Note) -> Severity | None:
    return severity_named(str(note.values["name"])) if note.rule == "level" else None


def _find(cause: str, steps: Steps) -> Blame:
    if cause == "rage_heal":
        # The Rage-Heal's own step changes her level too.
        levels = [note for notes in steps[:-1] for note in notes if _level(note) is not None]
        if not levels or _level(levels[-1]) not in FALLS.values():
            return Blame(-1)
        return blame.last_blows(map(_read, steps), lambda note: note is levels[-1])
    if cause in FALLS:
        return blame.last_blows(map(_read, steps), lambda note: _level(note) is FALLS[cause])
    if cause == death.WOUNDS:
        return blame.last_blows(map(_read, steps), lambda note: note.rule == "dying")
    if cause == death.DEATHBLOW:
        return blame.last_blows(map(_deathblows, steps), blame.proposes_death)
    return blame.last_blows(
        steps if cause in fate.CAUSES else map(_read, steps), blame.proposes_death
    )


def _deathblows(notes: Sequence[Note]) -> Iterator[Note | Blow]:
    return (Blow(str(n.values["attacker"])) if n.rule == "deathblow" else n for n in notes)


BLAME = BlameRules(_find, BEFELL, gist=gist)
