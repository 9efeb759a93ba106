"""A sheet in a few short lines, for the preview of an import."""

from larp.models import Chronicle
from larp.play.commands import powers
from rules.core.display import Description, Pool, counted
from rules.core.system import State

MOST_NAMED = 6


def lines(chronicle: Chronicle, state: State, shown: Description) -> list[str]:
    """What she is and can spend; what she bids and retests with; and what she fights with."""
    rated = (
        pool
        for pool in shown.pools
        if pool.group and pool.column and None not in (pool.left, pool.full)
    )
    retests = sum(pool.full or 0 for pool in shown.retests)
    weapons = (each[chronicle.weapon_list.naming] for each in chronicle.weapons_of(state))
    armor = (f"{each.name} {each.full}" for each in shown.armor)
    parts = (
        [shown.nature, *map(_figure, rated)],
        [*map(_figure, shown.bids), *[f"Retests {retests}"] * bool(retests)],
        [*_powers(chronicle, state, shown), *weapons, *armor],
    )
    return [" · ".join(each) for each in parts if each]


def unlisted_powers(chronicle: Chronicle, state: State, shown: Description) -> list[str]:
    """Those for which the chronicle has no figures."""
    return [each.name for each in powers.known(chronicle, state, shown.powers) if not each.item]


def _powers(chronicle: Chronicle, state: State, shown: Description) -> list[str]:
    if not (chronicle.system.powers and shown.powers):
        return []
    known = counted(len(shown.powers), chronicle.system.powers.word([state]))
    unlisted = unlisted_powers(chronicle, state, shown)
    if len(unlisted) > MOST_NAMED:
        return [f"{known} ({len(unlisted)} with no figures)"]
    return [f"{known} (no figures for {', '.join(unlisted)})" if unlisted else known]


def _figure(pool: Pool) -> str:
    is_whole = pool.full in (None, pool.left)
    return f"{pool.label} {pool.left}" if is_whole else f"{pool.label} {pool.left}/{pool.full}"
