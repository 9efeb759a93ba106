"""Printing players' cards, which leaves no other trace."""

from larp.models import EntryKind
from larp.play.transaction.draft import Draft

# The key of its entry. A key applies once in a chronicle, so later printings add nothing.
FIRST_PRINTING = "cards-first-printed"


def note_printing(draft: Draft) -> None:
    draft.record(EntryKind.RECORD, "Player cards were first printed.")
