"""A state from another program's record, with a word on everything assumed."""

import re
from dataclasses import replace
from typing import Any

from rules.core.fields import Text
from rules.core.records import Imported, Record
from rules.minds_eye import trait_lists
from rules.minds_eye.house import House
from rules.minds_eye.sheet import new_state
from rules.minds_eye.state import POOLS
from rules.minds_eye.track import (
    MOST_BOXES,
    STANDARD_NAMES,
    STANDARD_TRACK,
    TORPOR_BOX,
    Severity,
    severities,
    severity_named,
)
from rules.minds_eye.vampire import generations
from rules.parts import pools
from rules.wod.garou import HUMANS, SHIFTERS, breed_of


def from_record(record: Record, house: House) -> Imported:
    assumed: list[str] = []
    values = _nature(record, assumed)
    values |= _track(record, values["kind"], assumed)
    if record.physical_traits:
        values["physical_traits"] = tuple(map(trait_lists.plain_name, record.physical_traits))
    if record.gifts:
        values["known_gifts"] = record.gifts
    spent: dict[str, Any] = {}
    for pool in POOLS:
        # A ghoul's Blood has no rules here.
        if pool in record.pools and (pool != "blood" or values["kind"] == "vampire"):
            values[pool], _ = record.pools[pool]
            spent |= pools.spent_on_import(pool, *record.pools[pool])
    state = replace(new_state(values), **spent)

    if state.shifter and state.sheet.traits is None:
        assumed.append("No Physical traits listed, so they are untracked.")
    if state.shifter and state.sheet.rage == 0:
        assumed.append("Rage is 0, so cannot pay for a Rage-Heal.")
    return Imported(state, values, assumed)


def _nature(record: Record, assumed: list[str]) -> dict[str, Any]:
    if record.creature in HUMANS:
        if record.creature != "mortal":
            assumed.append(f"A {record.creature} comes in as a human.")
        return {"kind": "human"}
    if record.creature == "vampire":
        return {"kind": "vampire", **_generation(record, assumed)}
    if record.creature not in SHIFTERS:
        assumed.append(f"Type “{record.creature}” comes in as Other, with no regeneration.")
        return {"kind": "other"}

    breed = breed_of(record, assumed)
    standard = record.breed.casefold().replace("é", "e") in ("", breed)
    name = "" if standard else record.breed[: Text.longest].rstrip()
    return {"kind": "shifter", "breed": breed, "breed_name": name}


def _generation(record: Record, assumed: list[str]) -> dict[str, Any]:
    if 1 <= record.generation <= generations.THINNEST:
        return {"generation": record.generation}
    assumed.append("No generation given, so Blood has no limit for a round.")
    return {}


def _track(record: Record, kind: str, assumed: list[str]) -> dict[str, Any]:
    """Nothing at all leaves the standard track, or on a second import the one that she has."""
    track = _mended(record.track, kind, assumed)
    if not 0 < len(track) <= MOST_BOXES:
        fault = f"Over {MOST_BOXES} health levels" if track else "No health levels listed"
        assumed.append(f"{fault}, so the standard track is used.")
        return {}
    usual = (*STANDARD_NAMES, *[TORPOR_BOX.casefold()] * (kind == "vampire"))
    if own := [name for name in dict.fromkeys(track) if name.casefold() not in usual]:
        assumed.append(f"No penalty of its own for: {', '.join(own)}.")
    extras = [name for name in record.merits if name.casefold() == "huge size"][:1]
    extras += [record.tribe] if "fenri" in record.tribe.casefold() else []
    healthy = sum(name.casefold() == "healthy" for name in track)
    if extras and healthy >= STANDARD_TRACK.count("Healthy") + len(extras):
        # The track has those boxes in it, so none that were added by hand may stay.
        return {"track": track, "extra_healthy": 0}
    if extras:
        assumed.append(f"Track kept as written: no box added for {' or '.join(extras)}.")
    return {"track": track}


def _mended(written: tuple[str, ...], kind: str, assumed: list[str]) -> tuple[str, ...]:
    track = tuple(name for name in written if not re.match(r"(?i)chimer\w*:", name))
    if track != written:
        assumed.append("The chimerical track is left out.")
    plain = tuple(re.sub(r"(?i)^(healthy|bruised|wounded) *[-:(].*", r"\1", name) for name in track)
    standard = [rank for rank in map(severity_named, plain) if rank is not None]
    if plain != track or standard != sorted(standard):
        last = len(Severity)
        plain = tuple(sorted(plain, key=lambda name: STANDARD_NAMES.get(name.casefold(), last)))
        assumed.append("Its levels are put in the usual order, under their usual names.")
    if plain and kind in ("shifter", "human") and severities(plain)[-1] < Severity.INCAPACITATED:
        assumed.append("It stops short, so Incapacitated and Mortally Wounded are added.")
        return (*plain, *STANDARD_TRACK[-2:])
    return plain
