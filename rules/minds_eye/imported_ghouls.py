"""Telling a ghoul from Grapevine's other mortals. Blood does not: many a policeman has 10."""

import re

from rules.core.presets import plain
from rules.core.records import Record
from rules.minds_eye import known_powers, power_figures
from rules.minds_eye.power_lists import DISCIPLINES

A_GHOUL = re.compile(r"(?<!ex-)(?<!ex )(?<!former )(?<!anti-)\bghoul(?:ed)?\b(?![ -]hunter)")
SOURCES = {"disciplines", "discipline", *(plain(p["discipline"]) for p in DISCIPLINES.defaults)}


def is_ghoul(record: Record) -> bool:
    return record.creature == "mortal" and (
        bool(A_GHOUL.search(record.association.casefold()))
        or "ghoul" in map(plain, record.merits)
        or any(map(_names_a_discipline, record.numina))
    )


def is_a_discipline(numen: str) -> bool:
    """Of one who is a ghoul, so a bare “Alacrity” is one too."""
    is_listed = ":" not in numen and DISCIPLINES.match(numen) in DISCIPLINES.index({})
    fits = len(known_powers.tidy(numen)) <= power_figures.NAME.longest
    return fits and (is_listed or _names_a_discipline(numen))


def _names_a_discipline(numen: str) -> bool:
    """As “Disciplines: Celerity: Alacrity”, “Celerity: Alacrity” and “Celerity 2” do."""
    first = numen.partition(":")[0].strip()
    to_a_level = known_powers.TO_A_LEVEL.fullmatch(first)
    return plain(to_a_level[1] if to_a_level else first) in SOURCES
