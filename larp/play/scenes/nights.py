"""Ending a night: by a storyteller, or by itself once it has been forgotten."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from larp.models import Character, Chronicle, EntryKind, Night, Step
from larp.models.night import LONGEST_SILENCE
from larp.play.corrections.steps import in_force, without_undone_adds
from larp.play.scenes import answers, attendance, lifecycle
from larp.play.transaction.draft import Draft
from larp.play.transaction.envelope import Envelope, new_key
from larp.play.transaction.execute import (
    Operation,
    about_to_write,
    execute,
    first_receipt,
    transact,
)
from larp.play.transaction.lateness import AlreadyDone
from rules import Refusal
from rules.commands import EndNight


@transaction.atomic
def wind_up(
    envelope: Envelope,
    seen_night: UUID | None,
    seen_scenes: Collection[UUID],
    naming: Operation,
    drop_marks: Collection[UUID] = (),
    only: str = "",
) -> Night | None:
    """The names, then the scenes, then the night; or `only` as far as one of the first two.

    All apply or none. It returns the night, even if someone else had already ended it.
    """
    execute(replace(envelope, key=new_key()), naming)
    nights = Night.objects.filter(chronicle=envelope.chronicle_id).order_by("id")
    night = (nights.filter(uuid=seen_night) if seen_night else nights).last()
    if night and not night.ended_at and only != "names" and not first_receipt(envelope):
        for scene in night.chronicle.scenes.filter(ended_at=None, uuid__in=seen_scenes).order_by(
            "id"
        ):
            _end_scene(envelope, scene.uuid, drop_marks)
        if not only:
            transact(envelope, partial(end_night, drop_marks=drop_marks))
    return None if only else night


def end_night(draft: Draft, drop_marks: Collection[UUID] = ()) -> None:
    """After its scenes have ended."""
    if (night := draft.chronicle.open_night) is None:
        raise AlreadyDone("No night is open.")
    if running := draft.chronicle.scenes.filter(ended_at=None).order_by("id").first():
        raise Refusal(
            f"“{running}” has just been started. Look over the night again.", code="stale"
        )
    hours = LONGEST_SILENCE.total_seconds() / 3600
    by_itself = "" if draft.member else f" by itself, after {hours:.0f} hours with no entry"
    draft.record(EntryKind.NIGHT, f"The night ends{by_itself}.")
    here = attendance.clear(draft)
    answers.clear(draft)
    if EndNight.verb in draft.system.commands:
        roster = draft.chronicle.characters.filter(retired=False).values_list("uuid", flat=True)
        for character in draft.characters(roster):
            command = EndNight(drop_marks=character.uuid in drop_marks)
            outcome = draft.system.apply(character.state, command, draft.chronicle.house)
            if outcome.state != character.state:
                draft.send(character, command)
    draft.save()
    _write_down(draft, night, here)


def _write_down(draft: Draft, night: Night, here: list[Character]) -> None:
    chronicle, beginning = draft.chronicle, night.first_entry.position
    entries = chronicle.entries.filter(number__gte=night.first_entry.number)
    # By position too, since a correction puts its entry into an earlier night's play.
    entries = entries.filter(position__gte=beginning)
    acts = entries.filter(kind=EntryKind.ACT).exclude(scene=None)
    scenes = list(
        chronicle.scenes.filter(Q(nights=None) | Q(pk__in=acts.values("scene"))).distinct()
    )
    in_scenes = entries.filter(scene__in=scenes, kind__in=(EntryKind.SCENE, EntryKind.ACT))
    played = in_force(without_undone_adds(Step.objects.filter(source__in=in_scenes, void=False)))
    night.scenes.add(*scenes)
    night.came.add(*here, *played.filter(character__copy_of="").values_list("character", flat=True))

    # A scene may be set up on the day before its game.
    if first_act := acts.order_by("position").first():
        night.day = chronicle.day_of(first_act.made_at)
    night.ended_at, night.last_entry = draft.entry.made_at, draft.entry
    night.save()
    chronicle.open_night = None


def open_for_long() -> QuerySet[Night]:
    """Only these can have been forgotten."""
    return Night.objects.filter(ended_at=None, opened_at__lte=timezone.now() - LONGEST_SILENCE)


def is_forgotten(night: Night) -> bool:
    last = night.chronicle.entries.exclude(member=None).order_by("number").last()
    return last is None or timezone.now() - last.received_at >= LONGEST_SILENCE


@receiver(about_to_write)
def end_if_forgotten(chronicle_id: int, **_: Any) -> None:
    """A server that has just woken may get the next game's first tap before its ticker looks."""
    suspect = open_for_long().filter(chronicle=chronicle_id)
    if not any(map(is_forgotten, suspect)):
        return
    with transaction.atomic():
        chronicle = Chronicle.objects.select_for_update(no_key=True).get(pk=chronicle_id)
        for night in filter(is_forgotten, suspect.all()):
            # It is dated by its play, as are any scars that it brings due.
            kinds = EntryKind.ACT, EntryKind.SCENE, EntryKind.TURN
            play = chronicle.entries.filter(kind__in=kinds).exclude(scene=None).order_by("made_at")
            last = play.filter(number__gte=night.first_entry.number).last() or night.first_entry
            envelope = Envelope(chronicle_id, None, made_at=max(last.made_at, night.opened_at))
            for scene in chronicle.scenes.filter(ended_at=None).order_by("id"):
                _end_scene(envelope, scene.uuid)
            transact(envelope, end_night)


def _end_scene(envelope: Envelope, scene: UUID, drop_marks: Collection[UUID] = ()) -> None:
    """In an entry of its own, so that it can be undone."""
    ending = partial(lifecycle.end_scene, drop_marks=drop_marks)
    transact(replace(envelope, key=new_key(), scene=scene), ending)
