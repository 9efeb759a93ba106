"""How a page with no signal ends what its own taps have started."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict

from larp.models import Chronicle
from larp.play.commands.powers import Known
from rules.core import actions as declared
from rules.core.actions import Action


class Ending(TypedDict):
    """Sent as `action` and `name`. With no name from either place, there is nothing to end."""

    action: str
    name: str
    # The starting tap's field that gives the name instead, unless it was left empty.
    field: str
    # Those of that field's values that last.
    only: NotRequired[list[str]]
    # For a second thing that the same tap may have started.
    also: NotRequired["Ending"]


def endings(
    chronicle: Chronicle, actions: Iterable[Action], known: Iterable[Known] = ()
) -> dict[str, Ending]:
    """By the start's key. A tap names a power as its button does."""
    actions = list(actions)
    starts = {action.key: action.endings for action in actions if action.endings}
    if powers := chronicle.system.powers:
        starts |= {f"power:{name}": powers.endings(item) for name, item in known if item}
    keys = {action.key for action in actions}
    allowed = {key: [each for each in its if each.action in keys] for key, its in starts.items()}
    return {key: _written(*its) for key, its in allowed.items() if its}


def _written(first: declared.Ending, *rest: declared.Ending) -> Ending:
    ending = Ending(action=first.action, name=first.name, field=first.field)
    if first.only:
        ending["only"] = list(first.only)
    if rest:
        ending["also"] = _written(*rest)
    return ending
