"""What a correction would change. It is applied only once that outcome has been accepted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from larp.models import Character, Reveal, ScarEdit
from larp.play.corrections.replay import TIME, Replay
from larp.play.corrections.timeline import ReplayStep
from larp.play.transaction.draft import Draft
from larp.play.transaction.receipt import Preview, PreviewRequired
from rules.core import codec
from rules.core.display import Description
from rules.core.outcome import Note
from rules.parts.turns import PassTurn

AGAIN = "The outcome is no longer what you saw. Check it again."
# The columns that an undo puts back and that people can see.
COLUMNS = {
    "name": "Name",
    "player": "Player",
    "pack": "Pack",
    "tribe": "Tribe",
    "auspice": "Auspice",
    "npc": "NPC",
    "guest": "Guest",
    "retired": "Off the roster",
    "scene": "Scene",
    "reveal": "Players see",
    "alias": "Shown as",
    "side": "Side",
}

# What, before and after.
Fact = tuple[str, str, str]


@dataclass(frozen=True)
class Difference:
    name: str
    before: Description
    after: Description
    columns: tuple[Fact, ...]
    # Each corrected entry as it read and as it would read. Empty where it is struck out.
    edited: tuple[tuple[str, str], ...]
    scars: tuple[str, ...]
    dropped: tuple[str, ...]
    drifted: tuple[str, ...]
    # Those that stand, though she could not have played them.
    objections: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def facts(self) -> list[Fact]:
        """All that differs besides the track, countdowns aside."""
        before, after = _facts(self.before), _facts(self.after)
        changed = (what for what in before | after if before.get(what) != after.get(what))
        played = [(what, before.get(what) or "none", after.get(what) or "none") for what in changed]
        return [*self.columns, *played]


def insist(draft: Draft, differences: Sequence[Any], outcome: object, lacks: str = "") -> None:
    """Unless the sender has accepted this `outcome`, and nothing `lacks`, show `differences`."""
    fingerprint = sha256(repr(outcome).encode()).hexdigest()[:32]
    if fingerprint != (accepted := draft.envelope.previewed):
        raise PreviewRequired(Preview(differences, fingerprint, AGAIN if accepted else ""))
    if lacks:
        raise PreviewRequired(Preview(differences, fingerprint, lacks))


def insist_on_seen(draft: Draft, replays: Sequence[Replay]) -> None:
    lacks = "" if draft.envelope.reason else "Give a reason for the correction."
    insist(draft, *compare(replays), lacks)


def compare(replays: Sequence[Replay]) -> tuple[list[Difference], object]:
    """What to show, and the outcome that accepting it stands for."""
    differences = [_difference(replay) for replay in replays]
    return differences, list(map(_apart_from_time, replays, differences))


def edited(replay: Replay) -> list[tuple[str, str]]:
    """Each corrected entry that says anything of her, as it read and as it would read."""
    draft = replay.draft
    told = [(_working(draft, old), _working(draft, new)) for old, new in replay.edited]
    return [pair for pair in told if any(pair)]


def _working(draft: Draft, step: ReplayStep) -> str:
    """Empty for a command that is struck out, or that only passes the turn."""
    return "" if step.void or step.command["verb"] == PassTurn.verb else _as_it_read(draft, step)


def _apart_from_time(replay: Replay, seen: Difference) -> object:
    """Time passing is no reason to ask again, unless it brings a scar or a death."""
    draft, state = replay.draft, replay.state_before_time or replay.state
    then = draft.system.describe(state, draft.chronicle.house, staff=True)
    drifted = [step.source_id for step in replay.drifted if step.command["verb"] not in TIME]
    fate = seen.after.dying, seen.after.dead, seen.scars
    corrected = seen.name, seen.columns, seen.edited, seen.dropped, seen.objections
    return corrected, then.levels, _facts(then), drifted, fate


def _difference(replay: Replay) -> Difference:
    character, draft = replay.character, replay.draft
    edits = (edit for edit in draft.scars.edits if edit.scar.character_id == character.pk)
    return Difference(
        character.name,
        character.describe(),
        draft.system.describe(replay.state, draft.chronicle.house, staff=True),
        columns=_columns(draft, character),
        edited=tuple(edited(replay)),
        scars=tuple(filter(None, map(_scar_change, edits))),
        dropped=tuple(f"{_as_it_read(draft, step)} ({why})" for step, why in replay.dropped),
        drifted=tuple(dict.fromkeys(_as_it_read(draft, step) for step in replay.drifted)),
        objections=tuple(_as_it_read(draft, step) for step in replay.objected_to),
    )


def _as_it_read(draft: Draft, step: ReplayStep) -> str:
    stored = step.result.stored_notes
    notes = codec.load(stored, tuple[Note, ...]) if stored else ()
    names = draft.chronicle.names_in(notes)
    return draft.system.explain(notes, staff=True, names=names) or "Time, or a scene change."


def _columns(draft: Draft, character: Character) -> tuple[Fact, ...]:
    changes: Mapping[str, Any] = draft.entry.changes.get(str(character.uuid), {})
    return tuple(
        (label, _in_words(draft, column, before), _in_words(draft, column, after))
        for column, label in (COLUMNS | character.column_labels).items()
        for before, after in filter(None, [changes.get(column)])
        if before != after
    )


def _in_words(draft: Draft, column: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value and column in ("player", "scene"):
        rows = draft.chronicle.members if column == "player" else draft.chronicle.scenes
        return str(rows.get(uuid=value))
    return Reveal(value).label if column == "reveal" else value or "none"


def _facts(description: Description) -> dict[str, str]:
    return {
        "State": description.headline,
        "Form": description.nature,
        **{pool.label: pool.in_words for pool in description.pools},
        **{item.name: f"{item.left} of {item.full}" for item in description.armor},
        "Conditions": ", ".join(tag.text for tag in description.tags if tag.text),
        "Open questions": " ".join(prompt.text for prompt in description.prompts if prompt.id),
    }


def _scar_change(edit: ScarEdit) -> str:
    scar = edit.scar
    what = "Death" if scar.is_death else f"{scar.name or 'Scar'} ({scar.cause_label})"
    if scar.vanished:
        return f"{what}: voided."
    if scar.pk is None or "vanished" in edit.changes:
        gained = ", ".join(filter(None, ["gained", scar.grade_if_any.lower()]))
        return f"{what}: {'stands' if scar.is_death else gained}."
    if "grade" in edit.changes:
        return f"{what}: now {scar.grade_label.lower()}, and back to review."
    return (
        f"{what}: has a new history, and goes back to review."
        if "stored_claim" in edit.changes
        else ""
    )
