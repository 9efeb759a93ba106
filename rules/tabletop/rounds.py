"""Her place in the order of turns."""

from dataclasses import replace

from rules.parts.turns import Turn
from rules.tabletop import modifiers
from rules.tabletop.state import Work
from rules.wod import initiative

IN_WORDS = initiative.in_words(
    "Each costs a Garou one Rage.",
    "The wound penalty comes off rolled initiative. On a tie, the higher Initiative on the "
    "sheet acts first, and the next rule is for those who are still equal.",
)


def place(work: Work, luck: str) -> Turn:
    rolled = initiative.place(work, luck, modifiers.wound_penalty(work.state))
    return replace(rolled, tie_break=work.state.sheet.initiative or 0)
