"""A history kept as a plain list and played with the rules alone, to hold the journal against."""

import re
from dataclasses import dataclass, field, fields, replace

from rules import Refusal
from rules.commands import PassTime
from rules.minds_eye import MINDS_EYE, House
from rules.minds_eye.state import Ask
from rules.parts.turns import LineUp

AN_ORIGIN = re.compile(r"origin='[^']*'")
# Crossing a line can come sooner or later. A test or a chop belongs to its own blow.
MOVABLE = ("rage_heal", "fight_scar", "death")


@dataclass(eq=False)
class Event:
    uuid: object
    position: str
    house: House
    # Only those for whom it stands.
    commands: dict = field(default_factory=dict)
    kind: str = "act"


def open_ids(state):
    return [question.id for question in state.questions]


def without_origins(state):
    """Real time is cut into other pieces here, so what falls due in it has other names."""
    return {f.name: AN_ORIGIN.sub("", repr(getattr(state, f.name))) for f in fields(state)}


class Story:
    def __init__(self, starts):
        self.starts, self.events = starts, []
        self.states, self.scars = dict(starts), {name: [] for name in starts}
        self.ever_asked = {name: set() for name in starts}

    def add(self, event):
        self.events = sorted([*self.events, event], key=lambda each: each.position)
        return event

    def play_afresh(self, chosen=None):
        """`chosen` is an event that the storyteller has just put there herself."""
        for name, state in self.starts.items():
            scars, asked = {}, set()
            for event in (event for event in self.events if name in event.commands):
                try:
                    outcome = self._play(name, state, event, event is chosen)
                except Refusal:
                    # It is dropped for good, as the storyteller agreed.
                    del event.commands[name]
                    continue
                for each in outcome:
                    state = each.state
                    scars |= {(scar.origin, scar.cause): scar.grade for scar in each.scars}
                    deaths = (note for note in each.notes if note.rule == "dead")
                    scars |= {(event.uuid, note.values["cause"]): "death" for note in deaths}
                    asked.update(open_ids(state))
            self.states[name], self.ever_asked[name] = state, asked
            self.scars[name] = sorted((cause, grade) for (_, cause), grade in scars.items())

    def _play(self, name, state, event, chosen):
        command = replace(event.commands[name], origin=str(event.uuid))
        if event.kind == "real time":
            return list(_second_by_second(state, command, event.house))
        if command.question and command.question not in open_ids(state):
            kind = command.question.partition(":")[0]
            alike = [question.id for question in state.questions if question.kind == kind]
            new = [each for each in alike if each not in self.ever_asked[name] and kind in MOVABLE]
            if not (alike if chosen else new):
                raise Refusal("Its question is gone.")
            command = event.commands[name] = replace(
                command, question=(alike if chosen else new)[0]
            )
        outcome = MINDS_EYE.apply(state, command, event.house)
        closed = set(open_ids(state)) - set(open_ids(outcome.state))
        if not closed & set(getattr(command, "held", ())):
            return [outcome]
        # No time passes for her, but the new round gives her actions as it does anyone.
        return [MINDS_EYE.apply(state, LineUp(), event.house)] if command.ends_round else []


def waits_on_rounds(state):
    return not state.clocks_stopped and bool(state.dying or state.asked(Ask.RAGE_HEAL))


def _second_by_second(state, command, house):
    for second in range(command.seconds):
        if not waits_on_rounds(state):
            outcome = MINDS_EYE.apply(
                state, PassTime(1, origin=f"{command.origin}+{second}"), house
            )
            state = outcome.state
            yield outcome
