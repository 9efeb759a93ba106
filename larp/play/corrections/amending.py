"""Void, amend, retarget, insert, and enter from paper: all one mechanism, and nothing is erased."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from uuid import UUID

from django.utils.crypto import salted_hmac

from larp.models import Character, Entry, EntryKind
from larp.play.commands import attackers
from larp.play.corrections import timeline
from larp.play.corrections.replay import Change, Edit
from larp.play.corrections.rewriting import find_entry, in_force, rewrite
from larp.play.transaction.draft import Draft
from larp.play.transaction.entry_builder import with_luck
from rules import Refusal
from rules.commands import DAY, LONGEST_WAIT, Command, Downtime, FromPaper, LeaveScene, PassTime
from rules.core import codec
from rules.parts import doers


def change(
    draft: Draft, uuid: UUID, command: Command, was_on: Sequence[UUID], now_on: Sequence[UUID]
) -> None:
    """Amend and retarget at once: the entry's command becomes this one, for those in `now_on`."""
    entry = find_entry(draft, uuid)
    if entry.kind != EntryKind.ACT:
        raise Refusal(
            "Only an entry on a character can be changed. This one can be undone.",
            code="not_correctable",
        )
    anyway = command.anyway or draft.envelope.anyway
    command = replace(command, origin=str(entry.uuid), anyway=anyway)
    steps, changes, verbs = in_force(entry), {}, set()
    shares = _shares(attackers.as_dealt(draft, command, entry.position), now_on)
    for character in draft.characters([*was_on, *shares]):
        step, share = steps.get(character.uuid), shares.get(character.uuid, command)
        played = step.command["data"].get("luck", "") if step else ""
        stored = codec.dump_command(with_luck(share, played or _luck(entry, character)))
        if character.uuid not in shares:
            if step and not step.void:
                changes[character] = [Change(entry, step.command, True, Edit.VOIDED)]
                verbs.add("retargeted")
        elif step is None or step.void:
            _check_existed(character, entry)
            changes[character] = [Change(entry, stored, edit=Edit.ADDED)]
            verbs.add("retargeted")
        elif codec.dump_command(codec.load_command(step.command, draft.system)) != stored:
            changes[character] = [Change(entry, stored)]
            verbs.add("amended")
    if not changes:
        raise Refusal("That is what the entry already says.", code="no_change")
    draft.record(EntryKind.CORRECTION, scene=entry.scene)
    draft.entry.corrects = entry
    rewrite(draft, changes, verb=" and ".join(sorted(verbs)).capitalize())


def insert(
    draft: Draft, after: UUID, targets: Sequence[UUID], command: Command, *, late: bool = False
) -> None:
    """It takes the round and house rules of the entry that it follows, and if not late its time."""
    anchor, entry = find_entry(draft, after), draft.entry
    draft.record(EntryKind.ACT, "Inserted afterwards.", anchor.scene)
    entry.moment_before = anchor.moment_after or anchor.moment_before
    entry.made_at, entry.house = entry.made_at if late else anchor.made_at, anchor.house
    position = anchor.position
    if late:
        # Those added with no signal were made only as that tap arrived.
        attacker = attackers.attacker_of(draft, command)
        concerned = [*draft.characters(_shares(command, targets)), *filter(None, [attacker])]
        position = timeline.once_all_exist(concerned, position)
    entry.follow(position)
    shares, new = _shares(attackers.as_dealt(draft, command, position), targets), {}
    for character in draft.characters(shares):
        _check_existed(character, entry)
        new[character] = [_new(draft, with_luck(shares[character.uuid], _luck(anchor, character)))]
    rewrite(draft, new, previewed=not late)


def enter_from_paper(
    draft: Draft, when: datetime, commands: Mapping[UUID, FromPaper], with_downtime: bool = False
) -> None:
    """It goes where its date puts it, so that whatever was played since still counts."""
    if not commands:
        raise Refusal("Fill in at least one character’s row.", code="required")
    if when > draft.entry.received_at:
        raise Refusal("That date is in the future.", code="invalid")
    draft.record(EntryKind.ACT)
    draft.entry.made_at = when
    before = draft.chronicle.entries.filter(made_at__lte=when).order_by("position").last()
    draft.entry.follow(before.position if before else Entry.BEGINNING)
    if before:
        draft.entry.house = before.house
    changes = {}
    for character in draft.characters(commands):
        days = days_until_next_play(character, draft.entry) if with_downtime else 0
        changes[character] = [_new(draft, replace(commands[character.uuid], days=days))]
    rewrite(draft, changes)


def _shares(command: Command, targets: Sequence[UUID]) -> dict[UUID, Command]:
    return {UUID(id): share for id, share in doers.shares(command, map(str, targets)).items()}


def _new(draft: Draft, command: Command) -> Change:
    command = replace(
        command, origin=str(draft.entry.uuid), anyway=command.anyway or draft.envelope.anyway
    )
    return Change(draft.entry, codec.dump_command(command), edit=Edit.INSERTED)


def _luck(entry: Entry, character: Character) -> str:
    """The same each time, so that what applies is what was previewed."""
    corrected = character.steps.exclude(edit="").count()
    return steady_luck(entry.uuid, character.uuid, corrected)


def steady_luck(*occasion: object) -> str:
    return salted_hmac("luck", "/".join(map(str, occasion))).hexdigest()[:16]


def _check_existed(character: Character, entry: Entry) -> None:
    if character.steps.filter(place=1, source__position__gt=entry.position).exists():
        raise Refusal(f"{character} was not in Scarbook yet at that point.", code="not_yet_created")


def days_until_next_play(character: Character, entry: Entry) -> int:
    """Whole days from an entry that is being inserted, less the game time passed in them."""
    _, steps = timeline.from_first_of(character, [entry], ())
    later = [each for each in steps if each.position > entry.position and not each.void]
    in_play = Entry.objects.filter(kind__in=(EntryKind.ACT, EntryKind.SCENE))
    passed = 0
    for step in later:
        if step.command["verb"] in (Downtime.verb, PassTime.verb):
            passed += step.command["data"]["seconds"] if step.seconds is None else step.seconds
        # A scene that was left running may be ended long after its play.
        elif step.command["verb"] != LeaveScene.verb and (
            played := in_play.filter(pk=step.source_id or 0).first()
        ):
            # Paper is dated to the minute.
            between = played.made_at - entry.made_at.replace(second=0, microsecond=0)
            return min(max(int(between.total_seconds()) - passed, 0), LONGEST_WAIT) // DAY
    return 0
