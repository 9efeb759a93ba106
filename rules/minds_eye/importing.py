"""A state from another program's record, with a word on everything assumed."""

import re
from dataclasses import replace
from typing import Any

from rules.core import records
from rules.core.fields import Names, Tally, Text
from rules.core.presets import StoredLists
from rules.core.records import Imported, Record
from rules.minds_eye import imported_equipment, known_powers, power_names, trait_lists
from rules.minds_eye.imported_ghouls import is_a_discipline, is_ghoul
from rules.minds_eye.sheet import USUAL_HOUSE, new_state
from rules.minds_eye.sheet_fields import sheet_fields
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


def from_record(record: Record, lists: StoredLists) -> Imported:
    assumed: list[str] = []
    left_out: list[str] = []
    values = _nature(record, assumed)
    values |= _track(record, values["kind"], assumed)
    if "track" in values:
        values["track_is_whole"] = True
    values |= _listed(record, values["kind"], lists, left_out)
    spent: dict[str, Any] = {}
    for pool in POOLS:
        # Grapevine gives every mortal a figure for Blood.
        if pool in record.pools and (pool != "blood" or values["kind"] in ("vampire", "ghoul")):
            values[pool], _ = record.pools[pool]
            spent |= pools.spent_on_import(pool, *record.pools[pool])
    state = replace(new_state(values), **spent)

    if state.shifter and state.sheet.traits is None:
        assumed.append("No Physical traits listed, so they are untracked.")
    if state.shifter and state.sheet.rage == 0:
        assumed.append("Rage is 0, so cannot pay for a Rage-Heal.")
    if values["kind"] == "ghoul" and values.get("blood") == 0:
        assumed.append("A ghoul whose Blood is 0, so cannot pay for Disciplines.")
    return Imported(state, values, assumed, left_out, _inferred(values))


def _listed(record: Record, kind: str, lists: StoredLists, notes: list[str]) -> dict[str, Any]:
    """An empty one says nothing."""
    hers = [each for each in record.numina if kind == "ghoul" and is_a_discipline(each)]
    others = (each for each in record.numina if not (hers and is_a_discipline(each)))
    notes += records.left_out("Numina", list(others))
    gifts: dict[str, str] = {}
    for name in (*record.gifts, *map(known_powers.tidy, hers)):
        gifts.setdefault(power_names.match(name), name)
    values = {
        "rank": record.rank[: Text.longest].rstrip(),
        "physical_traits": _plain_names(record.physical_traits),
        "known_gifts": tuple(gifts.values()),
    }
    # None of these is worth losing her for.
    extras = {
        "social_traits": _plain_names(record.social_traits),
        "mental_traits": _plain_names(record.mental_traits),
        "abilities": record.abilities,
        "negative_traits": record.negative_traits,
        "merits": record.merits,
        "flaws": record.flaws,
        **imported_equipment.sort_out(record.equipment, lists, notes),
    }
    for field in sheet_fields(USUAL_HOUSE):
        if isinstance(field, Tally | Names) and (names := extras.get(field.name)):
            values[field.name] = names[: field.most]
            over = list(dict.fromkeys(names[field.most :]))
            notes += records.left_out(f"{field.label} past the limit of {field.most}", over)
    return {name: value for name, value in values.items() if value}


def _plain_names(traits: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(trait_lists.plain_name, traits))


def _inferred(values: dict[str, Any]) -> list[str]:
    """Earlier releases took a ghoul for a human, and read only a power's bare name."""
    names = ["weapons", "armor"]
    if values["kind"] == "ghoul":
        names.append("kind")
    if values["kind"] == "vampire":
        names.append("known_gifts")
    return names


def _nature(record: Record, assumed: list[str]) -> dict[str, Any]:
    if is_ghoul(record):
        return {"kind": "ghoul"}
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
    if (
        plain
        and kind in ("shifter", "human", "ghoul")
        and severities(plain)[-1] < Severity.INCAPACITATED
    ):
        assumed.append("It stops short, so Incapacitated and Mortally Wounded are added.")
        return (*plain, *STANDARD_TRACK[-2:])
    return plain
