"""Sending a guest home. Her return holds only what her own player could read."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from uuid import UUID

import msgspec
from django.db.models import Exists, OuterRef, Q, QuerySet

from larp.models import BattleScar, Character, EntryKind, ScarEdit, Stay, Step
from larp.models.scar import BY_HAND
from larp.play.corrections.steps import in_force
from larp.play.scenes import cast
from larp.play.transaction.draft import Draft
from larp.play.visits import documents
from larp.play.visits.documents import Death, ReturnFile, Traveller
from rules import Refusal
from rules.commands import LeaveScene
from rules.core.outcome import LAST_ACT
from rules.core.travel import are_alike

GOING_HOME = LeaveScene(scene_ended=True, going_home=True)

# How a scar came about, in lines for its player. Reading the journal back is `history`'s job.
StoryOf = Callable[[BattleScar], list[str]]


def take_leave(draft: Draft, uuid: UUID, drop_marks: bool = False) -> None:
    """Her game here is over, in a scene or not, so whatever scar it has left her falls due."""
    guest, command = _guest(draft, uuid), replace(GOING_HOME, drop_marks=drop_marks)
    _check_nothing_open(draft, guest)
    if guest.scene:
        draft.record(EntryKind.SCENE, f"Left the scene: {guest}.", guest.scene)
        cast.leave(draft, guest, command)
    elif draft.system.apply(guest.state, command, draft.chronicle.house).state != guest.state:
        draft.record(EntryKind.RECORD, f"{guest} is leaving for home.")
        draft.send(guest, command)


def send_home(draft: Draft, uuid: UUID, story_of: StoryOf) -> None:
    """Sent again, it is a corrected return."""
    guest = _guest(draft, uuid)
    _check_nothing_open(draft, guest)
    if guest.scene:
        raise Refusal(f"{guest} has just joined “{guest.scene}”.", code="in_scene")
    stay = latest_stay(guest) or _walk_ins_stay(draft, guest)
    is_news = stay.sent is None or is_outdated(stay, story_of)
    if guest.retired and not is_news:
        raise Refusal(f"Nothing has changed since {guest} was sent home.", code="no_change")
    again = " with a corrected return" if stay.edition and is_news else ""
    draft.record(EntryKind.RECORD, f"{guest} was sent home{again}.")
    draft.change(guest, retired=True)
    draft.save()
    if is_news:
        stay.edition, stay.sending, stay.to_hand_over = stay.edition + 1, draft.entry, True
        stay.sent = msgspec.to_builtins(_as_it_stands(stay, draft.entry.made_at, story_of))
        stay.save()


def mark_handed_over(draft: Draft, uuid: UUID, edition: int, handed_over: bool) -> None:
    """A download or a printout may never leave the laptop, so a storyteller has to say."""
    stay = draft.chronicle.stays.get(uuid=uuid)
    if stay.edition != edition:
        raise Refusal(
            f"{stay.character} has a corrected return now. Hand that one over.", code="outdated"
        )
    if stay.to_hand_over == handed_over:
        stay.to_hand_over = not handed_over
        stay.save(update_fields=["to_hand_over"])
        told = "was handed over" if handed_over else "has still to be handed over"
        draft.record(EntryKind.RECORD, f"The return of {stay.character} {told}.")


def latest_stay(guest: Character) -> Stay | None:
    stay = guest.chronicle.stays.filter(uuid=guest.stay).first() if guest.stay else None
    if stay:
        stay.character = guest
    return stay


def gained_during(stay: Stay) -> QuerySet[BattleScar]:
    """Her scars and deaths. What was added for a walk-in by hand, she came with."""
    since = stay.character.scars.standing().filter(entry__number__gt=stay.entry.number)
    gained = since if stay.papers_id else since.exclude(cause=BY_HAND)
    return gained.filter(healed=False, revived=False).order_by("gained_at", "id")


def file_of(stay: Stay) -> ReturnFile:
    file = msgspec.convert(stay.sent, ReturnFile)
    file.source.by = stay.sending.author if stay.sending else ""
    return file


def changed_since_sending() -> Q:
    """Of stays: the guest's history or scars have changed since the return was made."""
    after = {"entry__number__gt": OuterRef("sending__number")}
    stepped = Step.objects.filter(character=OuterRef("character"), **after)
    edited = ScarEdit.objects.filter(scar__character=OuterRef("character"), **after)
    return Q(Exists(stepped)) | Q(Exists(edited.exclude(kind__in=ScarEdit.ONLY_TALK)))


def is_outdated(stay: Stay, story_of: StoryOf) -> bool:
    """Only her latest stay can be: the next began from new papers."""
    if stay.character.stay != stay.uuid:
        return False
    # A later release may tell the same story in other words, which corrects nothing.
    if stay.sending_id and not Stay.objects.filter(changed_since_sending(), pk=stay.pk).exists():
        return False
    sent = file_of(stay)
    now = _as_it_stands(stay, sent.source.at, story_of)
    is_the_same = (now.scars, now.death) == (sent.scars, sent.death)
    return not (is_the_same and are_alike(now.wounds, sent.wounds))


def _check_nothing_open(draft: Draft, guest: Character) -> None:
    # A challenge of hers can wound her too.
    undecided = draft.chronicle.waiting.undecided()
    waiting = undecided.filter(target=guest) or undecided.duels().filter(asker=guest)
    if guest.describe().dying or draft.system.questions.open(guest.state) or waiting:
        raise Refusal(
            f"{guest} has something open. Deal with it, and then send them home.", code="unsettled"
        )


def _guest(draft: Draft, uuid: UUID) -> Character:
    (character,) = draft.characters([uuid])
    if not character.guest:
        raise Refusal(f"{character} is not a guest here.", code="not_guest")
    return character


def _walk_ins_stay(draft: Draft, guest: Character) -> Stay:
    stay = Stay(chronicle=draft.chronicle, character=guest, entry=guest.steps.earliest("id").entry)
    draft.change(guest, stay=stay.uuid)
    return stay


def _as_it_stands(stay: Stay, at: datetime, story_of: StoryOf) -> ReturnFile:
    guest, chronicle, gained = stay.character, stay.chronicle, list(gained_during(stay))
    deaths = [Death(d.cause_label, story_of(d), _last_act(d)) for d in gained if d.is_death]
    scars = [each for each in gained if each.grade and not each.is_death][-documents.MOST_SCARS :]
    return ReturnFile(
        **documents.heading(ReturnFile, chronicle, at),
        id=stay.uuid,
        papers=stay.papers_id,
        edition=stay.edition,
        character=Traveller(stay.traveller or guest.uuid, documents.one_line(guest.name)),
        wounds=chronicle.system.travel.wounds_of(guest.state),
        scars=[documents.scar_of(each, chronicle, story_of(each)) for each in scars],
        death=next(reversed(deaths), Death("Died")) if guest.describe().dead else None,
    )


def _last_act(death: BattleScar) -> str:
    since = death.character.steps.filter(source__position__gt=death.entry.position)
    step = in_force(since.filter(command__verb=LAST_ACT, void=False)).first()
    return step.command["data"]["act"] if step else ""
