"""Settling all of a scene's late taps from one preview.

Each tap gets an entry of its own. One correction puts them all in force, so it is undone as one.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any
from uuid import UUID

from larp.models import Character, Entry, EntryKind, Scene, WaitingCommand
from larp.play.commands import applying, attackers, duplicate_hits
from larp.play.corrections import amending, preview, rewriting, timeline
from larp.play.corrections.replay import Change, Edit, Replay
from larp.play.transaction.draft import Draft
from larp.play.transaction.entry_builder import EntryBuilder, with_luck
from larp.play.transaction.envelope import Envelope
from larp.play.transaction.receipt import Preview, PreviewRequired
from larp.play.waiting import approvals, late_taps, placing
from larp.play.waiting.late_taps import LateTap
from rules import Refusal
from rules.commands import Command
from rules.core import codec
from rules.parts import doers

SETTLED = "Those late taps have already been settled."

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
    plan = _Plan(draft, scene, way)
    fates = [Fate(tap) if way is Way.DROP or tap.key in left_out else plan.add(tap) for tap in taps]
    entries = [fate.entry for fate in fates if fate.entry]
    for entry in entries:
        draft.unit.save_entry(entry, [])
    # It comes after them, so that it is what the board offers to undo.
    draft.entry.number = draft.unit.next_number()
    draft.entry.take_last_position()
    draft.record(EntryKind.CORRECTION if entries else EntryKind.RECORD, _told(way, fates), scene)

    replays = rewriting.run_again(draft, plan.changes)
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
    for fate in fates:
        for row in fate.tap.rows:
            approvals.decide(draft, row, Status.APPROVED if fate.entry else Status.DECLINED)


def _gravity(difference: preview.Difference) -> tuple[bool, ...]:
    before, after = difference.before, difference.after
    fate = before.dead != after.dead, bool(before.dying) != bool(after.dying)
    return *fate, bool(difference.scars), bool(difference.dropped)


def _told(way: Way, fates: Sequence[Fate]) -> str:
    kept = [row for fate in fates if fate.entry for row in fate.tap.rows]
    dropped = "; ".join(str(fate.tap) for fate in fates if not fate.entry)
    how = "Applied late" if way is Way.NOW else "Put in place"
    told = [kept and f"{how}: {late_taps.heading(kept)}.", dropped and f"Dropped, late: {dropped}."]
    return " ".join(each for each in told if each)


class _Plan:
    """The taps so far, each tried on the history that those before it have made."""

    def __init__(self, draft: Draft, scene: Scene, way: Way) -> None:
        self.draft, self.scene = draft, scene
        self.changes: dict[Character, list[Change]] = {}
        self._rounds = placing.Rounds(scene) if way is Way.IN_PLACE else None
        # Each one's state just after the last of her changes.
        self._left: dict[Character, Any] = {}
        # The positions given so far, and the latest of them that concerns each character.
        self._positions: list[str] = []
        self._latest = defaultdict[Character, str](str)

    def add(self, tap: LateTap) -> Fate:
        command = tap.first.asked
        try:
            return Fate(tap, self._try(tap, command))
        except Refusal as refusal:
            if not (refusal.can_overrule and self.draft.envelope.anyway):
                return Fate(tap, refusal=refusal)
        try:
            return Fate(tap, self._try(tap, replace(command, anyway=True)))
        except Refusal as refusal:
            return Fate(tap, refusal=refusal)

    def _try(self, tap: LateTap, command: Command) -> Entry:
        draft = self.draft
        targets = draft.characters(row.target.uuid for row in tap.rows)
        attacker, doer = attackers.attacker_of(draft, command), applying.doer_of(draft, command)
        concerned = [*targets, *filter(None, [attacker, doer])]
        entry = self._entry(tap, targets, concerned, overruled=command != tap.first.asked)
        if attacker:
            command = draft.system.dealt_by(command, self._state(attacker, entry))
        if doer:
            command = applying.with_hindrance(draft, command, self._state(doer, entry))

        changes, left = {}, {}
        shares = doers.shares(command, (str(each.uuid) for each in targets))
        for character in draft.characters(map(UUID, shares)):
            share = replace(shares[str(character.uuid)], origin=str(entry.uuid))
            self._check_question(character, share, entry)
            share = with_luck(share, amending.steady_luck(tap.first.uuid, character.uuid))
            new = Change(entry, codec.dump_command(share), edit=Edit.INSERTED)
            changes[character] = [*self.changes.get(character, ()), new]
            left[character] = self._state_after(character, new)
        self.changes |= changes
        self._left |= left
        self._positions.append(entry.position)
        self._latest |= dict.fromkeys(concerned, entry.position)
        return entry

    def _entry(
        self,
        tap: LateTap,
        targets: Sequence[Character],
        concerned: Sequence[Character],
        overruled: bool,
    ) -> Entry:
        draft, sent = self.draft, tap.first
        reason = draft.envelope.reason if overruled else sent.reason
        envelope = Envelope(draft.chronicle.pk, None, made_at=sent.made_at, reason=reason)
        builder = EntryBuilder(draft.unit, draft.member, envelope)
        entry = builder.entry
        entry.echo = any(duplicate_hits.was_entered(draft, row) for row in tap.rows)
        entry.asked_by = sent.member if sent.member != draft.member else None
        if self._rounds is None:
            scenes = {character.scene for character in targets}
            builder.record(EntryKind.ACT, scene=scenes.pop() if len(scenes) == 1 else None)
            return entry
        if (anchor := self._rounds.entry_before(sent)) is None:
            raise Refusal(
                f"{tap.names}: That fight is not in the journal. Apply it now.", code="round_gone"
            )
        builder.record(EntryKind.ACT, scene=self.scene)
        entry.moment_before, entry.house = anchor.moment_after or anchor.moment_before, anchor.house
        entry.follow(self._after(anchor, concerned))
        return entry

    def _after(self, anchor: Entry, concerned: Sequence[Character]) -> str:
        """Never before someone was made, as by a late tap of her own, nor ahead of earlier taps."""
        start = timeline.once_all_exist(concerned, anchor.position)
        there = (each for each in self._positions if each.startswith(start))
        return max(start, *there, *(self._latest[each] for each in concerned))

    def _state(self, character: Character, entry: Entry) -> Any:
        if character not in self.changes:
            return timeline.state_at(character, entry.position)
        if self._comes_next(character, entry):
            return self._left[character]
        replay = Replay(self.draft, character).rehearse(self.changes[character])
        return replay.state_at(entry.position)

    def _state_after(self, character: Character, new: Change) -> Any:
        if self._comes_next(character, new.source):
            return Replay(self.draft, character, self._left[character]).rehearse_next(new)
        replay = Replay(self.draft, character).rehearse([*self.changes.get(character, ()), new])
        return replay.state_at(new.source.position)

    def _comes_next(self, character: Character, entry: Entry) -> bool:
        """With nothing between it and her last change, her history need not be run again."""
        if character not in self.changes:
            return False
        last = self.changes[character][-1].source
        return self._rounds is None or entry.position.startswith(last.position)

    def _check_question(self, character: Character, command: Command, entry: Entry) -> None:
        """Applied now, an answer must not land on a later question of its kind."""
        if self._rounds or not command.question:
            return
        state, system = self._state(character, entry), self.draft.system
        prompts = system.describe(state, self.draft.chronicle.house, staff=True).prompts
        if all(prompt.id != command.question for prompt in prompts):
            raise Refusal(
                f"{character}: That question has been answered, or is no longer open.",
                code="question_closed",
            )
