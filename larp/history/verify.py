"""Checking that what is stored hangs together. It never re-runs the rules."""

from collections.abc import Iterator
from itertools import groupby

from django.db import DEFAULT_DB_ALIAS

from larp.models import BattleScar, Character, Chronicle
from larp.models.chronicle import UNFINISHED
from larp.models.scar import BY_HAND
from larp.play.transaction.scar_ledger import played
from rules.core import codec
from rules.core.outcome import Note
from rules.core.system import State

UNREADABLE = (ValueError, KeyError, TypeError, AttributeError)
# The columns of a scar that its edits must account for.
EDITED = (
    *("grade", "name", "description", "effect", "glory"),
    *("healed", "voided", "vanished", "review"),
)


def faults(using: str = DEFAULT_DB_ALIAS) -> Iterator[str]:
    """Call it inside `one_view`, or a write meanwhile may look like a fault."""
    for chronicle in Chronicle.objects.using(using).exclude(system_key=UNFINISHED).order_by("id"):
        yield from faults_in(chronicle)


def faults_in(chronicle: Chronicle) -> Iterator[str]:
    yield from _readable(str(chronicle), _chronicle(chronicle))
    for character in chronicle.characters.order_by("id").iterator():
        where = f"{chronicle}, {character}"
        yield from _readable(where, _history(character))
        yield from _readable(where, _scars(character))


def _readable(where: str, checks: Iterator[str]) -> Iterator[str]:
    try:
        yield from (f"{where}: {fault}" for fault in checks)
    except UNREADABLE as error:
        yield f"{where}: something stored cannot be read ({error!r})."


def _chronicle(chronicle: Chronicle) -> Iterator[str]:
    codec.load(chronicle.stored_house, chronicle.system.house_type)
    if chronicle.entries.filter(number__gt=chronicle.revision).exists():
        yield "it has entries past its revision."
    for scene in chronicle.scenes.all():
        last = scene.entries.filter(moment_after__isnull=False).order_by("number").last()
        if last and last.moment_after != scene.stored_moment:
            yield f"“{scene}” is not at the round that entry {last.number} left it at."


def _history(character: Character) -> Iterator[str]:
    system = character.chronicle.system
    steps = character.steps.order_by("place", "id").iterator(200)
    state: State | None = None
    last = 0
    for place, (*_, step) in groupby(steps, lambda step: step.place):
        if place != last + 1:
            yield f"step {last + 1} of {character.places} is missing, or should not be there."
        last = place
        if step.command:
            codec.load_command(step.command, system)
        if step.stored_notes:
            codec.load(step.stored_notes, tuple[Note, ...])
        if step.before and codec.load(step.before, system.state_type) != state:
            yield f"step {place} does not start from the state that the one before it left."
        if step.after:
            state = codec.load(step.after, system.state_type)
    if last != character.places:
        odd = min(last, character.places) + 1
        yield f"step {odd} of {character.places} is missing, or should not be there."
    if state != character.state:
        yield "the current state is not the one that the last step left."


def _scars(character: Character) -> Iterator[str]:
    history = {} if character.minor else played(character)
    for scar in character.scars.prefetch_related("edits"):
        each = history.pop((scar.origin, scar.cause), None)
        if scar.cause != BY_HAND and scar.vanished == bool(each):
            fault = "is voided, but its entry stands" if each else "has no entry behind it"
            yield f"“{scar}” {fault}."
        elif each and (each.scar.grade, each.scar.chop) != (scar.played_grade, scar.chop):
            yield f"“{scar}” does not have the grade that entry {each.last.number} gave it."
        yield from _edits(scar)
    for each in history.values():
        yield f"the scar or death from entry {each.first.number} is not in the log."


def _edits(scar: BattleScar) -> Iterator[str]:
    expected = {column: BattleScar._meta.get_field(column).get_default() for column in EDITED}  # type: ignore[union-attr]
    for edit in sorted(scar.edits.all(), key=lambda edit: edit.pk):
        expected |= {
            column: after for column, (_, after) in edit.changes.items() if column in EDITED
        }
    for column in EDITED:
        if getattr(scar, column) != expected[column]:
            yield f"“{scar}” has a value for {column} that no recorded edit gave it."
