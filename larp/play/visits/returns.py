"""Bringing a return in at home: one entry, which a corrected return amends."""

from dataclasses import dataclass, replace
from datetime import UTC

import msgspec
from django.db.models import QuerySet

from larp.models import Character, Chronicle, EntryKind, Papers, Step
from larp.models.scar import ON_A_VISIT
from larp.play.corrections import preview, rewriting
from larp.play.corrections.preview import Difference
from larp.play.corrections.steps import in_force
from larp.play.corrections.timeline import Change
from larp.play.transaction.draft import Draft
from larp.play.visits import documents
from larp.play.visits.documents import ReturnFile
from rules import Refusal
from rules.core import codec
from rules.core.display import counted
from rules.core.outcome import Claim, Scar
from rules.core.travel import ComeHome, are_alike

# Of the story of a death, for the journal at home.
LAST_LINES = 5


@dataclass(frozen=True)
class ReturnPreview(Difference):
    """With the host's track, or if that cannot apply, with her own."""

    changed_at_home: bool = False
    misfit: str = ""


def bring_in(draft: Draft, file: ReturnFile, keep_track: bool = False) -> None:
    papers = _papers(draft.chronicle, file)
    (character,) = draft.characters([papers.character.uuid])
    command = _command(draft, file)
    if steps := list(_standing(character).filter(command__data__stay=command.stay)):
        _correct(draft, character, steps, command)
        return

    shown = _preview(draft, character, papers, command)
    outcome = draft.system.travel.wounds_of(character.state), msgspec.json.encode(file)
    preview.insist(draft, [shown], outcome, "" if keep_track else shown.misfit)
    kept = ", and the wounds at home were kept" if keep_track else ""
    draft.record(EntryKind.SHEET, f"A return was brought in{kept}.", character.scene)
    draft.send(character, replace(command, wounds={}) if keep_track else command)
    character.own_step = None


def _standing(character: Character) -> QuerySet[Step]:
    """The steps of her returns that have not been undone."""
    steps = in_force(character.steps.filter(command__verb=ComeHome.verb))
    return steps.filter(void=False).order_by("id")


def _papers(chronicle: Chronicle, file: ReturnFile) -> Papers:
    name = file.character.name
    if not chronicle.characters.filter(uuid=file.character.id).exists():
        raise Refusal(f"That return is for {name}, of another chronicle.", code="wrong_papers")
    papers = chronicle.papers.filter(uuid=file.papers).first() if file.papers else None
    if papers is None:
        raise Refusal(
            f"That return answers no papers that were issued here for {name}.", code="wrong_papers"
        )
    if papers.character.uuid != file.character.id:
        raise Refusal(
            f"That return is for {name}, but its papers were {papers.character}’s.",
            code="wrong_papers",
        )
    return papers


def _command(draft: Draft, file: ReturnFile) -> ComeHome:
    host = file.source.chronicle

    def brought(scar: documents.Scar) -> Scar:
        words = scar.name, scar.description, scar.effect, scar.glory, tuple(scar.story)
        cause = scar.cause if scar.cause in draft.system.scars.causes else ON_A_VISIT
        figure = scar.traits_down, scar.category, scar.applies_when
        claim = Claim(host, scar.gained_at.astimezone(UTC).isoformat(), *words, *figure)
        return Scar(f"{file.id}/{scar.id}", cause, scar.grade, scar.chop, claim=claim)

    scars = tuple(map(brought, file.scars))
    death = " ".join([f"{file.death.how}.", *file.death.story[-LAST_LINES:]]) if file.death else ""
    last_act = file.death.last_act if file.death else ""
    return ComeHome(host, str(file.id), file.edition, file.wounds, scars, death, last_act)


def _preview(
    draft: Draft, character: Character, papers: Papers, command: ComeHome
) -> ReturnPreview:
    system, house, misfit = draft.system, draft.chronicle.house, ""
    try:
        after = system.apply(character.state, command, house).state
    except Refusal as refusal:
        after = system.apply(character.state, replace(command, wounds={}), house).state
        misfit = _misfit(command, refusal)
    changed = not are_alike(system.travel.wounds_of(character.state), papers.file["wounds"])
    states = character.describe(), system.describe(after, house, staff=True)
    gained = f"{counted(len(command.scars), f'new {system.words.scar}')}, to review."
    scars = (gained,) if command.scars else ()
    return ReturnPreview(character.name, *states, (), (), scars, (), (), changed, misfit)


def _correct(draft: Draft, character: Character, steps: list[Step], command: ComeHome) -> None:
    """All that has happened to her since is played again on top of it.

    There are several steps only if a return was undone, brought in again, and restored.
    """
    firsts = {step.source: codec.load(step.command, ComeHome) for step in steps}
    if any(command.edition < was.edition for was in firsts.values()):
        raise Refusal(
            "A later version of that return has been brought in. Nothing has changed.",
            code="already_imported",
        )

    def amended(with_wounds: bool) -> list[Change]:
        changes = []
        for entry, was in firsts.items():
            wounds = command.wounds if with_wounds and was.wounds else was.wounds
            if (now := replace(command, origin=was.origin, wounds=wounds)) != was:
                changes.append(Change(entry, codec.dump_command(now)))
        if not changes:
            raise Refusal(
                "That return has been brought in already. Nothing has changed.",
                code="already_imported",
            )
        return changes

    changes, misfit = amended(with_wounds=True), ""
    try:
        rewriting.replayed(draft, character, changes)
    except Refusal as refusal:
        changes, misfit = amended(with_wounds=False), _misfit(command, refusal)
    draft.record(EntryKind.CORRECTION, f"A corrected return was brought in for {character}.")
    draft.entry.corrects, draft.entry.reason = changes[0].source, f"Corrected by {command.host}"
    replays = [rewriting.replayed(draft, character, changes).finish()]
    (difference,), outcome = preview.compare(replays)
    preview.insist(draft, [ReturnPreview(**vars(difference), misfit=misfit)], outcome)
    rewriting.put_in_force(draft, replays)


def _misfit(command: ComeHome, refusal: Refusal) -> str:
    return f"What {command.host} sends does not fit the sheet here. {refusal.reason}"
