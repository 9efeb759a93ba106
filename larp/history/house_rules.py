"""The house rules of an entry's day, in words."""

from collections import Counter
from typing import NamedTuple

from larp.models import Chronicle, Entry
from rules.core import codec
from rules.core.fields import Choice, Field


class Setting(NamedTuple):
    label: str
    value: str
    # From the rules that the chronicle started from.
    departs: bool


class InForce(NamedTuple):
    # Empty in a system that has only one set of rules to start from.
    basis: str
    settings: list[Setting]


def in_force_at(entry: Entry, chronicle: Chronicle) -> InForce:
    system, houses = chronicle.system, chronicle.system.houses
    house = codec.load(entry.house, system.house_type)
    # A default that has since been corrected was no departure.
    corrected, usual = houses.corrected(house) if houses else house, system.basis_of(house)
    values = vars(house)
    settings = [
        Setting(
            field.label,
            _in_words(field, values[field.name]),
            getattr(corrected, field.name) != getattr(usual, field.name),
        )
        for field in chronicle.fields_in_use(system.house_fields)
        # A switch that came with a later release says nothing of that day.
        if field.name in entry.house["data"] and field.matters_for(values)
    ]
    return InForce(houses.bases[house.basis][0] if houses else "", settings)


def _in_words(field: Field, value: object) -> str:
    if value is None:
        return "No limit"
    if isinstance(field, Choice):
        return dict(field.options)[str(value)]
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, tuple):
        counts = Counter(value).items()
        return ", ".join(name + f" ×{count}" * (count > 1) for name, count in counts) or "None"
    return str(value)
