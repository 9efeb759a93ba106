"""What a vampire's generation gives her, unless her sheet says otherwise."""

from typing import NamedTuple

THINNEST = 20


class Generation(NamedTuple):
    blood: int
    blood_a_round: int


TABLE = {
    13: Generation(10, 1),
    12: Generation(11, 1),
    11: Generation(12, 1),
    10: Generation(13, 1),
    9: Generation(14, 2),
    8: Generation(15, 3),
    7: Generation(20, 5),
    6: Generation(30, 6),
    5: Generation(40, 8),
    4: Generation(50, 10),
}


def row(generation: int) -> Generation:
    """One that is off the table takes the nearer end."""
    return TABLE[min(max(generation, min(TABLE)), max(TABLE))]
