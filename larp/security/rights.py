"""Who may do what. Routes, streams, taps and operations all ask here."""

from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import TypeVar

from larp.models import Character, Member, PlayerEntries, Role
from rules import Refusal
from rules.core.actions import Action, Who

Operation = TypeVar("Operation", bound=Callable[..., object])


class Right(Enum):
    """Each with the roles that hold it. A player holds hers only over her own characters."""

    PLAY = Role.PLAYER, Role.STORYTELLER, Role.ADMIN
    RUN = Role.STORYTELLER, Role.ADMIN
    ADMINISTER = (Role.ADMIN,)


class Forbidden(Refusal):
    """Refused because of who asks."""

    code = "forbidden"


_needed: dict[Callable[..., object], Right] = {}


def needs(right: Right) -> Callable[[Operation], Operation]:
    """Marks an operation. One that is not marked is for those who run the game."""

    def mark(operation: Operation) -> Operation:
        _needed[operation] = right
        return operation

    return mark


def for_operation(operation: Callable[..., object]) -> Right:
    return _needed.get(operation.func if isinstance(operation, partial) else operation, Right.RUN)


def for_action(action: Action) -> Right:
    return Right.RUN if action.who is Who.STAFF else Right.PLAY


def holds(member: Member | None, right: Right) -> bool:
    """None is the shell or the clock, which may do anything."""
    return member is None or (member.role in right.value and not member.removed)


def check(member: Member | None, right: Right, to: str = "do that") -> None:
    if member is None or holds(member, right):
        return
    if member.removed:
        raise Forbidden("You are no longer a member of this chronicle.")
    holder = "an admin" if right is Right.ADMINISTER else f"a {member.chronicle.words.storyteller}"
    raise Forbidden(f"Only {holder} can {to}.")


def check_hers(member: Member | None, character: Character) -> None:
    if member and not holds(member, Right.RUN) and character.player_id != member.pk:
        raise Forbidden("That is not your character.")


def check_enters_for(member: Member | None, character: Character) -> None:
    check_hers(member, character)
    if character.retired and not holds(member, Right.RUN):
        raise Forbidden(f"{character} has retired.")
    if member and entries(member) == PlayerEntries.OFF:
        storyteller = member.chronicle.words.storyteller
        raise Forbidden(f"In this chronicle a {storyteller} makes every entry.")


def entries(member: Member | None) -> str:
    """Whether her entries apply at once, wait for approval, or are off."""
    if member is None or holds(member, Right.RUN):
        return PlayerEntries.AT_ONCE
    return member.chronicle.player_entries


def must_ask(member: Member, action: Action) -> bool:
    """What a player does to another waits for approval, whatever the chronicle's setting."""
    return action.who is Who.ASKER and not holds(member, Right.RUN)
