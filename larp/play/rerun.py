"""Changing one character's past: her later commands run again, from the stored "before"."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from larp.models import Character, Entry, ScarEdit, Step
from larp.play.draft import Draft
from larp.play.results import Json, Result, result_of, scars_and_deaths
from rules import Refusal, codec
from rules.outcome import Note, Scar

Edit = Step.Edit


@dataclass(frozen=True)
class Change:
    """What an entry's command is to be for one character, whether or not she had it before."""

    source: Entry
    command: Json
    void: bool = False
    edit: Edit = Edit.AMENDED


class Place(NamedTuple):
    """A step as plain values, since a preview may handle thousands."""

    # None for the entry being written.
    source_id: int | None
    command: Any
    house: Any
    void: bool = False
    result: Result = Result()
    edit: str = ""


@dataclass
class Rerun:
    draft: Draft
    character: Character
    state: Any = None
    replacements: dict[int, Place] = field(default_factory=dict)
    # Later commands that no longer apply, with the reason.
    dropped: list[tuple[Place, str]] = field(default_factory=list)
    # Later commands that this release's rules would play differently even with no correction.
    drifted: list[Place] = field(default_factory=list)
    # The house rules last used, stored and decoded. They seldom change from one step to the next.
    _house: tuple[Any, Any] = None, None

    def run(self, changes: Sequence[Change]) -> "Rerun":
        by_source = {change.source.pk: change for change in changes}
        first, history = self._history(changes)
        # Steps that changed nothing store no states, so the first that did gives the start.
        start = next((old.result.before for _, old in history if old.result.before), None)
        self.state = was = self._load(start or self.character.stored_state)

        for place, (old_place, old) in enumerate(history, first):
            became = self._load(old.result.after) if old.result.after else was
            if change := by_source.get(old.source_id):  # type: ignore[arg-type]
                new = self._changed(old, change)
            elif old.void or self.state == was:
                # The same command on the same state: what was stored stands.
                new, self.state = old, self.state if old.void else became
            else:
                new = self._again(old, was, became)
            if new != old or place != old_place:
                self.replacements[place] = new
            was = became

        unsaved = {place: (new.source_id, new.result) for place, new in self.replacements.items()}
        self.draft.scars.settle(self.character, unsaved, ScarEdit.Kind.CORRECTED)
        return self

    def append_steps(self) -> None:
        draft, character = self.draft, self.character
        for place, new in self.replacements.items():
            step = draft.add_step(character, place, new.command, new.result, new.source_id)
            step.void, step.edit = new.void, new.edit
            if new.edit not in ("", Edit.DROPPED) and new.result.stored_notes:
                character.last_step = step
        character.places = max([character.places, *self.replacements])
        character.own_step = character.last_hit = None
        draft.set_state(character, self.state)

    def working(self, place: Place) -> str:
        stored = place.result.stored_notes
        notes = codec.load(stored, tuple[Note, ...]) if stored else ()
        return self.draft.system.explain(notes, staff=True, names={}) or "Time, or a scene change."

    def _history(self, changes: Sequence[Change]) -> tuple[int, list[tuple[int | None, Place]]]:
        """Her steps in force from the first change on, with gaps opened for the new ones."""
        steps = self.character.steps.order_by("-place").values_list("place", flat=True)
        starts, gaps = [], []
        for change in sorted(changes, key=lambda change: change.source.position):
            source = change.source
            # Places only ever move up, so the highest that an entry has had is where it is now.
            place = steps.filter(source=source).first() if source.pk else None
            if place is None:
                place = (steps.filter(source__position__lt=source.position).first() or 1) + 1
                gaps.append((place, Place(source.pk, None, source.house, void=True)))
            starts.append(place)

        rows = self.character.steps.filter(place__gte=min(starts)).order_by("place", "id")
        columns = ("place", "source_id", "command", "source__house", "void", *Result._fields)
        newest = {row[0]: row for row in rows.values_list(*columns)}
        history: list[tuple[int | None, Place]] = [
            (place, Place(*row[1:5], Result(*row[5:])))  # type: ignore[call-arg]
            for place, row in newest.items()
        ]
        for place, gap in reversed(gaps):
            history.insert(place - min(starts), (None, gap))
        return min(starts), history

    def _changed(self, old: Place, change: Change) -> Place:
        new = old._replace(command=change.command, void=change.void, edit=change.edit)
        if change.void:
            return _struck(new)
        try:
            return self._play(new)
        except Refusal as refusal:
            if change.edit is Edit.RESTORED:
                return self._drop(new, refusal)
            raise refusal.after(f"{self.character}, at that point") from refusal

    def _again(self, old: Place, was: Any, became: Any) -> Place:
        command, house = self._decode(old)
        stored = old.result.stored_scars
        try:
            today = self.draft.system.apply(was, command, house)
            scars = codec.load(stored, tuple[Scar, ...]) if stored else ()
            same = (today.state, scars_and_deaths(today, command.origin)) == (became, scars)
        except Refusal:
            same = False
        if not same:
            self.drifted.append(old)
        try:
            return self._play(old, (command, house))
        except Refusal as refusal:
            return self._drop(old, refusal)

    def _play(self, place: Place, decoded: tuple[Any, Any] | None = None) -> Place:
        command, house = decoded or self._decode(place)
        outcome = self.draft.system.apply(self.state, command, house)
        result, self.state = result_of(self.state, outcome, command.origin), outcome.state
        return place._replace(result=result)

    def _drop(self, place: Place, refusal: Refusal) -> Place:
        self.dropped.append((place, refusal.reason))
        return _struck(place._replace(edit=Edit.DROPPED))

    def _decode(self, place: Place) -> tuple[Any, Any]:
        system = self.draft.system
        if place.house != self._house[0]:
            self._house = place.house, codec.load(place.house, system.house_type)
        return codec.load_command(place.command, system), self._house[1]

    def _load(self, stored: Any) -> Any:
        return codec.load(stored, self.draft.system.state_type)


def _struck(place: Place) -> Place:
    """It keeps its notes, to say what it had been."""
    return place._replace(void=True, result=Result(stored_notes=place.result.stored_notes))
