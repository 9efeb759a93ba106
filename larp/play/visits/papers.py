"""Issuing travel papers at home, and admitting their bearer as a guest."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

import msgspec

from larp.models import Character, EntryKind, Papers
from larp.models.scar import DEATH
from larp.play.corrections import preview
from larp.play.roster import character_edits
from larp.play.roster.namesakes import name_key
from larp.play.scenes import attendance
from larp.play.transaction.draft import Draft
from larp.play.visits import documents, leaving
from larp.play.visits.documents import PapersFile, Traveller
from rules import Refusal
from rules.core.display import Description
from rules.core.fields import Field
from rules.core.sheets import NEVER_SCARS
from rules.core.system import State
from rules.core.travel import Arrive

LINEAGE = ("name", "pack", "tribe", "auspice")


@dataclass(frozen=True)
class Visitor:
    """As a preview shows her."""

    description: Description
    # Each value that matters for her, with its field.
    sheet: list[tuple[Field, Any]]
    has_stayed_before: bool
    has_a_namesake: bool


def issue(draft: Draft, uuid: UUID) -> None:
    (character,) = draft.characters([uuid])
    if character.guest or character.minor or character.retired:
        raise Refusal(
            f"{character} is not one of this chronicle’s own active characters.",
            code="cannot_travel",
        )
    if (shown := character.describe()).dying or shown.dead:
        raise Refusal(f"{character} cannot travel: {shown.headline.lower()}.", code="cannot_travel")
    chronicle, system = draft.chronicle, draft.system
    sheet = system.sheets.values(character.state)
    carried = character.scars.standing().filter(healed=False).exclude(grade=DEATH)
    newest = list(carried.order_by("-gained_at", "-id")[: documents.MOST_SCARS])
    told = (documents.scar_of(scar, chronicle, []) for scar in reversed(newest))
    file = PapersFile(
        **documents.heading(PapersFile, chronicle, draft.entry.made_at),
        id=uuid4(),
        character=Traveller(
            uuid, **{c: documents.one_line(getattr(character, c)) for c in LINEAGE}
        ),
        sheet={
            f.name: sheet[f.name] for f in system.sheets.fields(chronicle.house) if f != NEVER_SCARS
        },
        wounds=system.travel.wounds_of(character.state),
        scars=list({each.id: each for each in told}.values()),
    )
    draft.record(EntryKind.RECORD, f"Travel papers were issued for {character}.")
    draft.save()
    stored = msgspec.to_builtins(file)
    chronicle.papers.create(uuid=file.id, character=character, entry=draft.entry, file=stored)


def file_of(papers: Papers) -> PapersFile:
    file = msgspec.convert(papers.file, PapersFile)
    file.source.by = papers.entry.author
    file.character.player = documents.one_line(papers.character.player_name)
    return file


def set_dismissed(draft: Draft, papers: Papers, dismissed: bool) -> None:
    """Not in the journal, whose readers may have no part in the chronicle that issued them."""
    if dismissed:
        draft.chronicle.dismissed_papers.get_or_create(papers=papers)
    else:
        draft.chronicle.dismissed_papers.filter(papers=papers).delete()


def admit(draft: Draft, file: PapersFile) -> None:
    """One who has stayed before keeps her history here, and her card."""
    guest, home, system = _returning_guest(draft, file), file.source.chronicle, draft.system
    arrival = Arrive(home, file.sheet, file.wounds)
    try:
        state = system.apply(system.new_state({}), arrival, draft.chronicle.house).state
    except Refusal as refusal:
        raise refusal.after("Those papers are damaged") from refusal
    description = system.describe(state, draft.chronicle.house, staff=True)
    visitor = Visitor(
        description, _sheet(draft, state), guest is not None, _has_a_namesake(draft, file)
    )
    preview.insist(draft, [visitor], msgspec.json.encode(file))

    stay, traveller = uuid4(), file.character
    draft.record(EntryKind.SHEET, f"Admitted as a guest from {home}: {traveller.name}.")
    columns = {column: getattr(traveller, column) for column in LINEAGE}
    columns |= {"guest": True, "home": home, "stay": stay}
    columns["pack"] = character_edits.Packs(draft)[traveller.pack]
    players = character_edits.Players(draft, [traveller.player])
    if guest is None:
        guest = Character(player=players[traveller.player], **columns)
        draft.create(guest, state)
    else:
        if (player := players[traveller.player]) and player != guest.player:
            character_edits.take_from_player(guest)
            columns["player"] = player
        draft.send(guest, arrival)
        draft.change(guest, retired=False, **columns)
    attendance.take_as_here(draft, [guest])
    draft.save()
    draft.chronicle.stays.create(
        uuid=stay,
        character=guest,
        entry=draft.entry,
        papers_id=file.id,
        traveller=traveller.id,
        old_scars=msgspec.to_builtins(file.scars),
    )


def _returning_guest(draft: Draft, file: PapersFile) -> Character | None:
    chronicle, name = draft.chronicle, file.character.name
    if chronicle.papers.filter(uuid=file.id).exists():
        raise Refusal(
            f"Those papers were issued here. They are for {name}’s host to bring in.",
            code="wrong_papers",
        )
    stays = chronicle.stays.filter(traveller=file.character.id).select_related("character")
    if (earlier := stays.last()) is None:
        return None
    if stays.filter(papers_id=file.id, edition__gt=0).exists():
        raise Refusal(
            f"{name} has stayed here on those papers, and been sent home. Ask for new ones.",
            code="already_imported",
        )
    (guest,) = draft.characters([earlier.character.uuid])
    latest = leaving.latest_stay(guest) or earlier
    if not guest.retired and latest.papers_id == file.id:
        raise Refusal(
            f"{guest} has already been admitted on those papers.", code="already_imported"
        )
    if not guest.retired or (not latest.edition and leaving.gained_during(latest).exists()):
        raise Refusal(
            f"{guest} is a guest here on other papers. Send them home first.", code="guest"
        )
    return guest


def _sheet(draft: Draft, state: State) -> list[tuple[Field, Any]]:
    values = draft.system.sheets.values(state)
    fields = draft.system.sheets.fields(draft.chronicle.house)
    given = (field for field in fields if values[field.name] and field.matters_for(values))
    return [(field, values[field.name]) for field in given]


def _has_a_namesake(draft: Draft, file: PapersFile) -> bool:
    names = draft.chronicle.characters.filter(retired=False).values_list("name", flat=True)
    return name_key(file.character.name) in map(name_key, names)
