"""Changing one character's past: her later commands run again, from the stored "before"."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from larp.models import Character, Entry, ScarEdit
from larp.play.corrections import moves, timeline
from larp.play.corrections.timeline import Change, Edit, ReplayStep
from larp.play.transaction.draft import Draft
from larp.play.transaction.results import Result, result_of, scars_and_deaths
from rules import Refusal
from rules.commands import Command, EndRound, PassTime
from rules.core import codec, holds, questions
from rules.core.outcome import OBJECTION, Note, Scar
from rules.core.system import State

TIME = (EndRound.verb, PassTime.verb)


class RefusedInReplay(Refusal):
    """The rules refuse a command at the place in history where a correction would put it."""

    def __init__(self, character: Character, refusal: Refusal) -> None:
        reason = f"{character}, at that point: {refusal.reason}"
        super().__init__(reason, code=refusal.code, can_overrule=refusal.can_overrule)
        self.subject = refusal.subject


class Replay:
    """It moves only forward, and leaves no trace in the draft until it is finished."""

    def __init__(self, draft: Draft, character: Character, planned: Sequence[Change]) -> None:
        """`planned` has each place at which a change may be made, or her state be read."""
        self.draft, self.character = draft, character
        self._moves: moves.Moves | None
        self._place, self._steps, self._moves = (
            timeline.from_first_of(character, planned) if planned else (0, [], None)
        )
        self._to_come = deque(self._steps)
        # Steps that changed nothing store no states, so the first that did gives the start.
        start = next((old.result.before for old in self._steps if old.result.before), None)
        # Her state at this point: as it now would be, and as it was played.
        self.state = self._load(start or character.stored_state)
        self._was: State | None = self.state
        # Her state after the last command that was not just time passing.
        self.state_before_time: State | None = None
        self.replacements: dict[int, ReplayStep] = {}
        # The commands that the correction itself changes, as they were and as they would be.
        self.edited: list[tuple[ReplayStep, ReplayStep]] = []
        # Later commands that no longer apply, with the reason.
        self.dropped: list[tuple[ReplayStep, str]] = []
        # Later commands that this release's rules would play differently even with no correction.
        self.drifted: list[ReplayStep] = []
        # Commands that stand, though the rules would now refuse them.
        self.objected_to: list[ReplayStep] = []
        self._sources = {change.source.position: change.source for change in planned}
        # The house rules last used, stored and decoded. They seldom change from step to step.
        self._house: tuple[Any, Any] = None, None

    def run(self, changes: Sequence[Change]) -> "Replay":
        """To the end of her history."""
        by_position = {change.source.position: change for change in changes}
        while self._to_come:
            self._take(by_position.get(self._to_come[0].position))
        return self

    def catch_up(self, changes: Sequence[Change]) -> "Replay":
        """For a newcomer to the past. Her scene's rounds since then have yet to be played."""
        self._was = None
        return self.run(changes)

    def state_before(self, entry: Entry) -> State:
        while self._to_come[0].position != entry.position:
            self._take(None)
        return self.state

    def check(self, change: Change) -> None:
        """Raises the refusal that `make` would."""
        state = self.state_before(change.source)
        self._changed(self._to_come[0], change)
        self.state = state
        self.edited.pop()

    def make(self, change: Change) -> None:
        self.state_before(change.source)
        self._take(change)

    def finish(self) -> "Replay":
        """Once the entries of her changes are saved. Her scars and scene follow her history."""
        if not self.run(()).replacements:
            return self
        for place, new in self.replacements.items():
            if new.source_id is None:
                self.replacements[place] = new._replace(source_id=self._sources[new.position].pk)
        unsaved = {place: (new.source_id, new.result) for place, new in self.replacements.items()}
        self.draft.scars.follow_history(self.character, unsaved, ScarEdit.Kind.CORRECTED)
        if self._moves and any(new.command["verb"] in moves.VERBS for _, new in self.edited):
            moves.follow(self.draft, self.character, self._moves)
        return self

    def _take(self, change: Change | None) -> None:
        old = self._to_come[0]
        became = self._load(old.result.after) if old.result.after else self._was
        new = self._changed(old, change) if change else self._again(old, self._was, became)
        if change or not (new.void or new.command["verb"] in TIME):
            self.state_before_time = self.state
        if change or old.place or any(new.result):
            if new != old or self._place != old.place:
                self.replacements[self._place] = new
                if not change and _objections(new) - _objections(old):
                    self.objected_to.append(new)
            self._place += 1
        self._was = became
        self._to_come.popleft()

    def append_steps(self) -> None:
        draft, character = self.draft, self.character
        # One that is changed to say nothing must still take the place of what it said.
        had_notes = {old.position for old, _ in self.edited if old.result.stored_notes}
        for place, new in self.replacements.items():
            step = draft.add_step(character, place, new.command, new.result, new.source_id)
            step.void, step.edit = new.void, new.edit
            is_news = new.result.stored_notes or new.position in had_notes
            if new.edit not in ("", Edit.DROPPED) and is_news:
                character.last_step = step
        character.places = max([character.places, *self.replacements])
        character.own_step = character.last_hit = None
        draft.set_state(character, self.state)

    def _changed(self, old: ReplayStep, change: Change) -> ReplayStep:
        new = old._replace(command=change.command, void=change.void, edit=change.edit)
        if change.edit is Edit.DROPPED:
            return self._drop(new, f"{self.character} was never added.")
        try:
            new = _struck(new) if change.void else self._play(new, chosen=not change.follows)
        except Refusal as refusal:
            if change.follows:
                return self._drop(new, refusal.reason)
            raise RefusedInReplay(self.character, refusal) from refusal
        self.edited.append((old, new))
        return new

    def _again(self, old: ReplayStep, was: State | None, became: State | None) -> ReplayStep:
        new = _as_attended(_stretched(old))
        if new.void:
            return new
        # The same command on the same state: what was stored stands.
        if became and self.state == was and new is old and (old.place or old.seconds is None):
            self.state = became
            return old
        decoded = self._decode(old)
        if old.place and not old.void and not self._plays_as_stored(old, decoded, was, became):
            self.drifted.append(old)
        try:
            return self._play(new, decoded if new is old else None)
        except Refusal as refusal:
            return self._drop(new, refusal.reason)

    def _plays_as_stored(
        self, old: ReplayStep, decoded: tuple[Any, Any], was: Any, became: Any
    ) -> bool:
        command, stored = decoded[0], old.result.stored_scars
        try:
            today = holds.apply(self.draft.system, was, *decoded)
        except Refusal:
            return False
        scars = codec.load(stored, tuple[Scar, ...]) if stored else ()
        return (today.state, scars_and_deaths(today, command.origin)) == (became, scars)

    def _play(
        self, step: ReplayStep, decoded: tuple[Any, Any] | None = None, *, chosen: bool = False
    ) -> ReplayStep:
        """`chosen` is whether the storyteller herself puts the command there."""
        command, house = decoded or self._decode(step)
        if (question := self._question_for(command, chosen)) != command.question:
            command = replace(command, question=question)
            step = step._replace(command=codec.dump_command(command))
        outcome = holds.apply(self.draft.system, self.state, command, house)
        result, self.state = result_of(self.state, outcome, command.origin), outcome.state
        return step._replace(result=result)

    def _question_for(self, command: Command, chosen: bool) -> str:
        """An answer belongs to its question, and moves only to the same event at another time."""
        system, asked = self.draft.system, command.question
        if not questions.has_origin(asked) or asked in (now := system.questions.open(self.state)):
            return asked
        alike = [each for each in now if questions.subject(each) == questions.subject(asked)]
        if chosen:
            return next(iter(alike), asked)
        if questions.subject(asked) in system.questions.thresholds:
            for each in alike:
                if each not in self._questions_as_played:
                    return each
        if command.anyway and not alike:
            return asked
        raise Refusal("The question that it answered is gone.", code="question_closed")

    @cached_property
    def _questions_as_played(self) -> set[str]:
        stored = (state for step in self._steps for state in step.result[:2] if state)
        return {
            each for state in stored for each in self.draft.system.questions.open(self._load(state))
        }

    def _drop(self, step: ReplayStep, why: str) -> ReplayStep:
        self.dropped.append((step, why))
        return _struck(step._replace(edit=Edit.DROPPED))

    def _decode(self, step: ReplayStep) -> tuple[Any, Any]:
        system = self.draft.system
        if step.house != self._house[0]:
            self._house = step.house, codec.load(step.house, system.house_type)
        return codec.load_command(step.command, system), self._house[1]

    def _load(self, stored: Any) -> State:
        return codec.load(stored, self.draft.system.state_type)


def _objections(step: ReplayStep) -> set[str]:
    stored = None if step.void else step.result.stored_notes
    notes = codec.load(stored, tuple[Note, ...]) if stored else ()
    return {str(note.values["reason"]) for note in notes if note.rule == OBJECTION}


def _stretched(step: ReplayStep) -> ReplayStep:
    """Real time, for as long as it now lasts. With none left it is struck out."""
    if step.seconds == 0:
        return step if step.void else step._replace(void=True, result=Result())
    if step.seconds is None or (step.seconds == step.command["data"]["seconds"] and not step.void):
        return step
    command = {**step.command, "data": {**step.command["data"], "seconds": step.seconds}}
    return step._replace(command=command, void=False)


def _as_attended(step: ReplayStep) -> ReplayStep:
    """A round counts for her only while she is in its scene."""
    if step.present is None or step.present != step.void:
        return step
    return step._replace(void=not step.present, result=Result())


def _struck(step: ReplayStep) -> ReplayStep:
    """It keeps its notes, to say what it had been."""
    return step._replace(void=True, result=Result(stored_notes=step.result.stored_notes))
