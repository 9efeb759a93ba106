"""Time between games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import multimode
from uuid import UUID

from larp.models import EntryKind
from larp.play.commands import held_questions
from larp.play.corrections import preview
from larp.play.transaction.draft import Draft
from larp.text.names import by_name, natural
from rules import Refusal
from rules.commands import Downtime
from rules.core.display import Description, span

VERDICTS = ("Would die", "Worsens", "Heals", "Otherwise changed", "No change")


@dataclass(frozen=True)
class Prospect:
    name: str
    before: Description
    after: Description
    working: str

    @property
    def verdict(self) -> str:
        if self.working and (self.after.dying or self.after.dead) and not self.before.dead:
            return VERDICTS[0]
        if self.after.marked != self.before.marked:
            return VERDICTS[1] if self.after.marked > self.before.marked else VERDICTS[2]
        return VERDICTS[3] if self.working else VERDICTS[4]


def heading(lengths: Sequence[tuple[str, int]]) -> str:
    """From each character's name and her seconds of it. A correction can make them differ."""
    usual = max(multimode(seconds for _, seconds in lengths))
    others = [
        f"{span(each)} for {name}"
        for name, each in sorted(lengths, key=lambda pair: natural(pair[0]))
        if each != usual
    ]
    return f"Downtime: {span(usual)}" + (f" ({', '.join(others)})." if others else ".")


def pass_downtime(draft: Draft, commands: Mapping[UUID, Downtime]) -> None:
    """One entry, for characters who are in no scene."""
    characters = by_name(draft.characters(commands))
    skipped = [each.name for each in characters if each.scene_id]
    if len(skipped) == len(characters):
        raise Refusal("Tick at least one character who is not in a running scene.", code="required")
    summary = heading([(each.name, commands[each.uuid].seconds) for each in characters])
    summary += f" Skipped, being in a scene: {', '.join(skipped)}." if skipped else ""
    draft.record(EntryKind.ACT, summary)

    prospects, answered = [], held_questions.answered(draft, characters)
    for character in (each for each in characters if not each.scene_id):
        before, written = character.describe(), len(draft.steps)
        try:
            if character.pk in answered:
                raise Refusal(
                    "An answer waits for approval. Decide on it first, on the sheet.",
                    code="answer_waiting",
                )
            draft.send(character, commands[character.uuid])
        except Refusal as refusal:
            raise refusal.after(character.name) from refusal
        notes = [note for step in draft.steps[written:] for note in step.notes]
        working = draft.system.explain(notes, staff=True, names={})
        prospects.append(Prospect(character.name, before, character.describe(), working))

    outcome = summary, [(each.name, each.after.levels, each.working) for each in prospects]
    preview.insist(draft, sorted(prospects, key=lambda p: VERDICTS.index(p.verdict)), outcome)
