"""Making, editing and retiring characters, and their cards."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from larp.models import Card, Character, EntryKind, Member, Role
from larp.play.transaction import edits
from larp.play.transaction.draft import Draft
from larp.play.transaction.edits import NO_FORM, Values
from larp.text.names import by_name, pack_key, pack_spellings
from rules import Refusal
from rules.commands import EditSheet
from rules.core.system import State


@dataclass(frozen=True)
class Newcomer:
    name: str
    state: State
    player: str = ""
    pack: str = ""
    tribe: str = ""
    auspice: str = ""
    npc: bool = False
    guest: bool = False
    retired: bool = False


class Players:
    """The chronicle's players by name, with any of `wanted` who are new to it."""

    def __init__(self, draft: Draft, wanted: Iterable[str]) -> None:
        known = draft.chronicle.members.filter(role=Role.PLAYER, removed=False)
        self._by_name = {member.name.casefold(): member for member in known}
        new = {name.casefold(): name for name in wanted if name.casefold() not in self._by_name}
        made = Member.objects.bulk_create(
            Member(chronicle=draft.chronicle, name=name, role=Role.PLAYER)
            for name in filter(None, new.values())
        )
        self._by_name |= {member.name.casefold(): member for member in made}

    def __getitem__(self, name: str) -> Member | None:
        return self._by_name[name.casefold()] if name else None


class Packs:
    """Whoever joins a pack takes its spelling, in whatever case it was typed."""

    def __init__(self, draft: Draft, changing: Sequence[UUID] = ()) -> None:
        """Those `changing` have no say, so that a whole pack can be spelled anew."""
        others = draft.chronicle.characters.on_roster().exclude(uuid__in=changing)
        self._spellings = pack_spellings(others.values_list("pack", flat=True))

    def __getitem__(self, pack: str) -> str:
        return self._spellings.setdefault(pack_key(pack), pack)


def create(draft: Draft, newcomers: Sequence[Newcomer]) -> None:
    draft.record(EntryKind.SHEET, f"Created: {', '.join(new.name for new in newcomers)}.")
    players = Players(draft, (new.player for new in newcomers))
    packs = Packs(draft)
    for new in newcomers:
        enrol(draft, new, players, packs)


def create_from_sheet(draft: Draft, columns: Mapping[str, Any], sheet: Mapping[str, Any]) -> None:
    create(draft, [Newcomer(state=draft.system.new_state(sheet), **columns)])


def enrol(draft: Draft, new: Newcomer, players: Players, packs: Packs) -> Character:
    columns = {"pack": packs[new.pack], "tribe": new.tribe, "auspice": new.auspice, "npc": new.npc}
    columns |= {"guest": new.guest, "retired": new.retired}
    character = Character(name=new.name, player=players[new.player], **columns)
    draft.create(character, new.state)
    return character


def edit(
    draft: Draft, uuid: UUID, columns: Values, sheet: Values, opened: Values = NO_FORM
) -> None:
    """Both hold only the changed fields, so that two people's edits do not undo each other."""
    (character,) = draft.characters([uuid])
    edits.check({**columns, **sheet}, opened, values_of(character))
    players = Players(draft, [columns.get("player", "")])
    told = revise(draft, character, columns, sheet, players, Packs(draft, [uuid]))
    draft.record(EntryKind.SHEET, told, character.scene)


def revise(
    draft: Draft,
    character: Character,
    columns: Mapping[str, Any],
    sheet: Mapping[str, Any],
    players: Players,
    packs: Packs,
) -> str:
    """Returns what her step will not say."""
    columns = dict(columns)
    if columns.get("guest") is False and character.home and not character.retired:
        raise Refusal(
            f"{character} came on papers from {character.home}. Send them home first.", code="guest"
        )
    if "player" in columns:
        take_from_player(character)
        columns["player"] = players[columns["player"]]
    if "pack" in columns:
        columns["pack"] = packs[columns["pack"]]
    draft.send(character, EditSheet(dict(sheet)))
    labels = character.column_labels
    now = (
        f"{labels.get(column, column).lower()} is now “{getattr(value, 'mention', value) or ''}”"
        for column, value in columns.items()
    )
    told = f"{character}: {', '.join(now)}." if columns else ""
    draft.change(character, **columns)
    return told


def retire(draft: Draft, uuid: UUID, retired: bool) -> None:
    change_each(draft, [uuid], "retired", retired, "Retired" if retired else "Back on the roster")


def make_players(draft: Draft, uuids: Sequence[UUID]) -> None:
    change_each(draft, uuids, "npc", False, "Now players’ characters")


def set_pack(draft: Draft, uuids: Sequence[UUID], pack: str) -> None:
    word = draft.chronicle.pack_label(draft.characters(uuids))
    pack = Packs(draft, uuids)[pack]
    change_each(draft, uuids, "pack", pack, f"{word} “{pack}”" if pack else f"No {word.lower()}")


def change_each(draft: Draft, uuids: Sequence[UUID], column: str, value: Any, told: str) -> None:
    characters = [each for each in draft.characters(uuids) if getattr(each, column) != value]
    if not characters:
        raise Refusal("That is already so. Nothing has changed.", code="no_change")
    draft.record(
        EntryKind.SHEET, f"{told}: {', '.join(by_name(each.name for each in characters))}."
    )
    for character in characters:
        if column == "retired" and value and character.guest:
            raise Refusal(f"{character} is a guest here. Send them home instead.", code="guest")
        if column == "retired" and character.scene:
            raise Refusal(
                f"{character} is in “{character.scene}”. Take them out of the scene first.",
                code="in_scene",
            )
        # An undo finds her by her step.
        draft.send(character, EditSheet())
        draft.change(character, **{column: value})


def replace_card(draft: Draft, uuid: UUID) -> None:
    (character,) = draft.characters([uuid])
    draft.record(EntryKind.RECORD, f"{character}’s card was replaced.")
    reissue_card(character)
    draft.new_epoch()


def give_player(draft: Draft, uuid: UUID) -> None:
    """Whoever first uses the card of a character with no player becomes a nameless member."""
    (character,) = draft.characters([uuid])
    if character.player is None:
        draft.record(EntryKind.RECORD, f"{character}’s card was first used.")
        draft.change(character, player=draft.chronicle.members.create(role=Role.PLAYER))


def take_from_player(character: Character) -> None:
    """Naming a nameless player keeps her card. Handing the character on does not."""
    if character.player_name:
        reissue_card(character)
    character.own_step = None


def reissue_card(character: Character) -> None:
    if character.minor:
        raise Refusal("A minor NPC has no card.", code="minor_npc")
    Card.objects.filter(character=character).delete()
    Card.objects.create(character=character)


def values_of(character: Character) -> dict[str, Any]:
    named = {column: getattr(character, column) for column in ("name", "pack", "tribe", "auspice")}
    named |= {"player": character.player_name, "npc": character.npc, "guest": character.guest}
    return named | character.chronicle.system.sheets.values(character.state)
