"""From what was chosen to a command for each character. Every route to the rules comes this way.

A command keeps what its doer's state gave it, so a replay needs only its own character.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rules.commands import Command
from rules.core.outcome import Refusal, StateT
from rules.core.system import System
from rules.parts.challenges import Challenge
from rules.parts.doers import Attack, ByAnother, Paid


def doer_of(choice: Command) -> str:
    """Her UUID, or "" when nobody is named."""
    if isinstance(choice, Attack | Challenge):
        return choice.attacker
    return choice.doer if isinstance(choice, ByAnother) else ""


def doers_of(choice: Command) -> list[str]:
    return choice.attackers if isinstance(choice, Challenge) else [*filter(None, [doer_of(choice)])]


def prepare(
    system: System[StateT, Any],
    choice: Command,
    targets: Sequence[str],
    state_of: Callable[[str], StateT],
) -> dict[str, Command]:
    """By UUID, with whoever pays first.

    All that is worked out is worked out afresh, so a stored command can serve as the choice.
    """
    if isinstance(choice, Challenge):
        return _for_each_side(choice, targets, state_of)
    doer = doer_of(choice)
    if isinstance(choice, Attack):
        doer = "" if doer in targets else doer
        choice = replace(choice, attacker=doer).dealt_by(state_of(doer) if doer else None)  # type: ignore[call-arg]
        hers = choice.for_attacker(state_of(doer)) if doer else None
        return dict.fromkeys(targets, choice) | ({doer: hers} if hers else {})
    if isinstance(choice, ByAnother):
        choice = replace(choice, hindrance=system.hindrance(state_of(doer)) if doer else "")
    if not isinstance(choice, Paid):
        return dict.fromkeys(targets, choice)
    receiving = replace(choice, pays=not doer, receives=True, times=1)
    if not doer:
        return dict.fromkeys(targets, receiving)
    paying = replace(choice, pays=True, receives=doer in targets, times=len(targets))
    return {doer: paying if doer in targets else replace(paying, question="")} | {
        each: receiving for each in targets if each != doer
    }


def _for_each_side(
    choice: Challenge, targets: Sequence[str], state_of: Callable[[str], object]
) -> dict[str, Command]:
    named = ["", *choice.attackers, *targets]
    if len(targets) != 1 or len(set(named)) < len(named):
        raise Refusal("A challenge is between different characters.", code="invalid")
    choice = replace(choice, defender=targets[0], receives=True).between(state_of)
    attacking = {each.attacker: replace(each, receives=False) for each in choice.pairings}
    return {**attacking, choice.defender: choice}
