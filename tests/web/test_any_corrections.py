"""After any corrections, each character is as if the corrected history had been played afresh.

The story below keeps that history as a plain list, and plays it with the rules alone.
"""

import random
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial

import pytest

from larp.models import Entry, Step
from larp.play import acts, corrections, scenes, undo
from larp.play.preview import Unseen
from larp.record import verify
from rules import Refusal
from rules.commands import EndFight, EndRound, StartFight
from rules.minds_eye import (
    MINDS_EYE,
    ConfirmDeath,
    Deathblow,
    Fall,
    Heal,
    Hit,
    House,
    RageHeal,
    ScarChop,
    Shift,
)
from rules.minds_eye.pools import Spend
from tests.conftest import EVERYTHING

NAMES = ("Ash", "Brenna", "Marta")
ANSWERS = {
    "rage_heal": [RageHeal(), RageHeal(), Fall()],
    "rage_heal_scar": [ScarChop("won"), ScarChop("lost")],
    "fight_scar": [ScarChop("tied", "fight")],
    "death": [ConfirmDeath()],
}


@dataclass(eq=False)
class Event:
    uuid: object
    house: House
    # Only those for whom it stands.
    commands: dict = field(default_factory=dict)
    on_characters: bool = True


class Story:
    def __init__(self, sept, chance):
        self.sept, self.chance, self.house = sept, chance, House()
        self.start = {name: sept.find(name).state for name in NAMES}
        self.uuids = {name: sept.find(name).uuid for name in NAMES}
        self.events = []
        # Each correction's entry, with what it changed: {(event, name): the command before}.
        self.undoable = []
        self.done = Counter()

    def afresh(self, name):
        """A command that is refused is dropped for good, as the storyteller agreed."""
        state, scars = self.start[name], {}
        for event in self.events:
            if name not in event.commands:
                continue
            command = replace(event.commands[name], origin=str(event.uuid))
            try:
                outcome = MINDS_EYE.apply(state, command, event.house)
            except Refusal:
                del event.commands[name]
                continue
            state = outcome.state
            scars |= {(scar.origin, scar.cause): scar.grade for scar in outcome.scars}
            deaths = (note for note in outcome.notes if note.rule == "dead")
            scars |= {(command.origin, note.values["cause"]): "death" for note in deaths}
        return state, scars

    def command(self, name):
        state = self.sept.find(name).state
        answers = [each for q in state.questions for each in ANSWERS.get(q.kind, ())]
        answers += [Deathblow()] * state.mortally_wounded
        if answers and self.chance.random() < 0.8:
            return self.chance.choice(answers)
        hits = [Hit(*(self.chance.randint(0, 3) for _ in range(3)))] * 5
        return self.chance.choice([*hits, Heal(2, "Gift"), Shift("crinos"), Spend("rage")])

    def play(self):
        name = self.chance.choice(NAMES)
        command, uuid = self.command(name), self.uuids[name]
        entry = self.sept.write(lambda draft: acts.apply(draft, draft.characters([uuid]), command))
        self.events.append(Event(entry.uuid, self.house, {name: command}))

    def move_on(self):
        moment = self.sept.moment
        fight = (
            (scenes.end_fight, EndFight())
            if moment.phase == "fight"
            else (scenes.start_fight, StartFight())
        )
        deed, command = self.chance.choice([(scenes.next_round, EndRound())] * 3 + [fight])
        entry = self.sept.write(deed, round=moment.round)
        self.events.append(Event(entry.uuid, self.house, dict.fromkeys(NAMES, command), False))

    def change_house(self):
        self.house = replace(self.house, mark_order=self.chance.choice(["worst", "received"]))
        self.sept.configure({"mark_order": self.house.mark_order})

    def standing(self):
        events = [event for event in self.events if event.on_characters and event.commands]
        if not events:
            raise Refusal("Nothing to correct yet.")
        return self.chance.choice(events)

    def void(self):
        event = self.standing()
        self.correct(
            partial(undo.undo, uuid=event.uuid, previewed=True), lambda _: event.commands.clear()
        )

    def amend(self):
        self._change(lambda name, command: ([name], self.command(name)))

    def retarget(self):
        self._change(
            lambda name, command: (self.chance.sample(NAMES, self.chance.randint(1, 2)), command)
        )

    def _change(self, choose):
        event = self.standing()
        names, command = choose(*next(iter(event.commands.items())))
        was_on, now_on = ([self.uuids[name] for name in group] for group in (event.commands, names))
        deed = partial(
            corrections.change, uuid=event.uuid, command=command, was_on=was_on, now_on=now_on
        )
        self.correct(deed, lambda _: setattr(event, "commands", dict.fromkeys(names, command)))

    def insert(self):
        anchor, name = self.standing(), self.chance.choice(NAMES)
        command = self.command(name)

        def tell(entry):
            inserted = Event(entry.uuid, anchor.house, {name: command})
            self.events.insert(self.events.index(anchor) + 1, inserted)

        deed = partial(
            corrections.insert, after=anchor.uuid, targets=[self.uuids[name]], command=command
        )
        self.correct(deed, tell, undoable=False)

    def undo_correction(self):
        if not self.undoable:
            raise Refusal("Nothing to undo yet.")
        uuid, earlier = self.chance.choice(self.undoable[-3:])

        def tell(_):
            for (event, name), command in earlier.items():
                event.commands.pop(name, None)
                event.commands |= {name: command} if command else {}

        self.correct(partial(undo.undo, uuid=uuid), tell)

    def undo_round(self):
        moments = [event for event in self.events if not event.on_characters and event.commands]
        if not moments:
            raise Refusal("No round yet.")
        self.correct(
            partial(undo.undo, uuid=moments[-1].uuid), lambda _: moments[-1].commands.clear(), False
        )

    def correct(self, deed, tell, undoable=True):
        try:
            entry = self.sept.write(deed, reason="A mistake")
        except Unseen as preview:
            entry = self.sept.write(deed, reason="A mistake", previewed=preview.fingerprint)
        before = self.all_commands()
        tell(entry)
        for name in NAMES:
            self.afresh(name)
        after = self.all_commands()
        if undoable:
            changed = {key: before[key] for key in before if before[key] != after[key]}
            self.undoable.append((entry.uuid, changed))

    def all_commands(self):
        return {(event, name): event.commands.get(name) for event in self.events for name in NAMES}


@pytest.mark.parametrize("seed", range(8 if EVERYTHING else 2))
def test_corrected_history_equals_that_history_played_afresh(wall, sept, seed):
    story = Story(sept, random.Random(seed))
    playing = [story.play] * 10 + [story.move_on] * 3 + [story.change_house]
    correcting = [story.void, story.amend, story.retarget, story.insert, story.undo_round]
    correcting += [story.undo_correction] * 2
    journal = [], []
    for turn in range(80):
        move = story.chance.choice(playing if turn < 25 else playing + correcting * 3)
        try:
            move()
            story.done[move.__name__] += 1
        except Refusal:
            pass

        for name in NAMES:
            character = sept.find(name)
            rows = character.scars.filter(vanished=False)
            scars = {(scar.origin, scar.cause): scar.grade for scar in rows}
            assert (character.state, scars) == story.afresh(name), (turn, move.__name__, name)
        if move in correcting:
            now = [list(model.objects.order_by("id").values()) for model in (Entry, Step)]
            assert all(new[: len(old)] == old for old, new in zip(journal, now, strict=True))
            journal = now
    assert sum(story.done[move.__name__] for move in set(correcting)) >= 12
    assert sept.chronicle.scars.exists()
    assert list(verify.faults()) == []
