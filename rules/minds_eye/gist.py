"""What a scar's story keeps of a step: harm and healing, without the bookkeeping of challenges."""

from collections.abc import Sequence

from rules.core.outcome import CHALLENGE, Note

BOOKKEEPING = (
    "lost_trait",
    "regained_trait",
    "category_refreshed",
    "retests",
    "overbids",
    "counted",
    "wields",
)


def gist(notes: Sequence[Note]) -> Sequence[Note]:
    challenges = [note for note in notes if note.rule == CHALLENGE]
    if challenges and not any(map(_lands, challenges)):
        return ()
    return [note for note in notes if _matters(note)]


def _lands(challenge: Note) -> bool:
    return bool(challenge.values["levels"] or challenge.values["source"])


def _matters(note: Note) -> bool:
    if note.rule == CHALLENGE:
        return _lands(note)
    is_a_retest = note.rule == "spent_trait" and note.values.get("of") in ("abilities", "luck")
    return not (is_a_retest or note.rule in BOOKKEEPING)
