"""Who in a file has no trait on the Stamina list, and which of their traits could join it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from larp.exchange.preview import Candidate, describe
from larp.models import Chronicle

MOST_OFFERED = 40


@dataclass(frozen=True)
class Offer:
    listed: tuple[str, ...]
    needed_to: str
    lacking: list[str]
    # Each with how many of those characters have it, the most useful first.
    traits: list[tuple[str, int]]


def offer(chronicle: Chronicle, candidates: Iterable[Candidate]) -> Offer | None:
    """None if nobody lacks one, or the system has no such list."""
    if not (stamina := chronicle.system.stamina):
        return None
    lacking, helps = [], Counter[str]()
    spelt: dict[str, str] = {}
    for each in candidates:
        if each.error or not each.state or each.columns.get("retired"):
            continue
        hers = {name.casefold(): name for name in stamina.traits_of(each.state)}
        spelt = hers | spelt
        if hers and describe(chronicle, each.state).caution:
            lacking.append(each.found.name)
            helps.update(hers.keys())
    listed = getattr(chronicle.house, stamina.house_rule.name)
    others = sorted(spelt.keys() - map(str.casefold, listed), key=lambda key: (-helps[key], key))
    traits = [(spelt[key], helps[key]) for key in others[:MOST_OFFERED]]
    return Offer(listed, stamina.needed_to, lacking, traits) if lacking else None
