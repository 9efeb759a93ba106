"""Handing the rules' `prepare` its states: those of now, or those at a place in the journal."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from uuid import UUID

from larp.models import Character
from larp.play.transaction.draft import Draft
from rules.commands import Command
from rules.core.system import State
from rules.parts import preparing


def doers_of(draft: Draft, choice: Command) -> list[Character]:
    return draft.characters(map(UUID, preparing.doers_of(choice)))


def involved(draft: Draft, choice: Command, targets: Sequence[Character]) -> list[Character]:
    return list(dict.fromkeys([*targets, *doers_of(draft, choice)]))


def prepare(
    draft: Draft,
    choice: Command,
    targets: Sequence[Character],
    state_of: Callable[[Character], State] = attrgetter("state"),
) -> dict[Character, Command]:
    named = {str(each.uuid): each for each in involved(draft, choice, targets)}
    uuids = [str(each.uuid) for each in targets]
    commands = preparing.prepare(draft.system, choice, uuids, lambda uuid: state_of(named[uuid]))
    return {named[uuid]: command for uuid, command in commands.items()}
