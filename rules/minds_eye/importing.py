"""A state from another program's record, with a word on everything assumed."""

from dataclasses import replace
from typing import Any

from rules.garou import HUMANS, SHIFTERS, breed_of
from rules.minds_eye import pools
from rules.minds_eye.house import House
from rules.minds_eye.sheet import new_state
from rules.minds_eye.state import State
from rules.minds_eye.track import STANDARD_NAMES, STANDARD_TRACK
from rules.outcome import check_range
from rules.records import Record


def from_record(record: Record, house: House) -> tuple[State, list[str]]:
    assumed: list[str] = []
    values = {
        **_nature(record, assumed),
        "track": _track(record, assumed),
        "physical_traits": record.physical_traits or None,
    }
    spent: dict[str, Any] = {}
    for pool in ("rage", "willpower"):
        if pool in record.pools:
            permanent, temporary = record.pools[pool]
            check_range(f"Temporary {pool.title()}", temporary, 0, pools.LARGEST_POOL)
            values[pool], spent[f"{pool}_spent"] = permanent, permanent - temporary
    state = replace(new_state(values), **spent)

    if state.shifter:
        stamina = pools.stamina_traits(state, house)
        if stamina is None:
            assumed.append("No Physical traits listed, so Stamina is untracked.")
        elif not stamina:
            assumed.append("No trait on the Stamina list, so cannot pay for a Rage-Heal.")
        if state.sheet.rage == 0:
            assumed.append("Rage is 0, so cannot pay for a Rage-Heal.")
    return state, assumed


def _nature(record: Record, assumed: list[str]) -> dict[str, Any]:
    if record.creature in HUMANS:
        if record.creature != "mortal":
            assumed.append(f"A {record.creature} comes in as a human.")
        return {"kind": "human"}
    if record.creature not in SHIFTERS:
        assumed.append(f"Type “{record.creature}” comes in as Other, with no regeneration.")
        return {"kind": "other"}

    breed = breed_of(record, assumed)
    standard = record.breed.casefold().replace("é", "e") in ("", breed)
    return {"breed": breed, "breed_name": "" if standard else record.breed}


def _track(record: Record, assumed: list[str]) -> tuple[str, ...]:
    if not record.track:
        assumed.append("No health levels listed, so the standard track is used.")
        return STANDARD_TRACK
    if own := [
        name for name in dict.fromkeys(record.track) if name.casefold() not in STANDARD_NAMES
    ]:
        assumed.append(f"No penalty of its own for: {', '.join(own)}.")
    extras = [name for name in record.merits if name.casefold() == "huge size"][:1]
    extras += [record.tribe] if "fenri" in record.tribe.casefold() else []
    healthy = sum(name.casefold() == "healthy" for name in record.track)
    if extras and healthy < STANDARD_TRACK.count("Healthy") + len(extras):
        assumed.append(f"Track kept as written: no box added for {' or '.join(extras)}.")
    return record.track
