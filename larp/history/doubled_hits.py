"""Whether a character still bears a hit that was flagged as entered twice."""

from collections.abc import Iterable, Iterator
from datetime import timedelta

from larp.history.journal import Line, Reader, levels_of
from larp.models import Character, Entry, EntryKind, Step
from larp.play.commands.duplicate_hits import SECONDS_APART
from larp.play.corrections.steps import in_force
from rules.core import codec
from rules.parts.challenges import hits_taken

APART = timedelta(seconds=SECONDS_APART)


def latest(character: Character) -> Line | None:
    """Not one whose twin has been struck out, nor one from which she has wholly recovered."""
    standing = in_force(character.steps.filter(void=False))
    acts = standing.filter(source__kind=EntryKind.ACT).select_related("source")
    for step in _hits(character, acts.filter(source__echo=True).order_by("-place")):
        entry = step.source
        then = entry.made_at - APART, entry.made_at + APART
        twins = acts.filter(source__number__lt=entry.number, source__made_at__range=then)
        if any(_by_another(each.source, entry) for each in _hits(character, twins)):
            later = standing.filter(place__gt=step.place, after__isnull=False)
            recovered = any(_recovers(character, each) for each in later)
            return None if recovered else Reader(character.chronicle).lines([entry])[0]
    return None


def _hits(character: Character, steps: Iterable[Step]) -> Iterator[Step]:
    system = character.chronicle.system
    return (step for step in steps if hits_taken(codec.load_command(step.command, system)))


def _by_another(one: Entry, other: Entry) -> bool:
    return (one.asked_by_id or one.member_id) != (other.asked_by_id or other.member_id)


def _recovers(character: Character, step: Step) -> bool:
    was_hurt, is_hurt = (
        any(any(level.boxes) for level in levels_of(character.chronicle, state))
        for state in (step.before, step.after)
    )
    return was_hurt and not is_hurt
