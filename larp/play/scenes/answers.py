"""A storyteller's answers to requests stay on a player's sheet only as long as their scene."""

from collections.abc import Iterable

from larp.models import Character
from larp.play.transaction.draft import Draft


def clear(draft: Draft, askers: Iterable[Character] | None = None) -> None:
    """Everyone's, if no askers are given."""
    shown = draft.chronicle.waiting.filter(unread=True)
    if askers is not None:
        shown = shown.filter(asker__in=askers)
    draft.waiting_changed |= bool(shown.update(unread=False))
