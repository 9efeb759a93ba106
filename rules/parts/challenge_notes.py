"""A challenge read back from its note, as it went for the side whose note that is."""

from typing import NamedTuple

from rules.core.outcome import Note


class Told(NamedTuple):
    opponent: str
    # Neither, in a draw.
    won: bool
    lost: bool

    @classmethod
    def in_note(cls, note: Note) -> "Told":
        values = note.values
        held_off, beaten = values["result"] == "lost", values["result"] not in ("lost", "draw")
        if values["defends"]:
            return cls(str(values["attacker"]), won=held_off, lost=beaten)
        return cls(str(values["defender"]), won=beaten, lost=held_off)
