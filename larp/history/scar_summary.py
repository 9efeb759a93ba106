"""One sentence for a scar or a death: who, by whom, and how.

As in the journal, a player is told the weapon but never the attacker, and reads no reasons.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from django.db.models import Q

from larp.models import BattleScar, Chronicle, Step
from larp.models.scar import BY_HAND, ON_A_VISIT, ON_PAPER
from larp.play.corrections.steps import in_force
from rules.core import codec
from rules.core.blame import BlameRules, Blow
from rules.core.display import listed
from rules.core.outcome import Note, Scar
from rules.core.travel import AWAY


class _Step(NamedTuple):
    notes: Sequence[Note]
    # The origin and cause of each scar that it gave.
    gave: set[tuple[str, str]]
    scene: str
    reason: str


def summaries(chronicle: Chronicle, scars: Sequence[BattleScar], *, staff: bool) -> dict[int, str]:
    """By pk."""
    played = {each.character_id for each in scars if each.cause != BY_HAND and not each.gained_in}
    histories = _histories(played)
    notes = (note for steps in histories.values() for step in steps for note in step.notes)
    names = chronicle.names_in(notes) if staff else {}
    told = {}
    for scar in scars:
        scar.chronicle, bearer = chronicle, scar.character
        others = {uuid: name for uuid, name in names.items() if uuid != str(bearer.uuid)}
        what = _befell(scar, _up_to(scar, histories[bearer.pk]), others, staff)
        told[scar.pk] = _with_full_stop(f"{bearer} {what}{_since(scar)}")
    return told


def _histories(bearers: Collection[int]) -> defaultdict[int, list[_Step]]:
    telling = Q(stored_notes__isnull=False) | Q(stored_scars__isnull=False)
    steps = in_force(Step.objects.filter(telling, character__in=bearers, void=False))
    rows = steps.order_by("character", "place").values_list(
        "character", "stored_notes", "stored_scars", "source__scene__name", "source__reason"
    )
    found = defaultdict[int, list[_Step]](list)
    for bearer, notes, scars, scene, reason in rows:
        given = codec.load(scars, tuple[Scar, ...]) if scars else ()
        gave = {(each.origin, each.cause) for each in given}
        found[bearer].append(_Step(Step(stored_notes=notes).notes, gave, scene or "", reason))
    return found


def _up_to(scar: BattleScar, steps: list[_Step]) -> list[_Step]:
    """As far as the first that gave it. None has, once a correction has taken it away."""
    giving = (n for n, step in enumerate(steps, 1) if (scar.origin, scar.cause) in step.gave)
    return steps[: next(giving, 0)]


def _befell(scar: BattleScar, steps: list[_Step], names: Mapping[str, str], staff: bool) -> str:
    rules, noun = scar.chronicle.system.blame, scar.chronicle.words.scar
    if scar.cause == BY_HAND:
        how = "imported from a file" if scar.is_imported else "added by hand"
        return f"had this {noun} before Scarbook, and it was {how}"
    visit = scar.gained_in and f" while visiting {scar.gained_in}"
    if scar.cause == ON_A_VISIT:
        return f"gained this {noun}{visit}"
    if scar.cause == ON_PAPER:
        about = f": “{steps[-1].reason}”" if staff and steps and steps[-1].reason else ""
        return f"gained this {noun} in a fight that was run on paper{visit}{about}"
    befell = rules.befell[scar.cause]
    if scar.cause == AWAY:
        hosts = [n.values["host"] for s in steps for n in s.notes if n.rule == "comes_home"]
        return f"{befell} while visiting {hosts[-1]}" if hosts else f"{befell} away from home"
    if not steps:
        return befell + (visit or (f" in “{scar.scene}”" if scar.scene_id else ""))
    blame = rules.find(scar.cause, [step.notes for step in steps])
    scene = steps[blame.step].scene
    return befell + _blows(blame.blows, rules, names) + (scene and f" in “{scene}”")


def _blows(blows: Sequence[Blow], rules: BlameRules, names: Mapping[str, str]) -> str:
    attackers = _listed(names.get(each.attacker, "") for each in blows)
    if not (amount := sum(each.amount for each in blows)):
        return attackers and f" from {attackers}"
    kinds = {each.kind for each in blows}
    harm = f" after taking {rules.in_words(amount, kinds.pop() if len(kinds) == 1 else '')}"
    if attackers or any(each.hazard for each in blows):
        return f"{harm} from {_listed(_source(each, names) for each in blows)}"
    weapons = _listed(each.weapon for each in blows)
    return harm + (weapons and f" ({weapons})")


def _source(blow: Blow, names: Mapping[str, str]) -> str:
    name = names.get(blow.attacker)
    if name and blow.weapon:
        return f"{name}’s {blow.weapon}"
    return name or blow.hazard or blow.weapon or "another blow"


def _listed(words: Iterable[str]) -> str:
    return listed(list(dict.fromkeys(filter(None, words))))


def _since(scar: BattleScar) -> str:
    if scar.vanished:
        return ", but a correction has taken that back"
    return ", and was later revived" if scar.revived else ""


def _with_full_stop(sentence: str) -> str:
    """A scene's name or a description may have ended it already."""
    return sentence if sentence.removesuffix("”").endswith(tuple(".!?…")) else f"{sentence}."
