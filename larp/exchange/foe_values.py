"""Checking values that came from a file against the fields that their system declares."""

from collections.abc import Iterable, Mapping
from typing import Any

from larp.models import Chronicle, StatBlock
from larp.play.admin.stat_blocks import MOST_ATTACKS
from rules import Refusal
from rules.core.fields import Choice, Field, Flag, Names, Number, Tally, Text


def check_block(block: StatBlock) -> None:
    """Raises Refusal."""
    chronicle, system = block.chronicle, block.chronicle.system
    check_fields((*system.sheets.fields(chronicle.house), *system.foes.kit), block.stored_sheet)
    check_attacks(chronicle, block.attacks)
    block.describe()


def check_attacks(chronicle: Chronicle, attacks: list[dict[str, Any]]) -> None:
    weapons = chronicle.weapon_list
    if len(attacks) > MOST_ATTACKS:
        raise Refusal(f"A foe has at most {MOST_ATTACKS} attacks.", code="limit")
    for attack in attacks:
        check_fields(weapons.fields, attack)
        if not (attack.get(weapons.fields[0].name) and weapons.summary(attack)):
            raise Refusal("An attack needs a name and an amount.", code="invalid")


def check_fields(fields: Iterable[Field], values: Mapping[str, Any]) -> None:
    by_name = {field.name: field for field in fields}
    for name, value in values.items():
        if name not in by_name:
            raise Refusal(f"There is no field called {name[:40]!r}.", code="invalid")
        if not _fits(by_name[name], value):
            raise Refusal(f"{by_name[name].label} cannot be {repr(value)[:40]}.", code="invalid")


def _fits(field: Field, value: Any) -> bool:
    match field, value:
        case Number(), None:
            return field.blank is None
        case Tally() | Names(), None:
            return not field.required
        case Flag(), bool():
            return True
        case Number(), int():
            return field.lowest <= value <= field.highest
        case Tally(or_number=True), int():
            return 0 <= value <= field.most
        case Choice(), str():
            return value in dict(field.options)
        case Text(), str():
            return len(value) <= field.longest and "\0" not in value
        case Tally() | Names(), list():
            return len(value) <= field.most and all(map(_is_a_name, value))
    return False


def _is_a_name(value: object) -> bool:
    return isinstance(value, str) and bool(value) and "\0" not in value
