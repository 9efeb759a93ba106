"""Every correction is a list of changes, replayed, previewed and then put in force."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from larp.models import Character, Entry, Step
from larp.play.commands import attackers
from larp.play.corrections import preview
from larp.play.corrections.replay import Replay
from larp.play.corrections.timeline import Change
from larp.play.transaction.draft import Draft
from rules import Refusal
from rules.core import codec

Changes = Mapping[Character, Sequence[Change]]


def rewrite(draft: Draft, changes: Changes, previewed: bool = True, verb: str = "") -> None:
    in_order = sorted(changes, key=lambda character: character.pk)
    replays = [replayed(draft, character, changes[character]).finish() for character in in_order]
    conclude(draft, replays, previewed, verb)


def replayed(draft: Draft, character: Character, changes: Sequence[Change]) -> Replay:
    return Replay(draft, character, changes).run(changes)


def conclude(
    draft: Draft, replays: Sequence[Replay], previewed: bool = True, verb: str = ""
) -> None:
    """With no preview, it still stops to show anything that would be dropped, has drifted, or
    could no longer have been played.

    With a `verb`, the entry's summary says what was changed.
    """
    surprising = any(each.dropped or each.drifted or each.objected_to for each in replays)
    if surprising and not draft.by_staff:
        storyteller = draft.system.words.storyteller
        raise Refusal(
            f"Later entries depend on that one. Ask a {storyteller} to undo it.",
            code="later_entries",
        )
    if previewed or surprising:
        preview.insist_on_seen(draft, replays)
    if verb:
        told = (_told(replay, *pair) for replay in replays for pair in preview.edited(replay))
        draft.entry.summary = f"{verb}. {' '.join(told)}"
    put_in_force(draft, replays)


def put_in_force(draft: Draft, replays: Sequence[Replay]) -> None:
    for replay in replays:
        replay.append_steps()
        for old, new in replay.edited:
            if not old.void:
                was, now = (codec.load_command(step.command, draft.system) for step in (old, new))
                attackers.follow_correction(draft, replay.character, was, None if new.void else now)


def _told(replay: Replay, was: str, now: str) -> str:
    if was and now:
        return f"{replay.character}: “{was}” is now “{now}”"
    return f"{replay.character}: " + (f"now “{now}”" if now else f"no longer “{was}”")


def newest_steps(entry: Entry) -> dict[UUID, Step]:
    """Of the entry's command, one for each character, by her UUID."""
    steps = entry.outcomes.filter(command__isnull=False).select_related("character")
    return {step.character.uuid: step for step in steps.order_by("id")}


def find_entry(draft: Draft, uuid: UUID) -> Entry:
    entry = draft.chronicle.entries.filter(uuid=uuid).first()
    if entry is None:
        raise Refusal("That entry is not in this chronicle.", code="not_found")
    return entry
