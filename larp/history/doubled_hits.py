"""Whether a character still bears a hit that was flagged as entered twice."""

from datetime import timedelta

from larp.history.journal import RECEIVES, levels_of
from larp.models import Character, Entry, EntryKind, Step
from larp.play.commands.duplicate_hits import SECONDS_APART
from larp.play.corrections.steps import in_force

APART = timedelta(seconds=SECONDS_APART)


def latest(character: Character) -> Entry | None:
    """Not one whose twin has been struck out, nor one from which she has wholly recovered."""
    standing = in_force(character.steps.filter(void=False))
    received = standing.alias(receives=RECEIVES).filter(receives=True, source__kind=EntryKind.ACT)
    for step in received.filter(source__echo=True).select_related("source").order_by("-place"):
        entry = step.source
        then = entry.made_at - APART, entry.made_at + APART
        twins = received.filter(source__number__lt=entry.number, source__made_at__range=then)
        if any(_by_another(each.source, entry) for each in twins.select_related("source")):
            later = standing.filter(place__gt=step.place, after__isnull=False)
            return None if any(_recovers(character, each) for each in later) else entry
    return None


def _by_another(one: Entry, other: Entry) -> bool:
    return (one.asked_by_id or one.member_id) != (other.asked_by_id or other.member_id)


def _recovers(character: Character, step: Step) -> bool:
    was_hurt, is_hurt = (
        any(any(level.boxes) for level in levels_of(character.chronicle, state))
        for state in (step.before, step.after)
    )
    return was_hurt and not is_hurt
