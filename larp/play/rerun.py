"""Changing the past: re-run a character's later commands, and append the steps that differ."""

from collections.abc import Collection

from larp.models import Character, Entry, Step
from larp.play.draft import Draft, fill_step
from rules import Refusal, codec


def in_force(character: Character, from_place: int = 1) -> list[Step]:
    steps = character.steps.filter(place__gte=from_place).select_related("source")
    newest = {step.place: step for step in steps.order_by("place", "id")}
    return list(newest.values())


def void(draft: Draft, character: Character, sources: Collection[Entry]) -> list[tuple[Step, str]]:
    """Strike out those entries' commands. Returns the later steps that fell with them, and why."""
    first = min(character.steps.filter(source__in=sources).values_list("place", flat=True))
    history = in_force(character, first)
    # Steps that changed nothing store no states, so the first that did gives the start.
    start = next((step.before for step in history if step.before), character.stored_state)
    state = codec.load(start, draft.system.state_type)

    dropped, replacements = [], []
    for old in history:
        new = draft.step(character, old.place, old.source, old.command)
        new.void = old.void or old.source in sources
        if not new.void:
            command = codec.load_command(old.command, draft.system)
            house = codec.load(old.source.house, draft.system.house_type)
            try:
                state = fill_step(new, state, draft.system.apply(state, command, house))
            except Refusal as refusal:
                new.void = True
                dropped.append((old, refusal.reason))
        if new.void:
            new.stored_notes = old.stored_notes
        if _content(new) != _content(old):
            replacements.append(new)

    draft.steps += replacements
    draft.set_state(character, state)
    character.own_step = None
    told = (step for step in replacements if step.source in sources and step.stored_notes)
    character.last_step = next(told, character.last_step)
    _settle_scars(draft, character, replacements)
    return dropped


def _content(step: Step) -> tuple[object, ...]:
    return step.void, step.command, step.before, step.after, step.stored_notes, step.stored_scars


def _settle_scars(draft: Draft, character: Character, replacements: list[Step]) -> None:
    places = character.steps.filter(stored_scars__isnull=False).values("place")
    stored = character.steps.filter(place__in=places).select_related("source").order_by("id")
    newest = {step.place: step for step in [*stored, *replacements]}
    steps = (newest[place] for place in sorted(newest))
    draft.scars.settle(character, [(scar, step.source) for step in steps for scar in step.scars])
