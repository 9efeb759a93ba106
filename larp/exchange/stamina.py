"""Who in a file has no trait on the Stamina list, and adding the file's other traits to it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from larp.exchange.preview import Candidate, describe
from larp.models import Chronicle
from larp.play.admin import chronicles
from larp.play.transaction.draft import Draft
from larp.security import rights
from larp.security.rights import Right
from larp.text import tally
from larp.text.fields import TallyField
from rules import Refusal
from rules.core.fields import Tally

HOUSE_RULE = "stamina_traits"
MOST_OFFERED = 40


@dataclass(frozen=True)
class Offer:
    listed: tuple[str, ...]
    lacking: list[str]
    # Each with how many of those characters have it, the most useful first.
    traits: list[tuple[str, int]]


def offer(chronicle: Chronicle, candidates: Iterable[Candidate]) -> Offer | None:
    """None if nobody lacks one, or the system has no such list."""
    if not _house_rule(chronicle):
        return None
    lacking, helps = [], Counter[str]()
    spelt: dict[str, str] = {}
    for each in candidates:
        if each.error or not each.state or each.columns.get("retired"):
            continue
        hers = {name.casefold(): name for name in each.state.sheet.physical_traits or ()}
        spelt = hers | spelt
        if hers and describe(chronicle, each.state).caution:
            lacking.append(each.found.name)
            helps.update(hers.keys())
    listed = getattr(chronicle.house, HOUSE_RULE)
    others = sorted(spelt.keys() - map(str.casefold, listed), key=lambda key: (-helps[key], key))
    traits = [(spelt[key], helps[key]) for key in others[:MOST_OFFERED]]
    return Offer(listed, lacking, traits) if lacking else None


@rights.needs(Right.ADMINISTER)
def add(draft: Draft, traits: Sequence[str]) -> None:
    """To the list as it stands under the lock, so that nobody else's addition is lost."""
    if not (rule := _house_rule(draft.chronicle)):
        raise Refusal("This system has no Stamina list.", code="unsupported")
    listed = getattr(draft.chronicle.house, HOUSE_RULE)
    new = {name.casefold(): name for name in traits}
    for name in listed:
        new.pop(name.casefold(), None)
    if not new:
        raise Refusal("Tick at least one trait that is not on the Stamina list.", code="no_change")
    try:
        # It must stay a list that the settings page can save.
        longer = TallyField(most=rule.most).to_python(tally.write([*listed, *new.values()]))
    except ValidationError as error:
        raise Refusal(f"{rule.label}: {error.messages[0]}", code="invalid") from error
    chronicles.configure(draft, {}, {HOUSE_RULE: longer})
    draft.entry.summary += f" Added: {', '.join(new.values())}."


def _house_rule(chronicle: Chronicle) -> Tally | None:
    lists = (each for each in chronicle.system.house_fields if isinstance(each, Tally))
    return next((each for each in lists if each.name == HOUSE_RULE), None)
