"""What a correction would change. It is applied only once that very outcome has been accepted."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from larp.models import ScarEdit
from larp.play.rerun import Rerun
from rules import Refusal
from rules.display import Description

AGAIN = "The outcome is no longer what you saw. Check it again."


@dataclass(frozen=True)
class Difference:
    name: str
    before: Description
    after: Description
    # The corrected entry as it would read.
    reads: tuple[str, ...]
    scars: tuple[str, ...]
    dropped: tuple[str, ...]
    drifted: tuple[str, ...]

    @property
    def facts(self) -> list[tuple[str, str, str]]:
        """(what, before, after) for all that differs besides the track, countdowns aside."""
        before, after = _facts(self.before), _facts(self.after)
        changed = (what for what in before | after if before.get(what) != after.get(what))
        return [(what, before.get(what) or "none", after.get(what) or "none") for what in changed]


class Unseen(Refusal):
    """The correction can apply, but its outcome has not been seen as it now is."""

    def __init__(self, differences: Sequence[Difference], fingerprint: str, fault: str) -> None:
        super().__init__(fault)
        self.differences, self.fingerprint = differences, fingerprint

    @property
    def dropped(self) -> int:
        return sum(len(difference.dropped) for difference in self.differences)


def fingerprint_of(outcome: object) -> str:
    return sha256(repr(outcome).encode()).hexdigest()[:32]


def insist_on_seen(reruns: Sequence[Rerun], accepted: str, has_reason: bool) -> None:
    differences = [_difference(rerun) for rerun in reruns]
    outcome = [
        (d.name, d.after.levels, _facts(d.after), d.reads, d.scars, d.dropped, d.drifted)
        for d in differences
    ]
    fingerprint = fingerprint_of(outcome)
    if fingerprint != accepted:
        raise Unseen(differences, fingerprint, AGAIN if accepted else "")
    if not has_reason:
        raise Unseen(differences, fingerprint, "Give a reason for the correction.")


def _difference(rerun: Rerun) -> Difference:
    character, draft = rerun.character, rerun.draft
    edits = (edit for edit in draft.scars.edits if edit.scar.character_id == character.pk)
    return Difference(
        character.name,
        character.describe(),
        draft.system.describe(rerun.state, draft.chronicle.house, staff=True),
        reads=tuple(rerun.working(p) for p in rerun.replacements.values() if p.edit and not p.void),
        scars=tuple(filter(None, map(_scar_change, edits))),
        dropped=tuple(f"{rerun.working(place)} ({why})" for place, why in rerun.dropped),
        drifted=tuple(map(rerun.working, rerun.drifted)),
    )


def _facts(description: Description) -> dict[str, str]:
    return {
        "State": description.headline,
        "Form": description.nature,
        **{p.label: f"{p.left} of {p.full}" for p in description.pools if p.left is not None},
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
        return (
            f"{what}: stands." if scar.is_death else f"{what}: gained, {scar.grade_label.lower()}."
        )
    if "grade" in edit.changes:
        return f"{what}: now {scar.grade_label.lower()}, and back to review."
    return ""
