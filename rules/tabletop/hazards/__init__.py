"""A hazard is put on a character once, and then works by itself until it runs out or is ended."""

from dataclasses import dataclass, replace

from rules.commands import Command
from rules.core.display import those_true
from rules.core.outcome import Refusal
from rules.parts import conditions
from rules.tabletop import modifiers, silver
from rules.tabletop.hazards import breath, burning, cold, disease, drugs, poison
from rules.tabletop.state import State, Work

UNDER_WATER, SILVER, POISON, DISEASE = "under water", "touching silver", "poison", "disease"
# She leaves these behind with the scene.
OF_THE_SCENE = ("fire", "radiation", "heat", UNDER_WATER, SILVER, cold.COLD, drugs.STIMULANT)
NAMES = frozenset((*OF_THE_SCENE, POISON, DISEASE, *drugs.DRUGS))


@dataclass(frozen=True)
class EndHazard(Command):
    verb = "end_hazard"
    name: str


def active(state: State) -> list[str]:
    others = {
        UNDER_WATER: state.breath,
        SILVER: state.touching_silver,
        POISON: any(each.left for each in state.poisons),
        DISEASE: state.disease,
    }
    causes = (each.cause for each in state.modifiers if each.cause != silver.FADING)
    named = [*(burn.kind for burn in state.burns), *(n for n in others if others[n]), *causes]
    return list(dict.fromkeys(named))


def end_hazard(work: Work, command: EndHazard) -> None:
    if command.name in active(work.state):
        end(work, command.name)
    elif command.name == DISEASE and conditions.has(work, disease.CARRIER):
        # It is all that a disease left in a werewolf who shrugged it off.
        conditions.end(work, disease.CARRIER)
    else:
        raise Refusal(f"“{command.name}” has already ended.", code="already_ended")


def end(work: Work, name: str) -> None:
    state = work.state
    endings = {
        UNDER_WATER: {"breath": None},
        SILVER: {"touching_silver": False},
        POISON: {"poisons": tuple(replace(each, left=0) for each in state.poisons)},
        DISEASE: {"disease": 0},
        drugs.ALCOHOL: {"drinks": 0},
    }
    work.set(burns=tuple(burn for burn in state.burns if burn.kind != name))
    work.set(**endings.get(name, {}))  # type: ignore[arg-type]
    modifiers.remove(work, name)
    work.note("condition_ends", name=name)


def end_with_scene(work: Work) -> None:
    for name in active(work.state):
        if name in OF_THE_SCENE:
            end(work, name)


def wait_on_turn(state: State) -> bool:
    return (
        burning.waits_on_turn(state)
        or silver.burns(state)
        or poison.waits_on_turn(state)
        or breath.waits_on_turn(state)
    )


def threat(state: State) -> str:
    """What would go on hurting her if she lay helpless, or ""."""
    threats: dict[str, object] = {
        "drowning": state.breath,
        **{burn.kind: True for burn in state.burns},
        "silver": silver.burns(state),
        POISON: poison.waits_on_turn(state),
    }
    return " or ".join(those_true(threats))


def at_end_of_turn(work: Work, *, out_of_breath: bool) -> None:
    """`out_of_breath` is whether she was so before this moment."""
    hurts = [burning.at_end_of_turn, silver.at_end_of_turn, poison.at_end_of_turn]
    if out_of_breath:
        hurts.append(breath.at_end_of_turn)
    for hurt in hurts:
        if not work.state.fate.stops_clocks:
            hurt(work)
