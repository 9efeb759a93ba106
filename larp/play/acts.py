"""A system's actions, done to characters by a storyteller or by a player."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from larp.models import Character, EntryKind, PlayerEntries, Reveal, Scene, WaitingCommand
from larp.play import echoes, lateness
from larp.play.draft import Draft, Forbidden
from rules import Refusal, codec
from rules.actions import Action, Who
from rules.commands import Command

MOST_WAITING = 50


def act(
    draft: Draft, targets: Sequence[UUID], action: Action, command: Command, label: str
) -> None:
    characters = draft.characters(targets)
    command = replace(command, question=draft.envelope.question, anyway=draft.envelope.anyway)
    if not draft.by_staff:
        _check_player(draft, characters)
        if action.who is not Who.OWNER:
            raise Forbidden.to_players(draft.chronicle)
    missed = lateness.missed_scene(draft, characters)
    # An answer is in time for as long as its question is open.
    if missed and not (command.question and _is_open(draft, characters[0], command.question)):
        _hold_late(draft, characters, replace(command, question=""), label, missed)
    elif draft.by_staff:
        _check_still_here(draft, [] if command.question else characters)
        apply(draft, characters, command)
    elif draft.chronicle.player_entries == PlayerEntries.AT_ONCE:
        apply(draft, characters, command)
    else:
        (character,) = characters
        # Tried now and thrown away, so that she hears a refusal at once.
        _check_question(draft, character, command)
        draft.system.apply(character.state, command, draft.chronicle.house)
        _wait(draft, character, character, command, label)


def ask(draft: Draft, asker: UUID, seat: UUID, command: Command, label: str) -> None:
    """The rules are not tried yet, since a refusal would tell her the other's state."""
    (character,) = draft.characters([asker])
    _check_player(draft, [character])
    target = next((each for each in within_reach(character) if each.seat == seat), None)
    if target is None:
        raise Refusal("They are not in your scene.")
    _wait(draft, character, target, command, label)


def roll_everything(draft: Draft, command: Command) -> None:
    draft.need_staff()
    cast = draft.cast(draft.running_scene())
    owing = [each for each in cast if any(p.owed_roll for p in each.describe().prompts)]
    if not owing:
        raise Refusal("No roll is owed.")
    apply(draft, owing, command)


def within_reach(character: Character) -> list[Character]:
    """Those whom her player can see, and then herself."""
    if character.scene_id is None:
        return [character]
    cast = character.chronicle.characters.filter(scene=character.scene_id).order_by("position")
    return [*cast.exclude(reveal=Reveal.HIDDEN).exclude(pk=character.pk), character]


def apply(draft: Draft, characters: Sequence[Character], command: Command) -> None:
    if not characters:
        raise Refusal("Choose a character first.")
    scenes = {character.scene for character in characters}
    draft.record(EntryKind.ACT, scene=scenes.pop() if len(scenes) == 1 else None)
    for character in characters:
        try:
            _check_question(draft, character, command)
            draft.send(character, command)
            if command.verb == draft.system.controls.hit:
                echoes.note_hit(draft, character, command)
        except Refusal as refusal:
            if not draft.by_staff:
                raise
            raise refusal.after(character.name) from refusal


def _check_player(draft: Draft, characters: Sequence[Character]) -> None:
    if len(characters) != 1 or draft.member is None or characters[0].player_id != draft.member.pk:
        raise Forbidden("That is not your character.")
    if draft.chronicle.player_entries == PlayerEntries.OFF:
        raise Forbidden(f"In this chronicle a {draft.system.words.storyteller} makes every entry.")


def _check_still_here(draft: Draft, characters: Sequence[Character]) -> None:
    for character in characters:
        if draft.envelope.scene not in (None, character.scene and character.scene.uuid):
            raise Refusal(f"{character} is no longer in this scene.")


def _check_question(draft: Draft, character: Character, command: Command) -> None:
    if command.question and not _is_open(draft, character, command.question):
        raise Refusal("That question has been answered, or is no longer open.")


def _is_open(draft: Draft, character: Character, question: str) -> bool:
    return any(prompt.id == question for prompt in character.describe(staff=draft.by_staff).prompts)


def _hold_late(
    draft: Draft, characters: Sequence[Character], command: Command, label: str, scene: Scene
) -> None:
    """The entry spends the key, so a repeat cannot apply even if that round is restored."""
    names = ", ".join(character.name for character in characters)
    draft.record(EntryKind.RECORD, f"Arrived late, and waits: {label} for {names}.", scene)
    for character in characters:
        _wait(draft, character, character, command, label, scene)


def _wait(
    draft: Draft,
    asker: Character,
    target: Character,
    command: Command,
    label: str,
    late_for: Scene | None = None,
) -> None:
    waiting = draft.chronicle.waiting.filter(status=WaitingCommand.Status.WAITING, asker=asker)
    if not draft.by_staff and waiting.count() >= MOST_WAITING:
        raise Refusal(f"You already have {MOST_WAITING} entries waiting for approval.")
    assert draft.member
    draft.waits = draft.waiting_changed = True
    draft.chronicle.waiting.filter(asker=asker, unread=True).update(unread=False)
    WaitingCommand.objects.create(
        chronicle=draft.chronicle,
        key=draft.envelope.key,
        member=draft.member,
        asker=asker,
        target=target,
        target_name="" if target == asker else target.shown_name,
        label=label,
        command=codec.dump_command(command),
        reason=draft.envelope.reason,
        scene=late_for,
        fight=draft.envelope.fight,
        round=draft.envelope.round,
        made_at=draft.entry.made_at,
    )
