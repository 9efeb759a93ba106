"""Making, editing and retiring characters, and their cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from larp.models import Card, Character, EntryKind, Member, Role
from larp.play.draft import Draft
from rules import Refusal
from rules.commands import EditSheet


@dataclass(frozen=True)
class Newcomer:
    name: str
    state: Any
    player: str = ""
    pack: str = ""
    tribe: str = ""
    npc: bool = False


def create(draft: Draft, newcomers: Sequence[Newcomer], source: str = "") -> None:
    draft.need_staff()
    names = ", ".join(newcomer.name for newcomer in newcomers)
    draft.record(EntryKind.SHEET, f"Imported from {source}." if source else f"Created: {names}.")
    players = _players(draft)
    for new in newcomers:
        character = Character(name=new.name, pack=new.pack, tribe=new.tribe, npc=new.npc)
        character.player = _player(draft, players, new.player)
        draft.create(character, new.state)


def edit(draft: Draft, uuid: UUID, columns: Mapping[str, Any], sheet: Mapping[str, Any]) -> None:
    """Both hold only the changed fields, so that two people's edits do not undo each other."""
    draft.need_staff()
    (character,) = draft.characters([uuid])
    columns = dict(columns)
    if "player" in columns:
        # Naming a nameless player keeps her card. Handing the character on does not.
        if character.player and character.player.name:
            reissue_card(character)
        columns["player"] = _player(draft, _players(draft), columns["player"])
        character.own_step = None
    told = (f"{column} is now “{getattr(v, 'mention', v) or ''}”" for column, v in columns.items())
    draft.record(
        EntryKind.SHEET, f"{character}: {', '.join(told)}." if columns else "", character.scene
    )
    draft.send(character, EditSheet(dict(sheet)))
    draft.change(character, **columns)
    draft.new_epoch()


def retire(draft: Draft, uuid: UUID, retired: bool) -> None:
    draft.need_staff()
    (character,) = draft.characters([uuid])
    if character.scene:
        raise Refusal(f"{character} is in “{character.scene}”. Take them out of the scene first.")
    draft.record(EntryKind.SHEET, f"{character} {'retires' if retired else 'returns'}.")
    draft.send(character, EditSheet())
    draft.change(character, retired=retired)
    draft.new_epoch()


def replace_card(draft: Draft, uuid: UUID) -> None:
    draft.need_staff()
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
        draft.new_epoch()


def reissue_card(character: Character) -> None:
    if character.minor:
        raise Refusal("A minor NPC has no card.")
    Card.objects.filter(character=character).delete()
    Card.objects.create(character=character)


def _players(draft: Draft) -> dict[str, Member]:
    players = draft.chronicle.members.filter(role=Role.PLAYER, removed=False)
    return {member.name.casefold(): member for member in players}


def _player(draft: Draft, players: dict[str, Member], name: str) -> Member | None:
    if name and name.casefold() not in players:
        players[name.casefold()] = draft.chronicle.members.create(name=name, role=Role.PLAYER)
    return players[name.casefold()] if name else None
