"""The names that stored data and other people's programs rely on, as today's code has them."""

import inspect
from collections import defaultdict
from importlib import import_module
from typing import NamedTuple

from django.apps import apps
from msgspec import inspect as types

from larp.models import Moment
from rules import SYSTEMS, Outcome
from rules.core.wording import SHARED

PUBLIC = {
    "rules": "Refusal Outcome",
    "rules.commands": "EndRound PassTime StartFight EndFight JoinScene LeaveScene",
    "rules.minds_eye": "House break_tie Hit PainTest Heal Shift RageHeal Fall ScarChop FrenzyTest "
    "Deathblow ConfirmDeath RejectDeath",
    "rules.hit_points": "Hit Treat RuleOnFirstAid",
    "rules.tabletop": "Hit Roll",
    "rules.classic": "Hit Roll",
}
# Released names that are upgraded on reading, each with what it becomes. `test_corrected_defaults`
# has the proof.
UPGRADED = {
    ("minds_eye verb wield", "name"): ("minds_eye verb wield", "source"),
    ("minds_eye list in_hand", "name"): ("minds_eye list weapons", "source"),
    ("minds_eye list in_hand", "traits"): ("minds_eye list weapons", "traits"),
}


class Name(NamedTuple):
    owner: str
    name: str
    # It has no default, so older data and older callers must already give it.
    required: bool = False


def in_json(owner, info, within=()):
    """Fields and fixed values, however deep. They go by path, so a class may be renamed."""
    match info:
        case types.DataclassType() if info.cls in within:
            return
        case types.DataclassType() | types.StructType() | types.NamedTupleType():
            for place, field in enumerate(info.fields):
                by_place = isinstance(info, types.NamedTupleType)
                name = str(place) if by_place else field.encode_name
                yield Name(owner, name, field.required)
                yield from in_json(f"{owner}.{name}", field.type, (*within, info.cls))
        case types.LiteralType():
            yield from each(f"{owner} values", info.values)
        case types.EnumType():
            yield from each(f"{owner} values", (member.value for member in info.cls))
        case types.CollectionType():
            yield from in_json(owner, info.item_type, within)
        case types.DictType():
            yield from in_json(owner, info.key_type, within)
            yield from in_json(owner, info.value_type, within)
        case types.UnionType(types=parts) | types.TupleType(item_types=parts):
            for part in parts:
                yield from in_json(owner, part, within)


def each(owner, names):
    return [Name(owner, str(name)) for name in names]


def of_system(key, system):
    yield from each("systems", [key])
    yield from each(f"{key} verbs", system.commands)
    for verb, command in system.commands.items():
        yield from in_json(f"{key} verb {verb}", types.type_info(command))
    yield from in_json(f"{key} state", types.type_info(system.state_type))
    yield from in_json(f"{key} house", types.type_info(system.house_type))
    yield from each(f"{key} notes", [*SHARED, *system.explain.sentences])
    yield from each(f"{key} scar causes", system.scars.causes)
    yield from each(f"{key} scar grades", system.scars.grades)
    yield from each(f"{key} death causes", system.scars.death_causes)
    yield from each(f"{key} sheet", (f.name for f in system.sheets.fields(system.house_type())))
    for presets in system.presets:
        yield from each(f"{key} list {presets.key}", (field.name for field in presets.fields))


def stored():
    for key, system in SYSTEMS.items():
        yield from of_system(key, system)
    yield from in_json("moment", types.type_info(Moment))
    for field in types.type_info(Outcome).fields:
        yield from in_json(field.name, field.type)
    for model in apps.get_app_config("larp").get_models():
        for field in model._meta.fields:
            yield from each(f"{model.__name__}.{field.name} values", dict(field.choices or ()))


def arguments(owner, function):
    """One that can be given by position is listed with it, as in `0=state`."""
    yield Name("callables", owner)
    for place, argument in enumerate(inspect.signature(function).parameters.values()):
        required = argument.default is argument.empty
        by_name = argument.kind is argument.KEYWORD_ONLY
        yield Name(f"{owner}()", argument.name if by_name else f"{place}={argument.name}", required)


def public():
    for module, names in PUBLIC.items():
        for name in names.split():
            yield from arguments(f"{module}.{name}", getattr(import_module(module), name))
    for key, system in SYSTEMS.items():
        for name in ("new_state", "apply", "explain", "describe"):
            yield from arguments(f"{key}.{name}", getattr(system, name))


def today():
    return [*stored(), *public()]


def show():
    by_owner = defaultdict(set)
    for owner, name, required in today():
        by_owner[owner].add(name + "!" * required)
    for owner, names in sorted(by_owner.items()):
        print(f"{owner}: {', '.join(sorted(names))}")


def read(file):
    """What `show` printed, as it is read today."""
    lines = (line.split(": ") for line in file.read_text("utf-8").splitlines())
    found = (
        Name(owner, name.removesuffix("!"), name.endswith("!"))
        for owner, names in lines
        for name in names.split(", ")
    )
    return [Name(*UPGRADED.get(each[:2], each[:2]), each.required) for each in found]
