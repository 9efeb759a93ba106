"""Settling all of a scene's late taps from one preview.

Each tap gets an entry of its own. One correction puts them all in force, so it is undone as one.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from larp.models import Character, Entry, EntryKind, Moment, Scene, WaitingCommand
from larp.play.commands import applying, duplicate_hits
from larp.play.commands.preparing import involved
from larp.play.corrections import placing, preview, rewriting, timeline
from larp.play.corrections.inserting import Inserter, Insertion
from larp.play.corrections.moves import Moves
from larp.play.corrections.replay import Replay
from larp.play.scenes import cast
from larp.play.transaction.draft import Draft
from larp.play.transaction.entry_builder import EntryBuilder
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.receipt import Preview, PreviewRequired
from larp.play.waiting import late_taps, requests
from larp.play.waiting.late_taps import LateTap
from rules import Refusal
from rules.commands import LeaveScene
from rules.core import codec
from rules.parts.challenges import Challenge

SETTLED = "Those offline taps have already been dealt with."

Status = WaitingCommand.Status


class Way(StrEnum):
    IN_PLACE = "in_place"
    NOW = "now"
    DROP = "drop"


@dataclass(frozen=True)
class Fate:
    tap: LateTap
    # None if it is dropped.
    entry: Entry | None = None
    # Why it cannot apply.
    refusal: Refusal | None = None


@dataclass(frozen=True)
class SettlePreview(Preview):
    fates: Sequence[Fate] = ()


def settle(draft: Draft, scene: Scene, way: Way, left_out: Collection[str]) -> None:
    """Those that are left out, by their keys, are dropped, as are those that cannot apply."""
    if not (taps := late_taps.waiting_in(scene)):
        raise Refusal(SETTLED, code="already_decided")
    kept = [] if way is Way.DROP else [tap for tap in taps if tap.key not in left_out]
    batch = _Batch(draft, scene, way, kept)
    fates = [batch.fates.get(tap.key, Fate(tap)) for tap in taps]
    replays = batch.finish(fates)
    differences, outcome = preview.compare(replays)
    chosen = [([row.pk for row in fate.tap.rows], bool(fate.entry)) for fate in fates]
    try:
        preview.insist(draft, differences, (way, chosen, outcome))
    except PreviewRequired as required:
        # It may be long, so the gravest come first.
        shown, gravest = required.preview, sorted(differences, key=_gravity, reverse=True)
        raise PreviewRequired(
            SettlePreview(gravest, shown.fingerprint, shown.fault, fates)
        ) from None
    if replays:
        rewriting.put_in_force(draft, replays)


def settle_one(draft: Draft, row: WaitingCommand, way: Way) -> None:
    """A batch of one. It is previewed only if it would drop a later entry."""
    if row.scene is None:
        raise Refusal("That offline tap is not in this chronicle.", code="not_found")
    taps = [tap for tap in late_taps.waiting_in(row.scene) if tap.key == row.key]
    batch = _Batch(draft, row.scene, way, taps)
    (fate,) = batch.fates.values()
    if fate.refusal:
        raise fate.refusal
    rewriting.conclude(draft, batch.finish([fate]), previewed=False)


def _gravity(difference: preview.Difference) -> tuple[bool, ...]:
    before, after = difference.before, difference.after
    fate = before.dead != after.dead, bool(before.dying) != bool(after.dying)
    return *fate, bool(difference.scars), bool(difference.dropped)


def _told(way: Way, fates: Sequence[Fate]) -> str:
    kept = [row for fate in fates if fate.entry for row in fate.tap.rows]
    dropped = "; ".join(str(fate.tap) for fate in fates if not fate.entry)
    how = "Entered offline, and applied now" if way is Way.NOW else "Entered offline, and inserted"
    told = [
        kept and f"{how}: {late_taps.heading(kept)}.",
        dropped and f"Entered offline, and dropped: {dropped}.",
    ]
    return " ".join(each for each in told if each)


class _Batch:
    """The taps in the order of play, each tried on the history that those before it have made."""

    def __init__(self, draft: Draft, scene: Scene, way: Way, taps: Sequence[LateTap]) -> None:
        self.draft, self.scene, self.way = draft, scene, way
        rows = [row for tap in taps for row in tap.rows]
        self._duplicates = duplicate_hits.entered_by_others(draft, rows)
        self._rounds = placing.Rounds(scene) if way is Way.IN_PLACE else None
        draft.characters(row.target.uuid for row in rows)
        # By character: nothing goes before she was made, or ahead of an earlier tap about her.
        self._earliest: dict[int, str] = {}
        self.fates: dict[str, Fate] = {}
        insertions = []
        for order, tap in enumerate(taps):
            try:
                insertions.append((tap, self._insertion(tap, order)))
            except Refusal as refusal:
                self.fates[tap.key] = Fate(tap, refusal=refusal)
        self._inserter = Inserter(draft, [insertion for _, insertion in insertions])
        for tap, insertion in insertions:
            try:
                self._insert(insertion)
                self.fates[tap.key] = Fate(tap, insertion.entry)
            except Refusal as refusal:
                self.fates[tap.key] = Fate(tap, refusal=refusal)

    def finish(self, fates: Sequence[Fate]) -> list[Replay]:
        draft, entries = self.draft, [fate.entry for fate in fates if fate.entry]
        Entry.objects.bulk_create(entries)
        # It comes after them, so that it is what the board offers to undo.
        draft.entry.number = draft.unit.next_number()
        draft.entry.take_last_position()
        kind = EntryKind.CORRECTION if entries else EntryKind.RECORD
        draft.record(kind, _told(self.way, fates), self.scene)
        for status, applied in ((Status.APPROVED, True), (Status.DECLINED, False)):
            rows = [row for fate in fates if bool(fate.entry) == applied for row in fate.tap.rows]
            requests.decide(draft, rows, status)
        return self._inserter.finish()

    def _insertion(self, tap: LateTap, order: int) -> Insertion:
        draft, sent, choice = self.draft, tap.first, tap.first.asked
        targets = draft.characters(row.target.uuid for row in tap.rows)
        envelope = Envelope(draft.chronicle.pk, None, made_at=sent.made_at, reason=sent.reason)
        builder = EntryBuilder(draft.unit, draft.member, envelope)
        scenes = {self.scene} if self._rounds else {each.scene for each in targets}
        builder.record(EntryKind.ACT, scene=scenes.pop() if len(scenes) == 1 else None)
        entry = builder.entry
        entry.echo = tap.key in self._duplicates
        entry.asked_by = sent.member if sent.member != draft.member else None
        if self._rounds:
            if (anchor := self._rounds.place(entry, sent.fight, sent.round)) is None:
                reason = f"{tap.names}: That fight is not in the journal. Apply it now."
                raise Refusal(reason, code="round_gone")
            start = self._no_earlier_than(anchor, involved(draft, choice, targets))
            entry.follow_in_batch(start, draft.entry, order)
        if isinstance(choice, LeaveScene):
            choice = self._leaving(entry, targets)
        elif isinstance(choice, Challenge):
            choice = replace(choice, takes_actions=self.way is Way.IN_PLACE)
        return Insertion(entry, choice, targets, sent.uuid)

    def _no_earlier_than(self, anchor: Entry, concerned: Sequence[Character]) -> str:
        if unseen := [each for each in concerned if each.pk not in self._earliest]:
            self._earliest |= timeline.created_at(unseen)
        start = max(anchor.position, *(self._earliest[each.pk] for each in concerned))
        self._earliest |= dict.fromkeys((each.pk for each in concerned), start)
        return start

    def _leaving(self, entry: Entry, targets: Sequence[Character]) -> LeaveScene:
        for character in targets:
            if Moves(character).scene_at(entry.position) != self.scene.pk:
                raise Refusal(f"{character} had already left the scene.", code="not_in_scene")
        entry.kind, entry.summary = EntryKind.SCENE, f"Left the scene: {cast.names(targets)}."
        then = codec.load(entry.moment_before, Moment)
        return LeaveScene(round_left=self.scene.round_at(then))

    def _insert(self, insertion: Insertion) -> None:
        draft, entry = self.draft, insertion.entry
        for target in insertion.targets if self.way is Way.NOW else ():
            try:
                state = self._inserter.state_before(target, entry)
                applying.check_question(draft, state, insertion.choice)
            except Refusal as refusal:
                raise refusal.after(target.name) from refusal
        try:
            self._inserter.insert(insertion)
        except Refusal as refusal:
            if not (refusal.can_overrule and draft.envelope.anyway):
                raise
            self._inserter.insert(insertion, anyway=True)
            entry.reason = draft.envelope.reason
